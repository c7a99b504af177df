"""Why a job cannot start, in a player's words."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.castle.play.effects import Exact
from playproof_runtime.castle.play.jobs import MISSION, NO_LIMIT, TRAIN, Job, Requirement
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.staffing import fill
from playproof_runtime.castle.play.state import Castle, Obstacle


def amount(rules: Rules, grains: Exact) -> str:
    """Cut, not rounded, to two decimals, so that too little never reads as enough."""
    whole, hundredths = divmod(grains * 100 // rules.grains, 100)
    return f"{whole:,}.{hundredths:02}".rstrip("0") if hundredths else f"{whole:,}"


def requirement_name(rules: Rules, need: Requirement) -> str:
    """As a designer writes it: `longbow`, `tavern 1..3`, `6 cropland 5`, `20 archer`."""
    holding = rules.holdings[need.holdings[0]]
    if holding.kind == TRAIN:
        return f"{need.low:,} {holding.id}"
    if not holding.jobs[0].shows_level and need.low == 1:
        return holding.id
    copies = f"{need.copies} " if need.copies > 1 else ""
    return f"{copies}{holding.id} {need.low}" + ("" if need.high == NO_LIMIT else f"..{need.high}")


def missing_targets(castle: Castle) -> Iterator[str]:
    rules = castle.rules
    if castle.finish is not None:
        return
    for need in rules.target_needs:
        if not need.is_met(castle.owned):
            holding, name = rules.holdings[need.holdings[0]], requirement_name(rules, need)
            owned = [castle.owned[each] for each in need.holdings]
            if need.copies > 1:
                yield f"{name} (it has {sum(level >= need.low for level in owned)})"
            elif holding.kind == TRAIN:
                yield f"{name} (it has {owned[0]:,})"
            else:
                yield f"{name} (it has level {max(owned)})" if holding.jobs[0].shows_level else name
    for resource, wanted in rules.target_stock:
        if castle.stock[resource] < wanted:
            held = amount(rules, castle.stock[resource])
            yield f"{amount(rules, wanted)} {rules.resources[resource]} (it has {held})"


def explain(castle: Castle, job: Job, obstacle: Obstacle) -> str:
    rules = castle.rules
    match obstacle:
        case "offline":
            return f"the player is away until {rules.visits.next_online(castle.now):,} s"
        case "busy":
            return _busy(castle, job)
        case "cooldown":
            return f"{job.name} cools down until {castle.ready_at[job.index]:,} s"
        case "out_of_order" if job.shows_level:
            subject = f"copy {job.copy} of {job.id}" if job.copy else job.id
            return f"{subject} is at level {castle.owned[job.holding]}, so level {job.level} is not the next"
        case "out_of_order":
            return f"{job.name} is already researched"
        case "requirement":
            return f"{job.full_name} requires {_missing_requirement(castle, job)}"
        case "housing":
            free = max(0, castle.housing - castle.population)
            return (
                f"{job.name} takes {job.population:,} {rules.economy.population}, "
                f"and {free:,} of {castle.housing:,} is free"
            )
        case "units":
            crews = rules.economy.missions[job.index].crews
            crew, empty = next(
                pair for pair in zip(crews, fill(job.places, castle.idle)[1], strict=True) if pair[1]
            )
            return f"{job.name} needs {crew.count:,} {crew.name}, and {crew.count - empty:,} can go"
        case "insufficient":
            resource, cost = next(pair for pair in job.cost if castle.stock[pair[0]] < pair[1])
            return (
                f"{job.name} costs {amount(rules, cost)} {rules.resources[resource]}, "
                f"and the stock is {amount(rules, castle.stock[resource])}"
            )


def _busy(castle: Castle, job: Job) -> str:
    if job.kind == MISSION:
        return f"{job.name} is already running, until {castle.ready_at[job.index] - job.cooldown:,} s"
    queue, slots = castle.rules.queues[job.queue_index], castle.rules.slots[job.queue_index]
    if not slots:
        return f"the {queue} queue has no slot"
    if castle.free_slots[job.queue_index] > 0:
        run = next(run for run in castle.pending if run.job.holding == job.holding)
        return f"{run.job.full_name} is under way until {run.end:,} s"
    run = min(run for run in castle.pending if run.job.queue_index == job.queue_index)
    if slots > 1:
        return f"all {slots} slots of the {queue} queue are busy until {run.end:,} s"
    return f"the {queue} queue is busy with {run.job.full_name} until {run.end:,} s"


def _missing_requirement(castle: Castle, job: Job) -> str:
    rules = castle.rules
    need = next(need for need in job.requires if not need.is_met(castle.owned))
    name = requirement_name(rules, need)
    levels = [str(castle.owned[holding]) for holding in need.holdings]
    if len(levels) > 1:
        return f"{name}, and its copies are at levels {', '.join(levels)}"
    if rules.holdings[need.holdings[0]].jobs[0].shows_level or levels != ["0"]:
        return f"{name}, which is at level {levels[0]}"
    return f"{name}, which is not researched yet"
