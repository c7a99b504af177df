"""Whether a match's numbers make sense beside each other."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from playproof.checking.checks import Context, Finding, check
from playproof.maze import models
from playproof.maze.checks.draft import draft_of
from playproof.maze.checks.examples import sample
from playproof.maze.checks.problems import Problem, findings
from playproof.maze.forms import measure_of
from playproof.maze.quantities import to_table, written
from playproof_runtime.maze.play.limits import bounds_in, durations_in, ticks_of
from playproof_runtime.maze.play.tables import GAITS, ROLES, Match
from playproof_runtime.maze.play.variants import value_at, with_comeback

_MARGIN = Fraction(5, 100)  # what chance does to a win rate over the usual 400 matches


@check(
    "zero-ticks",
    "error",
    on=models.Match,
    bad=sample("trapper.scan.duration: 10ms"),
    good=sample("trapper.scan.duration: 100ms"),
)
def zero_ticks(source: models.Match, context: Context) -> Iterator[Finding]:
    """A duration rounds to no ticks at all.

    The match moves in whole ticks, so nothing can last less than one.
    """
    return findings(source, context, vanishing_durations)


def vanishing_durations(match: Match) -> Iterator[Problem]:
    for path in durations_in(match):
        value = value_at(match, path)
        if value is None or ticks_of(value, match.tick) or (path == "network.repeat" and not value):
            continue
        text = written(value, "duration")
        sums = f"{text} x {match.tick}Hz = {value * match.tick / 1000:g} ticks"
        advice = f"make it {written(-(-1000 // match.tick), 'duration')} or more, which is one tick"
        yield Problem(f"`{path}` is {text}, which rounds to zero ticks", (path, "tick"), advice, (sums,))


@check(
    "gait-order",
    "error",
    on=models.Match,
    bad=sample("seeker.sneak.noise: 20m"),
    good=sample("seeker.sneak.noise: 2m"),
)
def gait_order(source: models.Match, context: Context) -> Iterator[Finding]:
    """Sneaking, walking and sprinting do not rise in both speed and noise.

    Each gait must be faster and louder than the one before it, or one of them is never worth choosing.
    """
    return findings(source, context, gaits_out_of_order)


def gaits_out_of_order(match: Match) -> Iterator[Problem]:
    for slower, faster in pairwise(GAITS):
        for name, word in (("speed", "slower"), ("noise", "quieter")):
            paths = (f"seeker.{slower}.{name}", f"seeker.{faster}.{name}")
            values = [value_at(match, path) for path in paths]
            if values[0] >= values[1]:
                first, second = (
                    written(value, "speed" if name == "speed" else "distance") for value in values
                )
                message = f"`{slower}` ({first}) is no {word} than `{faster}` ({second})"
                # `walk` is what the others are measured against.
                blamed = paths if slower == "sneak" else paths[::-1]
                yield Problem(message, blamed, f"keep sneak < walk < sprint in {name}")


@check(
    "trapper-too-fast",
    "error",
    on=models.Match,
    bad=sample("comeback.trapper.speed: +200%"),
    good=sample("comeback.trapper.speed: +10%"),
)
def trapper_too_fast(source: models.Match, context: Context) -> Iterator[Finding]:
    """The Trapper is no slower than a sprint.

    A Seeker who has been found could then not get away by running.
    """
    return findings(source, context, inescapable_trapper)


def inescapable_trapper(match: Match) -> Iterator[Problem]:
    trapper, sprint = match.trapper.speed, match.seeker.sprint.speed
    if trapper >= sprint:
        yield Problem(
            f"the Trapper ({written(trapper, 'speed')}) is no slower than a sprint ({written(sprint, 'speed')})",
            ("trapper.speed", "seeker.sprint.speed"),
            "slow the Trapper down or speed the sprint up",
        )


@check(
    "buff-out-of-range",
    "error",
    on=models.Comeback,
    integrity=True,
    bad=sample("comeback.trapper.scan.cooldown: -40s"),
    good=sample("comeback.trapper.scan.cooldown: -10s"),
)
def buff_out_of_range(comeback: models.Comeback, context: Context) -> Iterator[Finding]:
    """A comeback buff takes a number to a value that could not be written in its place.

    Most often it takes away more than there is.
    """
    draft = context.once(draft_of, comeback.enclosing(models.Match))
    buffed = with_comeback(draft.match, ROLES)
    bounds = bounds_in(draft.match)
    for buff in (buff for buff in comeback.seeker + comeback.trapper if buff.path in bounds):
        value, (least, most) = value_at(buffed, buff.path), bounds[buff.path]
        if value is not None and not least <= value <= most and draft.knows([buff.path, "comeback"]):
            text = partial(written, measure=measure_of(models.form_at(buff.path)))
            limit = f"at least {text(least)}" if value < least else f"at most {text(most)}"
            yield Finding(
                f"the buff takes `{buff.path}` from {text(value_at(draft.match, buff.path))} "
                f"to {text(value)}, and it must be {limit}",
                at=comeback.span(buff.path),
                help="make the change smaller",
            )


@check(
    "idle-buff",
    "warning",
    on=models.Comeback,
    unless=("zero-ticks", "unknown-ability"),
    bad=sample("comeback.seeker.sneak.noise: -50%"),
    good=sample("comeback.seeker.walk.noise: -50%"),
)
def idle_buff(comeback: models.Comeback, context: Context) -> Iterator[Finding]:
    """A comeback buff changes nothing.

    It names an ability that the role lacks, or its change is too small to move the number.
    """
    draft = context.once(draft_of, comeback.enclosing(models.Match))
    buffed = with_comeback(draft.match, ROLES)
    for buff in comeback.seeker + comeback.trapper:
        value = value_at(draft.match, buff.path) if buff.path in bounds_in(draft.match) else None
        if value in (None, value_at(buffed, buff.path)) and draft.knows([buff.path, "comeback"]):
            reason = "this match has no such number" if value is None else "the number stays as it is"
            yield Finding(
                f"the buff to `{buff.path}` changes nothing: {reason}",
                at=comeback.span(buff.path),
                help="remove it, or change another number",
            )


@check(
    "exact-band",
    "warning",
    on=models.Balance,
    bad=sample("balance.seeker_wins: 50%"),
    good=sample("balance.seeker_wins: 45%..55%"),
)
def exact_band(balance: models.Balance, context: Context) -> Iterator[Finding]:
    """The `balance` band is a single share.

    A measured win rate varies by chance, so it could never be shown to be inside.
    """
    low, high = balance.seeker_wins
    if 0 < low == high < 1:
        ends = (max(Fraction(0), low - _MARGIN), min(Fraction(1), high + _MARGIN))
        band = "..".join(written(to_table(end, "share"), "share") for end in ends)
        yield Finding(
            "a measured win rate will hardly ever be exactly this",
            at=balance.span("seeker_wins"),
            help=f"write a range, such as `{band}`",
        )
