"""Searches beyond a plan, while the lower bound is proved on another thread."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from threading import Event

from playproof.castle.optimize.bound import lower_bounds
from playproof.castle.optimize.catalog import Catalog
from playproof.castle.optimize.chain import Chain, Found
from playproof.castle.optimize.layout import MAX_STEPS, NEVER
from playproof.castle.optimize.limits import TooLarge, fitting_missions, without_absurd_levels
from playproof.castle.optimize.model import FastModel
from playproof.castle.optimize.orders import first_orders, shaken, trimmed
from playproof.castle.optimize.population import MOST_CHAINS, WHOLE, Effort, Population
from playproof.workers import core_count
from playproof_runtime.castle.classic.rules import KINDS, MISSION, Rules, classic_rules
from playproof_runtime.castle.classic.state import finish_of
from playproof_runtime.castle.play import rules as full
from playproof_runtime.castle.play.plan import Plan
from playproof_runtime.errors import Refused

# The default effort is the first of these to be reached: evaluations, evaluations for each step squared (so
# that a short plan is soon done with), and ticks (so that a long one takes no more time).
_DEFAULT_EVALUATIONS = 2_000_000
_EVALUATIONS_A_STEP_SQUARED = 1_000
_DEFAULT_TICKS = 180_000_000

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
    rules: full.Rules,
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
    if (classic := classic_rules(rules.economy, rules.castle)) is None:
        note = "There was no search: it does not model queues, copies, boosts, upkeep, power or visits."
        return Optimized(plan, 0, False, note)
    search = _Search(classic, plan, missions)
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
    def __init__(self, rules: Rules, plan: Plan, missions: bool) -> None:
        self._rules, self._plan, self._missions = rules, plan, missions
        self._bound = plan.lower_bound
        self._best: tuple[FastModel, Found] | None = None
        self.evaluations = 0
        self.note: str | None = None
        self.stopped = Event()

    def prove_bound(self) -> None:
        for bound in lower_bounds(Catalog(self._rules), self._plan.finish, missions=self._missions):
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
        evaluations = effort or min(_DEFAULT_EVALUATIONS, for_its_length)
        allowed = Effort(evaluations, None if effort else _DEFAULT_TICKS)
        population = Population(model, starts, plan.lower_bound, allowed, seed)
        self._best = model, population.best
        for done in population.cool(threads):
            self._best, self.evaluations = (model, population.best), population.evaluations
            expected = effort or (self.evaluations * WHOLE // done if done else evaluations)
            yield Progress(self.evaluations, expected, min(plan.finish, population.best.finish))

    def _model(self) -> FastModel:
        horizon = _HORIZON_TIMES_FINISH * self._plan.finish
        runs = [
            self._rules.job(KINDS.index(each.kind), each.id, each.level or 0) for each in self._plan.actions
        ]
        purchases = sum(run.queue != MISSION for run in runs)
        if purchases > MAX_STEPS:
            raise TooLarge(
                f"the plan has {purchases:,} purchases, and the search takes {MAX_STEPS:,} at most"
            )
        rules = without_absurd_levels(self._rules, runs, horizon)
        used = {run.id for run in runs if run.queue == MISSION}
        missions = fitting_missions(rules, used) if self._missions else []
        steps = min(2 * purchases + _SPARE_STEPS, MAX_STEPS)
        return FastModel(Catalog(rules), missions, horizon=horizon, steps=steps)

    def _starts(self, model: FastModel) -> list[Found]:
        """The first orders as played, best first."""
        chain = Chain(model)
        model.models.most_ticks = _FIRST_TICKS + _FIRST_TICKS_AN_ACTION * len(self._plan.actions)
        orders = first_orders(model, self._plan.actions)
        finished = sorted(chain.finishers(orders, NEVER))
        finished = finished or sorted(chain.finishers(shaken(model, orders), _SHAKING_TICKS))
        model.models.most_ticks = _SPARE_TICKS + 4 * max((ticks for _, ticks in finished), default=0)
        return [found for found, _ in finished]

    def best_plan(self) -> Plan:
        plan = replace(self._plan, lower_bound=self._bound)
        if self._best is None or self._best[1].finish >= plan.finish:
            return plan
        model, found = self._best
        actions = Chain(model).actions(trimmed(model, found).steps)
        finish = finish_of(self._rules, actions)
        return replace(plan, finish=finish, actions=tuple(each for each in actions if each.end <= finish))
