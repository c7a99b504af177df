"""`python -m tools.match_vectors` records conformance/matches/: every effect and refusal, loading, and prediction."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import playproof
from playproof_runtime import Host, Tables
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze import (
    InputBuffer,
    Match,
    Predictor,
    SeekerInput,
    State,
    TrapperInput,
    seeker_view,
    set_up,
    step,
    trapper_view,
)
from playproof_runtime.maze.play.grid import DIRECTIONS, OPEN_SIDES
from playproof_runtime.maze.play.saves import Inputs, Recording
from playproof_runtime.maze.play.tables import GAITS, OTHER, ROLES, Role
from playproof_runtime.maze.play.variants import with_value
from tools.conformance import FOLDER as CONFORMANCE
from tools.conformance import write_lines

FOLDER = CONFORMANCE / "matches"
SNAPSHOT_DELAY = 3  # ticks
_SEEDS = 150
_VIEW_EVERY = 6  # steps. The others have the checksum, which stands for the whole state.


def _wish(chance: Random, state: State, role: Role) -> JsonObject:
    """Mostly legal, and aimed near the opponent so that abilities meet them."""
    grid, body, other = state.layout.chart.grid, state.body(role), state.body(OTHER[role])
    way = chance.choice([chance.randrange(4), *OPEN_SIDES[grid.openings[body.cell]] * 3])
    wish: JsonObject = {"move": DIRECTIONS[way]} if chance.random() < 0.85 else {}
    if role == "seeker":
        wish |= {"gait": chance.choice(GAITS), "light": chance.random() < 0.5, "dash": chance.random() < 0.2}
        wish |= {"face": chance.choice(DIRECTIONS)} if chance.random() < 0.1 else {}
    if chance.random() < 0.5:
        ids = [*state.rules.powers[role], *["scan"] * (role == "trapper")]
        power = state.rules.powers[role].get(id := chance.choice(ids))
        aim = chance.choice([body.cell, other.cell, *grid.neighbours(other.cell)])
        target = power and state.kits[role].target_near(state.rules, power, body.cell, aim)
        wish |= {"ability": id, "target": target if chance.random() < 0.9 else 99}
    return {key: value for key, value in wish.items() if value is not None and value is not False}


def _episode(match: Match, seed: int) -> Iterator[tuple[JsonObject, set[object]]]:
    """Each message of one match, and the kinds of event and of ignored input that it shows."""
    chance, buffs = Random(seed), ROLES if seed % 3 == 0 else ()
    recording = Recording(match, seed, buffs)
    state = recording.state
    yield {"do": "start", "id": match.id, "seed": seed, "buffs": list(buffs)}, set()
    while not state.outcome:
        wishes: JsonObject = {role: _wish(chance, state, role) for role in ROLES}
        recording.advance(_inputs(wishes), most := chance.choice([1, 5, 20]))
        shown: set[object] = {(each.role, each.kind, each.detail) for each in state.events}
        shown |= {(each.role, each.input in wishes[each.role], each.reason) for each in state.ignored}
        yield {"do": "advance", "max_ticks": most, **wishes}, shown


def _inputs(wishes: JsonObject) -> Inputs:
    return SeekerInput.from_json(wishes["seeker"]), TrapperInput.from_json(wishes["trapper"])


def _played(tables: Tables) -> Iterator[JsonObject]:
    """Few openings that between them show every event and reason: each time, the one with most that is new."""
    episodes = [
        list(_episode(match, seed))
        for match in tables.all(Match)
        if not match.maze.is_fixed
        for seed in range(_SEEDS)
    ]
    openings = [
        (steps[:length], set().union(*(shown for _, shown in steps[:length])))
        for steps in episodes
        for length in (15, 30, 60, 120, len(steps))
    ]
    missing = set().union(*(shown for _, shown in openings))
    while missing:
        steps, shown = max(openings, key=lambda opening: len(opening[1] & missing) / (len(opening[0]) + 30))
        missing -= shown
        yield from (message for message, _ in steps)
        yield {"do": "statistics"}


def _fixed_maps(tables: Tables) -> Iterator[JsonObject]:
    """Two seeds of each, which must give the same maze."""
    for match in tables.all(Match):
        for seed in (1, 2) if match.maze.is_fixed else ():
            yield from (message for message, _ in islice(_episode(match, seed), 12))


def _stored(tables: Tables) -> Iterator[JsonObject]:
    """Saving, loading, and the ways in which each is refused."""
    arena, host = tables.get(Match, "arena"), Host(tables)
    episodes = ([message for message, _ in _episode(arena, seed)] for seed in range(_SEEDS))
    messages = next(each for each in episodes if len(each) > 40)
    for message in messages[:25]:
        host.handle(message)
    save, replay = (host.handle({"do": key})[key] for key in ("save", "replay"))
    yield from ({"do": "load", "save": save}, *messages[25:32], {"do": "save"}, {"do": "replay"})
    yield from ({"do": "load", "save": replay}, *({"do": "view", "role": role} for role in ROLES))
    short = {**save, "steps": save["steps"][:2], "ticks": sum(run["ticks"] for run in save["steps"][:2])}
    first, second = short["steps"]
    edited = Recording(with_value(arena, "trapper.speed", 1000), 1)
    edited.hold(
        (
            SeekerInput(),
            TrapperInput(
                OPEN_SIDES[edited.state.layout.chart.footpaths.openings[edited.state.trapper.cell]][0]
            ),
        ),
        3,
    )
    for change in (
        {},
        {"rules": "edited, to no effect"},
        {"seed": save["seed"] + 1},
        {"steps": [first, {**second, "checksum": "0" * 16}]},
        {"steps": [first, {**second, "ticks": 0}]},
        {"outcome": "exit"},
        {"version": 3},
        {"id": "nowhere"},
        edited.save(),
    ):
        yield {"do": "load", "save": {**short, **change}}


def _series(tables: Tables) -> Iterator[JsonObject]:
    start: JsonObject = {
        "do": "start",
        "id": "arena",
        "seed": 5,
        "players": ["ana", "bo"],
        "rotation": "fixed",
    }
    one_match: list[JsonObject] = [{"do": "step", "ticks": 999}, {"do": "next"}]
    messages = [start, {"do": "next"}, *one_match, *one_match, {"do": "step"}]
    host = Host(tables)
    for message in messages:
        host.handle(message)
    yield from (*messages, {"do": "save"}, {"do": "load", "save": host.handle({"do": "save"})["save"]})
    yield from ({"do": "series"}, {**start, "rotation": "random"}, {**start, "players": ["ana", "ana"]})


_REFUSED: list[JsonObject] = [
    {"do": "step", "session": "unused"},
    {"do": "start", "id": "arena"},
    {"do": "fly"},
    {"do": "step", "ticks": 0},
    {"do": "step", "move": "east"},
    {"do": "step", "seeker": {"move": "up"}},
    {"do": "step", "seeker": {"run": True}},
    {"do": "step", "seeker": {"ability": "tar"}},
    {"do": "step", "trapper": {"ability": "smoke"}},
    {"do": "step", "ticks": 999},
    {"do": "step"},
]


def _transcript(tables: Tables, messages: Iterable[JsonObject]) -> Iterator[JsonObject]:
    host = Host(tables)
    for number, message in enumerate(messages):
        is_brief = message["do"] == "advance" and number % _VIEW_EVERY
        left_out = ("detail", "seeker", "trapper") if is_brief else ("detail",)
        yield {
            "send": message,
            "expect": {key: value for key, value in host.handle(message).items() if key not in left_out},
        }


class Client:
    """What conformance/README.md describes for `prediction.jsonl`."""

    def __init__(self, match: Match, seed: int, role: Role) -> None:
        self.state, self._role = set_up(match, seed), role
        self._view = seeker_view if role == "seeker" else trapper_view
        self._predictor = Predictor(match, self._view(self.state))  # type: ignore[type-var]
        self._buffer, self._snapshots = InputBuffer(match, role), deque[Any]()

    def tick(self, given: JsonObject) -> JsonObject:
        inputs: dict[Role, Any] = dict(zip(ROLES, _inputs(given), strict=True))
        packet = self._predictor.press(inputs[self._role])
        if not given["lost"]:
            self._buffer.receive(packet)
        step(self.state, *(self._buffer.take() if role == self._role else inputs[role] for role in ROLES))
        self._snapshots.append(self._view(self.state))
        is_due = len(self._snapshots) > SNAPSHOT_DELAY
        correction = self._predictor.reconcile(self._snapshots.popleft()) if is_due else None
        body = self._predictor.body
        return {
            "checksum": self.state.checksum(),
            "packet": [packet.first_tick, len(packet.inputs)],
            "body": [body.cell, DIRECTIONS[body.side], body.offset, body.held, body.pace],
            "correction": correction and asdict(correction),
        }


def _predictions(match: Match, role: Role) -> list[JsonObject]:
    """The first match in which that role's client tries to move in a wind-up, and meets every correction."""
    for seed in range(1000):
        chance, client = Random(seed), Client(match, seed, role)
        has_wound_up = False
        lines: list[JsonObject] = [{"id": match.id, "seed": seed, "role": role}]
        while not client.state.outcome and client.state.tick < 200:
            if client.state.tick % 4 == 0:
                given: JsonObject = {each: _wish(chance, client.state, each) for each in ROLES}
                given["lost"] = chance.random() < 0.25
            lines.append({"given": given, "expect": client.tick(given)})
            has_wound_up |= (role, "move", "teleporting") in client.state.ignored
        if (
            has_wound_up
            and len({found["cause"] for line in lines[1:] if (found := line["expect"]["correction"])}) == 3
        ):
            return lines
    raise LookupError(f"no seed corrects the {role} for every cause")


def main() -> None:
    tables = playproof.compile(Path(__file__).with_suffix(".play"), output=FOLDER / "tables.json")
    messages = [*_played(tables), *_stored(tables), *_series(tables), *_REFUSED, *_fixed_maps(tables)]
    write_lines(FOLDER / "protocol.jsonl", _transcript(tables, messages))
    arena = tables.get(Match, "arena")
    write_lines(FOLDER / "prediction.jsonl", (line for role in ROLES for line in _predictions(arena, role)))


if __name__ == "__main__":
    main()
