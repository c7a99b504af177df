"""Targets that cannot be met, and content that nothing can reach, each with its chain of causes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from playproof.binding.model import Block
from playproof.castle.checks.blocks import inside, name_of
from playproof.castle.checks.cycles import knots
from playproof.castle.checks.examples import goal, realm, tower
from playproof.castle.checks.proofs import DeadEnd, Proofs
from playproof.castle.models import Building, Castle, Economy, Level
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import Related, joined, listed, quoted
from playproof_dsl.source import Span
from playproof_runtime.castle.play.jobs import BUILD, MISSION
from playproof_runtime.castle.play.tables import STANDARD_QUEUES
from playproof_runtime.castle.solver.reach import Blocker, Cause

_ADVICE: dict[Cause, str] = {
    "store": "lower the cost, or let a store hold more",
    "source": "let a building produce it or a mission give it, or start with more",
    "housing": "ask for less, or let housing hold more",
    "range": "widen the range of levels",
    "queue": "give the queue a slot, or use another",
    "power": "let something within reach supply power, or give a first income that draws none",
    "upkeep": "lower the upkeep, or let more be produced",
    "crew": "ask for units that can be trained",
    "requirement": "remove one of these requirements, or start with one of them",
}
_MAX_LISTED = 6

_EXPENSIVE_TOWER = tower("| 2     | 900 wood | 5min |", header="| level | cost     | time |")
_CHEAP_TOWER = tower("| 2     | 150 wood | 5min |", header="| level | cost     | time |")
_GEM_TOWER = realm(
    "resources: wood, gems", "building tower {", "  level 2 { cost: 5 gems", "    time: 5min }", "}"
)


def _needs_mill(levels: str) -> str:
    return realm("tech saw { time: 1h", f"  requires: mill {levels} }}")


def _raid(scouts: int) -> str:
    return realm("mission raid { time: 1h", f"  units: {scouts} scout }}")


def _proofs(economy: Economy, context: Context) -> Proofs:
    explained = context.once(knots, economy) if "requirement-cycle" in context.reported else ()
    return context.once(Proofs, economy, context.referrers, explained)


def _failed(economy: Economy, context: Context, *causes: Cause) -> Iterator[Finding]:
    proofs = _proofs(economy, context)
    for dead_end in proofs.failed_targets:
        if dead_end.root.cause in causes:
            yield _failed_target(dead_end, proofs, economy)


def _failed_target(dead_end: DeadEnd, proofs: Proofs, economy: Economy) -> Finding:
    root, (castle, *others) = dead_end.root, dead_end.castles
    target, need = _target_of(dead_end, castle, economy)
    notes = [f"castle {quoted(castle.id)} {need}", *(blocker.detail for blocker in dead_end.chain)]
    if others:
        notes.append(f"the same stops {listed(other.id for other in others)}")
    related = list(_limits(root, economy))
    is_possible = root.job in proofs.reaches[castle].possible
    if root.job is None or (is_possible and root.cause != "upkeep"):
        about: Block = castle
        at = target
    else:
        about = proofs.source_of(root.job)
        at = _cause_span(root, about, economy, is_possible)
        related.insert(0, Related(target, "needed for this target"))
    advice = "ask for less, or let a store hold more" if root.cause == "store" and not root.job else None
    return Finding(
        root.detail, at, about, notes=tuple(notes), related=tuple(related), help=advice or _ADVICE[root.cause]
    )


def _target_of(dead_end: DeadEnd, castle: Castle, economy: Economy) -> tuple[Span, str]:
    """The target that a chain starts from. Each may be possible alone, and then it is all of them."""
    first = dead_end.chain[0]
    name = first.job.id if first.job else economy.resources[first.resource or 0]
    item = next((item for item in castle.targets if item.name == name), None)
    if item is None or dead_end.is_of_all_targets:
        return castle.span("targets"), "must meet all its targets"
    copies = f"{item.copies} " if item.copies else ""
    return item.span, f"has the target {copies}{first.job.name if first.job else f'{item.low:,} {name}'}"


def _cause_span(root: Blocker, source: Block, economy: Economy, is_possible: bool = False) -> Span:
    if root.resource is not None:
        return source.span(f"{'upkeep' if is_possible else 'cost'}.{economy.resources[root.resource]}")
    if root.cause in ("range", "requirement", "queue"):
        return source.span("queue" if root.cause == "queue" else "requires")
    return source.span("units" if root.job and root.job.places else f"cost.{economy.population}")


def _limits(root: Blocker, economy: Economy) -> Iterator[Related]:
    """Where the figure that falls short is written."""
    if root.cause == "queue" and root.job:
        names = list(dict.fromkeys([*STANDARD_QUEUES, *(queue.id for queue in economy.queues)]))
        queue = next(queue for queue in economy.queues if queue.id == names[root.job.queue_index])
        yield Related(queue.span("slots"), f"the slots of the {queue.id} queue")
    elif root.cause == "power":
        levels = (model for model in economy.walk() if isinstance(model, Level) and vars(model).get("draws"))
        yield from (Related(level.span("draws"), f"{name_of(level)} draws") for level in islice(levels, 1))
    elif root.remedy is None and root.cause in ("store", "housing"):
        name = economy.population if root.resource is None else economy.resources[root.resource]
        for building in inside(economy, Building):
            roles = (*vars(building).get("stores", ()), vars(building).get("houses"))
            if name in roles and (own := inside(building, Level)):
                yield Related(own[-1].span("capacity"), f"the top level of {building.id}")


@check(
    "store-too-small",
    "error",
    on=Economy,
    bad=_EXPENSIVE_TOWER + goal("targets: tower 2"),
    good=_CHEAP_TOWER + goal("targets: tower 2"),
)
def store_too_small(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target costs more than any store that can be reached will hold, or is such a stock itself.

    A cost is paid at once, out of the stock, so no amount of waiting would help.
    """
    return _failed(economy, context, "store")


