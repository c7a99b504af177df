import pytest

from playproof_runtime.detective import Case, Investigation
from tests.compiler.detective.writing import codes_of, findings, manor
from tests.compiling import checked


def maid(keywords):
    return f"suspect maid {{\n topic past {{ keywords: {keywords} }}\n}}"


@pytest.mark.parametrize(
    ("keyword", "advice"),
    [
        ("money; debts", 'write "money", "debts"'),
        ("金钱；债务", 'write "金钱", "债务"'),
        ("借金、賭博", 'write "借金", "賭博"'),
        ("'last night'", 'write "last night"'),
        ("‘last night’", 'write "last night"'),
        ("\u200bengine", 'write "engine"'),
    ],
)
def test_a_keyword_that_was_pasted_with_more_than_its_words_is_flagged(keyword, advice):
    assert [(each.code, each.help) for each in findings(maid(f'"{keyword}"'))] == [("odd-keyword", advice)]


@pytest.mark.parametrize("keyword", ["the boys' school", "'tis late", "yes, sir", "می\u200cروم"])
def test_punctuation_and_joiners_that_belong_to_a_keyword_are_not(keyword):
    assert codes_of(maid(f'"{keyword}"')) == []


def test_keywords_that_only_a_keyboard_tells_apart_overlap():
    assert codes_of(maid('"ＬＡＵＮＤＲＹ"')) == ["overlapping-keywords"]


def test_topics_and_bonuses_fire_as_players_type():
    source = manor(maid('"victim\'s coat"'), 'bonus light { when: message contains "ışık" }')
    answer = Investigation.start(checked(source).tables.get(Case), 0).ask(
        "maid", "Işık? The VICTIM’S\xa0 coat?"
    )
    assert (answer.topics, answer.bonus) == (("past",), "light")
