"""Whether the jobs that a castle has under way at second 0 can all be under way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from playproof_runtime.castle.play.staffing import staff
from playproof_runtime.castle.play.tables import Building, CastleTable, EconomyTable, Mission, Tech, Unit


def running_faults(castle: CastleTable, economy: EconomyTable) -> Iterator[tuple[int, str]]:
    """Each with the place of its job among `castle.running`."""
    kinds: dict[str, Sequence[Building | Tech | Unit | Mission]] = {
        "build": economy.buildings,
        "research": economy.techs,
        "train": economy.units,
        "mission": economy.missions,
    }
    slots = {queue.id: queue.slots for queue in economy.queues}
    idle = {unit.id: castle.start.units.get(unit.id, 0) for unit in economy.units}
    taken: Counter[tuple[str, str]] = Counter()
    for place, job in enumerate(castle.running):
        row = next((row for row in kinds[job.kind] if row.id == job.id), None)
        taken[job.kind, job.id] += 1
        if row is None:
            yield place, f"there is nothing called `{job.id}` to {job.kind}"
        elif job.seconds_left < 1:
            yield place, f"`{job.id}` needs a second or more left"
        elif taken[job.kind, job.id] > (most := getattr(row, "copies", 1)) and job.kind != "train":
            yield place, f"`{job.id}` is under way {most + 1} times at once"
        elif isinstance(row, Mission):
            if not _send_crew(row, idle):
                yield place, f"the castle starts with too few units to be on `{job.id}`"
        elif _is_at_top(row, castle):
            yield place, f"`{job.id}` starts at its top level, so it cannot be under way"
        else:
            taken["queue", row.queue] += 1
            if taken["queue", row.queue] > slots.get(row.queue, 1):
                yield place, f"the {row.queue} queue has no slot left for `{job.id}`"


def _is_at_top(row: Building | Tech | Unit, castle: CastleTable) -> bool:
    start = castle.start
    if isinstance(row, Building):
        return start.levels.get(row.id, 1) >= len(row.levels)
    return isinstance(row, Tech) and start.tech_levels.get(row.id, row.id in start.techs) >= row.top


def _send_crew(mission: Mission, idle: dict[str, int]) -> bool:
    ids = list(idle)
    places = tuple(
        (crew.count, tuple(ids.index(id) for id in crew.units if id in idle)) for crew in mission.crews
    )
    crew = staff(places, list(idle.values()))
    for unit, count in crew or ():
        idle[ids[unit]] -= count
    return crew is not None
