"""One match between the player and a bot, recorded."""

from __future__ import annotations

from playproof.cli.maze.terminal.news import news_of
from playproof.cli.maze.terminal.seats import SeekerSeat, TrapperSeat
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze import Match, Recording, Statistics, seeker_view, statistics, trapper_view
from playproof_runtime.maze.bots import SEEKER_STYLES, TRAPPER_STYLES, SeekerBot, TrapperBot


class BotMatch:
    def __init__(self, match: Match, seed: int, role: str, style: str | None, skill: str) -> None:
        styles = TRAPPER_STYLES if role == "seeker" else SEEKER_STYLES
        if style is not None and style not in styles:
            raise Refused(
                "bad_option", f"the {role.title()}'s opponent has no style `{style}`; use {', '.join(styles)}"
            )
        style = style or styles[seed % len(styles)]
        self.match, self.role, self.opponent = match, role, f"{skill} {style}"
        self._recording = Recording(match, seed)
        self._state = state = self._recording.state
        self.news: list[str] = []
        self._refusals: list[str] = []
        self.seat: SeekerSeat | TrapperSeat
        self._bot: SeekerBot | TrapperBot
        if role == "seeker":
            self.seat = SeekerSeat(state.rules, seeker_view(state))
            self._bot = TrapperBot(match, style, skill, seed)
        else:
            self.seat = TrapperSeat(state.rules, trapper_view(state))
            self._bot = SeekerBot(match, style, skill, seed)

    @property
    def is_over(self) -> bool:
        return self.seat.view.outcome is not None

    def tick(self) -> None:
        seat, bot, state = self.seat, self._bot, self._state
        if isinstance(seat, SeekerSeat) and isinstance(bot, TrapperBot):
            self._recording.advance((seat.wish(), bot.act(trapper_view(state))), 1)
            seat.see(seeker_view(state))
        elif isinstance(seat, TrapperSeat) and isinstance(bot, SeekerBot):
            self._recording.advance((bot.act(seeker_view(state)), seat.wish()), 1)
            seat.see(trapper_view(state))
        events, refusals = news_of(seat.view, seat.rules)
        # An input that is held is refused on every tick, and reported once.
        self.news += events + [refusal for refusal in refusals if refusal not in self._refusals]
        self._refusals = refusals

    def statistics(self) -> Statistics:
        return statistics(self._state)

    def replay(self) -> JsonObject:
        return self._recording.replay()

    def messages(self) -> list[JsonObject]:
        """The protocol messages that play this match again."""
        replay = self.replay()
        steps = [
            {"do": "step", **{key: step[key] for key in ("ticks", "seeker", "trapper") if step[key]}}
            for step in replay["steps"]
        ]
        return [{"do": "start", "seed": replay["seed"]}, *steps]
