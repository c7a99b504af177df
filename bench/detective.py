"""The prover and the detective runtime."""

import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import playproof
from bench.compiler import SKERRY_POINT
from bench.harness import CASES, Row, best_seconds
from playproof.detective.proof.assessment import assess
from playproof.detective.proof.walkthrough import Walkthrough
from playproof_runtime import Host, Tables
from playproof_runtime.detective import Case
from playproof_runtime.json_codec import JsonObject
from tests.runtime.detective.random_cases import large_case

NIGHT_TRAIN = CASES / "detective" / "night_train.play"
LARGE_CASES = 10
GAMES = 500
IMPORT = "from playproof_runtime.detective import Investigation"


def measure() -> Iterator[Row]:
    tables = playproof.load(SKERRY_POINT)
    yield _under("`prove` on skerry_point, whole process", _command_seconds(SKERRY_POINT), 1)
    yield _under("`prove` on night_train, whole process", _command_seconds(NIGHT_TRAIN), 10)
    yield _large_cases()
    case = tables.get(Case, "skerry_point")
    # A copy has none of the indexes that a case builds on first use.
    yield _under(
        "The proof that `check` runs on skerry_point", best_seconds(lambda: assess(replace(case)), 30), 0.005
    )
    rolled_again = replace(case, rolls="each_search", deal="raw")
    exact = best_seconds(lambda: assess(replace(rolled_again)))
    yield Row("Its exact win chance under `rolls: each_search`", f"{exact * 1000:.0f} ms")
    rate = _actions_per_second(tables)
    yield Row(
        "Asks and searches through the protocol", f"{rate:,.0f} a second", "20,000 or more", rate >= 20_000
    )
    yield _under("Importing all that playing a case needs", _import_seconds(IMPORT), 0.05)


def _under(what: str, seconds: float, limit: float) -> Row:
    if limit < 1:
        return Row(what, f"{seconds * 1000:.1f} ms", f"under {limit * 1000:g} ms", seconds < limit)
    return Row(what, f"{seconds:.2f} s", f"under {limit:g} s", seconds < limit)


def _command_seconds(path: Path) -> float:
    command = [sys.executable, "-m", "playproof", "prove", str(path), "--seed", "7"]
    return best_seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def _large_cases() -> Row:
    """A proof that ran out of budget would not count."""
    slowest, is_over_budget = 0.0, False
    for seed in range(LARGE_CASES):
        tables, started = Tables([large_case(seed)]), time.perf_counter()
        is_over_budget |= bool(playproof.prove(tables).warnings)
        slowest = max(slowest, time.perf_counter() - started)
    what = f"`prove` on 8 suspects, 12 locations and 40 items: the slowest of {LARGE_CASES} gated cases"
    row = _under(what, slowest, 10)
    return replace(row, measured=f"{row.measured}, over budget", met=False) if is_over_budget else row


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


def _import_seconds(statement: str) -> float:
    program = f"import time; started = time.perf_counter(); {statement}; print(time.perf_counter() - started)"
    return min(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(9))
