"""A castle's messages and replies, as `test` blocks write them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from playproof.binding.forms.base import Reading
from playproof.binding.forms.collections import Amounts
from playproof.binding.forms.numbers import Quantity, Whole
from playproof.binding.forms.references import Ref, Reference
from playproof.binding.forms.words import Choice
from playproof.binding.model import Flag, Model, field
from playproof.binding.types import FLAG, NUMBER, TEXT, WORD, list_of, one_of
from playproof.contract.scripting import SECONDS, Action, Ids, Reply, Scripting, by_id, type_of
from playproof.contract.verdicts import Verdict
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault
from playproof_dsl.units import TIME
from playproof_runtime.castle.play import plan
from playproof_runtime.castle.play.jobs import KINDS, NOUNS
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Obstacle
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.tables import Table, Tables


class _Seconds(Quantity):
    """A duration or, as in the protocol, a plain number of seconds."""

    def __init__(self) -> None:
        super().__init__(TIME, example="90min")

    def read(self, value: tree.Value, reading: Reading) -> int:
        value = reading.parsed(value)
        is_plain = isinstance(value, tree.Number) and not value.unit
        seconds = Whole().read(value, reading) if is_plain else super().read(value, reading)
        if seconds % 1:
            raise Fault("out-of-range", "a castle's clock counts whole seconds", value.span)
        return int(seconds)


def _in_economy(*kinds: str) -> Ref:
    return Ref(*kinds, within="on.economy")


_Origin = Literal["start", "now"]


class CastleStep(Model):
    building: Annotated[Reference | None, _in_economy("building")] = field("For `build`: which.", None)
    level: Annotated[int | None, Whole()] = field(
        "For `build` and `research`: the level, by default the next.", None
    )
    copy_number: Annotated[int | None, Whole()] = field(
        "For `build`: the copy, by default the lowest that can start.", None, key="copy"
    )
    tech: Annotated[Reference | None, _in_economy("tech")] = field("For `research`: which.", None)
    unit: Annotated[Reference | None, _in_economy("unit")] = field("For `train`: which.", None)
    mission: Annotated[Reference | None, _in_economy("mission")] = field("For `mission`: which.", None)
    job: Annotated[Reference | None, _in_economy(*NOUNS)] = field(
        "In place of `building`, `tech`, `unit` or `mission`, so that one column serves them all.",
        None,
        key="id",
    )
    units: Annotated[dict[str, int] | None, Amounts(_in_economy("unit"), Whole(), "2 scout")] = field(
        "For `mission`: the crew, where the mission leaves a choice.", None
    )
    seconds: Annotated[int | None, _Seconds()] = field(
        "For `wait`: how long. With neither this nor `until`, it waits for the next thing to end.", None
    )
    until: Annotated[int | None, _Seconds()] = field("For `wait`: the time to wait for.", None)
    missions: Flag = field("For `solve`: whether the plan may use missions.", "yes")
    origin_of_plan: Annotated[_Origin | None, Choice(_Origin)] = field(
        "For `solve`: `now` plans from the present state, and not from the `start`.", None, key="from"
    )


def _replies(ids: Ids) -> Mapping[str, Reply]:
    resources, units = by_id(ids("resource"), NUMBER), by_id(ids("unit"), NUMBER)
    job = one_of(id for noun in NOUNS for id in ids(noun))
    actions = list_of(
        type_of(plan.Action, kind=one_of(KINDS), id=job, start=SECONDS, end=SECONDS, units=units)
    )
    view = {
        "time": SECONDS,
        **dict.fromkeys(("stock", "capacity", "hourly"), resources),
        "population": NUMBER,
        "housing": NUMBER,
        "levels": by_id(ids("building"), NUMBER),
        "techs": list_of(one_of(ids("tech"))),
        "army": units,
        "idle": units,
        "running": actions,
        "missing": list_of(TEXT),
        "done": FLAG,
        "finish": SECONDS,
        "copies": by_id(ids("building"), list_of(NUMBER)),
        "tech_levels": by_id(ids("tech"), NUMBER),
        "supply": NUMBER,
        "draw": NUMBER,
        "starving": list_of(one_of(ids("resource"))),
        "online": FLAG,
        "next_visit": SECONDS,
    }
    return {
        **dict.fromkeys(("start", "wait", "view"), view),
        **{kind: {**view, "end": SECONDS} for kind in KINDS},
        "solve": {"id": WORD, "finish": SECONDS, "lower_bound": SECONDS, "actions": actions},
    }


def _pace(tables: Tables, castle: Table, workers: int) -> Iterator[Verdict]:
    if isinstance(castle, CastleTable) and castle.pace:
        from playproof.castle.plans.pace import pace_verdict

        yield pace_verdict(Rules.of(tables, castle.id), castle.pace, workers)


SCRIPTING = Scripting(
    step=CastleStep,
    actions={
        "build": Action((("building", "id"),), ("level", "copy"), pins=("end",)),
        "research": Action((("tech", "id"),), ("level",), pins=("end",)),
        "train": Action((("unit", "id"),), pins=("end",)),
        "mission": Action((("mission", "id"),), ("units",), pins=("end",)),
        "wait": Action(takes=("seconds", "until"), pins=("time", "finish")),
        "view": Action(),
        "solve": Action(takes=("missions", "from"), pins=("finish",)),
    },
    replies=_replies,
    errors=(
        *get_args(Obstacle),
        "no_such_level",
        "no_such_copy",
        "nothing_running",
        "unreachable",
        "no_plan",
    ),
    standards=_pace,
)
