"""The player's visits, as seconds of a plan."""

from collections.abc import Iterator

from playproof_runtime.castle.play.visits import DAY, Visits


def last_online(visits: Visits, second: int) -> int:
    """That second if the player is there, or else the end of the visit before."""
    midnight = second - second % DAY
    return max(
        (min(second, midnight + last) for first, last in visits.windows if midnight + first <= second),
        default=second,
    )


def visits_between(visits: Visits, first: int, last: int) -> Iterator[tuple[int, int]]:
    """The first and last second of each visit, as far as it lies within these."""
    for day in range(first - first % DAY, last + 1, DAY):
        for start, end in visits.windows:
            if day + start <= last and day + end >= first:
                yield max(first, day + start), min(last, day + end)


def most_starts(visits: Visits, first: int, last: int, apart: int) -> int:
    """How many starts fit into the visits from one second to another, if they are this far apart at least."""
    days = max(0, (last - first) // DAY - 1)
    a_day = sum(1 + (end - start) // apart for start, end in visits.windows)
    rest = visits_between(visits, first, last - days * DAY)
    return days * a_day + sum(1 + (end - start) // apart for start, end in rest)


def seconds_away(visits: Visits, start: int, end: int) -> int:
    """How much of the time between two seconds lies between visits."""

    def online_before(second: int) -> int:
        days, rest = divmod(second, DAY)
        return sum(days * (last - first) + max(0, min(rest, last) - first) for first, last in visits.windows)

    return end - start - online_before(end) + online_before(start) if visits.windows else 0


def visit_number(visits: Visits, second: int) -> int:
    """From 1, of the visit that began last by that second."""
    days, rest = divmod(second, DAY)
    starts = [first for first, _ in visits.windows]
    # A visit that runs into the first one of the next day is one visit with it.
    joins = bool(starts) and visits.windows[-1][1] == DAY - 1
    return days * (len(starts) - joins) + sum(first <= rest for first in starts)
