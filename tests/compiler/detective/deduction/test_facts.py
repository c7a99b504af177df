"""Facts as a writer meets them: in source, in findings, in `prove`, in `play`, in `diff` and in the editor."""

import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from playproof.build.building import build
from playproof.detective.deduction import minimal_sets, worlds
from playproof.detective.deduction.solving import Deduction
from playproof.detective.proof.deduction_wording import reasoning_lines
from playproof.detective.proof.proving import prove
from playproof.lsp import navigation
from playproof.lsp.completion import suggestions
from playproof_runtime import Tables
from playproof_runtime.detective import Case, Investigation, rules_hash
from tests.compiler.detective.deduction.compiled import model_of
from tests.compiler.detective.deduction.large_case import large_source
from tests.compiler.detective.writing import CASES
from tests.compiler.lsp.test_cursor import at
from tests.compiling import checked, compiled, playproof, write_files

KESTREL = (CASES / "kestrel_ridge.play").read_text(encoding="utf-8")
SETS = {
    "ada": [["body", "plate", "radio_log"], ["body", "watch", "radio_log"]],
    "ben": [["body", "plate", "fuel_card"], ["body", "watch", "fuel_card"]],
    "cho": [["ladder", "xray"], ["body", "watch", "intercom"]],
}
CARD = "ben at shed 22:09"


def kestrel(*edits):
    text = KESTREL
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def table(*edits):
    return compiled(kestrel(*edits)).get(Case)


def reasoning(case, suspect):
    return " ".join(case.reasoning(next(each for each in case.deduction if each.suspect == suspect)))


def test_prove_gives_the_sets_and_the_sentences():
    (proof,) = json.loads(
        playproof("prove", CASES / "kestrel_ridge.play", "--games", 0, "--format", "json").out
    )["cases"]
    assert (proof["deduction"], proof["partly_deduced"]) == (SETS, [])
    assert proof["reasoning"]["ben"][0] == [
        "The crime happened at the Dome.",
        "Ben Sato was at the Generator shed at 22:09.",
        "The Dome is 12 minutes away, so Ben Sato could not get there before 22:21.",
        "The crime happened between 22:10 and 22:20.",
        "So Ben Sato cannot be the culprit.",
    ]


@pytest.mark.parametrize(
    ("fact", "words"),
    [
        ("ben at shed 22:21", "so Ben Sato would have had to leave it by 22:09."),
        ("ben at shed 22:15", "so Ben Sato could not be there from 22:04 to 22:26."),
        (
            "not ben outside shed 22:09..22:10",
            "The walk between the Dome and the Generator shed takes 12 minutes.",
        ),
        (
            f"{CARD} or ada at shed 22:09, ada at radio_room 22:09",
            "So Ben Sato was at the Generator shed at 22:09.",
        ),
        (f"{CARD} or ben at shed 22:10", "Suppose that Ben Sato was at the Generator shed at 22:10."),
        (f'"{CARD} and not crime at shed"', "could not get there before 22:21."),
    ],
)
def test_the_sentences_follow_the_facts(fact, words):
    assert words in reasoning(table(f"shows: {CARD}", f"shows: {fact}"), "ben")


def test_in_every_fair_deal_the_walkthrough_leaves_one_suspect():
    tables = compiled(KESTREL)
    for seed in range(25):
        line = prove(tables, seed=seed, games=0).walkthrough.line
        held = {"body", *(item for step in line.steps for item in step.reply.get("found", ()))}
        assert all(any(map(held.issuperset, sets)) for sets in SETS.values()), seed


def test_a_short_walk_is_told_as_a_story_at_the_facts_that_allow_it():
    (error,) = checked(kestrel("9min shed", "2min shed")).errors
    assert error.message.endswith("`ben`: Ben Sato could have done it at the Dome at 22:14")
    assert "left the Generator shed at 22:09, and reached the Dome by 22:14" in " ".join(error.notes)
    assert {CARD, "2min shed", "1min kitchen", "2min dome"} < {each.span.text for each in error.related}


