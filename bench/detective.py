"""The prover and the detective runtime."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import playproof
from bench.harness import CASES, PLAYPROOF, SKERRY_POINT, Row, best_seconds, cost_of, guard
from playproof.detective.proof.assessment import assess
from playproof.detective.proof.walkthrough import Walkthrough
from playproof_runtime import Host, Tables
from playproof_runtime.detective import Case
from playproof_runtime.json_codec import JsonObject
from tests.runtime.detective.random_cases import large_case

NIGHT_TRAIN = CASES / "detective" / "night_train.play"
LARGE_CASES = 10
GAMES = 500


def measure() -> Iterator[Row]:
    seconds = _command_seconds(SKERRY_POINT)
    yield guard("`prove` on skerry_point, whole process", f"{seconds:.2f} s", "under 1 s", seconds < 1)
    seconds = _command_seconds(NIGHT_TRAIN)
    yield Row("`prove` on night_train, whole process", f"{seconds:.2f} s", "under 10 s", seconds < 10)
    yield _large_cases()
    tables = playproof.load(SKERRY_POINT)
    case = tables.get(Case, "skerry_point")
    # A copy has none of the indexes that a case builds on first use.
    taken = 1000 * best_seconds(lambda: assess(replace(case)), 30)
    yield guard("The proof that `check` runs on skerry_point", f"{taken:.1f} ms", "under 5 ms", taken < 5)
    rate = _actions_per_second(tables)
    yield Row(
        "Asks and searches through the protocol", f"{rate:,.0f} a second", "20,000 or more", rate >= 20_000
    )


def _command_seconds(path: Path) -> float:
    return cost_of([*PLAYPROOF, "prove", str(path), "--seed", "7"]).seconds


def _large_cases() -> Row:
    """A proof that ran out of budget would not count."""
    slowest, is_over_budget = 0.0, False
    for seed in range(LARGE_CASES):
        tables, started = Tables([large_case(seed)]), time.perf_counter()
        is_over_budget |= bool(playproof.prove(tables).warnings)
        slowest = max(slowest, time.perf_counter() - started)
    what = f"`prove` on 8 suspects, 12 locations and 40 items: the slowest of {LARGE_CASES} gated cases"
    measured = f"{slowest:.2f} s" + (", over budget" if is_over_budget else "")
    return Row(what, measured, "under 10 s", slowest < 10 and not is_over_budget)


def walkthrough_messages(tables: Tables) -> tuple[JsonObject, list[JsonObject]]:
    """The start and the actions of one deal, with whole sentences for the default judge to score."""
    walkthrough = playproof.prove(tables, "skerry_point", seed=7, games=0).walkthrough
    assert isinstance(walkthrough, Walkthrough)
    start, *actions, _ = walkthrough.line.messages
    for action in actions:
        if action.pop("quality", None) is not None:
            action["message"] = f"What can you tell me about {action['message']}?"
            action["response"] = "Nothing that the whole island has not heard already."
    return start, actions


def _actions_per_second(tables: Tables) -> float:
    start, actions = walkthrough_messages(tables)
    fastest, sessions = float("inf"), [f"player-{number}" for number in range(GAMES)]
    for _ in range(5):
        host = Host(tables)
        for session in sessions:
            host.handle({**start, "session": session})
        messages = [{**action, "session": session} for action in actions for session in sessions]
        fastest = min(fastest, best_seconds(partial(_send, host, messages), 1))
    return len(actions) * GAMES / fastest


def _send(host: Host, messages: list[JsonObject]) -> None:
    for message in messages:
        assert host.handle(message)["ok"]
