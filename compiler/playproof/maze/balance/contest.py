"""Playing a batch of matches. A match depends only on its number, so batches can run anywhere in any order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from playproof.maze.balance.link import Link, play_over
from playproof.maze.balance.own_bots import OwnBot
from playproof_runtime.maze import Match, Player, Statistics, set_up, statistics
from playproof_runtime.maze.bots import SEEKER_STYLES, STYLES, TRAPPER_STYLES, Lineup, play_match
from playproof_runtime.maze.play.tables import Role
from playproof_runtime.rng import derive

# Whole numbers under keys such as ("outcome", "exit"). Adding them up is exact, and takes flat memory.
Counts = Counter[tuple[str, ...]]

_MATCHES_PER_BATCH = 12


class _OpenLineup(Lineup):
    """A style that is not built in names a designer's own class."""

    def bot(self, match: Match, role: Role, seed: int) -> Player:
        style = self.seeker_style if role == "seeker" else self.trapper_style
        return super().bot(match, role, seed) if style in STYLES[role] else OwnBot(style, match, role, seed)


@dataclass(frozen=True)
class Players:
    """The bots. A style that is None takes turns with the role's other styles. `FILE.py:CLASS` is a style too."""

    seeker_skill: str = "regular"
    trapper_skill: str = "regular"
    seeker_style: str | None = None
    trapper_style: str | None = None

    def lineup(self, number: int) -> Lineup:
        seekers = (self.seeker_style,) if self.seeker_style else SEEKER_STYLES
        trappers = (self.trapper_style,) if self.trapper_style else TRAPPER_STYLES
        turn, place = divmod(number, len(seekers))
        return _OpenLineup(
            seekers[place], trappers[turn % len(trappers)], self.seeker_skill, self.trapper_skill
        )

    def with_skills_swapped(self) -> Players:
        return replace(self, seeker_skill=self.trapper_skill, trapper_skill=self.seeker_skill)


@dataclass(frozen=True)
class Contest:
    match: Match
    link: Link | None = None

    def play(self, seed: int, lineup: Lineup, counts: Counts | None = None) -> Statistics:
        """What the network did is added to `counts`."""
        if self.link is None:
            return play_match(self.match, seed, lineup)
        connection = play_over(self.link, set_up(self.match, seed), lineup)
        if counts is not None:
            for role, line in connection.lines.items():
                counts["missed_inputs",] += line.server.missed
                for correction in line.corrections:
                    counts["corrections", correction.cause] += 1
                    counts["corrected", role] += 1
                    counts["corrected_distance",] += correction.distance
        return statistics(connection.state)


@dataclass(frozen=True)
class Batch:
    """Each number is played in `contest`, and again in each of `others` for comparison."""

    contest: Contest
    others: dict[str, Contest]
    players: Players
    seed: int | str
    numbers: range

    @property
    def size(self) -> int:
        return len(self.numbers) * (1 + len(self.others))

    def split(self) -> Iterator[Batch]:
        step = max(1, _MATCHES_PER_BATCH // (1 + len(self.others)))
        for first in range(0, len(self.numbers), step):
            yield replace(self, numbers=self.numbers[first : first + step])

    def run(self) -> Counts:
        counts: Counts = Counter()
        for number in self.numbers:
            seed, lineup = derive("simulate", self.seed, number), self.players.lineup(number)
            result = self.contest.play(seed, lineup, counts)
            has_won = result.winner == "seeker"
            counts["outcome", str(result.outcome)] += 1
            counts["ticks",] += result.ticks
            counts["played", lineup.seeker_style, lineup.trapper_style] += 1
            counts["won", lineup.seeker_style, lineup.trapper_style] += has_won
            counts.update({("uses", name): uses for name, uses in result.uses.items()})
            for name, other in self.others.items():
                if has_won != (other.play(seed, lineup).winner == "seeker"):
                    counts["gained" if has_won else "lost", name] += 1
        return counts
