"""A match over the line protocol. Replies are for the host, which hands each player their own view."""

from __future__ import annotations

import json
from collections.abc import Callable

from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject, encode
from playproof_runtime.maze.play.as_json import event_json, seeker_json, trapper_json
from playproof_runtime.maze.play.inputs import SeekerInput, TrapperInput
from playproof_runtime.maze.play.released import RELEASED
from playproof_runtime.maze.play.rules import Rules
from playproof_runtime.maze.play.saves import Inputs, Recording
from playproof_runtime.maze.play.summary import statistics, winner
from playproof_runtime.maze.play.tables import ROLES, Role
from playproof_runtime.maze.play.views import seeker_view, trapper_view
from playproof_runtime.protocol import handler_for, read

_INPUT_KEYS = ("move", "gait", "light", "face", "dash", "ability", "target")


class MatchSession:
    def __init__(self, recording: Recording, advance: Callable[[Inputs, int], int] | None = None) -> None:
        """`advance` stands in for the recording's own."""
        self._advance = advance or recording.advance
        self.recording = recording
        self._state = recording.state

    def opening(self) -> JsonObject:
        """The reply to `start` and `load`."""
        match = self.recording.match
        return {
            **self._status(with_map=True),
            "id": match.id,
            "seed": self._state.seed,
            "buffs": list(self.recording.buffs),
            "tick_rate": match.tick,
            "width": match.maze.width,
            "height": match.maze.height,
            "cell_size": match.maze.cell,
        }

    def handle(self, message: JsonObject) -> JsonObject:
        handlers: dict[str, Callable[[JsonObject], JsonObject]] = {
            "step": self._play,
            "advance": self._play,
            "view": self._views,
            "statistics": lambda _: {"ok": True, "statistics": encode(statistics(self._state))},
            "save": lambda _: {"ok": True, "save": self.recording.save()},
            "replay": lambda _: {"ok": True, "replay": self.recording.replay()},
        }
        return handler_for(message, handlers)(message)

    def _play(self, message: JsonObject) -> JsonObject:
        """`step` plays all its ticks, and `advance` stops at the first event."""
        state, is_step = self._state, message["do"] == "step"
        ticks = _ticks(message, 1 if is_step else state.rules.timer)
        inputs, start = _inputs(message, state.rules), state.tick
        events: list[JsonObject] = []
        ignored: dict[tuple[str, ...], JsonObject] = {}  # each kind once, with a tick on which it happened
        while True:
            self._advance(inputs, start + ticks - state.tick)
            events += [event_json(event, state.tick) for event in state.events]
            for refusal in state.ignored:
                ignored.setdefault(refusal, event_json(refusal, state.tick))
            if not is_step or state.outcome or state.tick == start + ticks:
                break
        played = {"ticks": state.tick - start, "events": events, "ignored": list(ignored.values())}
        return {**self._status(with_map=False), **played}

    def _views(self, message: JsonObject) -> JsonObject:
        role = read(message, "role", Role, None)
        return {"ok": True, **self._view(role, True)} if role else self._status(with_map=True)

    def _view(self, role: Role, with_map: bool) -> JsonObject:
        state = self._state
        if role == "seeker":
            return seeker_json(state.rules, seeker_view(state))
        return trapper_json(state.rules, trapper_view(state), with_map)

    def _status(self, with_map: bool) -> JsonObject:
        state = self._state
        return {
            "ok": True,
            "tick": state.tick,
            "outcome": state.outcome,
            "winner": winner(state.outcome),
            "checksum": state.checksum(),
            "seeker": self._view("seeker", with_map),
            "trapper": self._view("trapper", with_map),
            **({"statistics": encode(statistics(state))} if state.outcome else {}),
        }


def _ticks(message: JsonObject, default: int) -> int:
    """`max_ticks` is the name that `advance` has in code."""
    key = "ticks" if message.get("max_ticks") is None else "max_ticks"
    ticks: int = read(message, key, int, default)
    if ticks < 1:
        raise Refused("bad_message", f'"{key}" is {ticks}; it must be 1 or more')
    return ticks


def _inputs(message: JsonObject, rules: Rules) -> Inputs:
    for key in _INPUT_KEYS:
        if key in message:
            raise Refused("bad_message", f'{json.dumps(key)} belongs inside "seeker" or "trapper"')
    inputs = SeekerInput.from_json(message.get("seeker")), TrapperInput.from_json(message.get("trapper"))
    for role, ability in zip(ROLES, (inputs[0].ability, inputs[1].ability), strict=True):
        known = rules.powers[role]
        if ability is not None and ability not in known and (role == "seeker" or ability not in RELEASED):
            expected = " or ".join(map(json.dumps, known)) or "none, for this role has none"
            found = json.dumps(ability[:40], ensure_ascii=False)
            raise Refused("bad_message", f'"{role}" at /ability: expected {expected}, found {found}')
    return inputs