def test_an_alibi_that_cannot_be_found_is_named():
    errors = checked(kestrel(f"shows: {CARD}", f"shows: {CARD}\n chance: 0%")).errors
    assert "no player can get `fuel_card`" in errors[0].notes[-1]


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        (CARD, "ben at shed", "wrong-type", "write `ben at PLACE TIME`"),
        (CARD, "ben at shed 22:09 sharp", "wrong-type", "too many words"),
        (CARD, "ben in shed 22:09", "wrong-type", "`in` cannot follow `ben`"),
        (CARD, "ben is ada", "wrong-type", "`is` cannot follow `ben`"),
        (CARD, "crime has two_good_hands", "wrong-type", "`at` or `during`"),
        (CARD, "ben", "wrong-type", "is not a fact"),
        (CARD, "bem at shed 22:09", "unknown-reference", "did you mean `ben`"),
        (CARD, "ben has a_key", "unknown-reference", "no trait called `a_key`"),
        (CARD, "ben at shed 25:09", "out-of-range", "not a time of day"),
        (CARD, "ben at shed 22:09..22:01", "backward-times", "ends before it starts"),
        (CARD, "(" * 10 + CARD + f" or {CARD}) and {CARD})" * 5, "limit-exceeded", "8 deep"),
        ("9min shed", "90s shed", "wrong-type", "whole minutes"),
        ("9min shed", "9:00 shed", "ambiguous-number", ""),
        ("refutes: alibi", "refutes: job", "wrong-refutes", "refutes itself"),
        ("refutes: alibi", "refutes: comet", "nothing-refutes", "tells no lie"),
        ("refutes: alibi", "", "missing-field", "needs `keywords`"),
        ("culprit: dev", "", "no-culprit", ""),
        (
            "shows: crime at dome",
            "clears: dev\n shows: crime at dome",
            "false-clue",
            "Dev Rao is the culprit",
        ),
        (
            "dev at dome 22:12..22:16",
            "dev at dome 22:14, dev at shed 22:25",
            "impossible-story",
            "takes 12 minutes",
        ),
        ("lies: dev at library 22:00..23:00", "lies: dev at dome 22:14", "true-lie", "that is true"),
    ],
)
def test_a_mistake_is_one_clear_error(old, new, code, words):
    error = checked(kestrel(old, new)).errors[0]
    assert error.code == code
    assert words in " ".join([error.message, error.label, error.help, *error.notes])


def test_words_of_the_language_give_way_to_ids():
    renamed = compiled(
        KESTREL.replace("evidence plate", "evidence deduced") + "policy { clues_against_culprit: 0 }"
    )
    assert renamed.get(Case).proof.evidence == ("deduced",)
    assert (
        len(
            compiled(
                KESTREL.replace("culprit has", "dev has")
                .replace("ben ", '"crime" ')
                .replace(": ben", ": crime")
            )
            .get(Case)
            .deduction
        )
        == 5
    )


def test_deduced_combines_with_items():
    case = checked(kestrel("proof: deduced", "proof: 2 of (deduced, sensor, ada.job)")).tables.get(Case)
    assert (case.proof.at_least, case.proof.evidence, len(case.proof.nested)) == (2, ("sensor",), 1)


def test_facts_in_a_sheet_give_the_same_tables():
    sheet = f'evidence,at,shows\nstub,shed,"{CARD}, not (crime at shed or cho has two_good_hands)"\n'
    block = f"evidence stub {{ at: shed\n shows: {CARD}, not (crime at shed or cho has two_good_hands) }}\n"
    start = "  evidence body"
    from_sheet = compiled({"a.play": kestrel(start, f'use "more.csv"\n{start}'), "more.csv": sheet})
    assert from_sheet == compiled(kestrel(start, block + start))
    assert Tables.from_json(from_sheet.to_json()) == from_sheet


def test_facts_go_to_json_and_back(tmp_path):
    playproof("export", CASES / "alhambra.play", "-o", tmp_path / "case.json")
    assert build([tmp_path / "case.json"]).tables == build([CASES / "alhambra.play"]).tables


def test_the_truth_is_not_in_the_tables_and_titles_are_no_rule():
    case = table()
    assert table("dev at dome 22:12..22:16", "dev at dome 22:13..22:15") == case
    assert rules_hash(table('"Ben Sato"', '"Benedict"')) == rules_hash(case)


def test_a_lie_looks_like_the_truth():
    game = Investigation.start(table(), 0)
    for suspect in ("cho", "dev"):
        game.ask(suspect, "Where were you?")
    assert [row.topics[0].statement for row in game.view().suspects[2:]] == [
        ("Cho Min was at the Kitchen from 21:30 to 22:30.",),
        ("Dev Rao was at the Library from 22:00 to 23:00.",),
    ]


