"""The quickest way to show that a plan exists: buy only what is needed, one thing at a time, and wait for each."""

from __future__ import annotations

from playproof_runtime.castle.classic.planner.attempt import MAX_ACTIONS
from playproof_runtime.castle.classic.planner.ledger import Ledger
from playproof_runtime.castle.classic.planner.sketch import Sketch
from playproof_runtime.castle.classic.planner.steps import Steps
from playproof_runtime.castle.classic.planner.survey import Survey
from playproof_runtime.castle.classic.rules import MISSION, Job

_MAX_MISSION_RUNS = 1000  # beyond these an attempt is quicker, since it steps over repeats


def plod(survey: Survey) -> Sketch | None:
    """None proves nothing: it never takes a purchase back."""
    if sum(survey.needs.counts.values()) > MAX_ACTIONS:
        return None
    castle, ledger, mission_runs = Sketch(survey.rules), Ledger(survey), 0
    while castle.finish is None:
        job = _next_job(castle, ledger)
        if job is None or mission_runs > _MAX_MISSION_RUNS or castle.size() >= MAX_ACTIONS:
            return None
        if not _see_through(castle, job):
            return None
        if job.queue == MISSION:
            mission_runs += 1
        else:
            ledger.note_start(job)
    return castle


def _next_job(castle: Sketch, ledger: Ledger) -> Job | None:
    """The first step towards a target, or a free mission for what it lacks and nothing produces."""
    steps = Steps(castle, ledger)
    job = next((step for wanted in ledger.owed_next() for step in steps.towards(wanted) or ()), None)
    for resource, amount in job.cost if job else ():
        if castle.stock[resource] < amount and not castle.rates[resource]:
            free = (run for run in ledger.survey.missions if run.is_free and run.net(resource) > 0)
            return next((run for run in free if castle.obstacle(run) in (None, "cooldown")), None)
    return job


def _see_through(castle: Sketch, job: Job) -> bool:
    for resource, amount in job.cost:
        if castle.stock[resource] < amount:
            castle.advance(castle.time_of(resource, amount) or castle.now)
    if job.queue == MISSION:
        castle.advance(castle.ready_at[job.index])
    if castle.obstacle(job):
        return False
    castle.advance(castle.start(job, castle.crew_for(job) or ()).end)
    return True
