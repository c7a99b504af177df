"""The TypeScript runtime beside the Python one, on the same messages."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator

import playproof
from bench.detective import walkthrough_messages
from bench.harness import ROOT, SKERRY_POINT, Row, Skipped
from playproof_runtime import Host, Tables
from playproof_runtime.json_codec import JsonObject

PACKAGE = ROOT / "runtime" / "typescript"
GAMES = 2000
ROUNDS = 5


def measure() -> Iterator[Row]:
    npm = shutil.which("npm")
    if npm is None or not (PACKAGE / "node_modules").is_dir():
        raise Skipped("it needs Node, and `npm install` in runtime/typescript")
    subprocess.run([npm, "run", "build"], cwd=PACKAGE, check=True, capture_output=True)
    tables = playproof.load(SKERRY_POINT)
    start, actions = walkthrough_messages(tables)
    ending = [{"do": "view"}, {"do": "accuse", "suspect": "ines"}, {"do": "save"}]
    for what, untimed, timed in (
        ("Asks and searches", [start], actions),
        ("Whole games, from `start` to `save`", [], [start, *actions, *ending]),
    ):
        before, messages = _for_each_player(untimed), _for_each_player(timed)
        python, node = (len(messages) / run(tables, before, messages) for run in (_in_python, _in_node))
        measured = f"{node:,.0f} messages a second in Node, and {python:,.0f} in Python"
        yield Row(what, measured, "3 times or more", node >= 3 * python)


def _for_each_player(messages: list[JsonObject]) -> list[JsonObject]:
    return [{**message, "session": f"player-{number}"} for message in messages for number in range(GAMES)]


def _in_python(tables: Tables, before: list[JsonObject], messages: list[JsonObject]) -> float:
    """The least CPU seconds of several rounds, as bench/typescript.mjs measures them."""
    times = []
    for _ in range(ROUNDS):
        host = Host(tables)
        assert all(host.handle(message)["ok"] for message in before)
        started = time.process_time()
        assert all(host.handle(message)["ok"] for message in messages)
        times.append(time.process_time() - started)
    return min(times)


def _in_node(tables: Tables, before: list[JsonObject], messages: list[JsonObject]) -> float:
    job = json.dumps({"tables": tables.to_json(), "before": before, "messages": messages, "rounds": ROUNDS})
    return float(subprocess.check_output(["node", ROOT / "bench" / "typescript.mjs"], input=job.encode()))
