"""The quickest way to show that a plan exists: buy only what is needed, one thing at a time, and wait for each."""

from __future__ import annotations

from playproof_runtime.castle.planner.attempt import MAX_ACTIONS
from playproof_runtime.castle.planner.ledger import Ledger
from playproof_runtime.castle.planner.sketch import Sketch
from playproof_runtime.castle.planner.steps import Steps
from playproof_runtime.castle.planner.survey import Survey
from playproof_runtime.castle.rules import Job


def plod(survey: Survey) -> Sketch | None:
    """None where that is not enough, as when a resource comes only from missions."""
    if sum(survey.needs.counts.values()) > MAX_ACTIONS:
        return None
    castle, ledger = Sketch(survey.rules), Ledger(survey)
    while castle.finish is None:
        steps = Steps(castle, ledger)
        job = next((step for wanted in ledger.owed_next() for step in steps.towards(wanted) or ()), None)
        if job is None or steps.starved or len(castle.runs) >= MAX_ACTIONS or not _buy(castle, job):
            return None
        ledger.note_start(job)
    return castle


def _buy(castle: Sketch, job: Job) -> bool:
    for resource, amount in job.cost:
        if castle.stock[resource] < amount:
            castle.advance(castle.time_of(resource, amount) or castle.now)
    if castle.obstacle(job):
        return False
    castle.advance(castle.start(job).end)
    return True
