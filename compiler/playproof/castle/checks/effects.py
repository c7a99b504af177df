"""Queues, boosts, scales and power that do nothing."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.binding.forms.references import Reference
from playproof.castle.checks.blocks import inside, name_of
from playproof.castle.checks.examples import realm
from playproof.castle.checks.levels import gives
from playproof.castle.lowering import for_each, subject_of
from playproof.castle.models import Building, Economy, Level
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import quoted
from playproof_dsl.literals import write_id
from playproof_runtime.castle.play.tables import STANDARD_QUEUES


def _levels(economy: Economy) -> list[Level]:
    return [model for model in economy.walk() if isinstance(model, Level)]


def _is_used(queue: str, economy: Economy) -> bool:
    return any(
        row.queue == queue for rows in (economy.buildings, economy.techs, economy.units) for row in rows
    )


@check(
    "unused-queue",
    "warning",
    on=Economy,
    needs_tables=True,
    bad=realm("queue builders { slots: 2 }"),
    good=realm("queue build { slots: 2 }"),
)
def unused_queue(economy: Economy, context: Context) -> Iterator[Finding]:
    """A queue is declared, and no building, tech or unit is in it.

    Its slots do nothing. Without a `queue` field, buildings use `build`, techs `research` and units `train`.
    """
    has_build = any(queue.id == "build" for queue in economy.queues)
    for queue in economy.queues:
        if not _is_used(queue.id, economy):
            advice = f"write `queue: {write_id(queue.id)}` in each building, tech or unit that should use it"
            if queue.slots > 1 and not has_build and queue.id not in STANDARD_QUEUES:
                advice = (
                    f"for {queue.slots} builders, write `queue build {{ slots: {queue.slots} }}`; or {advice}"
                )
            yield Finding(f"nothing uses the queue {quoted(queue.id)}", about=queue, help=advice)


def _why_nothing(name: Reference, economy: Economy) -> str | None:
    match subject_of(name):
        case "queue":
            return None if _is_used(name, economy) else f"nothing is on the {name} queue"
        case "building":
            has_rate = gives(name.target, "rate") or any(level.rate for level in inside(name.target, Level))
            return (
                None
                if has_rate
                else f"the building {name} has no `rate`, which is all that it would multiply"
            )
    for owner in (*economy.buildings, *economy.techs):
        produces = owner.produces if isinstance(owner, Building) else ()
        if any(for_each(level.rate, produces).get(name) for level in inside(owner, Level)):
            return None
    return f"no building produces {name}, and rewards are not multiplied"


def _boosting(subject: str) -> str:
    return realm("tech saw { time: 1h", f"  boost.{subject}: +10% }}")


@check("boost-of-nothing", "warning", on=Economy, bad=_boosting("barn"), good=_boosting("mill"))
def boost_of_nothing(economy: Economy, context: Context) -> Iterator[Finding]:
    """A boost or a scale is of a queue that nothing uses, a building without a rate or a resource not produced.

    Players would pay for it and get nothing.
    """
    seen = set()
    for owner in (*economy.techs, *_levels(economy)):
        for key in ("boost", "scale"):
            for name in vars(owner).get(key, ()):
                if name.span not in seen and (reason := _why_nothing(name, economy)):
                    message = f"the {key} of {quoted(name)} on {name_of(owner)} does nothing"
                    yield Finding(
                        message, name.span, owner, notes=(reason,), help="name another, or remove it"
                    )
                seen.add(name.span)


def _steam(supply: int) -> str:
    plant = ("building plant {", f"  level 1 {{ supplies: {supply} }}", "}")
    return realm("power: steam", "building mill {", "  level 2 { draws: 5 }", "}", *plant)


@check(
    "unmet-draw",
    "warning",
    on=Economy,
    bad=_steam(0),
    good=_steam(5),
    prefers_tables=True,
    unless=("power-without-supply",),
)
def unmet_draw(economy: Economy, context: Context) -> Iterator[Finding]:
    """Levels draw power, and no level supplies any.

    They would give none of their rate.
    """
    levels = _levels(economy)
    drawing = next((level for level in levels if level.draws), None)
    if economy.power and drawing and not any(level.supplies for level in levels):
        yield Finding(
            f"{name_of(drawing)} draws {economy.power}, and nothing supplies any",
            drawing.span("draws"),
            drawing,
            notes=("a building that draws gives supply / draw of its rate, which is then nothing",),
            help="give some level `supplies`",
        )


CODES = (unused_queue, boost_of_nothing, unmet_draw)
