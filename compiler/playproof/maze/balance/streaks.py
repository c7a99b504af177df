"""Series between bots, each played with the comeback buff and without, on the same seeds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from playproof.maze.balance.contest import Contest, Counts, Players
from playproof.maze.balance.shares import Shift, WinRate
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze import with_comeback
from playproof_runtime.maze.play.series import Rotation, Round, Series
from playproof_runtime.maze.play.state import Outcome
from playproof_runtime.maze.play.summary import winner
from playproof_runtime.rng import derive

_PLAYERS = ("first", "second")


@dataclass(frozen=True)
class SeriesBatch:
    """The first player has the Seeker's skill and the second the Trapper's, and each keeps it in any role."""

    contest: Contest
    players: Players
    seed: int
    length: int
    rotation: Rotation
    numbers: range

    @property
    def size(self) -> int:
        return len(self.numbers) * self.length

    def split(self) -> Iterator[SeriesBatch]:
        return (replace(self, numbers=range(number, number + 1)) for number in self.numbers)

    def run(self) -> Counts:
        counts: Counts = Counter()
        for number in self.numbers:
            seed = derive("simulate", self.seed, number)
            buffed, plain = (Series(self.contest.match, seed, _PLAYERS, self.rotation) for _ in range(2))
            for _ in range(self.length):
                now = buffed.round
                outcome = self._play(replace(now, buffs=()))
                _record(plain, outcome, "without", counts)
                helped = self._play(now) if now.buffs else outcome
                _record(buffed, helped, "with", counts)
                if now.buffs and winner(helped) != winner(outcome):
                    counts["gained" if winner(helped) in now.buffs else "lost",] += 1
            for name, series in (("with", buffed), ("without", plain)):
                counts[name, "longest"] += max(
                    each.longest_losing_streak for each in series.standings.values()
                )
        return counts

    def _play(self, now: Round) -> Outcome | None:
        players = self.players if now.seeker == _PLAYERS[0] else self.players.with_skills_swapped()
        contest = replace(self.contest, match=with_comeback(self.contest.match, now.buffs))
        # Styles go by the seed: by the match's number, they would alternate in step with the roles.
        return contest.play(now.seed, players.lineup(now.seed)).outcome


def _record(series: Series, outcome: Outcome | None, name: str, counts: Counts) -> None:
    now = series.round
    loser = now.trapper if winner(outcome) == "seeker" else now.seeker
    counts[name, "streaks"] += not series.standings[loser].losing_streak
    counts[name, "due"] += len(now.buffs)
    counts[name, "comebacks"] += winner(outcome) in now.buffs
    series.record(outcome)


@dataclass(frozen=True)
class Streaks:
    mean: float  # matches in a losing streak
    longest: float  # the mean, over the series, of the longest in each
    comebacks: WinRate  # of a player who has lost often enough in a row for the buff

    def to_json(self) -> JsonObject:
        return {
            "mean_losing_streak": self.mean,
            "longest_losing_streak": self.longest,
            "matches_due_a_buff": self.comebacks.matches,
            "comeback_rate": self.comebacks.share,
            "comeback_interval": list(self.comebacks.interval),
        }


@dataclass(frozen=True)
class SeriesStudy:
    count: int
    length: int
    rotation: Rotation
    with_buff: Streaks
    without_buff: Streaks
    effect: Shift | None  # on the buffed player's win rate; None if nobody had the buff

    @classmethod
    def of(cls, batch: SeriesBatch, counts: Counts) -> SeriesStudy:
        count = len(batch.numbers)

        def streaks(name: str) -> Streaks:
            comebacks = WinRate(counts[name, "comebacks"], counts[name, "due"])
            return Streaks(batch.size / counts[name, "streaks"], counts[name, "longest"] / count, comebacks)

        due, gained, lost = counts["with", "due"], counts["gained",], counts["lost",]
        effect = (
            Shift(WinRate(counts["with", "comebacks"] - gained + lost, due), gained, lost) if due else None
        )
        return cls(count, batch.length, batch.rotation, streaks("with"), streaks("without"), effect)

    def to_json(self) -> JsonObject:
        sizes = {"count": self.count, "length": self.length, "rotation": self.rotation}
        sides = {"with_buff": self.with_buff.to_json(), "without_buff": self.without_buff.to_json()}
        effect = self.effect and {"shift": self.effect.change, "shift_interval": list(self.effect.interval)}
        return {**sizes, **sides, "buff_effect": effect}
