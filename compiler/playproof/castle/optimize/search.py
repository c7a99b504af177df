"""Searches beyond a plan, while the lower bound is proved on another thread."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from threading import Event

from playproof.castle.optimize.bound import lower_bounds
from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.chain import Chain, Found
from playproof.castle.optimize.exact import exact_plan
from playproof.castle.optimize.layout import MAX_STEPS, NEVER
from playproof.castle.optimize.limits import TooLarge, fitting_missions, sensible_tops
from playproof.castle.optimize.model import FastModel
from playproof.castle.optimize.orders import first_orders, shaken, trimmed
from playproof.castle.optimize.population import MOST_CHAINS, WHOLE, Effort, Population
from playproof.workers import core_count
from playproof_runtime.castle.play.jobs import MISSION
from playproof_runtime.castle.play.plan import Plan, job_of
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.errors import Refused

# The default effort is the first of these to be reached: evaluations, evaluations for each step squared (so
# that a short plan is soon done with), and ticks (so that a long one takes no more time).
_DEFAULT_EVALUATIONS = 2_250_000
_EVALUATIONS_A_STEP_SQUARED = 1_125
_DEFAULT_TICKS = 270_000_000

_QUICK_SHARE = 16
_HORIZON_TIMES_FINISH = 4
_SPARE_STEPS = 500
_SPARE_TICKS = 20_000
_SHAKING_TICKS = 20_000_000
_FIRST_TICKS = 2_000_000
_FIRST_TICKS_AN_ACTION = 50


@dataclass(frozen=True)
class Progress:
    """`effort` is an estimate where the default is used; `finish` is that of the best plan so far."""

    evaluations: int
    effort: int
    finish: int


@dataclass(frozen=True)
class Optimized:
    """`note` is a sentence that says why there was no search, if there could be none."""

    plan: Plan
    evaluations: int
    interrupted: bool
    note: str | None = None


def optimize(
    rules: Rules,
    plan: Plan,
    *,
    missions: bool = True,
    effort: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    quick: bool = False,
) -> Optimized:
    """A replayed plan that is no slower than `plan`, with a bound that is no lower.

    `effort` is a number of evaluations. The result is the same for any number of `workers`. Ctrl-C ends the
    search early and keeps the best so far. A `quick` search has less effort, and proves no bound.
    """
    for name, number in (("effort", effort), ("workers", workers)):
        if number is not None and number < 1:
            raise Refused("bad_option", f"the {name} must be 1 or more, not {number}")
    if plan.finish <= plan.lower_bound:
        return Optimized(plan, 0, interrupted=False)
    search = _Search(rules, plan, missions, quick)
    try:
        with ThreadPoolExecutor(min(workers or core_count(), MOST_CHAINS + 1)) as threads:
            try:
                proof = threads.submit(search.prove_bound)
                for report in search.run(threads, effort, seed):
                    if progress:
                        progress(report)
                proof.result()
            finally:
                search.stopped.set()
        return Optimized(search.best_plan(), search.evaluations, False, search.note)
    except KeyboardInterrupt:
        return Optimized(search.best_plan(), search.evaluations, True, search.note)


class _Search:
    def __init__(self, rules: Rules, plan: Plan, missions: bool, quick: bool) -> None:
        self._quick = quick
        self._catalog, self._plan, self._missions = Catalog(rules), plan, missions
        self._bound = plan.lower_bound
        self._runs = [job_of(rules, action) for action in plan.actions]
        self._best: tuple[FastModel, Found] | None = None
        self.evaluations = 0
        self.note: str | None = None
        self.stopped = Event()

    def prove_bound(self) -> None:
        if self._quick:
            return
        for bound in lower_bounds(
            self._catalog, self._plan.finish, missions=self._missions, known=self._bound, bought=self._runs
        ):
            self._bound = max(self._bound, bound)
            if self.stopped.is_set():
                return

    def run(self, threads: Executor, effort: int | None, seed: int) -> Iterator[Progress]:
        plan = self._plan
        yield Progress(0, effort or _DEFAULT_EVALUATIONS, plan.finish)
        try:
            model = self._model()
        except TooLarge as reason:
            self.note = f"There was no search: {reason}."
            return
        if not (starts := self._starts(model)):
            self.note = (
                "There was no search: this castle needs finer timing than an order of purchases gives."
            )
            return
        for_its_length = _EVALUATIONS_A_STEP_SQUARED * (5 + len(starts[0].steps)) ** 2
        share = _QUICK_SHARE if self._quick else 1
        evaluations = effort or min(_DEFAULT_EVALUATIONS, for_its_length) // share
        allowed = Effort(evaluations, None if effort else _DEFAULT_TICKS // share)
        population = Population(model, starts, plan.lower_bound, allowed, seed)
        self._best = model, population.best
        for done in population.search(threads):
            self._best, self.evaluations = (model, population.best), population.evaluations
            expected = effort or (self.evaluations * WHOLE // done if done else evaluations)
            yield Progress(self.evaluations, expected, min(plan.finish, population.best.finish))

    def _model(self) -> FastModel:
        rules, runs = self._catalog.rules, self._runs
        purchases = sum(run.kind != MISSION for run in runs)
        if purchases > MAX_STEPS:
            raise TooLarge(
                f"the plan has {purchases:,} purchases, and the search takes {MAX_STEPS:,} at most"
            )
        return FastModel(
            self._catalog,
            fitting_missions(rules, {*runs, *(job for job, _ in rules.running())}) if self._missions else [],
            sensible_tops(self._catalog, runs),
            horizon=_HORIZON_TIMES_FINISH * self._plan.finish,
            steps=min(2 * purchases + _SPARE_STEPS, MAX_STEPS),
        )

    def _starts(self, model: FastModel) -> list[Found]:
        """The first orders as played: the best, the shortest, and then the rest."""
        chain = Chain(model)
        model.models.most_ticks = _FIRST_TICKS + _FIRST_TICKS_AN_ACTION * len(self._plan.actions)
        orders = first_orders(model, self._plan.actions)
        finished = sorted(chain.finishers(orders, NEVER))
        finished = finished or sorted(chain.finishers(shaken(model, orders), _SHAKING_TICKS))
        model.models.most_ticks = _SPARE_TICKS + 4 * max((ticks for _, ticks in finished), default=0)
        starts = [found for found, _ in finished]
        # A search can get stuck near the planner's order, so the shortest one is tried too, even if it is slow.
        plainest = min(starts[1:], key=lambda found: len(found.steps), default=None)
        return sorted(starts, key=lambda found: found not in (starts[0], plainest))

    def best_plan(self) -> Plan:
        plan = replace(self._plan, lower_bound=self._bound)
        if self._best is None or self._best[1].finish >= plan.finish:
            return plan
        model, found = self._best
        return exact_plan(self._catalog.rules, plan, Chain(model).actions(trimmed(model, found).steps))
