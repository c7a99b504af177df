"""The jobs that a castle wants next, the most wanted first."""

from __future__ import annotations

from collections.abc import Callable

from playproof_runtime.castle.classic.planner.ledger import Ledger
from playproof_runtime.castle.classic.planner.outlook import Outlook
from playproof_runtime.castle.classic.planner.projects import Project, Projects
from playproof_runtime.castle.classic.planner.strategy import Strategy
from playproof_runtime.castle.classic.rules import BUILD, MISSION, Job


def _work_left(job: Job, ledger: Ledger) -> int:
    if job.queue != BUILD:
        return job.seconds * ledger.owed[job]
    levels = ledger.rules.upgrades[job.index][job.level - 1 : ledger.survey.needed_levels[job.index]]
    return sum([level.seconds for level in levels])


ORDERS: dict[str, Callable[[Job, Outlook, Ledger], int]] = {
    "cheapest": lambda job, outlook, _: outlook.pay_time(job.cost),
    "slowest_for_its_cost": lambda job, outlook, _: outlook.pay_time(job.cost) // (job.seconds + 1),
    "longest": lambda job, *_: -job.seconds,
    "most_work_left": lambda job, _, ledger: -_work_left(job, ledger),
}


def agenda(projects: Projects, outlook: Outlook, strategy: Strategy) -> dict[Job, int]:
    """Urgent queues, then investments by their return, then all else that the targets need; with counts."""
    ledger = projects.ledger
    investments = _investments(projects, outlook, strategy)
    order, work = ORDERS[strategy.order], outlook.work
    owed = sorted(
        ledger.owed_next(),
        key=lambda job: (
            strategy.side_queues_first and job.queue == BUILD,
            -work[job.queue],
            order(job, outlook, ledger),
        ),
    )
    if strategy.keep_missions_open:
        opening = [project.goal for project in investments if project.goal.queue == MISSION]
        others = [job for job in owed if not projects.closes_mission(job) and not _shuts_out(job, opening)]
        # The next level waits, unless the build queue would have nothing else to do.
        if any(job.queue == BUILD for job in others):
            owed = others
    urgent = [
        job
        for job in owed
        if job.queue != BUILD and work[job.queue] * 100 >= outlook.time_left * strategy.urgency
    ]
    wanted = {job: ledger.owed[job] for job in urgent}
    for project in investments:
        wanted |= {job: project.jobs[job] for job in _first_jobs(project, ledger)}
    for job in owed:
        wanted.setdefault(job, ledger.owed[job])
    return wanted


def _investments(projects: Projects, outlook: Outlook, strategy: Strategy) -> list[Project]:
    """Of the missions, only the best is pursued: half a crew earns nothing."""
    ranked = [
        (outlook.rank(project), project)
        for project in projects.upgrades()
        if outlook.pays_back(project, strategy.upgrade_payback)
    ]
    if strategy.mission_payback and outlook.wants_income():
        ranked += _best_mission(projects, outlook, strategy)
    chosen = [project for rank, project in sorted(ranked, key=_best_first) if rank > 0]
    if chosen and chosen[0].goal.queue == MISSION and strategy.shortcuts:
        return [*outlook.shortcuts(chosen[0], projects.upgrades()), *chosen]
    return chosen


def _best_mission(projects: Projects, outlook: Outlook, strategy: Strategy) -> list[tuple[int, Project]]:
    ranked = sorted([(outlook.rank(project), project) for project in projects.missions()], key=_best_first)
    for rank, project in ranked:
        if rank > 0 and outlook.pays_back(project, strategy.mission_payback):
            stage = _first_stage(project, ranked) if strategy.in_stages else project
            return [(rank * strategy.mission_bias // 100, stage)]
    return []


def _first_stage(whole: Project, ranked: list[tuple[int, Project]]) -> Project:
    """A part of a project that earns by itself goes first, and helps to pay for the rest."""
    for rank, part in ranked:
        if rank > 0 and all(count <= whole.jobs.get(job, 0) for job, count in part.jobs.items()):
            whole = part
    return whole


def _best_first(pair: tuple[int, Project]) -> int:
    return -pair[0]


def _first_jobs(project: Project, ledger: Ledger) -> list[Job]:
    """Training before upgrades, since it is slow and each unit is cheap."""
    levels = ledger.future.levels
    jobs = [job for job in project.jobs if job.queue != BUILD or job.level == levels[job.index] + 1]
    return sorted(jobs, key=lambda job: -job.queue)


def _shuts_out(job: Job, missions: list[Job]) -> bool:
    return job.queue == BUILD and any(
        building == job.index and job.level > highest
        for mission in missions
        for building, _, highest in mission.levels
    )
