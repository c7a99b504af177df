import ast
import json
import re
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from playproof.build.building import build
from playproof.detective.deduction.wording import THE_PLACE
from playproof.detective.proof.odds.lost_deals import share_lost, topics_lost
from playproof.detective.proof.proving import prove
from playproof.detective.translation.matching import slots
from playproof.detective.translation.sentences import built_in_sentences
from playproof_runtime import Host, Tables
from playproof_runtime.detective import Case, Investigation
from playproof_runtime.detective.play.conclusion import conclusion_from
from playproof_runtime.detective.play.tables import Translation
from playproof_runtime.detective.solver.dealing import DealTester
from tests.compiler.detective.translation.supper import KOREAN, SUPPER, checked, codes, edit, fill, project
from tests.compiling import playproof, write_files
from tests.runtime.detective.builders import case, item, suspect, topic
from tests.shared import ROOT

# Of 4 AP, a language in which two topics always pay together can hold only 2.
TIGHT = SUPPER.replace(
    "  deal: fair\n", "  deal: fair\n  ap.initial: 0\n  ap.maximum: 1\n  ap.emergency: 0\n  ap.cost: 1\n"
).replace(
    "  TRANSLATION",
    "  location attic {}\n  location yard {}\n"
    "  evidence cup {\n    at: attic\n    importance: critical\n  }\n"
    "  evidence rag {\n    at: yard\n    importance: critical\n  }\n  TRANSLATION",
)
SHARED = {"topic.cook.wages.keywords": "어린 시절", "topic.maid.notice.keywords": "어린 시절"}


def with_texts(folder, texts, source=SUPPER):
    fill(project(folder, source=source) / "ko.po", KOREAN | texts)
    return folder


@pytest.mark.parametrize(
    ("key", "text", "code"),
    [
        ("topic.cook.wages.keywords", "월급, 돈", "short-keyword"),
        ("topic.cook.wages.keywords", "월급; 급료", "odd-keyword"),
        ("topic.cook.wages.keywords", "월급, 어린 시절 빚", "overlapping-keywords"),
        ("evidence.poison.hint", "범인은 요리사다.", "visible-spoiler"),
    ],
)
def test_a_check_on_words_finds_its_fault_in_the_translators_file(tmp_path, key, text, code):
    (finding,) = checked(with_texts(tmp_path, {key: text})).diagnostics
    assert (finding.code, finding.span.text) == (code, f'"{text}"')
    assert finding.message.startswith("in `ko`, ") and finding.file.endswith("ko.po")


def test_a_fault_of_the_original_is_not_repeated_for_a_language_that_falls_back(tmp_path):
    with_texts(tmp_path, {"topic.maid.notice.keywords": ""}, SUPPER.replace("dismissed", "ex"))
    assert sorted(codes(tmp_path)) == ["missing-translation", "short-keyword"]


def test_a_needed_topic_with_no_keywords_is_named(tmp_path):
    with_texts(tmp_path, {"topic.cook.wages.keywords": ",", "topic.maid.notice.keywords": ""})
    (finding,) = (each for each in checked(tmp_path).diagnostics if each.code != "missing-translation")
    assert finding.message == "`cook.wages` cannot be asked in `ko`, and without it no game can be won"
    assert finding.file.endswith("ko.po") and finding.span.text == '","'


@pytest.mark.parametrize("rules", ["deal: fair", "deal: raw", "rolls: each_search"])
def test_keywords_that_lose_the_game_are_an_error(tmp_path, rules):
    source = TIGHT.replace("deal: fair", rules)
    assert checked(with_texts(tmp_path, {}, source)).ok
    fill(tmp_path / "ko.po", SHARED)
    (error,) = checked(tmp_path).errors
    assert error.message.startswith("in `ko`, no game can be won: `cook.wages`, `cook.past`, `maid.notice`")
    assert (error.code, error.span.text) == ("unwinnable-language", '"어린 시절"')


def random_pair(seed):
    chance = Random(seed)
    topics = [topic(f"t{number}", reward=chance.randint(1, 2)) for number in range(4)]
    chances = [sorted(chance.choice((20, 50, 80, 100)) for _ in range(3)) for _ in range(3)]
    items = [item(f"i{number}", f"p{number}", each) for number, each in enumerate(chances)]
    own = case(suspect("ann", *topics), *items, initial=1, maximum=3, emergency=0, deal="fair")
    keywords = {f"ann.{each.id}": (chance.choice(("가나", "다라", "가나다라", "마바")),) for each in topics}
    return replace(own, language="en", translations=(Translation("ko", {}, keywords, {}, {}),)), chances


def test_the_share_of_lost_deals_is_that_found_by_trying_every_deal():
    shares = set()
    for seed in range(25):
        both, chances = random_pair(seed)
        own, other = both.rules, both.in_language("ko").rules
        wins, also_wins, won, lost = DealTester(own), DealTester(other), 0, 0
        for depths in product(range(4), repeat=3):
            edges = [(0, *each, 100) for each in chances]
            weight = prod(edge[depth + 1] - edge[depth] for edge, depth in zip(edges, depths, strict=True))
            deal = tuple(sum(1 << n for n in range(3) if depths[n] <= depth) for depth in range(3))
            if weight and wins(deal):
                won, lost = won + weight, lost + weight * (not also_wins(deal))
        assert share_lost(own, other, 100_000) == Fraction(lost, won or 1), seed
        assert topics_lost(own, other) or not lost
        shares.add(Fraction(lost, won or 1))
    assert len(shares) > 5 and 0 in shares


