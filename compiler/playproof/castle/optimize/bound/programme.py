"""A linear programme in exact numbers. HiGHS solves it in floats, and its answer is then proved exactly."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import isfinite, lcm

import highspy
import numpy as np

from playproof_runtime.castle.play.effects import Exact

Term = tuple[Exact, int]  # (coefficient, variable)

# Stand-ins for variables whose value is known.
ZERO, ONE = -1, -2

_SETUP_ITERATIONS = 1_000  # what writing a programme down costs
_MULTIPLIER_BITS = 60
_NOISE = 1e-7


def scaled(factor: Exact, terms: Iterable[Term]) -> list[Term]:
    return [(factor * coefficient, variable) for coefficient, variable in terms]


@dataclass
class Allowance:
    """Work left, in simplex iterations times variables. It is not time, so a slow machine proves the same bound."""

    left: int


class Programme:
    """Variables that lie between 0 and an upper limit, under rows of the form `sum <= limit`.

    After a solve, `binding` holds what the rows that its proof used are `about`.
    """

    def __init__(self) -> None:
        self._uppers: list[int] = []
        self._rows: list[dict[int, int]] = []
        self._limits: list[int] = []
        self._subjects: list[Hashable] = []
        self.binding: set[Hashable] = set()

    def variable(self, upper: int) -> int:
        if upper <= 0:
            return ZERO
        self._uppers.append(upper)
        return len(self._uppers) - 1

    def at_most(self, terms: Iterable[Term], limit: int = 0, *, about: Hashable = None) -> None:
        exact: dict[int, Exact] = {ONE: -limit}
        for coefficient, variable in terms:
            if variable != ZERO:
                exact[variable] = exact.get(variable, 0) + coefficient
        scale = lcm(*(value.denominator for value in exact.values()))
        limit = -int(exact.pop(ONE) * scale)
        row = {variable: int(value * scale) for variable, value in exact.items() if value}
        # A row that its variables' limits already ensure would only slow the solver down.
        if sum(value * self._uppers[variable] for variable, value in row.items() if value > 0) > limit:
            self._rows.append(row)
            self._limits.append(limit)
            self._subjects.append(about)

    def proven_minimum(self, objective: int, allowance: Allowance) -> int:
        """A whole number that the variable, rounded up, is never below.

        Any multipliers of zero or more prove some bound (weak duality), so an error of the solver's can only
        make this one weaker, never wrong.
        """
        if objective == ZERO or not self._rows:
            return 0
        sizes = [
            max(1, abs(limit), *(abs(value) * self._uppers[variable] for variable, value in row.items()))
            for row, limit in zip(self._rows, self._limits, strict=True)
        ]
        one = max(sizes) << _MULTIPLIER_BITS
        reduced = [0] * len(self._uppers)
        reduced[objective] = one
        bound = 0
        duals = self._duals(objective, sizes, allowance)
        self.binding = {about for about, dual in zip(self._subjects, duals, strict=False) if dual < -_NOISE}
        for row, limit, size, dual in zip(self._rows, self._limits, sizes, duals, strict=False):
            if dual < 0 and isfinite(dual):
                top, bottom = (-dual).as_integer_ratio()
                multiplier = top * one * self._uppers[objective] // (bottom * size)
                bound -= multiplier * limit
                for variable, value in row.items():
                    reduced[variable] += multiplier * value
        bound += sum(cost * upper for cost, upper in zip(reduced, self._uppers, strict=True) if cost < 0)
        return max(0, -(-bound // one))

    def _duals(self, objective: int, sizes: list[int], allowance: Allowance) -> list[float]:
        """The rows' prices, with every variable scaled to 0..1 and every row to a largest entry of 1."""
        rows, uppers = self._rows, self._uppers
        values = [
            value * uppers[variable] / size
            for row, size in zip(rows, sizes, strict=True)
            for variable, value in row.items()
        ]
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("simplex_iteration_limit", max(1, allowance.left // len(uppers)))
        solver.addVars(len(uppers), np.zeros(len(uppers)), np.ones(len(uppers)))
        solver.changeColCost(objective, 1.0)
        solver.addRows(
            len(rows),
            np.full(len(rows), -highspy.kHighsInf),
            np.array([limit / size for limit, size in zip(self._limits, sizes, strict=True)]),
            len(values),
            np.cumsum([0, *map(len, rows[:-1])], dtype=np.int32),
            np.array([variable for row in rows for variable in row], np.int32),
            np.array(values),
        )
        solver.run()
        allowance.left -= (_SETUP_ITERATIONS + solver.getInfo().simplex_iteration_count) * len(uppers)
        return list(solver.getSolution().row_dual)
