"""Whether a role's abilities, alone or together, can stop the opponent for good."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.draft import draft_of
from playproof.maze.checks.examples import sample
from playproof.maze.checks.problems import Problem, findings
from playproof.maze.checks.timer import perfect_run
from playproof.maze.checks.turns import MAX_STATES, TooManyStates, Turns, unbroken_turns
from playproof.maze.quantities import seconds, written
from playproof_dsl.diagnostics import joined
from playproof_runtime.maze.play.kit import NEVER
from playproof_runtime.maze.play.limits import ticks_of
from playproof_runtime.maze.play.released import abilities_of
from playproof_runtime.maze.play.tables import MILLION, Ability, Match, Role

_READS = ("tick", "maze.doors", "maze.shadow_nodes")
_SHOWN_TURNS = 12


def _holds(row: Ability) -> bool:
    return "hold" in row.effects or ("slow" in row.effects and row.strength == MILLION)


def _stoppers(match: Match, role: Role = "trapper") -> list[Ability]:
    """Those that stop the opponent, and have something to be aimed at."""
    targets = {"door": match.maze.doors, "node": match.maze.shadow_nodes}
    rows = abilities_of(getattr(match, role))
    return [row for row in rows if (_holds(row) or "block" in row.effects) and targets.get(row.target, 1)]


def _can_follow_itself(row: Ability) -> bool:
    """One that waits at a door or a node is set off only as often as the opponent chooses to pass there."""
    return row.trigger == "use" or row.target == "cell"


def _timing(match: Match, row: Ability) -> tuple[int, int]:
    return ticks_of(row.duration, match.tick), ticks_of(row.cooldown, match.tick)


def _own(name: str, effect: str, duration: str, role: Role = "trapper") -> str:
    return f"{role} {{ ability {name} {{\n    target: cell\n    effect: {effect}\n    duration: {duration}\n  }} }}"


@check(
    "endless-lock",
    "error",
    on=models.Match,
    bad=sample(_own("wall", "block", "30s")),
    good=sample(_own("wall", "block", "8s")),
)
def endless_lock(source: models.Match, context: Context) -> Iterator[Finding]:
    """A `block` can keep the Seeker shut in.

    A door or a cell may be the only way out. If the ability is ready again by the time that it ends, or
    outlasts the match, that way need never open.
    """
    return findings(
        source, context, partial(endless_blocks, timer_is_blamed=_blames_timer(source, context)), _READS
    )


def _blames_timer(source: models.Match, context: Context) -> bool:
    """Whether a finding says that the timer is too short, or may say so once another mistake is fixed."""
    is_reported = not context.reported.isdisjoint(("timer-too-short", "exit-too-far"))
    return is_reported or not context.once(draft_of, source).knows(("seeker", "maze"))


def endless_blocks(match: Match, timer_is_blamed: bool = True) -> Iterator[Problem]:
    for row in _stoppers(match):
        if not _holds(row):
            place = "a door can be kept locked" if row.target == "door" else "a cell can be kept shut"
            yield from _alone(match, row, place, timer_is_blamed=timer_is_blamed)


@check(
    "endless-trap",
    "error",
    on=models.Match,
    bad=sample(_own("net", "hold", "30s")),
    good=sample(_own("net", "hold", "4s")),
)
def endless_trap(source: models.Match, context: Context) -> Iterator[Finding]:
    """A `hold` can be repeated without end.

    If the ability is ready again before it ends, the Trapper can use it on the Seeker or on their next cell,
    again and again. A `slow` of 100% counts as a hold.
    """
    return findings(
        source, context, partial(endless_holds, timer_is_blamed=_blames_timer(source, context)), _READS
    )


def endless_holds(match: Match, timer_is_blamed: bool = True) -> Iterator[Problem]:
    for row in _stoppers(match):
        if _holds(row):
            yield from _alone(match, row, "the Seeker can be held", timer_is_blamed=timer_is_blamed)


@check(
    "helpless-trapper",
    "warning",
    on=models.Match,
    bad=sample(_own("net", "hold", "30s", "seeker")),
    good=sample(_own("net", "hold", "4s", "seeker")),
)
def helpless_trapper(source: models.Match, context: Context) -> Iterator[Finding]:
    """One of the Seeker's abilities can hold the Trapper without end.

    It is ready again before it ends. A `slow` of 100% counts as a hold.
    """

    def judge(match: Match) -> Iterator[Problem]:
        for row in filter(_holds, _stoppers(match, "seeker")):
            yield from _alone(match, row, "the Trapper can be held", "seeker")

    return findings(source, context, judge, _READS)


def _alone(
    match: Match, row: Ability, danger: str, role: Role = "trapper", *, timer_is_blamed: bool = True
) -> Iterator[Problem]:
    lasts, waits = _timing(match, row)
    duration, cooldown = written(row.duration, "duration"), written(row.cooldown, "duration")
    paths, name = (f"{role}.{row.id}.duration", f"{role}.{row.id}.cooldown"), f"`{row.id}`"
    if lasts >= waits > 0 and _can_follow_itself(row):
        yield Problem(
            f"{danger} without end: {name} holds for {duration}, and the next is ready after {cooldown}",
            paths,
            "make its `duration` shorter than its `cooldown`",
            (
                f"time free between two: {cooldown} - {duration} = {seconds(row.cooldown - row.duration)}",
                f"at {match.tick}Hz: {waits:,} - {lasts:,} = {waits - lasts:,} ticks, and it must be 1 or more",
            ),
        )
    elif row.duration >= match.timer:
        # A timer that is too short for the route is the greater fault.
        is_short = match.timer < _least_timer(match)
        if is_short and timer_is_blamed:
            return
        timer = written(match.timer, "duration")
        message = f"{danger} for the whole match: {name} holds for {duration}, and the timer is {timer}"
        advice = f"make `{paths[0]}` much shorter than `timer`"
        yield Problem(message, (paths[0], "timer"), advice, only_warns=is_short)


def _least_timer(match: Match) -> Fraction:
    maze = match.maze
    return perfect_run(match, maze.route[1] // maze.cell if maze.route else maze.width + maze.height).time


def _pair(duration: str) -> str:
    rows = (
        f"| {name} | cell | {effect} | {duration} | 20s |"
        for name, effect in (("net", "hold"), ("wall", "block"))
    )
    return sample("trapper {", "| ability | target | effect | duration | cooldown |", *rows, "}")


@check("endless-abilities", "error", on=models.Match, bad=_pair("10s"), good=_pair("8s"))
def endless_abilities(source: models.Match, context: Context) -> Iterator[Finding]:
    """Abilities can take turns to hold or block the Seeker for ever.

    Each one ends before it is ready again, but the others fill that gap. The notes give an order that does so.
    """
    return findings(source, context, endless_turns, _READS)


def endless_turns(match: Match) -> Iterator[Problem]:
    """With only default abilities this is a warning, `little-free-time`, since the first release allowed it."""
    if any(row in match.trapper.abilities for row in _stoppers(match)):
        with suppress(TooManyStates):
            yield from _together(match)


@check(
    "little-free-time",
    "warning",
    on=models.Match,
    bad=sample("trapper.lock.duration: 21s", "trapper.trap.cooldown: 25s"),
    good=sample("trapper.lock.duration: 8s"),
)
def little_free_time(source: models.Match, context: Context) -> Iterator[Finding]:
    """The Trapper's abilities leave the Seeker no free time, or may leave none.

    The default abilities can take turns to stop the Seeker, as in `endless-abilities`. Or the search for such an
    order reached its limit.
    """

    def judge(match: Match) -> Iterator[Problem]:
        try:
            if not any(endless_turns(match)):
                yield from _together(match)
        except TooManyStates:
            rows = _stoppers(match)
            message = f"it is not known whether {_names(rows)} can take turns to stop the Seeker for ever"
            note = f"the search stopped after {MAX_STATES:,} states"
            yield Problem(message, _paths(rows), _ADVICE, (note,))

    return findings(source, context, judge, _READS)


_ADVICE = "shorten a `duration` or lengthen a `cooldown`, so that the Seeker is free between them"


def _together(match: Match) -> Iterator[Problem]:
    """Those that are endless alone have checks of their own."""
    rows = [
        row
        for row in _stoppers(match)
        if _can_follow_itself(row) and all(_timing(match, row)) and not any(_alone(match, row, ""))
    ]
    timings, timer = tuple(_timing(match, row) for row in rows), ticks_of(match.timer, match.tick)
    # No ability is used more often than its cooldown lets it, which settles most matches at once.
    if len(rows) < 2 or sum(lasts * -(-timer // waits) for lasts, waits in timings) < timer:
        return
    # Filling a timer that leaves the Seeker little time anyway is the timer's fault.
    if turns := unbroken_turns(timings, timer if match.timer >= 2 * _least_timer(match) else NEVER):
        used = [rows[place] for place in dict.fromkeys(turns.order)]
        how_long = "without end" if turns.repeats else "for the whole match"
        message = f"{_names(used)} can take turns to hold or block the Seeker {how_long}"
        yield Problem(message, _paths(used), _ADVICE, tuple(_timetable(rows, turns)))


def _names(rows: list[Ability]) -> str:
    return joined([f"`{row.id}`" for row in rows])


def _paths(rows: list[Ability]) -> tuple[str, ...]:
    return tuple(f"trapper.{row.id}.{key}" for key in ("duration", "cooldown") for row in rows)


def _timetable(rows: list[Ability], turns: Turns) -> Iterator[str]:
    now = 0
    for row in (rows[place] for place in turns.order[:_SHOWN_TURNS]):
        lasts = f"{seconds(now)} to {seconds(now + row.duration)}"
        yield f"{lasts}: `{row.id}`, which is ready again at {seconds(now + row.cooldown)}"
        now += row.duration
    if turns.order[_SHOWN_TURNS:]:
        yield f"and {len(turns.order) - _SHOWN_TURNS:,} more turns"
    if turns.repeats:
        yield "and then the same again"
