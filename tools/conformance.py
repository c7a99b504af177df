"""`python -m tools.conformance` records the vectors in conformance/ from the runtime."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import playproof
from playproof.detective.proof.soft_lock import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof.maze.balance import record_match
from playproof_runtime import Host, Tables
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.detective import Case
from playproof_runtime.detective.play.judge import heuristic_score
from playproof_runtime.expression import Expression, evaluate
from playproof_runtime.json_codec import Json, JsonObject, digest
from playproof_runtime.maze import Match
from playproof_runtime.rng import Random, derive
from playproof_runtime.text import fold

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "conformance"
_PLAN_ACTIONS = 25
_TEXTS = [
    "Where WERE you?",
    "Straße",
    "İSTANBUL ΟΔΟΣ",
    "ﬁn",
    "Vie\u0323\u0302t",
    "\u110b\u1165\u1103\u1175",
    "🕯👩‍👩‍👧",
]


def _draws(state: int, draw: Callable[[Random], int]) -> list[int]:
    random = Random(state)
    return [draw(random) for _ in range(8)]


def _shuffled(state: int, count: int) -> list[int]:
    numbers = list(range(count))
    Random(state).shuffle(numbers)
    return numbers


# Each primitive, as a function of what a vector gives it, and the inputs that are recorded.
PRIMITIVES: dict[str, tuple[Callable[[Any], Json], list[Any]]] = {
    "next": (lambda state: _draws(state, Random.next), [0, 1, 7, 2**31, 2**32 - 1]),
    "derive": (lambda parts: derive(*parts), [[7, 0, "spanner"], [2**53 - 1, 3, "열쇠"], ["maze", 0]]),
    "below": (
        lambda given: _draws(given[0], lambda random: random.below(given[1])),
        [[1, 1], [1, 6], [7, 1_000_000], [7, 3 * 2**30]],
    ),
    "shuffle": (lambda given: _shuffled(*given), [[1, 1], [1, 4], [7, 12]]),
    "fold": (fold, _TEXTS),
    "length": (
        lambda text: evaluate(Expression("length", None, (Expression("literal", text, ()),)), {}),
        _TEXTS,
    ),
    "judge": (
        lambda exchange: heuristic_score(*exchange),
        [
            ["Where were you last night?", None],
            ["Where were you last night?", ""],
            ["why why why why why why", "No."],
            ["어젯밤 어디에 있었습니까?", "밤새 방송국 2층 편집실에 있었어요."],
        ],
    ),
    "digest": (digest, [{}, {"b": [1, None, True], "a": '열 "x"\n\x01', "😀": 0, "\uffee": 0}]),
}


def _case_messages(tables: Tables) -> Iterator[JsonObject]:
    for seed, case in enumerate(tables.all(Case)):
        proof = playproof.prove(tables, case.id, seed=seed, games=0)
        for found in (proof.walkthrough, proof.soft_lock):
            if isinstance(found, (Walkthrough, SoftLock)):
                yield from found.line.messages
                yield {"do": "save"}
        yield {"do": "start", "id": case.id, "seed": 2**53 - 1 - seed}
        for topic in case.suspects[0].topics:
            yield {"do": "ask", "suspect": case.suspects[0].id, "message": f"{topic.keywords[0].upper()}?"}
            yield {
                "do": "ask",
                "suspect": case.suspects[0].id,
                "message": topic.keywords[0],
                "response": topic.reply,
            }
        yield from ({"do": "search", "location": place.id, "depth": "exhaustive"} for place in case.locations)
        yield from ({"do": "view"}, {"do": "integrity"}, {"do": "accuse", "suspect": case.suspects[-1].id})


def _match_messages(tables: Tables) -> Iterator[JsonObject]:
    for seed, match in enumerate(tables.all(Match)):
        yield {"do": "start", "id": match.id, "seed": seed}
        for step in record_match(match, seed).replay()["steps"]:
            yield {"do": "step", **{key: step[key] for key in ("ticks", "seeker", "trapper") if key in step}}
        yield from ({"do": "view"}, {"do": "statistics"}, {"do": "step"})


def _castle_messages(tables: Tables) -> Iterator[JsonObject]:
    for castle in tables.all(CastleTable):
        yield {"do": "start", "id": castle.id}
        for action in playproof.solve(tables, castle.id).actions[:_PLAN_ACTIONS]:
            yield {"do": "wait", "until": action.start}
            yield {"do": action.kind, "id": action.id, **({"units": action.units} if action.units else {})}
        yield from ({"do": action.kind, "id": action.id}, {"do": "wait", "seconds": 10**6}, {"do": "save"})


def _transcript(tables: Tables, messages: Iterable[JsonObject]) -> Iterator[str]:
    host = Host(tables)
    for message in messages:
        # A step's checksum stands for the whole state, so its two views would only add bulk.
        left_out = ("detail", "seeker", "trapper") if message["do"] == "step" else ("detail",)
        reply = {key: value for key, value in host.handle(message).items() if key not in left_out}
        yield json.dumps({"send": message, "expect": reply}, ensure_ascii=False, separators=(",", ":")) + "\n"


def main() -> None:
    tables = playproof.compile(ROOT / "cases", output=FOLDER / "tables.json")
    primitives = {
        name: [{"given": given, "expect": function(given)} for given in inputs]
        for name, (function, inputs) in PRIMITIVES.items()
    }
    (FOLDER / "primitives.json").write_bytes(json.dumps(primitives, indent=1).encode() + b"\n")
    for game, messages in (
        ("detective", _case_messages),
        ("maze", _match_messages),
        ("castle", _castle_messages),
    ):
        (FOLDER / f"{game}.jsonl").write_bytes("".join(_transcript(tables, messages(tables))).encode())


if __name__ == "__main__":
    main()
