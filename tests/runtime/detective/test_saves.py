import json
from copy import deepcopy
from dataclasses import replace

import pytest

from playproof_runtime import Refused
from playproof_runtime.detective import Investigation, rules_hash
from tests.runtime.detective.builders import case, item, refusal_of, skerry_point, suspect, topic

CASE = skerry_point()


def played(table=CASE):
    game = Investigation.start(table, 7)
    game.ask("ines", "why the debts?", quality=0.9, time=1)
    game.search("cottage", "exhaustive", time=2)
    game.search("harbour", "thorough")
    refusal_of(game.search, "lamp_room", "exhaustive")
    return game


def with_row(table, rows, id, /, **changes):
    edited = tuple(replace(row, **changes) if row.id == id else row for row in getattr(table, rows))
    return replace(table, **{rows: edited})


def with_debts(**changes):
    return with_row(
        CASE, "suspects", "ines", topics=with_row(CASE.suspects[0], "topics", "debts", **changes).topics
    )


def test_a_loaded_game_goes_on_as_the_original_would():
    game = played()
    twin = Investigation.load(CASE, json.loads(json.dumps(game.save())))
    assert twin.search("boathouse", "thorough") == game.search("boathouse", "thorough")
    assert twin.accuse("ines") == game.accuse("ines") == Investigation.load(CASE, game.save()).outcome
    assert twin.save() == game.save()


def test_a_save_holds_ids_and_no_words():
    assert "why the" not in json.dumps(played().save())


def test_integrity_sums_the_ceiling_from_rewards():
    integrity = played().integrity()
    assert (integrity.valid, integrity.violations) == (True, ())
    assert vars(integrity.statistics) == {
        "current": 3,
        "total": 8,
        "spent": 5,
        "forfeited": 0,
        "max_possible": 25,
    }


def add_clue(save):
    save["state"]["evidence"].append("plotter")


def add_clue_with_history(save):
    add_clue(save)
    save["actions"][2]["found"].append("plotter")
    save["state"]["spendings"][1]["evidence_found"] += 1


def add_ap(save):
    save["state"]["current"] += 2


def add_ap_with_history(save):
    add_ap(save)
    save["state"]["total"] += 2
    save["state"]["acquisitions"][0]["amount"] += 2


def add_ap_with_history_and_log(save):
    add_ap_with_history(save)
    for action in save["actions"]:
        action["ap"] += 2


def repeat_topic(save):
    add_ap(save)
    save["state"]["total"] += 2
    for entries in (save["state"]["acquisitions"], save["state"]["topics"]):
        entries.append(entries[0])
    save["actions"].append({**save["actions"][0], "bonus": None, "ap": 5})


@pytest.mark.parametrize(
    ("forge", "code", "reason"),
    [
        (add_clue, "state_mismatch", "`plotter`"),
        (
            add_clue_with_history,
            "replay_mismatch",
            "step 3 (thorough search of `harbour`), the save has `plotter`",
        ),
        (add_ap, "wrong_balance", "the balance is 5 AP"),
        (add_ap_with_history, "state_mismatch", 'the save has 5 for "current", where the rules give 3'),
        (add_ap_with_history_and_log, "replay_mismatch", "step 1"),
        (repeat_topic, "repeated_topic", "topic `ines.debts` is repeated"),
        (lambda save: save["state"].update(total=99), "over_ceiling", "the case offers 25"),
        (lambda save: save["state"]["acquisitions"].pop(), "acquisition_mismatch", "the total is 8"),
        (lambda save: save["state"]["spendings"].pop(), "spending_mismatch", "cost 3 AP, not 5"),
        (lambda save: save["state"].update(emergency_used=False), "state_mismatch", "emergency_used"),
        (lambda save: save["state"].update(outcome="solved"), "state_mismatch", "outcome"),
        (lambda save: save["actions"][0].update(score=1), "replay_mismatch", "`debts`"),
        (
            lambda save: save["actions"][1].update(location="boathouse"),
            "replay_mismatch",
            "cannot be searched yet",
        ),
        (lambda save: save["opening_evidence"].append("plotter"), "replay_mismatch", "at the start"),
    ],
)
def test_a_forged_save_is_refused_with_the_reason(forge, code, reason):
    save = played().save()
    forge(save)
    refusal = refusal_of(Investigation.load, CASE, save)
    assert refusal.code == "forged"
    assert reason in refusal.detail
    assert code in [violation["code"] for violation in refusal.facts["violations"]]


@pytest.mark.parametrize("deal", ["raw", "fair"])
def test_a_save_cannot_pick_its_own_deal(deal):
    table = skerry_point(deal)
    save = {**Investigation.start(table, 7).save(), "deal": 5}
    assert "does not lead to deal 5" in refusal_of(Investigation.load, table, save).detail


