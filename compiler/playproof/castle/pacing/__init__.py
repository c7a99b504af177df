"""What a plan shows about its economy's pacing. The text, the JSON and the report are all drawn from `Pacing`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from playproof.castle.pacing.findings import (
    DominantMissions,
    Finding,
    LongWait,
    LongWaits,
    LostProduction,
    NoPayback,
    VisitPattern,
)
from playproof.castle.pacing.holds import HoldCause, Timeline
from playproof.castle.pacing.ledger import Ledger
from playproof.castle.pacing.waits import QueueTime, queue_times
from playproof.castle.visiting import visit_number
from playproof.castle.wording import Calendar, Names, percent, roughly
from playproof.display.escaping import one_line
from playproof_runtime.castle.play.plan import Plan, replay
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle

__all__ = ["Finding", "Holdup", "Pacing", "pacing_of"]

_LONGEST_WAITS = 3
_WORTH_NAMING = Fraction(1, 10)
_LABELS: dict[HoldCause, tuple[str, str]] = {
    "work": ("work in the {} queue", "work in the {} queue"),
    "resource": ("waiting for {}", "a lack of {}"),
    "store": ("waiting for a larger store of {}", "too small a store of {}"),
    "offline": ("ready, but the player is away", "the time between visits"),
    "pause": ("pauses that the plan chose", "pauses that the plan chose"),
}


@dataclass(frozen=True)
class Holdup:
    """All the seconds for which one thing holds the plan back. `name` is what sentences call the `subject`."""

    cause: HoldCause
    subject: str | None
    seconds: int
    name: str | None

    @property
    def label(self) -> str:
        return one_line(_LABELS[self.cause][0].format(self.name))

    @property
    def reason(self) -> str:
        return one_line(_LABELS[self.cause][1].format(self.name))


@dataclass(frozen=True)
class Pacing:
    """`holdups` add up to the finish, the longest first. `queues` tell the same for each queue.

    `castle` is the plan played to its end. `visits` is None for a player who is always there, and is among the
    `findings` otherwise.
    """

    castle: Castle
    finish: int
    holdups: tuple[Holdup, ...]
    queues: tuple[QueueTime, ...]
    visits: VisitPattern | None
    findings: tuple[Finding, ...]

    @property
    def sentence(self) -> str:
        """What holds the plan back."""
        if not self.holdups:
            return "Nothing holds this plan back: it takes no time."
        first, *rest = self.holdups
        share = f"{roughly(first.seconds)}, or {percent(first.seconds, self.finish)} of the time"
        second = next((each for each in rest[:1] if each.seconds >= _WORTH_NAMING * self.finish), None)
        then = f", and next by {second.reason} ({percent(second.seconds, self.finish)})" if second else ""
        return f"This plan is held back {'most ' if rest else ''}by {first.reason} ({share}){then}."


def pacing_of(rules: Rules, plan: Plan, *, titles: bool = False) -> Pacing:
    """With `titles`, sentences call things by their titles and not by their ids."""
    castle, names = replay(rules, plan.actions), Names(rules, titles)
    timeline = Timeline(castle)
    sums: Counter[tuple[HoldCause, str | None]] = Counter()
    for hold in timeline.holds:
        sums[hold.cause, hold.subject] += hold.seconds
    holdups = tuple(
        Holdup(cause, subject, seconds, names.queue(subject) if subject and cause == "work" else subject)
        for (cause, subject), seconds in sums.most_common()
    )
    visits = _visit_pattern(timeline)
    found = tuple(_findings(castle, timeline, holdups, visits, names)) if plan.finish else ()
    queues = tuple(queue_times(timeline)) if plan.finish else ()
    return Pacing(castle, plan.finish, holdups, queues, visits, found)


def _findings(
    castle: Castle, timeline: Timeline, holdups: tuple[Holdup, ...], visits: VisitPattern | None, names: Names
) -> Iterator[Finding]:
    ledger = Ledger(castle, timeline.finish, names)
    if lacking := [each for each in holdups if each.cause in ("resource", "store")]:
        yield _long_waits(timeline, lacking, names)
    if visits:
        yield visits
    if dominant := sorted(ledger.dominant_missions(), key=lambda each: each.hourly_production / each.hourly):
        yield DominantMissions(tuple(dominant))
    if losses := tuple(ledger.losses()):
        scarce = {each.subject for each in lacking if each.seconds >= _WORTH_NAMING * timeline.finish}
        yield LostProduction(losses, tuple(each.resource for each in losses if each.resource in scarce))
    missions, units = dict(ledger.unpaid_missions()), dict(ledger.unpaid_units())
    unpaid = {"mission": missions, "unit": units, "tech": dict(ledger.unpaid_techs({*missions, *units}))}
    for kind, shortfalls in unpaid.items():
        if nearest := sorted(shortfalls.values(), key=lambda each: -Fraction(each.earned, each.cost or 1)):
            yield NoPayback(kind, tuple(nearest))


def _long_waits(timeline: Timeline, lacking: list[Holdup], names: Names) -> LongWaits:
    """For the resource that is waited for most, so that the advice is about what matters."""
    worst, waited = lacking[0], sum(each.seconds for each in lacking)
    holds = (hold for hold in timeline.holds if (hold.cause, hold.subject) == (worst.cause, worst.subject))
    waits = tuple(
        LongWait(names.job(hold.before) if hold.before else "the finish", hold.start, hold.seconds)
        for hold in sorted(holds, key=lambda hold: -hold.seconds)[:_LONGEST_WAITS]
    )
    calendar = Calendar(timeline.finish, timeline.rules.visits.offset)
    return LongWaits(worst.subject or "", worst.cause == "store", waits, worst.seconds, waited, calendar)


def _visit_pattern(timeline: Timeline) -> VisitPattern | None:
    rules, finish = timeline.rules, timeline.finish
    if not rules.visits.windows or not finish:
        return None
    starts = Counter(visit_number(rules.visits, run.start) for run in timeline.runs)
    count = max([visit_number(rules.visits, finish - 1), *starts])
    spilled = zip(rules.resources, timeline.spilled_away, strict=True)
    overflow = tuple((name, grains // rules.grains) for name, grains in spilled if grains >= rules.grains)
    busy = sorted(
        [*((0, left) for _, left in rules.running()), *((run.start, run.end) for run in timeline.runs)]
    )
    since = longest = longest_since = 0
    for start, end in [*busy, (finish, finish)]:
        if start - since > longest:
            longest, longest_since = start - since, since
        since = max(since, end)
    calendar = Calendar(finish, rules.visits.offset)
    return VisitPattern(count, tuple(sorted(starts.items())), overflow, longest, longest_since, calendar)
