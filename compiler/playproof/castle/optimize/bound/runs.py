"""The programme's view of missions: how long each is out between two ticks, as levels, crews and visits allow."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from playproof.castle.optimize.bound.programme import ONE, ZERO, Term, scaled
from playproof.castle.optimize.bound.purchases import Purchases
from playproof.castle.visiting import most_starts
from playproof_runtime.castle.play.jobs import Job, Requirement


class Runs:
    """`by_tick[tick][mission]` is the time that it is out since the tick before, in runs."""

    def __init__(self, purchases: Purchases, openings: Mapping[Job, int]) -> None:
        self._purchases, self._programme, self._openings = purchases, purchases.programme, openings
        self._lots, self._rules = purchases.lots, purchases.lots.rules
        self.by_tick: list[dict[Job, int]] = [dict.fromkeys(openings, ZERO)]
        for tick in range(1, len(purchases.times)):
            self.by_tick.append({mission: self._new_runs(mission, tick) for mission in openings})
            self._limit_crews(tick)
            if self._rules.visits.windows:
                self._limit_to_visits(tick)

    def _new_runs(self, mission: Job, tick: int) -> int:
        window = self._purchases.window(self._openings[mission], tick)
        runs = self._programme.variable(-(-window // mission.seconds))
        if runs == ZERO:
            return ZERO
        out = (mission.seconds, runs)
        # A mission never runs twice at once, and rests between its runs.
        self._programme.at_most([out], window)
        self._programme.at_most([(mission.seconds + mission.cooldown, runs)], window + mission.cooldown)
        for need in mission.requires:
            closed = list(self._closing(mission, need, tick))
            # It is out only while each of its requirements is met.
            awaited = [self._purchases.at(lot, tick).worked for lot, _ in self._lots.awaited([need])]
            self._programme.at_most([out, (-window, awaited[0] if awaited else ONE), *closed])
        return runs

    def _closing(self, mission: Job, need: Requirement, tick: int) -> Iterator[Term]:
        """The seconds that the mission loses once the level above its range has been begun."""
        purchases, above = self._purchases, self._lots.at(need.holdings, need.high + 1)
        if above is None or len(need.holdings) > 1 or need.high < need.low:
            return
        # The last run starts before that level is complete, so it is back within this long of its beginning.
        grace = self._lots.longest(above.job) + mission.seconds
        opening = self._openings[mission]
        lost = [purchases.window(max(opening, time + grace), tick) for time in purchases.times[: tick + 1]]
        for earlier, (now, later) in enumerate(pairwise(lost)):
            if now > later:
                yield now - later, purchases.at(above, earlier).worked

    def _limit_crews(self, tick: int) -> None:
        """No unit spends more seconds on missions than there are."""
        span = self._purchases.span(tick)
        seconds_out: list[list[Term]] = [[] for _ in self._rules.units]
        for mission, variable in self.by_tick[tick].items():
            for count, units in mission.places:
                if len(units) == 1:
                    seconds_out[units[0]].append((count * mission.seconds, variable))
                    continue
                shares = [self._programme.variable(count * span) for _ in units]
                self._programme.at_most(
                    [(count * mission.seconds, variable), *((-1, share) for share in shares)]
                )
                for unit, share in zip(units, shares, strict=True):
                    seconds_out[unit].append((1, share))
        for job, terms in zip(self._rules.units, seconds_out, strict=True):
            if terms:
                trained = scaled(-1, self._purchases.seconds_held(self._lots.of(job), tick))
                self._programme.at_most([*terms, *trained], self._lots.catalog.start[job.holding] * span)

    def _limit_to_visits(self, tick: int) -> None:
        """A run starts during a visit."""
        for mission, opening in self._openings.items():
            period, time = mission.seconds + mission.cooldown, self._purchases.times[tick]
            starts = most_starts(self._rules.visits, opening, time, period)
            self._programme.at_most(((1, runs[mission]) for runs in self.by_tick), starts)
            since = max(0, self._purchases.times[tick - 1] - mission.seconds)
            self._programme.at_most(
                [(1, self.by_tick[tick][mission])], most_starts(self._rules.visits, since, time, period)
            )