def test_a_walkthrough_in_any_language_wins_the_deal_that_the_host_gives():
    for seed in range(8):
        tables = Tables([random_pair(seed)[0]])
        english, korean = (prove(tables, seed=seed, games=0, language=tag) for tag in ("en", "ko"))
        assert korean.deal in (english.deal, None)
        if korean.walkthrough is not None:
            host = Host(tables)
            assert [host.handle(each) for each in korean.walkthrough.line.messages][-1]["outcome"] == "solved"


def test_play_prove_and_test_take_a_language(tmp_path):
    path, tests = with_texts(tmp_path, {}) / "supper.play", tmp_path / "tests.play"
    typed = f"hint 요리사\nask 요리사 월급은요?\nsave {tmp_path / 'game.json'}"
    played = playproof("play", path, "--language", "ko", "--save-test", tests, stdin=typed)
    assert '"월급"' in played.out and "식료품실" in played.out.partition("+1 AP")[2]
    assert "language: ko" in tests.read_text(encoding="utf-8")
    assert playproof("test", tests).status == playproof("test", tests, "--language", "ko").status == 0
    assert "no test here" in playproof("test", tests, "--language", "en").err
    edit(tests, "  language: ko\n", "")
    assert (playproof("test", tests).status, playproof("test", tests, "--language", "ko").status) == (1, 0)
    assert "[4 AP]" in playproof("play", path, "--resume", tmp_path / "game.json", stdin="look").out
    (proof,) = json.loads(playproof("prove", path, "--language", "ko", "--format", "json").out)["cases"]
    assert proof["language"] == proof["walkthrough"][0]["language"] == "ko"
    assert proof["walkthrough"][1]["message"] == "월급"
    assert playproof("play", path, "--language", "fr").status == 2


def test_every_template_that_can_reach_a_table_ships_in_korean():
    folder = ROOT / "compiler/playproof/detective/deduction"
    trees = [
        ast.parse((folder / name).read_text(encoding="utf-8")) for name in ("wording.py", "reasoning.py")
    ]
    texts = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    templates = {each for each in texts if isinstance(each, str) and re.search(r"\{[a-z]+\}", each)}
    templates = {each for each in templates if "`" not in each} | {"the culprit", "1 minute"}
    korean = built_in_sentences("ko-KR")
    assert set(korean) == templates - {THE_PLACE, "{said}"}
    assert all(slots(template) == slots(text) for template, text in korean.items())


FACTS = """
case evening {
  language: OWN
  culprit: cook
  proof: deduced
  traits: a_key
  truth: crime at study, crime during 22:15
  suspect cook "COOK" { truth: cook has a_key }
  suspect maid "MAID" { truth: maid at cellar 22:00..22:30 }
  location study "STUDY" { walk: 5min cellar }
  location cellar "CELLAR" {}
  evidence will {
    from: start
    shows: crime at study, crime during 22:14..22:16, culprit has a_key
  }
  evidence ticket {
    at: cellar
    shows: maid at cellar 22:05..22:15
  }
  translation OTHER {
    | text                  | original | translated |
    | suspect.maid.title    | MAID     | maid_      |
    | location.study.title  | STUDY    | study_     |
    | location.cellar.title | CELLAR   | cellar_    |
    | trait.a_key           | a key    | key_       |
  }
}
"""
WORDS = {"en": ("The maid", "Study", "The cellar", "a key"), "ko": ("하녀", "서재", "지하실", "열쇠")}


def with_facts(folder, own, other, words=None):
    names = ("OWN", "OTHER", "MAID", "STUDY", "CELLAR", "maid_", "study_", "cellar_", "key_")
    source = FACTS
    for name, text in zip(names, (own, other, *WORDS[own][:3], *(words or WORDS[other])), strict=True):
        source = source.replace(name, text)
    return build([write_files(folder, {"evening.play": source}) / "evening.play"])


@pytest.mark.parametrize(("own", "other"), [("en", "ko"), ("ko", "en")])
def test_the_reasoning_is_the_same_whichever_language_the_case_was_written_in(tmp_path, own, other):
    table = with_facts(tmp_path, own, other).tables.get(Case)
    english, korean = (
        conclusion_from(table.in_language(tag), ["will", "ticket"]).ruled_out[0].reasoning for tag in WORDS
    )
    assert english[:2] == (
        "The crime happened at the Study.",
        "The maid was at the cellar from 22:05 to 22:15.",
    )
    assert korean[:2] == ("범행은 서재에서 일어났다.", "하녀는 22:05부터 22:15까지 지하실에 있었다.")
    assert not re.search("[A-Za-z]", "".join(korean)) and "".join(english).isascii()
    assert Investigation.start(table, 0).view().evidence[0].shows[0] == {"en": english, "ko": korean}[own][0]


def test_another_language_translates_the_sentences_and_the_traits_itself(tmp_path):
    result = with_facts(tmp_path, "en", "de", ("Die Magd", "Büro", "Keller", "einen Schlüssel"))
    assert any(each.code == "missing-translation" for each in result.diagnostics)
    playproof("translate", tmp_path / "evening.play", "--language", "de", "--missing")
    texts = {"sentence.{who} had {trait}": "{who} hatte {trait}", "sentence.the culprit": "der Täter"}
    fill(tmp_path / "evening.de.po", texts | {"sentence.the crime happened at {place}": "im {Ort}"})
    edit(tmp_path / "evening.play", "translation de {", 'translation de {\n    use "evening.de.po"')
    result = checked(tmp_path, "evening.play")
    assert "wrong-placeholder" in [each.code for each in result.diagnostics]
    shows = Investigation.start(result.tables.get(Case), 0, language="de").view().evidence[0].shows
    assert (shows[0], shows[2]) == ("The crime happened at Büro.", "Der Täter hatte einen Schlüssel.")
