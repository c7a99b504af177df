"""`python -m tools.castle_vectors` records conformance/castles/ from the runtime."""

from collections.abc import Iterator

import playproof
from playproof_runtime import Host, Tables
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.rng import Random
from tools.conformance import FOLDER as CONFORMANCE
from tools.conformance import ROOT, without_prose, write_lines

FOLDER = CONFORMANCE / "castles"
_STEPS = 70
_WAITS = (0, 1, 7, 29, 61, 240, 899)
_JOBS: list[JsonObject] = [
    *({"do": "build", "id": id} for id in ("hall", "mine", "mine")),
    *({"do": "build", "id": "mine", "copy": copy} for copy in (1, 3)),
    *({"do": "research", "id": id} for id in ("drills", "plough")),
    *({"do": "train", "id": id} for id in ("scout", "guard", "guard")),
    {"do": "mission", "id": "patrol"},
]
# From the start of `all_day`: each refusal that needs a state of its own, and each that a message can earn.
_REFUSALS: list[JsonObject] = [
    {"do": "wait"},
    {"do": "wait", "until": -1},
    {"do": "wait", "seconds": 1, "until": 1},
    {"do": "build", "id": "moat"},
    {"do": "build", "id": "tomb"},
    {"do": "build", "id": "hall", "level": 3},
    {"do": "build", "id": "mine", "level": 2},
    {"do": "build", "id": "mine", "copy": 4},
    {"do": "build", "id": "mine", "copy": 3},
    {"do": "research", "id": "drills", "level": 2},
    {"do": "mission", "id": "patrol"},
    *[{"do": "train", "id": "guard"}] * 3,
    {"do": "train", "id": "scout"},
    {"do": "wait", "seconds": 59},
    {"do": "train", "id": "scout"},
    {"do": "mission", "id": "patrol", "units": {"scout": 2}},
    {"do": "mission", "id": "patrol", "units": {"scout": 1, "guard": 1}},
    {"do": "mission", "id": "patrol"},
    {"do": "wait"},
    {"do": "mission", "id": "patrol"},
    *[{"do": "build", "id": "mine", "copy": 1}] * 2,
    {"do": "build", "id": "mine"},
    {"do": "build", "id": "hall"},
    {"do": "wait"},
    {"do": "build", "id": "hall"},
    {"do": "wait", "seconds": 20_000},
    {"do": "build", "id": "hall"},
    {"do": "wait"},
    {"do": "mission", "id": "patrol"},
]


def _session(tables: Tables, host: Host) -> Iterator[JsonObject]:
    """Each message is handled before the next is asked for."""
    yield {"do": "start", "id": "all_day"}
    yield from _REFUSALS
    yield from _saved_and_loaded(host, "all_day")
    for seed, id in enumerate(("all_day", "at_times")):
        yield {"do": "start", "id": id}
        for action in playproof.solve(tables, id).actions:
            yield {"do": "wait", "until": action.start}
            named = {
                key: value for key, value in action.to_json().items() if key not in ("kind", "start", "end")
            }
            yield {"do": action.kind, **named}
        while not host.handle({"do": "view"})["done"]:
            yield {"do": "wait"}
        yield {"do": "start", "id": id}
        random = Random(seed + 1)
        for _ in range(_STEPS):
            yield _JOBS[random.below(len(_JOBS))]
            if not random.below(3):
                yield {"do": "wait", "seconds": _WAITS[random.below(len(_WAITS))]}
        yield from _saved_and_loaded(host, id)


def _saved_and_loaded(host: Host, id: str) -> Iterator[JsonObject]:
    save = host.handle({"do": "save"})["save"]
    first, *rest = save["actions"]
    yield {"do": "save"}
    yield {"do": "start", "id": id}
    yield {"do": "load", "save": {**save, "actions": [{**first, "end": first["end"] + 1}, *rest]}}
    yield {"do": "load", "save": {**save, "state": {**save["state"], "population": 99}}}
    yield {"do": "load", "save": {**save, "rules": "0" * 64, "state": {**save["state"], "population": 99}}}
    yield {"do": "load", "save": {**save, "version": 99}}
    yield {"do": "load", "save": save}
    yield {"do": "wait", "seconds": 86_400}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    tables = playproof.compile(ROOT / "tools" / "castle_vectors.play", output=FOLDER / "tables.json")
    host = Host(tables)
    lines = (
        {"send": message, "expect": without_prose(host.handle(message))} for message in _session(tables, host)
    )
    write_lines(FOLDER / "protocol.jsonl", lines)


if __name__ == "__main__":
    main()
