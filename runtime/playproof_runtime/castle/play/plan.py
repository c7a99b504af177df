"""A plan, its stored form, and the replay that shows it to be legal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Literal

from playproof_runtime.castle.play.action import Action as Action
from playproof_runtime.castle.play.crews import Crews, SearchRanOut
from playproof_runtime.castle.play.jobs import BUILD, KINDS, MISSION, TRAIN, Amounts, Job
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.staffing import staff
from playproof_runtime.castle.play.state import Castle, Run
from playproof_runtime.castle.play.wording import explain, missing_targets
from playproof_runtime.errors import Refused
from playproof_runtime.formats import Format, only_additions
from playproof_runtime.json_codec import Json, JsonObject, decode
from playproof_runtime.text import nfc

PLAN_FORMAT = Format("playproof-castle-plan", (only_additions,))

_Kind = Literal["build", "research", "train", "mission"]


@dataclass(frozen=True)
class Plan:
    """Actions in order of start that meet a castle's targets at `finish`. No plan can beat `lower_bound`."""

    id: str
    finish: int
    lower_bound: int
    actions: tuple[Action, ...]

    def to_json(self) -> JsonObject:
        actions = [action.to_json() for action in self.actions]
        body = {"id": self.id, "finish": self.finish, "lower_bound": self.lower_bound, "actions": actions}
        return PLAN_FORMAT.stamp(body, version_of(self.actions))


def version_of(actions: Iterable[Action]) -> int:
    """The oldest version of a plan or a save that can hold these."""
    return 2 if any(each.copy or (each.level and each.kind == "research") for each in actions) else 1


def action_of(rules: Rules, run: Run) -> Action:
    job = run.job
    units = None if job.fixed_crew is not None else {rules.units[unit].id: count for unit, count in run.crew}
    return Action(KINDS[job.kind], job.id, run.start, run.end, job.level or None, units, job.copy or None)


def job_of(rules: Rules, action: Action) -> Job:
    """For an action that names its level and its copy, as those of `action_of` do."""
    return rules.job(KINDS.index(action.kind), action.id, action.level or 0, action.copy or 0)


def chosen_job(castle: Castle, kind: int, id: str, level: int | None, copy: int | None) -> Job:
    """Without a level, the next. Without a copy, the lowest that can start, or else the nearest to starting."""
    rules = castle.rules
    if kind == MISSION:
        return rules.job(kind, id)
    holdings = rules.holdings_of(kind, id)
    if copy is not None and not 1 <= copy <= len(holdings):
        raise Refused("no_such_copy", f"{id} has no copy {copy}: it has {len(holdings)}")

    def job_on(holding: int) -> Job:
        wanted = castle.owned[holding] + 1 if level is None else level
        return rules.job(kind, id, wanted, holding - holdings.start + 1)

    if copy is not None or len(holdings) == 1:
        return job_on(holdings[(copy or 1) - 1])
    unfinished = [holding for holding in holdings if castle.owned[holding] < rules.holdings[holding].top]
    return min(
        map(job_on, unfinished or holdings),
        key=lambda job: (
            castle.obstacle(job) is not None,
            castle.owned[job.holding] != job.to_level - 1,
            castle.under_way[job.holding],
            not castle.unlocked(job),
            job.to_level,
        ),
    )


def begin(castle: Castle, job: Job, units: dict[str, int] | None = None) -> Run:
    """Start a job now, or refuse with the reason."""
    if obstacle := castle.obstacle(job):
        raise Refused(obstacle, explain(castle, job, obstacle))
    if job.kind != MISSION:
        return castle.start(job)
    return castle.start(
        job, (castle.crew_for(job) or ()) if units is None else _chosen_crew(castle, job, units)
    )


def _chosen_crew(castle: Castle, job: Job, units: dict[str, int]) -> Amounts:
    offered = [0] * len(castle.idle)
    for name, count in units.items():
        unit = castle.rules.position(TRAIN, name)
        if not 0 <= count <= castle.idle[unit]:
            raise Refused("units", f"the crew has {count:,} {name}, and {castle.idle[unit]:,} are idle")
        offered[unit] = count
    crew = staff(job.places, offered)
    if crew is None or sum(offered) != sum(count for count, _ in job.places):
        crews = castle.rules.economy.missions[job.index].crews
        asked = ", ".join(f"{crew.count:,} {crew.name}" for crew in crews) or "no units"
        raise Refused("units", f"the crew is not what {job.name} asks for: {asked}")
    return crew


def steps(castle: Castle, actions: Sequence[Action], *, may_starve: bool = False) -> Iterator[Run]:
    """Start the actions by time, and as listed within a second. Refuses at the first illegal one.

    A stock that upkeep takes below zero is illegal in a plan, and not in a session.
    """
    positions = sorted(range(len(actions)), key=[action.start for action in actions].__getitem__)
    ordered, undecided = _with_crews(castle, [actions[position] for position in positions])
    for position, action in zip(positions, ordered, strict=True):
        try:
            yield _step(castle, action, may_starve)
        except Refused as refusal:
            what = action.id if action.level is None else f"{action.id} {action.level}"
            step = f"step {position + 1} ({action.kind} {what} at {action.start:,} s)"
            if action is undecided and refusal.code == "units":
                detail = f'the search for crews that let {step} leave ran out: name each mission\'s "units"'
                raise Refused("crews_needed", detail, step=position + 1) from None
            detail = f"{step} is illegal: {refusal.detail}"
            raise Refused("illegal_step", detail, step=position + 1, reason=refusal.code) from None


