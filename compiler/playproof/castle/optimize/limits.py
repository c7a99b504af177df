"""What fits in the fast model: in its arrays, and in numbers of 64 bits."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from playproof.castle.optimize import layout
from playproof.castle.optimize.catalog import Catalog
from playproof_runtime.castle.classic.rules import MISSION, Job, Rules

# Every figure in the model stays under this, so that a few of them can be added up.
_LARGEST = layout.NEVER >> 4
_ABSURD_TIMES_BILL = 1000


class TooLarge(Exception):
    """The castle does not fit in the fast model; the message says in what."""


def without_absurd_levels(rules: Rules, runs: Sequence[Job], horizon: int) -> Rules:
    """Leaves out levels that dwarf a whole plan, since the far end of a steep curve would not fit."""
    bought = set(runs)
    bill = sum(amount for run in runs for _, amount in run.cost) + sum(rules.start_stock) + rules.grains
    buildings = []
    for building, upgrades, top in zip(
        rules.economy.buildings, rules.upgrades, rules.start.levels, strict=True
    ):
        for job in upgrades[top:]:
            cost = sum(amount for _, amount in job.cost)
            if job not in bought and (job.seconds > horizon or cost > _ABSURD_TIMES_BILL * bill):
                break
            top = job.level
        buildings.append(replace(building, levels=building.levels[: max(1, top)]))
    shortened = Rules(replace(rules.economy, buildings=tuple(buildings)), rules.castle)
    return shortened if shortened.capped == rules.capped else rules


def fitting_missions(rules: Rules, wanted: Collection[str]) -> list[Job]:
    """The missions that gain anything, best paid first. Where not all fit, the `wanted` ids are kept."""
    gaining = (job for job in rules.missions if any(job.net(resource) > 0 for resource, _ in job.reward))
    ranked = sorted(gaining, key=_gain_by_head_and_second, reverse=True)
    kept: set[Job] = set()
    free_seats = layout.MAX_SEATS
    for mission in sorted(ranked, key=lambda job: job.id not in wanted):
        seats = sum(len(units) for _, units in mission.places)
        if len(kept) < layout.MAX_MISSIONS and seats <= free_seats:
            kept.add(mission)
            free_seats -= seats
    return [mission for mission in ranked if mission in kept]


def _gain_by_head_and_second(mission: Job) -> Fraction:
    gain = sum(amount for _, amount in mission.reward) - sum(amount for _, amount in mission.cost)
    return Fraction(gain, mission.seconds * max(1, sum(count for count, _ in mission.places)))


def check_size(catalog: Catalog, jobs: Sequence[Job], horizon: int, training_scale: int) -> None:
    rules = catalog.rules
    counts = {
        "resources": (len(rules.resources), layout.MAX_RESOURCES),
        "units": (len(rules.units), layout.MAX_UNITS),
        "buildings, techs and units": (len(catalog.holdings), layout.MAX_HOLDINGS),
        "levels, techs, units and missions": (len(jobs), layout.MAX_JOBS),
        "requirements": (sum(len(job.levels) + len(job.techs) for job in jobs), layout.MAX_NEEDS),
    }
    for what, (count, most) in counts.items():
        if count > most:
            raise TooLarge(f"the economy has {count:,} {what}, and the search takes {most:,} at most")
    if max(_counted_figures(catalog, jobs, horizon, training_scale)) >= _LARGEST:
        raise TooLarge("the economy's times, bonuses or population do not fit in the search's 64 bits")


def _counted_figures(
    catalog: Catalog, jobs: Sequence[Job], horizon: int, training_scale: int
) -> Iterator[int]:
    """The largest sums and products of times, people and bonuses that play can come to."""
    rules = catalog.rules
    longest = horizon + max(job.seconds + job.cooldown for job in jobs)
    yield longest * layout.MAX_STEPS
    yield longest * (rules.bonus_scale + sum(rules.bonuses))
    speed_up = 1 + int(sum(at.training_bonus for row in rules.outputs for at in row))
    yield (1 + max((job.seconds for job in rules.units), default=0)) * training_scale * speed_up
    yield sum(at.housing for row in rules.outputs for at in row) + rules.castle.population_used
    yield sum(job.population for job in jobs) + sum(rules.start.units)


def coarseness(rules: Rules, jobs: Sequence[Job], horizon: int) -> int:
    """The fewest grains to count as one, so that no stock, cost or income before the horizon overflows."""
    missions = [job for job in jobs if job.queue == MISSION]
    longest = horizon + max((job.seconds + job.cooldown for job in missions), default=1)
    base_rate = sum(max(sum(at.rates) for at in row) for row in rules.outputs) // rules.bonus_scale
    income = base_rate * (rules.bonus_scale + sum(rules.bonuses)) * longest
    for mission in missions:
        income += sum(amount for _, amount in mission.reward) * (1 + horizon // mission.seconds)
    room = sum(max(sum(at.capacities) for at in row) for row in rules.outputs)
    dearest = max((amount for job in jobs for _, amount in job.cost), default=0)
    return 1 + (sum(rules.start_stock) + income + room + dearest) // _LARGEST
