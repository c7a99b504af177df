"""Targets that cannot be met, and content that nothing can reach, each with its chain of causes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from playproof.castle.checks.cycles import circles
from playproof.castle.checks.examples import goal, realm, tower
from playproof.castle.checks.optimistic_tables import OptimisticTables
from playproof.castle.checks.proofs import DeadEnd, Proofs, Reaches
from playproof.castle.checks.wording import failed_target, out_of_reach
from playproof.castle.models import Economy
from playproof.checking.checks import Context, Finding, check
from playproof_runtime.castle.play.jobs import BUILD, MISSION
from playproof_runtime.castle.play.tables import EconomyTable
from playproof_runtime.castle.solver.reach import Cause

_proof = partial(check, on=Economy, prefers_tables=True)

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
    """Raises `Unreadable` where the economy is too broken to prove anything about."""
    explained = context.once(circles, economy) if "requirement-cycle" in context.reported else ()
    table = context.table(EconomyTable) if context.has_table else None
    optimistic = context.once(OptimisticTables, economy, explained, table)
    reaches = context.once(Reaches, optimistic.economy)
    return context.once(Proofs, economy, context.referrers, optimistic, reaches)


def _failed(economy: Economy, context: Context, *causes: Cause) -> Iterator[Finding]:
    proofs = _proofs(economy, context)
    for dead_end in proofs.failed_targets:
        if dead_end.root.cause in causes:
            yield failed_target(dead_end, proofs)


@_proof(
    "store-too-small",
    "error",
    bad=_EXPENSIVE_TOWER + goal("targets: tower 2"),
    good=_CHEAP_TOWER + goal("targets: tower 2"),
)
def store_too_small(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target costs more than any store that can be reached will hold, or is such a stock itself.

    A cost is paid at once, out of the stock, so no amount of waiting would help.
    """
    return _failed(economy, context, "store")


@_proof(
    "housing-too-small",
    "error",
    bad=realm() + goal("targets: 11 scout"),
    good=realm() + goal("targets: 10 scout"),
)
def housing_too_small(economy: Economy, context: Context) -> Iterator[Finding]:
    """The targets take more population than can ever be housed.

    Population is never given back, so all that the targets need must fit at once.
    """
    return _failed(economy, context, "housing")


@_proof(
    "resource-without-source",
    "error",
    bad=_GEM_TOWER + goal("targets: tower 2"),
    good=_GEM_TOWER + goal("start.stock: 5 gems", "targets: tower 2"),
)
def resource_without_source(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target needs more of a resource than the castle starts with, and nothing within reach gives it.

    The castle would wait for ever.
    """
    return _failed(economy, context, "source")


@_proof(
    "locked-target",
    "error",
    bad=_needs_mill("1..1") + goal("start.levels: mill 2", "targets: saw"),
    good=_needs_mill("1..2") + goal("start.levels: mill 2", "targets: saw"),
)
def locked_target(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target has requirements that this castle can never meet.

    They go round in a circle, or ask for a range of levels that has been passed. Levels only rise, so it stays closed.
    """
    return _failed(economy, context, "range", "requirement", "crew")


def _queued(slots: int) -> str:
    return realm(f"queue build {{ slots: {slots} }}")


@_proof(
    "queue-without-slot",
    "error",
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


@_proof(
    "power-without-supply",
    "error",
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


@_proof(
    "upkeep-too-high",
    "error",
    bad=_hungry("900/h") + goal("targets: 10 scout"),
    good=_hungry("2/h") + goal("targets: 10 scout"),
)
def upkeep_too_high(economy: Economy, context: Context) -> Iterator[Finding]:
    """Upkeep empties a stock before the targets are met, whatever is built to pay for it.

    A plan in which a stock falls below zero is illegal.
    """
    return _failed(economy, context, "upkeep")


def _is_unstaffed(dead_end: DeadEnd) -> bool:
    return dead_end.job.kind == MISSION and dead_end.root.cause in ("crew", "housing")


@_proof("unstaffable-mission", "warning", bad=_raid(11), good=_raid(10))
def unstaffable_mission(economy: Economy, context: Context) -> Iterator[Finding]:
    """A mission asks for more units than any castle can come to have.

    Players would see it, and never be able to run it.
    """
    proofs = _proofs(economy, context)
    for dead_end in filter(_is_unstaffed, proofs.unreachable):
        yield out_of_reach(dead_end, proofs, "be staffed")


@_proof("unreachable-purchase", "warning", bad=_EXPENSIVE_TOWER, good=_CHEAP_TOWER)
def unreachable_purchase(economy: Economy, context: Context) -> Iterator[Finding]:
    """No castle can ever start some level, tech, unit or mission.

    No target needs it yet, but players would see it and never get it. It is judged from a new castle, and from
    each castle that is checked along with the economy.
    """
    proofs = _proofs(economy, context)
    for dead_end in proofs.unreachable:
        if not _is_unstaffed(dead_end):
            never = "be built" if dead_end.job.kind == BUILD else "start"
            yield out_of_reach(dead_end, proofs, never)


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
