"""Completion, hover and definition at a place. `§` marks the cursor."""

import random

import pytest

from playproof.games import all_games
from playproof.lsp import navigation
from playproof.lsp.buffers import Buffers
from playproof.lsp.completion import suggestions
from playproof.lsp.cursor import cursor_at
from tests.compiling import FOLDER, fair_case, write_files

CASE = fair_case()
TAR = """match base {
  seeker { ability smoke { effect: hide } }
  trapper { ability tar { effect: slow } }
}
match deep {
  extends: base
"""


def at(marked, path=FOLDER / "case.play"):
    buffers = Buffers()
    buffers.put(path, marked.replace("§", ""))
    return cursor_at(buffers.analysis(path), path, marked.index("§"))


def inside(line):
    return CASE.replace("  location study {}", f"  location study {{}}\n  {line}")


@pytest.mark.parametrize(
    ("marked", "offered", "withheld"),
    [
        ("§", {"case", "match", "castle", "policy", "test", "rule", "use"}, {"suspect"}),
        ("case x {\n  cul§", {"culprit", "suspect", "ap"}, {"case", "keywords"}),
        (inside("ap.§"), {"initial", "maximum"}, {"culprit"}),
        (inside("ap { §"), {"initial", "maximum"}, {"culprit"}),
        (CASE.replace("culprit: cook", "culprit: §"), {"cook", "maid"}, {"study", "key"}),
        (CASE.replace("deal: fair", "deal: §"), {"raw", "fair"}, {"cook"}),
        (inside("proof: poison and §"), {"will", "cook.alibi"}, {"study"}),
        (inside("evidence soot {\n    at: study,\n    §\n  }"), {"cellar", "any"}, {"cook"}),
        (inside("bonus why { when: § }"), {"message", "length"}, {"cook"}),
        (CASE.replace("| will     | study ", "| will     | st§ "), {"study", "cellar"}, {"cook"}),
        (CASE.replace("| clears |", "| clears | §"), {"hint", "type"}, {"culprit"}),
        (inside("| §"), {"evidence", "location"}, {"culprit"}),
        (CASE + "case hard { extends: § }", {"supper"}, {"hard"}),
        ("match m {\n  seeker {\n    gait sprint { §", {"speed", "noise"}, {"timer"}),
        (TAR + "trapper.§\n}", {"tar", "speed"}, {"smoke"}),
        (TAR + "comeback.trapper.§\n}", {"speed", "tar", "scan", "heatmap"}, {"ability", "meta", "stamina"}),
        (TAR + "comeback { trapper.tar.§ }\n}", {"strength", "limit"}, {"effect", "enabled", "extends"}),
        (TAR + "comeback { seeker { § } }\n}", {"stamina", "sprint", "dash"}, {"ability", "speed"}),
        (TAR + "trapper.tar.§\n}", {"strength", "cooldown"}, {"speed"}),
        (TAR + "trapper { tar.target: § }\n}", {"cell", "door"}, {"slow"}),
        (TAR + "seeker.smoke.§\n}", {"duration"}, {"stamina"}),
        ("economy e {\n  resources: salt, tin\n  unit u { cost: 3 § }\n}", {"salt", "tin"}, {"u"}),
        ("policy { §", {"topics_per_suspect", "severity"}, {"culprit"}),
    ],
)
def test_completion_offers_what_fits(marked, offered, withheld):
    labels = {each.label for each in suggestions(at(marked))}
    assert offered <= labels
    assert not withheld & labels


@pytest.mark.parametrize("line", ["# about §", 'victim: "Lord §'])
def test_prose_gets_no_completion(line):
    assert suggestions(at(inside(line))) == []


def test_use_completes_and_opens_files(tmp_path):
    write_files(tmp_path, {"parts/ap.play": "", "parts/notes.txt": ""})
    path = tmp_path / "case.play"
    assert [each.text for each in suggestions(at('use "parts/§', path))] == ["ap.play"]
    assert navigation.definition(at('use "parts/a§p.play"', path)) == tmp_path / "parts" / "ap.play"


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        (inside("ap.max§imum: 9"), "Default: `12`"),
        (CASE.replace("| importance |", "| import§ance |"), "red herring"),
        (CASE.replace("suspect maid", "sus§pect maid"), "Someone to question"),
        (TAR + "comeback.trapper.tar.str§ength: +10%\n}", "a change with its sign"),
        (TAR + "trapper.tar.str§ength: 70%\n}", "share of speed"),
        ("policy { red_herr§ings: 1 }", "Default: `2..3`"),
    ],
)
def test_hover_explains_a_field(marked, said):
    assert said in navigation.hover(at(marked))


def test_a_title_stays_text_in_hover():
    marked = CASE.replace("suspect cook", 'suspect cook "![x](y) <b>"').replace("culprit: c", "culprit: c§")
    assert r"\!\[x\](y) \<b\>" in navigation.hover(at(marked))


def test_definition_of_a_base():
    assert navigation.definition(at(CASE + "case hard { extends: sup§per }")).line == 1


@pytest.mark.parametrize("game", list(all_games()), ids=lambda game: game.name)
def test_a_file_cut_anywhere_still_gets_answers(game):
    text, chance, answers = game.text("starter"), random.Random(1), 0
    for _ in range(24):
        cut = chance.randrange(len(text))
        cursor = at(text[:cut] + "§" + text[cut + chance.choice([3, 40, len(text)]) :])
        answers += any([suggestions(cursor), navigation.hover(cursor), navigation.definition(cursor)])
    assert answers >= 3
