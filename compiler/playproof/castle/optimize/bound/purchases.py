"""The programme's view of what is bought: how far each lot has got at each tick, in order and within its queue."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from playproof.castle.optimize.bound.earliest import Earliest
from playproof.castle.optimize.bound.lots import Lot, Lots
from playproof.castle.optimize.bound.programme import ZERO, Programme, Term, scaled
from playproof.castle.visiting import most_starts


class Shares(NamedTuple):
    """A lot's variables at one tick, each summed over its copies. Where two are one variable, it is `worked`."""

    paid: int  # how many have been started
    worked: int  # the share of its time that has been worked
    mean: int  # `paid`, averaged over the seconds since the tick before, and at most `worked`


NOT_YET = Shares(ZERO, ZERO, ZERO)
_SLIGHT = 6  # a time under one part in this many of the usual span is not worth variables or rows of its own


class Purchases:
    """Tick 0 is the castle before anything is bought, and any other is the end of its second in `times`.

    Only the `detailed` lots have more than one variable a tick, which is tighter and slower.
    """

    def __init__(
        self,
        lots: Lots,
        earliest: Earliest,
        most: Mapping[Lot, int],
        times: list[int],
        detailed: Collection[Lot],
    ) -> None:
        self.lots, self.earliest, self.most, self.times, self.detailed = lots, earliest, most, times, detailed
        self.programme = Programme()
        self._visits, self._usual_span = lots.rules.visits, times[-1] // len(times)
        self._shares = {lot: [NOT_YET] for lot in most}
        self._shortest: dict[tuple[Lot, int], int] = {}
        for tick in range(1, len(times)):
            for lot, shares in self._shares.items():
                shares.append(self._new_shares(lot, tick))
            for lot in self.begun(tick):
                self._keep_order(lot, tick)
            for queue in range(len(lots.rules.queues)):
                self._limit_queue(queue, tick)

    def at(self, lot: Lot, tick: int) -> Shares:
        return self._shares[lot][tick] if lot in self._shares else NOT_YET

    def begun(self, tick: int) -> Iterator[Lot]:
        return (lot for lot, shares in self._shares.items() if shares[tick] is not NOT_YET)

    def span(self, tick: int) -> int:
        return self.times[tick] - self.times[tick - 1]

    def window(self, opening: int, tick: int) -> int:
        """How many of the seconds since the tick before lie after `opening`."""
        return max(0, self.times[tick] - max(self.times[tick - 1], opening))

    def is_online(self, tick: int) -> bool:
        """Whether anything can start since the tick before."""
        return tick == 1 or self._visits.next_online(self.times[tick - 1] + 1) <= self.times[tick]

    def work(self, lot: Lot, tick: int) -> list[Term]:
        """The share that was worked since the tick before."""
        return [(1, self.at(lot, tick).worked), (-1, self.at(lot, tick - 1).worked)]

    def seconds_held(self, lot: Lot, tick: int) -> list[Term]:
        """At least the seconds since the tick before for which it was complete, summed over the copies bought."""
        if (shares := self.at(lot, tick)) is NOT_YET:
            return []
        window = self.window(self.earliest.starts[lot], tick)
        in_work = scaled(-min(window, self._shortest[lot, tick]), self.work(lot, tick))
        return [(window if shares.mean == shares.worked else self.span(tick), shares.mean), *in_work]

    def _new_shares(self, lot: Lot, tick: int) -> Shares:
        time, programme = self.times[tick], self.programme
        # This is why a purchase that takes no time cannot be bought a little at a time.
        if self.earliest.starts.get(lot, time + 1) > time:
            return NOT_YET
        self._shortest[lot, tick] = self.earliest.shortest(lot.job, time)
        worked = programme.variable(self.most[lot])
        paid = mean = worked
        is_online, is_long = self.is_online(tick), _SLIGHT * self.span(tick) > self._usual_span
        if self._is_paid_at_once(lot):
            # Nothing is paid for between visits.
            paid = programme.variable(self.most[lot]) if is_online else self.at(lot, tick - 1).paid
        if lot in self.detailed and lot.gains and is_online and is_long:
            mean = programme.variable(self.most[lot])
        return Shares(paid, worked, mean)

    def _is_paid_at_once(self, lot: Lot) -> bool:
        """Starting and working differ little for a short job, unless it can only start during a visit."""
        is_long = _SLIGHT * self.lots.longest(lot.job) > self._usual_span
        return lot in self.detailed and (is_long or bool(self._visits.windows))

    def _keep_order(self, lot: Lot, tick: int) -> None:
        """Progress never falls, and work starts only when the requirements and the level below are complete."""
        at_most, span = self.programme.at_most, self.span(tick)
        before, now = self.at(lot, tick - 1), self.at(lot, tick)
        at_most([(1, before.worked), (-1, now.mean)])
        if now.paid != now.worked:
            at_most([(1, before.paid), (-1, now.paid)])
            at_most([(1, now.worked), (-1, now.paid)])
        if now.mean != now.worked:
            at_most([(span, now.mean), (-self.window(self.earliest.starts[lot], tick), now.worked)])
        # (the earlier lot, its weight, this lot's weight, how many of this lot can start without it)
        earlier = [(each, self.most[lot], count, 0) for each, count in self.lots.awaited(lot.requires)]
        if lot.below:
            earlier.append((lot.below, 1, 1, lot.below.owned - lot.owned))
        for other, theirs, own, spare in earlier:
            at_most([(own, now.paid), (-theirs, self.at(other, tick).worked)], spare)
            if now.mean != now.worked and _SLIGHT * self._shortest.get((other, tick), 0) > span:
                at_most(
                    [(own * span, now.mean), *scaled(-theirs, self.seconds_held(other, tick))], spare * span
                )

    def _limit_queue(self, queue: int, tick: int) -> None:
        at_most, slots = self.programme.at_most, self.lots.rules.slots[queue]
        lots = [lot for lot in self.begun(tick) if lot.job.queue_index == queue]
        worked = (term for lot in lots for term in scaled(self._shortest[lot, tick], self.work(lot, tick)))
        # A slot works no longer than the interval, and no job is quicker than at the best speed possible by then.
        at_most(worked, slots * self.span(tick))
        if not self.detailed:
            return
        shares = [self.at(lot, tick) for lot in lots]
        # A slot has one job under way.
        at_most((term for each in shares for term in ((1, each.paid), (-1, each.worked))), slots)
        if self._visits.windows and self.is_online(tick):
            # A visit starts one job in each slot, of those that outlast it.
            outlasting = 1 + max(last - first for first, last in self._visits.windows)
            started = (
                term
                for lot in lots
                if self._shortest[lot, tick] >= outlasting and lot in self.detailed
                for term in ((1, self.at(lot, tick).paid), (-1, self.at(lot, tick - 1).paid))
            )
            first = self.times[tick - 1] + (tick > 1)
            at_most(started, slots * most_starts(self._visits, first, self.times[tick], outlasting))
