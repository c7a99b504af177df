"""Chooses what to ask the relaxation. Every answer is a proof, so the choice only decides how good the bound is.

If every plan still has `left` seconds of needed work at some horizon, none ends before horizon + left: that suits
a goal that is held back by a queue. If no plan can keep to the latest starts that a finish allows, none ends by then:
that suits a goal that is held back by resources. *Needed* is what the targets force, stores and housing included.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from playproof.castle.optimize.bound.earliest import Earliest
from playproof.castle.optimize.bound.lots import Goal, Lots
from playproof.castle.optimize.bound.programme import Allowance
from playproof.castle.optimize.bound.refuting import refutations
from playproof.castle.optimize.bound.relaxation import Limit, Relaxation, Setting, queue_work
from playproof.castle.optimize.catalog import Catalog
from playproof_runtime.castle.play.jobs import MISSION, Job

_MOST_LOTS = 2_500  # a larger programme would have room for one tick
_ROUGH_TICKS = 8
_FINE_TICKS = 28
_FINE_TRIES = 3
_MOST_VARIABLES = 5_500  # roughly; large economies get fewer ticks, so that a solve stays near a second
_FIRST_HORIZON_SHARE = 64
_HALVINGS = 3
_STUDIED_MISSIONS = 6
# Each stage's share of the work, some seconds in all. What one leaves goes to the next.
_ROUGH_WORK, _MISSIONS_WORK, _FINE_WORK, _DEADLINE_WORK = 50_000_000, 20_000_000, 60_000_000, 40_000_000


def lower_bounds(
    catalog: Catalog, finish: int, *, missions: bool = True, known: int = 0, bought: Iterable[Job] = ()
) -> Iterator[int]:
    """Proven bounds that never fall, one after each solve. `known` is any bound.

    `finish` and `bought` are those of any legal plan: the better it is, the better the work is spent.
    """
    lots = Lots(catalog)
    if len(lots.all) > _MOST_LOTS:
        return
    needs = {
        job: lots.needs_of_mission(job) for job in catalog.rules.missions if missions and _pays(catalog, job)
    }
    earliest = Earliest(lots, needs, finish)
    goals = {mission: lots.goal(needs[mission]) for mission in earliest.openings}
    allowance = Allowance(_ROUGH_WORK)
    openings: dict[Job, int] = {}
    resources: frozenset[Limit] = frozenset(("resource", at) for at in range(len(catalog.rules.resources)))
    whole = _Question(
        Setting(lots, earliest, lots.goal(catalog.needs), openings, resources), finish, allowance
    )
    openings |= {job: max(earliest.openings[job], whole.floor(goal)) for job, goal in goals.items()}
    whole.bound = whole.floor(whole.setting.goal)
    yield whole.bound
    for _ in whole.rough(max(1, whole.bound // _FIRST_HORIZON_SHARE)):
        yield whole.bound
    allowance.left += _MISSIONS_WORK
    for _ in _delay_openings(whole, goals, openings):
        yield whole.bound
    allowance.left += _FINE_WORK
    if whole.is_held_by_a_queue():
        for _ in whole.fine():
            yield whole.bound
    allowance.left += _DEADLINE_WORK
    planned = {*whole.setting.goal, *(lots.of(job) for job in bought if job.kind != MISSION)}
    likely = frozenset(lot for lot in lots.all if lot in planned or lot.below in planned)
    speeds: frozenset[Limit] = frozenset(("speed", at) for at in range(len(catalog.rules.queues)))
    setting = whole.setting._replace(counted=resources | speeds, likely=likely)
    yield from refutations(setting, max(whole.bound, known), finish, allowance)


def _pays(catalog: Catalog, mission: Job) -> bool:
    """Whether it gives more of something than it costs, and the castle has not outgrown it from the start."""
    owned = catalog.castle.owned
    outgrown = any(min(owned[at] for at in need.holdings) > need.high for need in mission.requires)
    return not outgrown and any(mission.net(resource) > 0 for resource, _ in mission.reward)


@dataclass
class _Question:
    """How soon can a goal be reached? Nothing at or beyond `ceiling` is tried."""

    setting: Setting
    ceiling: int
    allowance: Allowance
    bound: int = 0
    horizon: int = 0  # the one that proved `bound`

    def floor(self, goal: Goal) -> int:
        """By the work of each queue alone."""
        work, slots = queue_work(goal, self.setting.earliest, self.ceiling), self.setting.lots.rules.slots
        return max((-(-seconds // slots[queue]) for queue, seconds in work.items()), default=0)

    def is_held_by_a_queue(self) -> bool:
        return 2 * self.floor(self.setting.goal) > self.bound or bool(self.setting.openings)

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
        seconds = (*self.setting.earliest.starts.values(), *self.setting.openings.values())
        ticks = min(ticks, _MOST_VARIABLES // (1 + sum(second < horizon for second in seconds)), horizon)
        if not ticks or self.allowance.left <= 0:
            return False
        times = [horizon * tick // ticks for tick in range(ticks + 1)]
        left = Relaxation(self.setting, times, 0).work_left(self.ceiling, self.allowance)
        if left and (horizon + left > self.bound or not self.horizon):
            self.bound, self.horizon = max(self.bound, horizon + left), horizon
        return left > 0


def _delay_openings(whole: _Question, goals: dict[Job, Goal], openings: dict[Job, int]) -> Iterator[None]:
    """A fraction of a crew earns a fraction of the reward, unless the mission is known not to have opened."""
    soonest_first = sorted(goals, key=lambda job: (openings[job], sum(goals[job].values())))
    for mission in soonest_first[:_STUDIED_MISSIONS]:
        if openings[mission] < whole.horizon:
            own = goals[mission].items()
            later = [other for other, goal in goals.items() if all(goal.get(lot, 0) >= n for lot, n in own)]
            sooner = {other: second for other, second in openings.items() if other not in later}
            setting = whole.setting._replace(goal=goals[mission], openings=sooner)
            opening = _Question(setting, min(whole.ceiling, 2 * whole.horizon), whole.allowance)
            opening.bound = opening.floor(setting.goal)
            yield from opening.rough(opening.bound)
            openings |= {other: max(openings[other], min(opening.bound, opening.ceiling)) for other in later}
