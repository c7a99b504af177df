"""Resources that the targets need and that nothing produces yet: which source to open for each."""

from __future__ import annotations

from collections.abc import Iterator

from playproof_runtime.castle.classic.needs import Needs, prerequisites
from playproof_runtime.castle.classic.planner.survey import Survey
from playproof_runtime.castle.classic.rules import HOUR, Job


def with_supplies(survey: Survey) -> Survey | None:
    """A survey that counts the cheapest source of each such resource among the needs; None if none is lacking.

    The planner would open a source on demand anyway. But only with its price in the bill, which may be a whole
    army, can it tell how much production is worth building first.
    """
    needs, expected = survey.needs, [0] * len(survey.rules.resources)
    while lacking := [resource for resource in _unproduced(needs) if not expected[resource]]:
        options = [(_extended(needs, jobs), hourly) for jobs, hourly in _sources(survey, lacking[0])]
        options = [option for option in options if option[0].counts.keys() <= survey.reach.possible]
        if not options:
            return None
        needs, expected[lacking[0]] = min(options, key=lambda option: sum(option[0].bill()))
    return Survey(survey.reach, needs, expected) if any(expected) else None


def _unproduced(needs: Needs) -> Iterator[int]:
    rules = needs.rules
    outputs = [by_level[level] for by_level, level in zip(rules.outputs, needs.levels(), strict=True)]
    for resource, (owed, stock) in enumerate(zip(needs.bill(), rules.start_stock, strict=True)):
        if owed > stock and not any(output.rates[resource] for output in outputs):
            yield resource


def _sources(survey: Survey, resource: int) -> Iterator[tuple[dict[Job, int], int]]:
    """The jobs that open each source, and the grains an hour that it then gives."""
    rules = survey.rules
    for building, by_level in survey.producers[resource].items():
        if job := by_level[rules.start.levels[building]]:
            yield {job: 1}, rules.outputs[building][job.level].rates[resource] * HOUR
    for mission in survey.missions:
        if mission.net(resource) > 0 and (crew := survey.recruits([mission], rules.start.units)) is not None:
            yield (
                dict.fromkeys(prerequisites(rules, mission), 1) | crew,
                max(1, survey.hourly[mission][resource]),
            )


def _extended(needs: Needs, jobs: dict[Job, int]) -> Needs:
    more = {job: max(count, needs.counts.get(job, 0)) for job, count in jobs.items()}
    return Needs(needs.rules, needs.counts | more).with_room()