@check(
    "housing-too-small",
    "error",
    on=Economy,
    bad=realm() + goal("targets: 11 scout"),
    good=realm() + goal("targets: 10 scout"),
)
def housing_too_small(economy: Economy, context: Context) -> Iterator[Finding]:
    """The targets take more population than can ever be housed.

    Population is taken for good, so all that the targets need must fit at once.
    """
    return _failed(economy, context, "housing")


@check(
    "resource-without-source",
    "error",
    on=Economy,
    bad=_GEM_TOWER + goal("targets: tower 2"),
    good=_GEM_TOWER + goal("start.stock: 5 gems", "targets: tower 2"),
)
def resource_without_source(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target needs more of a resource than the castle starts with, and nothing within reach gives it.

    The castle would wait for ever.
    """
    return _failed(economy, context, "source")


@check(
    "locked-target",
    "error",
    on=Economy,
    bad=_needs_mill("1..1") + goal("start.levels: mill 2", "targets: saw"),
    good=_needs_mill("1..2") + goal("start.levels: mill 2", "targets: saw"),
)
def locked_target(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target has requirements that this castle can never meet.

    Buildings only rise, so a range of levels that has been passed stays closed.
    """
    return _failed(economy, context, "range", "requirement", "crew")


def _queued(slots: int) -> str:
    return realm(f"queue build {{ slots: {slots} }}")


@check(
    "queue-without-slot",
    "error",
    on=Economy,
    bad=_queued(0) + goal("targets: mill 2"),
    good=_queued(2) + goal("targets: mill 2"),
)
def queue_without_slot(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target needs something whose queue has no slot.

    Nothing on such a queue can ever start.
    """
    return _failed(economy, context, "queue")


def _powered(supply: int) -> str:
    mill = ("building mill {", "  level 1..2 { draws: 5 }", "}")
    return realm("power: steam", *mill, "building hut {", f"  level 1 {{ supplies: {supply} }}", "}")


@check(
    "power-without-supply",
    "error",
    on=Economy,
    bad=_powered(0) + goal("targets: mill 2"),
    good=_powered(5) + goal("targets: mill 2"),
)
def power_without_supply(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target needs a resource whose producers draw power, and nothing within reach supplies any.

    Without power they produce nothing.
    """
    return _failed(economy, context, "power")


def _hungry(upkeep: str) -> str:
    return realm(f"unit scout {{ upkeep: {upkeep} wood }}")


@check(
    "upkeep-too-high",
    "error",
    on=Economy,
    bad=_hungry("900/h") + goal("targets: 10 scout"),
    good=_hungry("2/h") + goal("targets: 10 scout"),
)
def upkeep_too_high(economy: Economy, context: Context) -> Iterator[Finding]:
    """Upkeep empties a stock before the targets are met, whatever is built to carry it.

    A plan in which a stock falls below zero is illegal.
    """
    return _failed(economy, context, "upkeep")


def _is_unstaffed(dead_end: DeadEnd) -> bool:
    return dead_end.job.kind == MISSION and dead_end.root.cause in ("crew", "housing")


def _out_of_reach(dead_end: DeadEnd, proofs: Proofs, economy: Economy, never: str) -> Finding:
    root, stopped = dead_end.root, dead_end.job
    about = proofs.source_of(stopped)
    notes = [blocker.detail for blocker in dead_end.chain if blocker is not root]
    if others := list(dict.fromkeys(job.name for job in dead_end.jobs if job.name != stopped.name)):
        shown = others if len(others) <= _MAX_LISTED else [*others[:_MAX_LISTED], "more"]
        notes.append(f"this also puts {joined(shown)} out of reach")
    return Finding(
        f"{stopped.name} can never {never}: {root.detail}",
        _cause_span(root, about, economy),
        about,
        notes=tuple(notes),
        related=tuple(_limits(root, economy)),
        help=_ADVICE[root.cause],
    )


@check("unstaffable-mission", "warning", on=Economy, bad=_raid(11), good=_raid(10))
def unstaffable_mission(economy: Economy, context: Context) -> Iterator[Finding]:
    """A mission asks for more units than any castle can come to have.

    Players would see it, and never be able to run it.
    """
    proofs = _proofs(economy, context)
    for dead_end in filter(_is_unstaffed, proofs.unreachable):
        yield _out_of_reach(dead_end, proofs, economy, "be staffed")


@check("unreachable-purchase", "warning", on=Economy, bad=_EXPENSIVE_TOWER, good=_CHEAP_TOWER)
def unreachable_purchase(economy: Economy, context: Context) -> Iterator[Finding]:
    """No castle can ever start some level, tech, unit or mission.

    No target needs it yet, but players would see it and never get it. It is judged from a new castle, and from
    each castle that is checked along with the economy.
    """
    proofs = _proofs(economy, context)
    for dead_end in proofs.unreachable:
        if not _is_unstaffed(dead_end):
            never = "be built" if dead_end.job.kind == BUILD else "start"
            yield _out_of_reach(dead_end, proofs, economy, never)


CODES = (
    store_too_small,
    housing_too_small,
    resource_without_source,
    locked_target,
    queue_without_slot,
    power_without_supply,
    upkeep_too_high,
    unstaffable_mission,
    unreachable_purchase,
)