def take_back_a_search(save):
    game = Investigation.start(CASE, 7)
    game.ask("ines", "why the debts?", quality=0.9, time=1)
    save.update(actions=game.save()["actions"], state=game.save()["state"])


@pytest.mark.parametrize(
    "forge",
    [
        take_back_a_search,
        lambda save: save["actions"][0].update(score=1_000_000),
        lambda save: save.update(dealt_under="older rules"),
    ],
)
def test_an_edit_that_leaves_the_log_legal_is_given_away_by_the_checksum(forge):
    save = played().save()
    forge(save)
    refusal = refusal_of(Investigation.load, CASE, save)
    assert refusal.code == "forged" and "checksum" in refusal.detail


@pytest.mark.parametrize("edit", [{"seed": 8}, {"deal": 5, "dealt_under": "", "rules": ""}])
def test_a_save_cannot_change_its_luck_before_the_first_search(edit):
    table = skerry_point("raw")
    assert refusal_of(Investigation.load, table, Investigation.start(table, 7).save() | edit).code == "forged"


def test_a_save_survives_a_host_that_respells_times_reorders_keys_and_adds_its_own():
    game = Investigation.start(CASE, 7)
    game.search("cottage", "quick", time=1700.0)
    stored = json.loads(json.dumps(game.save(), sort_keys=True).replace("1700.0", "1700")) | {"_id": 4}
    assert Investigation.load(CASE, stored).state() == game.state()


@pytest.mark.parametrize(
    "edited",
    [
        with_debts(keywords=("loans",)),
        with_debts(title="Her debts", reply="None of your business."),
        with_row(CASE, "evidence", "ledger", title="Ledger", description="Reworded"),
        replace(CASE, title="Another title"),
    ],
)
def test_words_are_outside_the_hash(edited):
    assert rules_hash(edited) == rules_hash(CASE)
    assert Investigation.load(edited, played().save()).state() == played().state()


def test_an_honest_save_loads_when_a_keyword_fix_changes_which_deal_is_fair():
    def with_keywords(*keywords):
        topics = (topic(f"t{place}", [keyword], 3) for place, keyword in enumerate(keywords))
        clues = item("a", "hall", (10, 10, 100)), item("b", "yard", (10, 10, 100))
        return case(suspect("ann", *topics), *clues, initial=0, maximum=3, emergency=0, deal="fair")

    before, after = with_keywords("boat", "boat"), with_keywords("boat", "oars")
    save = Investigation.start(before, 1).save()
    assert save["deal"] != Investigation.start(after, 1).save()["deal"]
    assert Investigation.load(after, save).save()["deal"] == save["deal"]


@pytest.mark.parametrize(
    "edited",
    [
        replace(CASE, evidence=(item("new", "lamp_room", importance=1), *CASE.evidence)),
        replace(CASE, evidence=CASE.evidence[::-1], suspects=CASE.suspects[::-1]),
        replace(CASE, ap=replace(CASE.ap, maximum=20)),
    ],
)
def test_a_save_loads_under_other_rules_if_it_replays_the_same(edited):
    assert rules_hash(edited) != rules_hash(CASE)
    assert Investigation.load(edited, played().save()).state() == played().state()


@pytest.mark.parametrize(
    ("edited", "step"),
    [
        (replace(CASE, ap=replace(CASE.ap, initial=4)), 0),
        (with_debts(reward=1), 1),
        (with_debts(id="loans"), 1),
        (with_row(CASE, "evidence", "ledger", at=("harbour",)), 2),
        (replace(CASE, ap=replace(CASE.ap, emergency=0)), 4),
    ],
)
def test_changed_rules_name_the_first_step_that_differs_and_are_never_called_forgery(edited, step):
    refusal = refusal_of(Investigation.load, edited, played().save())
    assert (refusal.code, refusal.facts) == ("content_changed", {"step": step})


def test_a_save_of_another_case_or_a_newer_version_is_refused():
    save = played().save()
    assert refusal_of(Investigation.load, replace(CASE, id="other"), save).code == "wrong_case"
    assert refusal_of(Investigation.load, CASE, {**save, "version": 99}).code == "newer_format"


def _places(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from _places(child, (*path, key))


def test_no_single_edit_of_a_save_crashes_the_loader_or_gains_anything():
    honest = played()
    save, refused = honest.save(), 0
    for *parents, key in _places(save):
        for junk in (None, -1, 10**30, "x", [], {}):
            owner = edited = deepcopy(save)
            for parent in parents:
                owner = owner[parent]
            owner[key] = junk
            try:
                assert Investigation.load(CASE, edited).view() == honest.view()
            except Refused:
                refused += 1
    assert refused > 500
