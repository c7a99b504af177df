"""Searches beyond a plan, while the lower bound is proved on another thread."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from threading import Event

from playproof.castle.optimize.bound import lower_bounds
from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.chain import Chain, Found
from playproof.castle.optimize.layout import NEVER
from playproof.castle.optimize.model import FastModel, TooLarge
from playproof.castle.optimize.orders import first_orders, trimmed
from playproof.castle.optimize.population import CHAINS, WHOLE, Population
from playproof_runtime.castle.plan import Plan, replay
from playproof_runtime.castle.rules import KINDS, MISSION, Rules
from playproof_runtime.errors import Refused

# The default effort is the first of these to be reached: evaluations, evaluations for each step squared (so
# that a short plan is soon done with), and ticks (so that a long one takes no more time).
_DEFAULT_EVALUATIONS = 2_000_000
_EVALUATIONS_A_STEP_SQUARED = 1_000
_DEFAULT_TICKS = 400_000_000

_HORIZON_TIMES_FINISH = 4
_SPARE_STEPS = 500
_SPARE_TICKS = 20_000


@dataclass(frozen=True)
class Progress:
    """`effort` is an estimate where the default is used; `finish` is that of the best plan so far."""

    evaluations: int
    effort: int
    finish: int


@dataclass(frozen=True)
class Optimized:
    plan: Plan
    evaluations: int
    interrupted: bool


def optimize(
    rules: Rules,
    plan: Plan,
    *,
    missions: bool = True,
    effort: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Optimized:
    """A replayed plan that is no slower than `plan`, with a bound that is no lower.

    `effort` is a number of evaluations. The result is the same for any number of `workers`. Ctrl-C ends the
    search early and keeps the best so far.
    """
    for name, number in (("effort", effort), ("workers", workers)):
        if number is not None and number < 1:
            raise Refused("bad_option", f"the {name} must be 1 or more, not {number}")
    if plan.finish <= plan.lower_bound:
        return Optimized(plan, 0, interrupted=False)
    search = _Search(Catalog(rules), plan, missions)
    with ThreadPoolExecutor(min(workers or os.cpu_count() or 1, CHAINS + 1)) as threads:
        try:
            proof = threads.submit(search.prove_bound)
            for report in search.run(threads, effort, seed):
                if progress:
                    progress(report)
            proof.result()
            interrupted = False
        except KeyboardInterrupt:
            interrupted = True
        finally:
            search.stopped.set()
    return Optimized(search.best_plan(), search.evaluations, interrupted)


class _Search:
    def __init__(self, catalog: Catalog, plan: Plan, missions: bool) -> None:
        self._catalog, self._plan, self._missions = catalog, plan, missions
        self._bound = plan.lower_bound
        self._best: tuple[FastModel, Found] | None = None
        self.evaluations = 0
        self.stopped = Event()

    def prove_bound(self) -> None:
        for bound in lower_bounds(self._catalog, self._plan.finish, missions=self._missions):
            self._bound = max(self._bound, bound)
            if self.stopped.is_set():
                return

    def run(self, threads: Executor, effort: int | None, seed: int) -> Iterator[Progress]:
        plan = self._plan
        yield Progress(0, effort or _DEFAULT_EVALUATIONS, plan.finish)
        steps = 2 * sum(action.kind != KINDS[MISSION] for action in plan.actions) + _SPARE_STEPS
        horizon = _HORIZON_TIMES_FINISH * plan.finish
        try:
            model = FastModel(self._catalog, missions=self._missions, horizon=horizon, steps=steps)
        except TooLarge:
            return
        if not (starts := self._starts(model)):
            return
        for_its_length = _EVALUATIONS_A_STEP_SQUARED * (5 + len(starts[0].steps)) ** 2
        evaluations = effort or min(_DEFAULT_EVALUATIONS, for_its_length)
        population = Population(model, starts, plan.lower_bound, seed)
        self._best = model, population.best
        for done in population.cool(threads, evaluations, None if effort else _DEFAULT_TICKS):
            self._best, self.evaluations = (model, population.best), population.evaluations
            expected = effort or (self.evaluations * WHOLE // done if done else evaluations)
            yield Progress(self.evaluations, expected, min(plan.finish, population.best.finish))

    def _starts(self, model: FastModel) -> list[Found]:
        """The first orders as played, best first."""
        rules, chain = model.models[0], Chain(model)
        rules.most_ticks = _SPARE_TICKS * (1 + len(self._plan.actions))
        orders = first_orders(model, self._plan.actions)
        played = sorted((chain.played(order), int(chain.state.ticks)) for order in orders)
        finished = [(found, ticks) for found, ticks in played if found.finish != NEVER]
        rules.most_ticks = _SPARE_TICKS + 4 * max((ticks for _, ticks in finished), default=0)
        return [found for found, _ in finished]

    def best_plan(self) -> Plan:
        plan = replace(self._plan, lower_bound=self._bound)
        if self._best is None or self._best[1].finish >= plan.finish:
            return plan
        model, found = self._best
        actions = Chain(model).actions(trimmed(model, found).steps)
        finish = replay(self._catalog.rules, actions).finish
        assert finish is not None
        return replace(plan, finish=finish, actions=tuple(each for each in actions if each.end <= finish))
