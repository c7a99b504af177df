"""Saves and replays: a seed and the inputs, with a checksum after each run of equal inputs.

Playing one back proves it legal, not authentic. Both stay with the host.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from playproof_runtime.errors import Refused
from playproof_runtime.formats import Format, only_additions
from playproof_runtime.json_codec import Json, JsonObject, decode, digest, encode, since, version_needed
from playproof_runtime.maze.play.inputs import SeekerInput, TrapperInput
from playproof_runtime.maze.play.state import Outcome, State
from playproof_runtime.maze.play.tables import Match, Role
from playproof_runtime.maze.play.tick import advance, hold, set_up
from playproof_runtime.maze.play.variants import listed_roles, with_comeback
from playproof_runtime.text import nfc

SAVE_FORMAT = Format("playproof-match-save", (only_additions,))
REPLAY_FORMAT = Format("playproof-match-replay", (only_additions,))

Inputs = tuple[SeekerInput, TrapperInput]


@dataclass(frozen=True)
class StoredStep:
    ticks: int
    seeker: JsonObject
    trapper: JsonObject
    checksum: str


@dataclass(frozen=True)
class StoredBot:
    seat: str  # a role, or in a series a player
    style: str | None
    skill: str


@dataclass(frozen=True)
class Stored:
    id: str
    rules: str
    seed: int
    buffs: tuple[Role, ...]
    start: str  # the checksum before the first tick
    steps: tuple[StoredStep, ...]
    ticks: int
    outcome: Outcome | None
    bots: tuple[StoredBot, ...] = since(2, ())  # that a host had seated, to be seated again on loading


def rules_hash(match: Match) -> str:
    """Of all that bears on play: not the names, the host's data or the balance band."""
    table = encode(match)
    return digest(_without_prose({key: table[key] for key in table if key not in ("id", "balance")}))


def _without_prose(value: Json) -> Json:
    if isinstance(value, list):
        return list(map(_without_prose, value))
    if not isinstance(value, dict):
        return value
    return {key: _without_prose(item) for key, item in value.items() if key not in ("meta", "title")}


class Recording:
    """A match that remembers its inputs. Play it only through `advance` and `hold`."""

    def __init__(self, match: Match, seed: int, buffs: Iterable[Role] = ()) -> None:
        """`buffs` are the roles whose comeback buff is on."""
        self.match = match
        self.buffs = listed_roles(buffs)
        self.state: State = set_up(with_comeback(match, self.buffs), seed)
        self._start = self.state.checksum()
        self._steps: list[StoredStep] = []
        self._inputs: Inputs | None = None  # of the run that is still open
        self._closed_at = 0

    def advance(self, inputs: Inputs, max_ticks: int) -> int:
        """As `advance`; with `max_ticks` 1, as `step`."""
        self._switch(inputs)
        return advance(self.state, inputs, max_ticks)

    def hold(self, inputs: Inputs, ticks: int) -> None:
        self._switch(inputs)
        hold(self.state, inputs, ticks)

    def save(self) -> JsonObject:
        return SAVE_FORMAT.stamp(self._body(), self._version())

    def replay(self) -> JsonObject:
        return REPLAY_FORMAT.stamp(self._body(), self._version())

    def runs(self) -> Iterator[tuple[Inputs, int]]:
        """Each run of equal inputs so far, with its ticks."""
        for run in (*self._steps, *self._open_run()):
            yield (SeekerInput.from_json(run.seeker), TrapperInput.from_json(run.trapper)), run.ticks

    def _version(self) -> int:
        return version_needed(replace(self.match, balance=None))

    def _switch(self, inputs: Inputs) -> None:
        if inputs != self._inputs:
            self._steps += self._open_run()
            self._inputs, self._closed_at = inputs, self.state.tick

    def _open_run(self) -> list[StoredStep]:
        ticks = self.state.tick - self._closed_at
        if not ticks or self._inputs is None:
            return []
        return [
            StoredStep(ticks, self._inputs[0].to_json(), self._inputs[1].to_json(), self.state.checksum())
        ]

    def _body(self) -> JsonObject:
        state, steps = self.state, (*self._steps, *self._open_run())
        stored = Stored(
            self.match.id,
            rules_hash(self.match),
            state.seed,
            self.buffs,
            self._start,
            steps,
            state.tick,
            state.outcome,
        )
        body: JsonObject = encode(stored)
        return body


def play_back(match: Match, document: Json) -> Recording:
    """The match that a save or replay holds, played again and checked at every step."""
    stored_as, what = (
        (REPLAY_FORMAT, "the replay") if REPLAY_FORMAT.holds(document) else (SAVE_FORMAT, "the save")
    )
    stored = decode(Stored, stored_as.open(document, what), what)
    if nfc(stored.id) != match.id:
        raise Refused("wrong_content", f"{what} is of `{stored.id}`, not of `{match.id}`")
    changed = stored.rules != rules_hash(match)

    def differs(step: int, problem: str) -> Refused:
        if changed:
            return Refused(
                "content_changed", f"the rules have changed since {what} was made: {problem}", step=step
            )
        return Refused("replay_mismatch", f"{what} does not follow from these rules: {problem}", step=step)

    try:
        recording = Recording(match, stored.seed, stored.buffs)
    except Refused as refusal:
        raise differs(0, refusal.detail) from None
    state = recording.state
    if state.checksum() != stored.start:
        raise differs(0, "its seed sets up another match")
    for number, run in enumerate(stored.steps, start=1):
        place = f"{what}, step {number}:"
        if run.ticks < 1:
            raise Refused("malformed", f'{place} "ticks" must be 1 or more')
        seeker = SeekerInput.from_json(run.seeker, f'{place} "seeker"', "malformed")
        trapper = TrapperInput.from_json(run.trapper, f'{place} "trapper"', "malformed")
        first = state.tick + 1
        recording.hold((seeker, trapper), run.ticks)
        if state.tick != first + run.ticks - 1:
            raise differs(number, f"step {number} runs past the end of the match at tick {state.tick}")
        if state.checksum() != run.checksum:
            raise differs(number, f"step {number} (ticks {first} to {state.tick}) ends in another state")
    if (state.tick, state.outcome) != (stored.ticks, stored.outcome):
        claim = f"{stored.outcome or 'no outcome'} at tick {stored.ticks}"
        found = f"{state.outcome or 'no outcome'} at tick {state.tick}"
        raise differs(len(stored.steps), f"it claims {claim}, and its steps give {found}")
    return recording
