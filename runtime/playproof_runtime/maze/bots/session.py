"""A match or a series over the line protocol, with bots in some of the seats."""

from __future__ import annotations

import json
from functools import partial

from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject, decode, encode
from playproof_runtime.maze.bots.bot import SKILLS, Player, require_one_of
from playproof_runtime.maze.bots.seats import STYLES, Seats, built_in_bot
from playproof_runtime.maze.play.saves import Recording, StoredBot
from playproof_runtime.maze.play.series_session import SeriesSession
from playproof_runtime.maze.play.session import MatchSession
from playproof_runtime.maze.play.tables import ROLES, Role
from playproof_runtime.maze.play.tick import advance, set_up
from playproof_runtime.protocol import read


def bots_asked_for(message: JsonObject) -> tuple[StoredBot, ...]:
    bots = []
    for seat, choice in read(message, "bots", dict[str, dict[str, str | None]], {}).items():
        for key in choice.keys() - {"style", "skill"}:
            raise Refused("bad_message", f'a bot has no {json.dumps(key)}; its keys are "style" and "skill"')
        bots.append(StoredBot(seat, choice.get("style"), choice.get("skill") or "regular"))
    return tuple(bots)


def bots_stored_in(save: JsonObject) -> tuple[StoredBot, ...]:
    return decode(tuple[StoredBot, ...], save.get("bots", ()), "the save at /bots")


class BotSession:
    def __init__(self, inner: MatchSession | SeriesSession, bots: tuple[StoredBot, ...]) -> None:
        self._inner, self._bots = inner, bots
        for bot in bots:
            require_one_of("seat", bot.seat, list(self._holders().values()))
            require_one_of("skill", bot.skill, SKILLS)
            if bot.style is not None:
                roles = [role for role in ROLES if role == bot.seat or isinstance(inner, SeriesSession)]
                require_one_of("style", bot.style, [style for role in roles for style in STYLES[role]])
        self._seats = self._seat()

    def _holders(self) -> dict[Role, str]:
        if isinstance(self._inner, SeriesSession):
            return self._inner.holders
        return {role: role for role in ROLES}

    def _seat(self) -> Seats:
        seats = Seats(*map(self._bot_for, ROLES))
        _catch_up(seats, self._inner.recording)
        return seats

    def _bot_for(self, role: Role) -> Player | None:
        """In a series a bot changes roles, and its style applies only in the role that has it."""
        state, by_seat = self._inner.recording.state, {bot.seat: bot for bot in self._bots}
        if (bot := by_seat.get(self._holders()[role])) is None:
            return None
        style = bot.style if bot.style in STYLES[role] else None
        return built_in_bot(state.rules.match, role, style, bot.skill, state.seed)

    def opening(self) -> JsonObject:
        return {**self._inner.opening(), "bots": list(self._seats.roles)}

    def handle(self, message: JsonObject) -> JsonObject:
        action, recording = message.get("do"), self._inner.recording
        if action in ("step", "advance"):
            for role in self._seats.roles:
                if message.get(role):
                    raise Refused("bad_message", f'a bot plays the {role}, so leave out "{role}"')
            return MatchSession(recording, partial(self._seats.advance, recording)).handle(message)
        reply = self._inner.handle(message)
        if action == "next":
            self._seats = self._seat()
            return self.opening()
        if action == "save":
            reply["save"] |= {"version": 2, "bots": encode(self._bots)}
        return reply


def _catch_up(seats: Seats, recording: Recording) -> None:
    """Shows new bots the match so far, so that they know what they would have known."""
    state = set_up(recording.state.rules.match, recording.state.seed, recording.state.layout)
    for inputs, ticks in recording.runs():
        end = state.tick + ticks
        while state.tick < end:
            advance(state, inputs, min(seats.inputs(state)[1], end - state.tick))
