"""What fits in the fast model's arrays and numbers."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from playproof.castle.optimize import layout
from playproof.castle.optimize.catalog import Catalog
from playproof_runtime.castle.play.jobs import TRAIN, Job
from playproof_runtime.castle.play.rules import Rules

_MOST_TIMES_BILL = 1000


class TooLarge(Exception):
    """The castle does not fit in the fast model; the message says in what."""


def sensible_tops(catalog: Catalog, runs: Sequence[Job]) -> list[int]:
    """The highest level of each holding that does not cost far more than a whole plan. A unit has one."""
    rules, bought = catalog.rules, set(runs)
    bill = sum(amount for run in runs for _, amount in run.cost)
    bill += sum(rules.start_stock) + sum(amount for _, amount in rules.target_stock) + rules.grains
    tops = []
    for holding, top in zip(rules.holdings, map(max, catalog.start, catalog.needed), strict=True):
        for job in holding.jobs[top:]:
            if job not in bought and sum(amount for _, amount in job.cost) > _MOST_TIMES_BILL * bill:
                break
            top = job.to_level
        tops.append(1 if holding.kind == TRAIN else max(1, top))
    for job in bought:
        if job.to_level:
            tops[job.holding] = max(tops[job.holding], job.to_level)
    return tops


def fitting_missions(rules: Rules, wanted: Collection[Job]) -> list[Job]:
    """The missions that gain anything, best paid first. Where not all fit, the `wanted` are kept."""
    gaining = (job for job in rules.missions if any(job.net(resource) > 0 for resource, _ in job.reward))
    ranked = sorted(gaining, key=_gain_by_unit_and_second, reverse=True)
    kept: set[Job] = set()
    free_seats = layout.MAX_SEATS
    for mission in sorted(ranked, key=lambda job: job not in wanted):
        if len(kept) < layout.MAX_MISSIONS and _seats(mission) <= free_seats:
            kept.add(mission)
            free_seats -= _seats(mission)
    return [mission for mission in ranked if mission in kept]


def _seats(job: Job) -> int:
    return sum(len(units) for _, units in job.places)


def _gain_by_unit_and_second(mission: Job) -> Fraction:
    gain = sum(amount for _, amount in mission.reward) - sum(amount for _, amount in mission.cost)
    return Fraction(gain, mission.seconds * max(1, sum(count for count, _ in mission.places)))


def check_size(catalog: Catalog, jobs: Sequence[Job], missions: int, horizon: int) -> None:
    rules = catalog.rules
    changes = sum(len(job.change.adds) + len(job.change.scales) for job in jobs)
    counts = {
        "resources": (len(rules.resources), layout.MAX_RESOURCES),
        "units": (len(rules.units), layout.MAX_UNITS),
        "queues": (len(rules.queues), layout.MAX_QUEUES),
        "visits a day": (len(rules.visits.windows), layout.MAX_VISITS),
        "jobs under way": (len(catalog.castle.pending), layout.MAX_WORKING),
        "missions": (missions, layout.MAX_MISSIONS),
        "places in crews": (sum(map(_seats, jobs)), layout.MAX_SEATS),
        "buildings, techs and units": (len(rules.holdings), layout.MAX_HOLDINGS),
        "levels, techs, units and missions": (len(jobs), layout.MAX_JOBS),
        "requirements": (sum(len(job.requires) for job in jobs), layout.MAX_NEEDS),
        "effects of levels": (changes, layout.MAX_CHANGES),
        "rates, capacities and factors": (len(catalog.castle.totals), layout.MAX_TOTALS),
    }
    for what, (count, most) in counts.items():
        if count > most:
            raise TooLarge(f"the economy has {count:,} {what}, and the search takes {most:,} at most")
    if max([horizon, *catalog.start, *catalog.needed]) >= layout.LONGEST:
        raise TooLarge("the plan's times or armies do not fit in the search's 64 bits")
