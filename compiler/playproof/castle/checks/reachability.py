"""Targets that cannot be met, and content that nothing can reach, each with its chain of causes."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.binding.model import Block
from playproof.castle.checks.common import goal, inside, realm, tower
from playproof.castle.checks.cycles import knots
from playproof.castle.checks.proofs import DeadEnd, Proofs
from playproof.castle.models import Building, Castle, Economy, Level
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import Related, joined, listed, quoted
from playproof_dsl.source import Span
from playproof_runtime.castle import Rules
from playproof_runtime.castle.classic.dead_ends import dead_ends
from playproof_runtime.castle.classic.planner import NO_PLAN_REASONS, has_plan
from playproof_runtime.castle.classic.reach import Blocker, Cause, Reach
from playproof_runtime.castle.classic.rules import BUILD, MISSION, classic_rules
from playproof_runtime.castle.play.state import Castle as CastleState
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.castle.play.wording import amount

_ADVICE: dict[Cause, str] = {
    "store": "lower the cost, or let a store hold more",
    "source": "let a building produce it or a mission give it, or start with more",
    "housing": "ask for less, or let housing hold more",
    "range": "widen the range of levels",
    "crew": "ask for units that can be trained",
    "requirement": "remove one of these requirements, or start with one of them",
}
_MAX_LISTED = 6

_DEAR_TOWER = tower("| 2     | 900 wood | 5min |", header="| level | cost     | time |")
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


def _rules(context: Context) -> Rules:
    return context.once(Rules.of, context.tables, context.table(CastleTable).id)


def _failed(economy: Economy, context: Context, *causes: Cause) -> Iterator[Finding]:
    proofs = _proofs(economy, context)
    for dead_end in proofs.failed_targets:
        if dead_end.root.cause in causes:
            yield _failed_target(dead_end, proofs, economy)


def _failed_target(dead_end: DeadEnd, proofs: Proofs, economy: Economy) -> Finding:
    root, (castle, *others) = dead_end.root, dead_end.castles
    wanted = dead_end.chain[0].job
    is_sum = wanted in proofs.reaches[castle].possible  # each target is possible, but not all together
    target = castle.span("targets") if is_sum else _target_span(castle, wanted.id)
    need = "must meet all its targets" if is_sum else f"has the target {wanted.name}"
    notes = [f"castle {quoted(castle.id)} {need}", *(blocker.detail for blocker in dead_end.chain)]
    if others:
        notes.append(f"the same stops {listed(other.id for other in others)}")
    related = list(_limits(root, economy))
    if is_sum and root is dead_end.chain[0]:
        about: Block = castle
        at = target
    else:
        about = proofs.source_of(root.job)
        at = _cause_span(root, about, economy)
        related.insert(0, Related(target, "needed for this target"))
    return Finding(
        root.detail, at, about, notes=tuple(notes), related=tuple(related), help=_ADVICE[root.cause]
    )


def _target_span(castle: Castle, id: str) -> Span:
    return next(item.span for item in castle.targets if item.name == id)


def _cause_span(root: Blocker, source: Block, economy: Economy) -> Span:
    if root.resource is not None:
        return source.span(f"cost.{economy.resources[root.resource]}")
    if root.cause in ("range", "requirement"):
        return source.span("requires")
    return source.span("units" if root.job.places else f"cost.{economy.population}")


def _limits(root: Blocker, economy: Economy) -> Iterator[Related]:
    """Where the capacity that falls short is written."""
    if root.remedy is None and root.cause in ("store", "housing"):
        name = economy.population if root.resource is None else economy.resources[root.resource]
        for building in inside(economy, Building):
            roles = (*vars(building).get("stores", ()), vars(building).get("houses"))
            if name in roles and (levels := inside(building, Level)):
                yield Related(levels[-1].span("capacity"), f"the top level of {building.id}")


@check(
    "store-too-small",
    "error",
    on=Economy,
    bad=_DEAR_TOWER + goal("targets: tower 2"),
    good=_CHEAP_TOWER + goal("targets: tower 2"),
)
def store_too_small(economy: Economy, context: Context) -> Iterator[Finding]:
    """A target needs something that costs more than any store that can be reached will hold.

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


