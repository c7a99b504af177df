"""A time that no plan can beat, counting resources as well as queues.

If every plan still has `left` seconds of needed work at some horizon, none ends before horizon + left.
That holds for any horizon, so this module only chooses which ones to ask the relaxation about.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import ge

from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.goals import Goal, earliest_starts, mission_goal, needed_goal, queue_work
from playproof.castle.optimize.programme import Allowance
from playproof.castle.optimize.relaxation import Relaxation
from playproof_runtime.castle.classic.rules import Job

_ROUGH_TICKS = 8
_FINE_TICKS = 28
_FINE_TRIES = 3
_MOST_VARIABLES = 5_500  # roughly; large economies get fewer ticks, so that a solve stays near a second
_FIRST_HORIZON_SHARE = 64
_HALVINGS = 3
_STUDIED_MISSIONS = 6
# Each stage's share of the work, some seconds in all. What one leaves goes to the next.
_ROUGH_WORK, _MISSIONS_WORK, _FINE_WORK = 50_000_000, 20_000_000, 60_000_000


def lower_bounds(catalog: Catalog, finish: int, *, missions: bool = True) -> Iterator[int]:
    """Proven bounds that never fall, one after each solve. `finish` is that of any legal plan."""
    starts = earliest_starts(catalog)
    goals = {
        job: mission_goal(catalog, job) for job in catalog.rules.missions if missions and _pays(catalog, job)
    }
    openings = {mission: max(queue_work(catalog, goal).values()) for mission, goal in goals.items()}
    allowance = Allowance(_ROUGH_WORK)
    whole = _Question(catalog, needed_goal(catalog), starts, openings, finish, allowance)
    yield whole.bound
    for _ in whole.rough(max(1, whole.bound // _FIRST_HORIZON_SHARE)):
        yield whole.bound
    allowance.left += _MISSIONS_WORK
    # A fraction of a crew earns a fraction of the reward, unless the mission is known not to have opened.
    for mission in sorted(goals, key=lambda job: (openings[job], sum(goals[job])))[:_STUDIED_MISSIONS]:
        if openings[mission] < whole.horizon:
            later = [other for other, goal in goals.items() if all(map(ge, goal, goals[mission]))]
            sooner = {other: second for other, second in openings.items() if other not in later}
            opening = _Question(
                catalog, goals[mission], starts, sooner, min(finish, 2 * whole.horizon), allowance
            )
            opening.bound = openings[mission]
            for _ in opening.rough(opening.bound):
                yield whole.bound
            openings |= {other: max(openings[other], opening.bound) for other in later}
    allowance.left += _FINE_WORK
    for _ in whole.fine():
        yield whole.bound


def _pays(catalog: Catalog, mission: Job) -> bool:
    """Whether it gives more of something than it costs, and the castle has not outgrown it from the start."""
    outgrown = any(catalog.holdings[need.holding].start > need.high for need in catalog.needs(mission))
    return not outgrown and any(mission.net(resource) > 0 for resource, _ in mission.reward)


@dataclass
class _Question:
    """How soon can a goal be reached? Nothing at or beyond `ceiling` is tried."""

    catalog: Catalog
    goal: Goal
    starts: dict[Job, int]
    openings: dict[Job, int]
    ceiling: int
    allowance: Allowance
    bound: int = field(init=False)
    horizon: int = 0  # the one that proved `bound`

    def __post_init__(self) -> None:
        self.bound = max(queue_work(self.catalog, self.goal).values())

    def rough(self, horizon: int) -> Iterator[None]:
        """Double the horizon until the goal seems within reach, then close in on the second when it does."""
        while 0 < horizon < self.ceiling and self.bound < self.ceiling and self._ask(horizon, _ROUGH_TICKS):
            yield
            horizon *= 2
        reached = min(horizon, self.ceiling)
        for _ in range(_HALVINGS if self.horizon == horizon // 2 else 0):
            middle = (self.bound + reached) // 2
            if middle > self.bound and not self._ask(middle, _ROUGH_TICKS):
                reached = middle
            yield

    def fine(self) -> Iterator[None]:
        """Ask again in more detail, and further on for as long as that proves more."""
        horizon = self.horizon
        for _ in range(_FINE_TRIES):
            known = self.bound
            if not horizon or known >= self.ceiling or not self._ask(horizon, _FINE_TICKS):
                return
            yield
            if self.bound == known:
                return
            horizon = min(self.bound, horizon * 3 // 2)

    def _ask(self, horizon: int, ticks: int) -> bool:
        """Whether the goal is provably unmet at the horizon."""
        width = 1 + sum(second < horizon for second in (*self.starts.values(), *self.openings.values()))
        ticks = min(ticks, _MOST_VARIABLES // width, horizon)
        if not ticks or self.allowance.left <= 0:
            return False
        times = [horizon * tick // ticks for tick in range(ticks + 1)]
        left = Relaxation(self.catalog, self.goal, self.starts, self.openings, times).work_left(
            self.allowance
        )
        if left and (horizon + left > self.bound or not self.horizon):
            self.bound, self.horizon = max(self.bound, horizon + left), horizon
        return left > 0
