"""Why a job cannot start, in a player's words."""

from __future__ import annotations

from playproof_runtime.castle.play.rules import BUILD, KINDS, MISSION, Job, Rules
from playproof_runtime.castle.play.staffing import fill
from playproof_runtime.castle.play.state import Castle, Obstacle


def amount(rules: Rules, grains: int) -> str:
    """Cut, not rounded, to two decimals, so that too little never reads as enough."""
    whole, hundredths = divmod(grains * 100 // rules.grains, 100)
    return f"{whole:,}.{hundredths:02}".rstrip("0") if hundredths else f"{whole:,}"


def level_range(rules: Rules, building: int, lowest: int, highest: int) -> str:
    name = rules.economy.buildings[building].id
    return f"{name} {lowest}" if highest >= len(rules.upgrades[building]) else f"{name} {lowest}..{highest}"


def explain(castle: Castle, job: Job, obstacle: Obstacle) -> str:
    rules = castle.rules
    match obstacle:
        case "busy" if job.queue == MISSION:
            return f"{job.name} is already running, until {castle.ready_at[job.index] - job.cooldown:,} s"
        case "busy":
            run = next(run for run in castle.pending if run.queue == job.queue)
            return f"the {KINDS[job.queue]} queue is busy with {run.job.name} until {run.end:,} s"
        case "cooldown":
            return f"{job.name} cools down until {castle.ready_at[job.index]:,} s"
        case "out_of_order" if job.queue == BUILD:
            return f"{job.id} is at level {castle.levels[job.index]}, so level {job.level} is not the next"
        case "out_of_order":
            return f"{job.name} is already researched"
        case "requirement":
            return f"{job.name} requires {_missing_requirement(castle, job)}"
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


def _missing_requirement(castle: Castle, job: Job) -> str:
    for building, lowest, highest in job.levels:
        if not lowest <= castle.levels[building] <= highest:
            needed = level_range(castle.rules, building, lowest, highest)
            return f"{needed}, which is at level {castle.levels[building]}"
    tech = next(tech for tech in job.techs if not castle.techs[tech])
    return f"{castle.rules.techs[tech].id}, which is not researched yet"
