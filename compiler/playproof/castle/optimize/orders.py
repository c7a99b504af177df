"""The orders that a search starts from, and the trimming of the one that it ends with."""

from collections.abc import Iterator, Sequence

from playproof.castle.optimize.chain import Chain, Found
from playproof.castle.optimize.layout import PAUSE, SWITCH
from playproof.castle.optimize.model import FastModel
from playproof_runtime.castle.play.jobs import KINDS, MISSION, TRAIN
from playproof_runtime.castle.play.plan import Action, job_of
from playproof_runtime.rng import Random

_SHAKES = 500
_MOST_CHANGES = 4
_CALL_OFF_POINTS = 24
_TRIMMING_TICKS = 30_000_000


def first_orders(model: FastModel, actions: Sequence[Action]) -> list[list[int]]:
    """A plan's purchases with its missions, with none called off, and with no paid ones; then cheapest first."""
    rules = model.catalog.rules
    jobs = (job_of(rules, action) for action in actions)
    numbers = [model.numbers[job] for job in jobs if job in model.numbers]
    directed = list(_with_mission_changes(numbers, len(model.missions)))
    needed = sorted(
        model.catalog.purchases(model.catalog.needed),
        key=lambda purchase: sum(amount for _, amount in purchase[0].cost),
    )
    orders = [
        directed,
        [step for step in directed if step >= 0],
        [step for step in directed if step >= len(model.missions)],
        [model.numbers[job] for job, times in needed for _ in range(times)],
    ]
    return orders + [[SWITCH, *order] for order in orders if model.missions]


def shaken(model: FastModel, orders: Sequence[list[int]]) -> Iterator[list[int]]:
    """Variations, for where the orders themselves run into a dead end, such as by spending a mission's stake."""
    dice = Random(0)
    directions = range(-len(model.missions), len(model.missions))
    for _ in range(_SHAKES):
        order = list(dice.choice(orders))
        for _ in range(1 + dice.below(_MOST_CHANGES)):
            if dice.below(3) or not order:
                step = dice.choice(directions) if directions and dice.below(2) else PAUSE
            else:
                step = order.pop(dice.below(len(order)))
            order.insert(dice.below(len(order) + 1), step)
        yield order


def _with_mission_changes(numbers: Sequence[int], missions: int) -> Iterator[int]:
    """Before each purchase, call off the missions that are never run again and put first those that are new."""
    last_run = {number: position for position, number in enumerate(numbers) if number < missions}
    before: list[int] = []
    since: list[int] = []
    for position, number in enumerate(numbers):
        if number >= missions:
            if since:
                before, since = since, []
            yield number
            yield from (~mission for mission, last in last_run.items() if last < position)
            last_run = {mission: last for mission, last in last_run.items() if last > position}
        elif number not in since:
            since.append(number)
            if number not in before:
                yield number


def trimmed(model: FastModel, found: Found) -> Found:
    """The order without the purchases and the runs of missions that gain no time."""
    trimmer = _Trimmer(model, found)
    while trimmer.drop_extras():
        pass
    trimmer.call_off_missions()
    return trimmer.found


class _Trimmer:
    def __init__(self, model: FastModel, found: Found) -> None:
        self.found = found
        self._model, self._chain = model, Chain(model)
        self._ticks_left = _TRIMMING_TICKS

    def drop_extras(self) -> bool:
        length = len(self.found.steps)
        for position in reversed(range(length)):
            steps = self.found.steps
            if self._ticks_left > 0 and position < len(steps) and self._is_extra(position):
                self._try(steps[:position] + steps[position + 1 :], len(steps) - 1)
        return len(self.found.steps) < length

    def call_off_missions(self) -> None:
        ran = {action.id for action in self._chain.actions(self.found.steps) if action.kind == KINDS[MISSION]}
        for mission in (number for number, job in enumerate(self._model.missions) if job.id in ran):
            steps = self.found.steps
            for position in range(0, len(steps), 1 + len(steps) // _CALL_OFF_POINTS):
                stopped = (*steps[:position], ~mission, *steps[position:])
                if self._ticks_left > 0 and self._try(stopped, len(stopped), keeping=~mission):
                    break

    def _is_extra(self, position: int) -> bool:
        step = self.found.steps[position]
        if step < len(self._model.missions):
            return True
        job, catalog = self._model.jobs[step], self._model.catalog
        if job.kind == TRAIN:
            return catalog.start[job.holding] + self.found.steps.count(step) > catalog.needed[job.holding]
        return any(
            job.to_level > catalog.needed[copy] for copy in catalog.rules.holdings[job.holding].siblings
        )

    def _try(self, steps: Sequence[int], most_steps: int, keeping: int | None = None) -> bool:
        """Take the order if it is no slower, and playing it neither adds steps nor skips the one to keep."""
        played = self._chain.played(steps)
        self._ticks_left -= int(self._chain.state.ticks) + len(steps)
        kept = keeping is None or played.steps.count(keeping) == steps.count(keeping)
        better = played.finish <= self.found.finish and len(played.steps) <= most_steps and kept
        if better:
            self.found = played
        return better