def test_play_presents_and_ends_with_who_is_left():
    typed = ["ask ada where were you?", "search radio exhaustive", "hint ada", "present the letter"]
    typed += ["present the body and the radio's log to Ada", "search library 3", "accuse ada"]
    out = playproof("play", CASES / "kestrel_ridge.play", "--seed", 1, stdin="\n".join(typed)).out
    for words in (
        "Walk: Library 1 min, Generator shed 9 min",
        "does not fit your evidence",
        "has nothing to add",
        "+ A voice on the intercom",
        "So Ada Okoro cannot be the culprit.",
        "Ben Sato and Dev Rao could still have done it.",
        'To rule out Ben Sato, you needed "A punched fuel card".',
    ):
        assert words in out


def test_diff_tells_changed_facts_and_sets(tmp_path):
    write_files(
        tmp_path, {"a.play": KESTREL, "b.play": kestrel("9min shed", "6min shed", CARD, "ben at shed 22:08")}
    )
    out = playproof("diff", tmp_path / "a.play", tmp_path / "b.play").out
    assert "`locations.kitchen.walks.shed` from 9min to 6min" in out
    assert "from ben was at the shed at 22:09 to ben was at the shed at 22:08" in out
    assert re.search(r"`deduction.ben` from .*plate.* to \[body, watch, fuel_card\]\n", out)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("§", {"ada", "ben", "cho", "dev", "culprit", "crime", "not"}),
        ("crime §", {"at", "during"}),
        ("ben at shed 22:09 or not culprit o§", {"at", "outside", "has", "lacks", "is"}),
        ("ben at shed 22:09, ada outside §", {"library", "kitchen", "dome", "radio_room", "shed"}),
        ("ben lacks §", {"two_good_hands"}),
        ("ben at shed §", set()),
        ("ben at shed 22:09 §", {"and", "or"}),
    ],
)
def test_the_editor_offers_the_next_word_of_a_fact(typed, offered):
    assert {each.label for each in suggestions(at(kestrel(CARD, typed)))} == offered


def test_the_editor_knows_the_ids_inside_a_fact():
    assert "Generator shed" in navigation.hover(at(kestrel(CARD, "ben at sh§ed 22:09")))
    declaration = navigation.definition(at(kestrel("culprit has two", "culprit has t§wo")))
    assert declaration.start == KESTREL.index("two_good_hands")


def test_past_the_budget_only_proved_sets_are_kept(monkeypatch):
    monkeypatch.setattr(minimal_sets, "MAX_SETS", 1)
    result = checked(KESTREL)
    case = result.tables.get(Case)
    assert {each.code for each in result.diagnostics} == {"undecided-deduction"}
    assert case.partly_deduced == ("ada", "ben", "cho")
    assert all(list(each.evidence) in SETS[each.suspect] for each in case.deduction)


def test_nothing_rules_a_suspect_out_only_if_the_search_was_complete():
    case = replace(checked(KESTREL).tables.get(Case), deduction=(), partly_deduced=("ada",))
    claims = [line.partition(" out ")[0] for line in reasoning_lines(case) if line.startswith("Nothing")]
    assert claims == ["Nothing was found that rules", "Nothing rules", "Nothing rules"]


def test_facts_beyond_the_solvers_budget_make_no_tables(monkeypatch):
    monkeypatch.setattr(worlds, "MAX_WORK", 100)
    result = checked(KESTREL)
    assert ([each.code for each in result.diagnostics], result.tables) == (["facts-too-hard"], None)


def test_the_formula_does_not_grow_with_the_evening():
    short, long = (Deduction(model_of(large_source(2, tick))).worlds.formula.clauses for tick in (3, 30))
    assert long < 1.2 * short


def test_only_a_case_with_facts_loads_the_solver():
    program = (
        "import sys, playproof\nfor path in sys.argv[1:]: playproof.load(path); print('pysat' in sys.modules)"
    )
    paths = [CASES / "skerry_point.play", CASES / "kestrel_ridge.play"]
    assert subprocess.check_output([sys.executable, "-c", program, *paths], text=True).split() == [
        "False",
        "True",
    ]
