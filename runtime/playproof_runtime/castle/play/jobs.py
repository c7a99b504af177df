"""What every economy is lowered to: holdings, the jobs that raise them, and what those require."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playproof_runtime.castle.play.effects import NOTHING, Gives

# The kinds of job, in the order in which they complete within one second.
MISSION, BUILD, RESEARCH, TRAIN = range(4)
KINDS = ("mission", "build", "research", "train")
NOUNS = ("mission", "building", "tech", "unit")

NOWHERE = -1  # a mission's queue, and its holding
NO_LIMIT = 1 << 62

Amounts = tuple[tuple[int, int], ...]  # (position, amount), without the zeros
Places = tuple[tuple[int, tuple[int, ...]], ...]  # (count, the units that may fill them)


class Requirement(NamedTuple):
    """At least `copies` of these holdings stand at a level, or a number of units, from `low` to `high`."""

    holdings: range
    low: int
    high: int = NO_LIMIT
    copies: int = 1

    def is_met(self, owned: Sequence[int]) -> bool:
        holdings, low, high, lacking = self
        for holding in holdings:
            if low <= owned[holding] <= high and (lacking := lacking - 1) <= 0:
                return True
        return lacking <= 0


def all_met(needs: Iterable[Requirement], owned: Sequence[int]) -> bool:
    for need in needs:  # noqa: SIM110 (a generator takes twice as long, and the planner lives here)
        if not need.is_met(owned):
            return False
    return True


@dataclass(frozen=True, slots=True, eq=False)
class Job:
    """One thing that can be started: a level, a unit or a run of a mission. `change` comes at its end."""

    kind: int
    index: int  # among the economy's buildings, techs, units or missions
    id: str
    cost: Amounts
    population: int
    seconds: int
    requires: tuple[Requirement, ...]
    queue_index: int = NOWHERE  # in `Rules.queues`
    holding: int = NOWHERE
    to_level: int = 0  # that its holding has afterwards; 0 for a unit or a mission
    copy: int = 0  # from 1, and 0 unless the building has several
    shows_level: bool = False
    change: Gives = NOTHING
    places: Places = ()
    reward: Amounts = ()
    cooldown: int = 0
    fixed_crew: Amounts | None = ()  # None where a place can be filled in more than one way
    # `requires` by building and by tech, for programs written for the first release.
    levels: tuple[tuple[int, int, int], ...] = ()
    techs: tuple[int, ...] = ()

    @property
    def queue(self) -> int:
        """The kind, as the first release called it."""
        return self.kind

    @property
    def level(self) -> int:
        """As a plan names it, so 0 also for a tech that has only one."""
        return self.to_level if self.shows_level else 0

    @property
    def name(self) -> str:
        """The same for every copy."""
        return f"{self.id} {self.level}" if self.shows_level else self.id

    @property
    def full_name(self) -> str:
        return f"{self.name} (copy {self.copy})" if self.copy else self.name

    @property
    def is_free(self) -> bool:
        return not self.cost and not self.population

    def net(self, resource: int) -> int:
        """What one run adds to a stock."""
        return dict(self.reward).get(resource, 0) - dict(self.cost).get(resource, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Holding:
    """One copy of a building, a tech or a kind of unit: a castle owns a number of it, which only rises.

    `jobs[n]` leaves level n, and `gives[n]` is what level n gives. A unit has one job, and each gives `gives[1]`.
    """

    kind: int
    index: int
    id: str
    siblings: range  # all copies, itself included
    jobs: tuple[Job, ...]
    gives: tuple[Gives, ...]
    slots: frozenset[int]  # of the totals that it adds to at any level

    @property
    def top(self) -> int:
        return NO_LIMIT if self.kind == TRAIN else len(self.jobs)

    def job_from(self, owned: int) -> Job:
        """The job that adds one to that, which must be below the top."""
        return self.jobs[0 if self.kind == TRAIN else owned]

    def gives_at(self, owned: int) -> Gives:
        return self.gives[1].times(owned) if self.kind == TRAIN else self.gives[owned]
