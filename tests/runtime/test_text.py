import sys
from unicodedata import category, east_asian_width, name, normalize

import pytest

from playproof_runtime.detective.play.judge import _WIDE
from playproof_runtime.text import contains, fold, nfc

ASSIGNED = [each for each in map(chr, range(0x32000)) if category(each) not in ("Cn", "Cs", "Co")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("victim's coat", "victim\u2019s coat"),
        ("victim`s", "VICTIM\xb4S"),
        ('"no"', "\u201cno\u201d"),
        ("last night", "last \t\r\n night"),
        ("last night", "last\xa0\u3000night"),
        ("last night", "last \u200b night"),
        ("engine", "en\xadgi\u200bne\ufeff"),
        ("x-ray", "x\u2011ray"),
        ("dna", "\uff24\uff2e\uff21"),
        ("アリバイ", "ｱﾘﾊﾞｲ"),
        ("ışık", "Işık"),
        ("ışık", "IŞIK"),
        ("istanbul", "İSTANBUL"),
        ("izmir", "i\u0307zmir"),
        ("alibi", "ALIBI"),
        ("hòa", "hoà"),
        ("THÚY", "thuý"),
        ("khỏe", normalize("NFD", "khoẻ")),
        ("hoặc", "họăc"),
        ("straße", "STRASSE"),
        ("οδός", "ΟΔΌΣ"),
    ],
)
def test_what_a_keyboard_changes_makes_no_difference(one, other):
    assert contains(f"({one})", other) and contains(f"({other})", one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("kır", "kir"),
        ("sık", "SİK"),
        ("hòa", "hóa"),
        ("hoa", "hòa"),
        ("ma", "má"),
        ("río", "rió"),
        ("continúo", "continuó"),
        ("ano", "año"),
        ("a part", "apart"),
        ("we're", "were"),
        ("ハン", "パン"),
        ("사", "산"),
        ("\u200b", "anything"),
    ],
)
def test_different_words_stay_different(one, other):
    assert not contains(one, other) and not contains(other, one)


def test_folding_is_unicodes_own():
    """Unicode folds Cherokee to its capitals, which joins the same letters."""
    letters = [each for each in ASSIGNED if "CHEROKEE" not in name(each, "")]
    assert [each for each in letters if fold(each) != nfc(nfc(each).casefold())] == []


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="the list is that of Unicode 14")
def test_the_judges_wide_letters_are_unicodes_own():
    letters = [each for each in ASSIGNED if category(each)[0] in "LMN"]
    assert _WIDE.findall("".join(letters)) == [each for each in letters if east_asian_width(each) == "W"]