def _step(castle: Castle, action: Action, may_starve: bool) -> Run:
    kind, id, start, end, level, units = action
    if start < castle.now:
        raise Refused("wrong_start", f"the clock starts at {castle.now:,} s")
    if level is None and kind == KINDS[BUILD]:
        raise Refused("no_such_level", 'a build needs its "level"')
    castle.advance(start)
    job = chosen_job(castle, KINDS.index(kind), id, level, action.copy)
    if not may_starve:
        _refuse_starvation(castle)
    run = begin(castle, job, units)
    if run.end != end:
        takes = f"{job.name} takes {run.end - start:,} s"
        raise Refused("wrong_end", f"{takes}, so it ends at {run.end:,} s and not at {end:,} s")
    return run


def _refuse_starvation(castle: Castle) -> None:
    if castle.starved:
        second, resource = castle.starved
        name = castle.rules.resources[resource]
        raise Refused("starved", f"upkeep takes the stock of {name} below zero at {second:,} s")


def _with_crews(castle: Castle, ordered: list[Action]) -> tuple[list[Action], Action | None]:
    """Names the crews that a plan leaves open, as far as it is legal. Also the action that the search ran out on."""
    rules = castle.rules
    with_choice = {job.id for job in rules.missions if job.fixed_crew is None}
    if not with_choice or not any(
        action.units is None and nfc(action.id) in with_choice for action in ordered
    ):
        return ordered, None
    crews, seated, undecided = Crews(), [], None
    away = [run for run in castle.pending if run.crew]
    for run in away:
        crews.add(tuple((count, (unit,)) for unit, count in run.crew), castle.now, run.end, castle.army)
    with suppress(Refused):  # the replay names an unknown id, unless it finds an earlier fault
        for place, job, army in _departures(castle, ordered):
            action = ordered[place]
            named = [(count, (rules.position(TRAIN, id),)) for id, count in (action.units or {}).items()]
            if any(count < 0 for count, _ in named):
                break
            try:
                if not crews.add(tuple(named) or job.places, action.start, action.start + job.seconds, army):
                    break
            except SearchRanOut:
                undecided = action
                break
            seated.append(place)
    for departure, place in enumerate(seated, len(away)):
        if ordered[place].units is None:
            units = {rules.units[unit].id: count for unit, count in crews.of(departure)}
            ordered[place] = ordered[place]._replace(units=units)
    return ordered, undecided


def _departures(castle: Castle, ordered: Sequence[Action]) -> Iterator[tuple[int, Job, list[int]]]:
    """Each mission's place among the actions, its job, and all the units trained by then."""
    rules, army = castle.rules, castle.army
    training = sorted((run.end, run.job.index) for run in castle.pending if run.kind == TRAIN)
    for place, action in enumerate(ordered):
        if action.kind == "train":
            heappush(training, (action.end, rules.position(TRAIN, action.id)))
        elif action.kind == "mission":
            while training and training[0][0] <= action.start:
                army[heappop(training)[1]] += 1
            yield place, rules.job(MISSION, action.id), army


def replay(rules: Rules, actions: Sequence[Action], start: Castle | None = None) -> Castle:
    """The castle at the second when the actions meet its targets. Refuses if one is illegal, or if they never do.

    With `start`, the actions go on from a copy of that state, and what starved before does not count.
    """
    castle = start.copy() if start else Castle(rules)
    castle.starved = None
    for _ in steps(castle, actions):
        pass
    while castle.finish is None and (second := castle.next_event()) is not None:
        castle.advance(second)
    if castle.finish is None:
        missing = ", ".join(missing_targets(castle))
        raise Refused("targets_not_met", f"every step is legal, but the plan does not reach {missing}")
    _refuse_starvation(castle)
    return castle


def read_actions(rows: Iterable[Json], what: str) -> list[Action]:
    return [_read_action(row, f"{what}, step {number}") for number, row in enumerate(rows, 1)]


def _read_action(row: Json, what: str) -> Action:
    fields = decode(JsonObject, row, what)

    def field(key: str, shape: Json) -> Json:
        return decode(shape, fields.get(key), f'{what}, "{key}"')

    def optional(key: str, shape: Json) -> Json:
        return None if fields.get(key) is None else field(key, shape)

    return Action(
        field("kind", _Kind),
        field("id", str),
        field("start", int),
        field("end", int),
        optional("level", int),
        optional("units", dict[str, int]),
        optional("copy", int),
    )


def verify_plan(rules: Rules, document: Json) -> int:
    """The finish of any solver's plan, once every step and figure in it holds. It need not name its format."""
    plan = decode(JsonObject, document, "the plan")
    if "format" in plan:
        plan = PLAN_FORMAT.open(plan, "the plan")
    actions = read_actions(decode(list[Json], plan.get("actions"), 'the plan\'s "actions"'), "the plan")
    finish = replay(rules, actions).finish
    assert finish is not None
    if "finish" in plan and (claimed := decode(int, plan["finish"], 'the plan\'s "finish"')) != finish:
        raise Refused(
            "wrong_finish", f"the plan claims to finish at {claimed:,} s, but it does at {finish:,} s"
        )
    bound = plan.get("lower_bound")
    if isinstance(bound, (int, float)) and bound > finish:
        raise Refused("wrong_bound", f"the plan's lower bound of {bound:,} s is above its own finish")
    return finish
