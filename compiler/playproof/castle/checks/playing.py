"""What shows once a castle is played: whether a plan gets through, and whether its start and its end hold."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.castle.checks.examples import goal, realm
from playproof.castle.checks.proofs import Reaches
from playproof.castle.models import Castle
from playproof.checking.checks import Context, Finding, check
from playproof_dsl.diagnostics import joined, quoted
from playproof_runtime.castle.play.jobs import BUILD, TRAIN
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable
from playproof_runtime.castle.play.wording import amount
from playproof_runtime.castle.solver.dead_ends import dead_ends
from playproof_runtime.castle.solver.planner import some_plan
from playproof_runtime.castle.solver.reach import Reach
from playproof_runtime.castle.solver.starvation import Starvation
from playproof_runtime.errors import Refused

_MOST_NAMED = 4


def _reach(context: Context) -> Reach:
    castle = context.table(CastleTable)
    return context.once(Reaches, context.tables.get(EconomyTable, castle.economy)).of(castle)


def _refusal(reach: Reach) -> Refused | None:
    """Why there is no plan, unless a chain of causes already says so."""
    try:
        some_plan(reach)
    except Refused as refusal:
        return refusal if refusal.code == "no_plan" else None
    return None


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
    """Each target can be reached, but no order of purchases meets them all.

    Levels only rise, so two purchases can each close a range that the other needs.
    """
    refusal = context.once(_refusal, _reach(context))
    if refusal and refusal.facts["proved"]:
        yield Finding(
            f"no order of purchases meets all the targets of {quoted(castle.id)}",
            castle.span("targets"),
            notes=(refusal.detail.partition(": ")[2],),
            help="widen one of those ranges, or remove a target",
        )


def _trickle(cost: int) -> str:
    dig = ("mission dig { time: 1s", "  reward: 1 gems }")
    return realm("resources: wood, gems", *dig, "tech crown { time: 1h", f"  cost: {cost} gems }}")


@check(
    "plan-not-found",
    "warning",
    on=Castle,
    needs_tables=True,
    bad=_trickle(1_000_000) + goal("targets: crown"),
    good=_trickle(100) + goal("targets: crown"),
)
def plan_not_found(castle: Castle, context: Context) -> Iterator[Finding]:
    """The planner ran out of its budget before it had played a plan through.

    Nothing shows that the targets cannot be met, but `solve` will give no plan for them.
    """
    refusal = context.once(_refusal, _reach(context))
    if refusal and not refusal.facts["proved"]:
        yield Finding(
            f"the planner ran out of its budget on {quoted(castle.id)}, so no plan for it has been played through",
            castle.span("targets"),
            notes=(refusal.detail, "this is no proof that the targets cannot be met"),
            help="remove targets until it passes, to see which of them is the hard one",
        )


def _fed(upkeep: str) -> str:
    return realm(f"unit scout {{ upkeep: {upkeep} wood }}") + goal(
        "start.stock: 100 wood", "targets: 2 scout"
    )


@check("unsustainable-upkeep", "warning", on=Castle, needs_tables=True, bad=_fed("50/h"), good=_fed("40/h"))
def unsustainable_upkeep(castle: Castle, context: Context) -> Iterator[Finding]:
    """What the targets need has more upkeep than the most that can ever come in.

    A stock may last until the finish, but the castle must starve soon after.
    """
    reach = _reach(context)
    if reach.rules.has_upkeep and not dead_ends(reach):
        starvation = Starvation(reach)
        for resource, upkeep, income, job in starvation.deficits():
            yield Finding(
                f"with its targets, {quoted(castle.id)} has an upkeep of {starvation.hourly(upkeep)} "
                f"{reach.rules.resources[resource]} or more, and {starvation.hourly(income)} at most can come in",
                castle.span("targets"),
                notes=(f"{job.name} adds the most to it",) if job else (),
                help="lower the upkeep, or let more be produced",
            )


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
    state, advice = _reach(context).castle, "lower it, or start with higher levels"
    rules = state.rules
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


def _garrison(*lines: str) -> str:
    return realm() + goal("start.units: 3 scout", *lines, "targets: mill 2")


@check(
    "uncounted-population",
    "warning",
    on=Castle,
    needs_tables=True,
    bad=_garrison(),
    good=_garrison("start.population: 3"),
)
def uncounted_population(castle: Castle, context: Context) -> Iterator[Finding]:
    """The levels, techs and units that a castle starts with took more population than `start.population` says.

    The castle would have room that no player who came to this state has. A building at level 1 is not counted.
    """
    rules, taken = _reach(context).rules, dict[str, int]()
    for holding, owned in zip(rules.holdings, rules.start_owned, strict=True):
        if holding.kind == TRAIN:
            name, people = f"{owned:,} {holding.id}", owned * holding.jobs[0].population
        else:
            bought = holding.jobs[:owned] if owned > 1 or holding.kind != BUILD else ()
            name, people = holding.jobs[owned - 1].name, sum(job.population for job in bought)
        if people:
            taken[name] = taken.get(name, 0) + people
    if (total := sum(taken.values())) > castle.start.population:
        largest = sorted(taken, key=lambda name: -taken[name])[:_MOST_NAMED]
        yield Finding(
            f"what {quoted(castle.id)} starts with takes {total:,} {rules.economy.population}, "
            f"and `start.population` is {castle.start.population:,}",
            castle.start.span("population" if castle.start.is_set("population") else "levels"),
            notes=(joined(f"{name} takes {taken[name]:,}" for name in largest),),
            help=f"write `start.population: {total}`",
        )


CODES = (no_plan, plan_not_found, unsustainable_upkeep, overfull_start, uncounted_population)
