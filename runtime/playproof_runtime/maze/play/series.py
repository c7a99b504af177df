"""Two players, match after match: who takes which role, how they stand, and who has the comeback buff."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.saves import Recording
from playproof_runtime.maze.play.state import OUTCOMES, Outcome
from playproof_runtime.maze.play.summary import winner
from playproof_runtime.maze.play.tables import ROLES, Match, Role
from playproof_runtime.rng import derive

# The first player starts as the Seeker, except that under `random` the seed tosses a coin for each match.
Rotation = Literal["alternate", "fixed", "random"]
ROTATIONS: tuple[Rotation, ...] = ("alternate", "fixed", "random")


@dataclass(frozen=True)
class Round:
    number: int  # from 1
    seed: int
    seeker: str
    trapper: str
    buffs: tuple[Role, ...]  # the roles whose player has the comeback buff


@dataclass(frozen=True)
class Standing:
    player: str
    wins: int = 0
    losses: int = 0
    wins_as_seeker: int = 0
    losing_streak: int = 0
    longest_losing_streak: int = 0
    buffed_matches: int = 0
    buffed_wins: int = 0

    def after(self, role: Role, has_won: bool, is_buffed: bool) -> Standing:
        streak = 0 if has_won else self.losing_streak + 1
        return replace(
            self,
            wins=self.wins + has_won,
            losses=self.losses + (not has_won),
            wins_as_seeker=self.wins_as_seeker + (has_won and role == "seeker"),
            losing_streak=streak,
            longest_losing_streak=max(self.longest_losing_streak, streak),
            buffed_matches=self.buffed_matches + is_buffed,
            buffed_wins=self.buffed_wins + (is_buffed and has_won),
        )


class Series:
    """Play `round` (`start` sets it up), then `record` how it ended. The seed and the outcomes fix it all."""

    def __init__(
        self, match: Match, seed: int, players: Sequence[str], rotation: Rotation = "alternate"
    ) -> None:
        if len(players) != 2 or players[0] == players[1]:
            raise Refused("bad_players", "a series needs two players with different names")
        if rotation not in ROTATIONS:
            raise Refused("bad_rotation", f"`{rotation}` is no rotation; use {', '.join(ROTATIONS)}")
        self.match, self.seed, self.rotation = match, seed, rotation
        self.standings = {player: Standing(player) for player in players}
        self.outcomes: list[Outcome] = []

    @property
    def round(self) -> Round:
        """The match to play now."""
        number, comeback = len(self.outcomes) + 1, self.match.comeback
        swaps = {"alternate": number - 1, "fixed": 0, "random": derive("roles", self.seed, number)}
        seeker, trapper = list(self.standings)[:: -1 if swaps[self.rotation] % 2 else 1]
        buffs = tuple(
            role
            for role, player in zip(ROLES, (seeker, trapper), strict=True)
            if comeback and self.standings[player].losing_streak >= comeback.after
        )
        return Round(number, derive("series", self.seed, number), seeker, trapper, buffs)

    def start(self) -> Recording:
        now = self.round
        return Recording(self.match, now.seed, now.buffs)

    def record(self, outcome: Outcome | None) -> None:
        now = self.round
        if outcome is None:
            raise Refused("match_not_over", f"match {now.number} of the series is still being played")
        if outcome not in OUTCOMES:
            raise Refused("bad_input", f"`{outcome}` is no outcome; use {', '.join(OUTCOMES)}")
        for role, player in zip(ROLES, (now.seeker, now.trapper), strict=True):
            self.standings[player] = self.standings[player].after(
                role, winner(outcome) == role, role in now.buffs
            )
        self.outcomes.append(outcome)

    def copy(self) -> Series:
        twin = Series(self.match, self.seed, list(self.standings), self.rotation)
        twin.standings, twin.outcomes = self.standings.copy(), self.outcomes.copy()
        return twin
