"""A plan as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable

from playproof.display.escaping import csv_cell
from playproof_runtime.castle import Action, Rules
from playproof_runtime.castle.play.plan import job_of
from playproof_runtime.castle.play.tables import STANDARD_QUEUES


def actions_csv(rules: Rules, actions: Iterable[Action]) -> str:
    """One row an action, in seconds, with its cost. `units` is the crew, where a mission leaves a choice."""
    people = [rules.economy.population] if rules.economy.population else []
    copy = ["copy"] if any(row.copies > 1 for row in rules.economy.buildings) else []
    queue = ["queue"] if rules.queues != STANDARD_QUEUES else []
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    costs = [csv_cell(f"cost.{name}") for name in (*rules.resources, *people)]
    writer.writerow(["kind", "id", "level", "start", "end", *costs, "units", *copy, *queue])
    for action in actions:
        job = job_of(rules, action)
        cost = dict(job.cost)
        paid = [cost.get(resource, 0) // rules.grains for resource in range(len(rules.resources))]
        crew = ", ".join(f"{count} {unit}" for unit, count in (action.units or {}).items())
        what = [action.kind, csv_cell(action.id), action.level, action.start, action.end]
        more = [
            *(action.copy for _ in copy),
            *(csv_cell((*rules.queues, "")[job.queue_index]) for _ in queue),
        ]
        writer.writerow([*what, *paid, *(job.population for _ in people), csv_cell(crew), *more])
    return text.getvalue()