_EITHER_OR = realm(
    "building tower {",
    "  level 2 { time: 1h",
    "    requires: mill 1..1 }",
    "}",
    "building mill {",
    "  level 2 { requires: tower 1..1 }",
    "}",
)


@check(
    "no-plan",
    "error",
    on=Castle,
    needs_tables=True,
    bad=_EITHER_OR + goal("targets: tower 2, mill 2"),
    good=_EITHER_OR + goal("targets: tower 2"),
)
def no_plan(castle: Castle, context: Context) -> Iterator[Finding]:
    """Each target can be reached, but the planner finds no order that meets them all.

    A castle passes only once a plan for it has been played through. The search has a limit, so this is strong
    evidence and not a proof.
    """
    if (classic := classic_rules(_rules(context).economy, _rules(context).castle)) is None:
        return
    reach = Reach(classic)
    if not dead_ends(reach) and not has_plan(reach):
        yield Finding(
            f"no order of purchases was found that meets all the targets of {quoted(castle.id)}",
            castle.span("targets"),
            notes=(NO_PLAN_REASONS,),
            help="remove targets until it passes, to see which of them clash",
        )


def _is_unstaffed(dead_end: DeadEnd) -> bool:
    return dead_end.root.job.queue == MISSION and dead_end.root.cause in ("crew", "housing")


def _out_of_reach(dead_end: DeadEnd, proofs: Proofs, economy: Economy, never: str) -> Finding:
    root = dead_end.root
    about = proofs.source_of(root.job)
    notes = [blocker.detail for blocker in dead_end.chain if blocker is not root]
    if others := [job.name for job in dead_end.jobs if job is not root.job]:
        shown = others if len(others) <= _MAX_LISTED else [*others[:_MAX_LISTED], "more"]
        notes.append(f"this also puts {joined(shown)} out of reach")
    return Finding(
        f"{root.job.name} can never {never}: {root.detail}",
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


@check("unreachable-purchase", "warning", on=Economy, bad=_DEAR_TOWER, good=_CHEAP_TOWER)
def unreachable_purchase(economy: Economy, context: Context) -> Iterator[Finding]:
    """No castle can ever start some level, tech, unit or mission.

    No target needs it yet, but players would see it and never get it. It is judged from a new castle, and from
    each castle that is checked along with the economy.
    """
    proofs = _proofs(economy, context)
    for dead_end in proofs.unreachable:
        if not _is_unstaffed(dead_end):
            never = "be built" if dead_end.root.job.queue == BUILD else "start"
            yield _out_of_reach(dead_end, proofs, economy, never)


@check(
    "overfull-start",
    "warning",
    on=Castle,
    needs_tables=True,
    bad=realm() + goal("start.stock: 500 wood", "targets: mill 2"),
    good=realm() + goal("start.stock: 100 wood", "targets: mill 2"),
)
def overfull_start(castle: Castle, context: Context) -> Iterator[Finding]:
    """A castle starts with more than its stores or its housing hold.

    Stock above the cap is lost at second 0, so the plan would not start from what is written.
    """
    rules = _rules(context)
    state, advice = CastleState(rules), "lower it, or start with higher levels"
    for name, given, kept in zip(rules.resources, rules.start_stock, state.stock, strict=True):
        if given > kept:
            holds = f"its stores hold {amount(rules, kept)}"
            message = f"the castle starts with {amount(rules, given)} {name}, and {holds}"
            yield Finding(message, castle.start.span(f"stock.{name}"), help=advice)
    if state.population > state.housing:
        message = (
            f"the castle starts with {state.population:,} in use, and its housing holds {state.housing:,}"
        )
        yield Finding(message, castle.start.span("population"), help=advice)


CODES = (
    store_too_small,
    housing_too_small,
    resource_without_source,
    locked_target,
    no_plan,
    unstaffable_mission,
    unreachable_purchase,
    overfull_start,
)
