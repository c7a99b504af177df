"""Whether the Trapper gets hold of the Seeker. Reach runs along corridors, not through walls."""

from __future__ import annotations

from playproof_runtime.maze.play.layout import Chart
from playproof_runtime.maze.play.movement import Body
from playproof_runtime.maze.play.rules import Rules


def gap(rules: Rules, chart: Chart, one: Body, other: Body) -> int:
    """The way between two bodies on foot, or `contact_cells` cells if that is less."""
    if one.cell == other.cell and one.side == other.side:
        return abs(one.offset - other.offset)
    cell_length = 2 * rules.half_cell
    shortest = rules.contact_cells * cell_length
    one_ends, other_ends = _ends(chart, one, cell_length), _ends(chart, other, cell_length)
    if len(one_ends) == len(other_ends) == 2 and (one_ends[1][0], other_ends[1][0]) == (other.cell, one.cell):
        return cell_length - one.offset - other.offset  # the two halves of one passage
    for centre, lead in one_ends:
        steps = chart.on_foot(centre, rules.contact_cells)
        for other_centre, other_lead in other_ends:
            if other_centre in steps:
                shortest = min(shortest, lead + steps[other_centre] * cell_length + other_lead)
    return shortest


def _ends(chart: Chart, body: Body, cell_length: int) -> list[tuple[int, int]]:
    """The centres at the ends of the passage that the body is in, and how far each is."""
    ends = [(body.cell, body.offset)]
    if chart.footpaths.openings[body.cell] >> body.side & 1:
        ends.append((body.cell + chart.grid.strides[body.side], cell_length - body.offset))
    return ends


def near(rules: Rules, chart: Chart, one: Body, other: Body) -> bool:
    """Whether two bodies could meet in one tick. Rows and columns settle most cases without a search."""
    most, width = rules.contact_cells, chart.grid.width
    if (
        not -most <= one.cell // width - other.cell // width <= most
        or not -most <= one.cell % width - other.cell % width <= most
    ):
        return False
    return one.cell in chart.on_foot(other.cell, most)


def came_within_reach(rules: Rules, chart: Chart, start: Body, end: Body, distance: int, other: Body) -> bool:
    """Whether a move that ended `near` a body that stood still came within reach at any point.

    The way from start to end by that body is longer than the move by twice its distance from the move.
    """
    after = gap(rules, chart, end, other)
    return after <= rules.reach or gap(rules, chart, start, other) + after <= distance + 2 * rules.reach
