"""Rules out later and later finishes, each a little before the one at which the shortfall seems to vanish."""

from collections.abc import Iterator

from playproof.castle.optimize.bound.deadlines import deadlines_for, ticks_for
from playproof.castle.optimize.bound.programme import Allowance
from playproof.castle.optimize.bound.relaxation import WHOLE, Relaxation, Setting

_ROUNDS = ((4, 50), (12, 200))  # ticks; and the round ends within one part in this many of what it can prove
_TRIES = 12
_MOST_CELLS = 1_600  # lots times ticks
_SMALL = 200  # so few cells are solved at once, so their answer is narrowed down to the second


def refutations(setting: Setting, bound: int, ceiling: int, allowance: Allowance) -> Iterator[int]:
    """The bound after each solve. Each round leaves out the limits on which the one before did not rest."""
    slope = 0.0  # shortfall a second
    for ticks, parts in _ROUNDS:
        lots = 1 + len(setting.worth_having(ceiling))
        ticks, reached, counted = min(ticks, _MOST_CELLS // lots), ceiling, setting.counted
        finish, last = bound + (ceiling - bound) // 5, (0, 0)
        for _ in range(_TRIES if ticks else 0):
            near = 0 if lots * ticks <= _SMALL else bound // parts
            if allowance.left <= 0 or reached - bound <= near:
                break
            finish = max(1, min(max(finish, bound), reached - 1))
            deadlines = deadlines_for(setting, finish)
            relaxation = Relaxation(setting, ticks_for(setting, deadlines, bound, finish, ticks), bound)
            if short := relaxation.shortfall(deadlines, allowance):
                bound = finish + 1
                if short < WHOLE:
                    counted = relaxation.binding()
                slope = (last[1] - short) / (finish - last[0]) if WHOLE > last[1] > short else slope
                last = finish, short
            else:
                reached = finish
            yield bound
            step = (reached - bound) // 2
            if short and short < WHOLE and slope:
                # A goal's share grows faster and faster, so the straight line is followed only most of the way.
                step = int(short / slope * (0.9 - 0.4 * short / WHOLE))
                if step < near:
                    break
            finish = bound + min(step, (reached - bound) * 3 // 4)
        setting = setting._replace(counted=counted)
