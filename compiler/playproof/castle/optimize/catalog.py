"""Buildings, techs and units as one numbered list of *holdings*, which is how the search and the bound see them."""

from dataclasses import dataclass
from typing import NamedTuple

from playproof_runtime.castle.classic.needs import needs_of
from playproof_runtime.castle.classic.rules import BUILD, RESEARCH, TRAIN, Counts, Job, Rules


class Need(NamedTuple):
    holding: int
    low: int
    high: int


@dataclass(frozen=True)
class Holding:
    """`jobs[n]` buys count n + 1, except that a unit's one job buys any count."""

    queue: int
    jobs: tuple[Job, ...]
    start: int
    target: int
    needed: int  # the target, or more where other targets force it


class Catalog:
    """Units come first, so that a unit's number is its holding's."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._offsets = {TRAIN: 0, RESEARCH: len(rules.units), BUILD: len(rules.units) + len(rules.techs)}
        jobs = [*((job,) for job in (*rules.units, *rules.techs)), *rules.upgrades]
        needs = needs_of(rules)
        needed_techs = tuple(job in needs.counts for job in rules.techs)
        counts = (
            rules.start,
            rules.targets,
            Counts(tuple(needs.levels()), needed_techs, rules.targets.units),
        )
        columns = ([*each.units, *map(int, each.techs), *each.levels] for each in counts)
        self.holdings = tuple(Holding(row[0][0].queue, *row) for row in zip(jobs, *columns, strict=True))
        self._fastest = 1 + sum(max(level.training_bonus for level in levels) for levels in rules.outputs)

    def holding_of(self, job: Job) -> int:
        return self._offsets[job.queue] + job.index

    def needs(self, job: Job) -> list[Need]:
        levels = [Need(self._offsets[BUILD] + building, low, high) for building, low, high in job.levels]
        return levels + [Need(self._offsets[RESEARCH] + tech, 1, 1) for tech in job.techs]

    def least_seconds(self, job: Job) -> int:
        """The job's time with the greatest speed-up that there can be."""
        return -(-job.seconds // self._fastest) if job.queue == TRAIN else job.seconds
