"""`python -m tools.conformance` records the primitives and the case vectors in conformance/.

The transcripts at the top of that folder are those of the first release, and are never recorded again.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from playproof_runtime import Host, Tables, load_tables
from playproof_runtime.detective.play.judge import heuristic_score, score_of
from playproof_runtime.expression import Expression, evaluate
from playproof_runtime.json_codec import Json, JsonObject, digest
from playproof_runtime.maze import Match
from playproof_runtime.rng import Random, derive
from playproof_runtime.text import fold, spellings
from tests.runtime.detective.random_play import AWKWARD_TEXTS
from tools import case_vectors

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "conformance"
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
    "spellings": (lambda text: list(spellings(text)), [*_TEXTS, *AWKWARD_TEXTS]),
    "score": (score_of, [0, 1, 0.6, 0.29, 0.5999999, 1e-07, 1.5e-06, -0.1, 1.01, True, "1", None]),
}


def reply_to(host: Host, vector: JsonObject) -> Json:
    """Does what one line of a transcript says."""
    if "line" in vector:
        replies = BytesIO()
        host.serve(BytesIO((vector["line"] * vector.get("times", 1) + "\n").encode()), replies)
        return json.loads(replies.getvalue())
    if "source" in vector:
        host.source = lambda: Tables.from_json(vector["source"])
    return json.loads(json.dumps(host.handle(vector["send"])))


def without_prose(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: without_prose(item) for key, item in value.items() if key != "detail"}
    return list(map(without_prose, value)) if isinstance(value, list) else value


def _record(name: str, tables: Tables, vectors: Iterable[JsonObject]) -> None:
    host = Host(tables)
    lines = ({**vector, "expect": without_prose(reply_to(host, vector))} for vector in vectors)
    write_lines(FOLDER / name, lines)


def write_lines(path: Path, lines: Iterable[JsonObject]) -> None:
    path.write_bytes("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode())


def _match_without_a_maze(match: Match) -> Iterable[JsonObject]:
    """`check` refuses such a match, so it cannot stand in the compiled tables."""
    source = Tables([replace(match, maze=replace(match.maze, separation=match.maze.cell * 1000))])
    return {"source": source.to_json(), "send": {"do": "reload"}}, {"send": {"do": "start"}}


def main() -> None:
    primitives = {
        name: [{"given": given, "expect": function(given)} for given in inputs]
        for name, (function, inputs) in PRIMITIVES.items()
    }
    (FOLDER / "primitives.json").write_bytes(json.dumps(primitives, indent=1).encode() + b"\n")
    tables = case_vectors.tables(ROOT / "cases" / "detective" / "kestrel_ridge.play")
    (FOLDER / "cases" / "tables.json").write_bytes(tables.to_bytes())
    _record("cases/protocol.jsonl", tables, ({"send": message} for message in case_vectors.messages(tables)))
    _record("cases/reloading.jsonl", tables, case_vectors.reloading())
    _record("cases/lines.jsonl", tables, case_vectors.LINES)
    matches = load_tables(FOLDER / "matches" / "tables.json")
    _record("matches/reloading.jsonl", matches, _match_without_a_maze(matches.get(Match, "arena")))


if __name__ == "__main__":
    main()
