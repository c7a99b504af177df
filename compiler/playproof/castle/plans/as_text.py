"""A plan for a person: the build order, the army, and where the time went."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator

from playproof.castle.pacing import Pacing, pacing_of
from playproof.castle.pacing.waits import idle_reason
from playproof.castle.plans.build_order import Step, first_actions, fold, total_cost
from playproof.castle.plans.pace import pace_of
from playproof.castle.plans.solving import Solution
from playproof.castle.wording import (
    DAY,
    Names,
    amounts,
    clock,
    has_useful_bound,
    percent,
    roughly,
    time_of_day,
    title_of,
)
from playproof.display.columns import columns
from playproof.display.escaping import one_line
from playproof_dsl.diagnostics import counted
from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.jobs import KINDS, MISSION, Job
from playproof_runtime.castle.play.plan import job_of
from playproof_runtime.castle.play.state import Castle

_WIDTH = 100
_BAR = 20
_NOTHING_TO_DO = "The castle meets its targets from the start: there is nothing to do."


def plan_text(solution: Solution) -> str:
    rules, plan = solution.rules, solution.plan
    if not plan.actions and not plan.finish:
        return f"{_name(solution)}\n{_NOTHING_TO_DO}"
    pacing = pacing_of(rules, plan, titles=True)
    castle = pacing.castle
    sections = {
        _name(solution): [*_wrapped(pacing.sentence, "  "), f"  {_totals(castle)}"],
        "Build order": list(_build_order(castle, plan.finish)) if plan.actions else [],
        "Army": _army(castle),
        "Missions": _missions(castle),
        "What holds it back": _holdups(pacing),
        "Where the time went": _time_spent(pacing),
        "Pacing": [line for found in pacing.findings for line in _wrapped(found.message, "  - ")],
    }
    parts = ["\n".join([heading, *lines]) for heading, lines in sections.items() if lines]
    return "\n\n".join([*parts, "\n".join(_verdict(solution))])


def next_text(solution: Solution) -> str:
    rules, rows = solution.rules, []
    for action in first_actions(rules, solution.plan):
        job = job_of(rules, action)
        when = f"in {clock(action.start)}" if action.start else "now"
        name = f"{title_of(rules, job)} {action.level or ''}".rstrip()
        rows.append((when, _queue(rules, job), name, amounts(rules, job.cost, job.population)))
    if rows:
        return "\n".join(columns(rows))
    finish = solution.plan.finish
    return (
        f"There is nothing to start: wait {clock(finish)}, and the targets are met."
        if finish
        else _NOTHING_TO_DO
    )


def _name(solution: Solution) -> str:
    castle = solution.rules.castle
    name = castle.id if castle.title == castle.id else f"{castle.title} ({castle.id})"
    return one_line(name) + ("" if solution.missions else ", without missions")


def _totals(castle: Castle) -> str:
    counts = Counter(run.kind for run in castle.runs)
    nouns = ("mission run", "upgrade", "tech", "unit")
    kinds = sorted(counts, key=lambda kind: (kind == MISSION, kind))
    done = ", ".join(counted(counts[kind], nouns[kind]) for kind in kinds)
    return f"{done or 'No purchases'} in {roughly(castle.finish or 0)}"


def _verdict(solution: Solution) -> Iterator[str]:
    """Last, because that is what stays on the screen after a long build order."""
    finish, bound = solution.plan.finish, solution.plan.lower_bound
    plan = "plan without missions" if solution.leaves_out_missions else "plan"
    gap = f"the most that a better {plan} could save is {roughly(finish - bound)}"
    if finish == bound:
        gap = f"no {plan} is faster"
    elif not has_useful_bound(solution.plan):
        gap = "the bound is too loose to say how good this plan is"
    rows = [
        ("Finish", clock(finish), f"{finish:,} s"),
        ("Lower bound", clock(bound), f"{bound:,} s, which no {plan} can beat"),
        ("Gap", percent(finish - bound, finish), gap),
    ]
    pace = pace_of(solution.band, solution.plan) if solution.band else None
    if pace:
        rows.append(("Pace", *pace.summary))
    if solution.evaluations is not None:
        saved = roughly(solution.plain_finish - finish)
        rows.append(("Search", f"saved {saved}", counted(solution.evaluations, "evaluation")))
    yield from columns(rows)
    if solution.evaluations is None and finish > bound:
        yield "Add --optimize for a faster plan and a tighter bound."
    if pace and pace.standing == "undecided":
        yield f"This plan and this bound would prove `{pace.provable}`."


def _build_order(castle: Castle, finish: int) -> Iterator[str]:
    steps = fold(castle.runs, finish)
    rows = [("start", "queue", "what", "takes", "cost"), *(_step_row(castle.rules, step) for step in steps)]
    header, *lines = columns(rows, indent="  ")
    yield header
    day, offset = None, castle.rules.visits.offset
    for step, line in zip(steps, lines, strict=True):
        if finish + offset > DAY and day != (day := (step.runs[0].start + offset) // DAY + 1):
            yield f"Day {day:,}"
        yield line


def _step_row(rules: Rules, step: Step) -> tuple[str, ...]:
    first, last, count = step.runs[0], step.runs[-1], len(step.runs)
    what = title_of(rules, first.job)
    if first.job.shows_level:
        what += f" {first.job.level}" + (f"..{last.job.level}" if count > 1 else "")
    elif count > 1:
        what += f" x{count:,}"
    cost = amounts(rules, total_cost(step.runs), sum(run.job.population for run in step.runs))
    cost = (cost or "free") + ("" if step.is_unbroken else " (with pauses)")
    start = time_of_day(first.start + rules.visits.offset)
    return (
        start,
        _queue(rules, first.job),
        what,
        roughly(max(run.end for run in step.runs) - first.start),
        cost,
    )


def _queue(rules: Rules, job: Job) -> str:
    return KINDS[MISSION] if job.kind == MISSION else _queue_title(rules, rules.queues[job.queue_index])


def _queue_title(rules: Rules, id: str) -> str:
    return one_line(Names(rules, titles=True).queue(id))


def _army(castle: Castle) -> list[str]:
    rules, rows = castle.rules, []
    for unit, (count, before) in enumerate(
        zip(castle.army, rules.start_owned[rules.first_unit :], strict=True)
    ):
        if count:
            trained = f"{count - before:,} trained, {before:,} from the start" if before else ""
            unit_class = one_line(rules.economy.units[unit].unit_class or "")
            rows.append((f"{count:,}", title_of(rules, rules.units[unit]), unit_class, trained))
    return columns(rows, right=(0,), indent="  ")


def _missions(castle: Castle) -> list[str]:
    rules, rows = castle.rules, []
    for job, count in Counter(run.job for run in castle.runs if run.kind == MISSION).items():
        net = [(resource, job.net(resource) * count) for resource in range(len(rules.resources))]
        earned = f"earned {amounts(rules, net) or 'nothing'}"
        rows.append((f"{count:,}", "run" if count == 1 else "runs", title_of(rules, job), earned))
    return columns(rows, right=(0,), indent="  ")


def _holdups(pacing: Pacing) -> list[str]:
    rows = [(each.label, *_share(each.seconds, pacing.finish)) for each in pacing.holdups]
    return columns(rows, right=(1, 2), indent="  ")


def _time_spent(pacing: Pacing) -> list[str]:
    rows = []
    for times in pacing.queues:
        name = _queue_title(pacing.castle.rules, times.queue)
        name += f" (average of {times.slots} slots)" if times.slots > 1 else ""
        idle = [(idle_reason(cause, subject), time) for cause, subject, time in times.idle]
        for place, (doing, time) in enumerate([("working", times.working), *idle]):
            rows.append(("" if place else name, doing, *_share(time, pacing.finish)))
    return columns(rows, right=(2, 3), indent="  ")


def _share(time: int, finish: int) -> tuple[str, str, str]:
    return roughly(time), percent(time, finish), "#" * round(_BAR * time / finish)


def _wrapped(message: str, lead: str) -> list[str]:
    return textwrap.wrap(one_line(message), _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))
