"""The JSON Schemas of a castle's plan and save."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from playproof.contract.schemas import stored_schema
from playproof_runtime.castle.play.plan import PLAN_FORMAT
from playproof_runtime.castle.play.saves import SAVE_FORMAT


@dataclass
class Action:
    """Times are seconds. A job has its `level` and `copy`, where it has several; a mission may name its crew."""

    kind: Literal["build", "research", "train", "mission"]
    id: str
    start: int
    end: int
    level: int | None = None
    units: dict[str, int] | None = None
    copy: int | None = None


@dataclass
class Plan:
    """Actions that meet the targets of the castle `id` at `finish`. No plan can beat `lower_bound`."""

    id: str
    finish: int
    lower_bound: int
    actions: list[Action]


@dataclass
class SavedState:
    """A digest of the stocks, and the population in use."""

    stock: str
    population: int


@dataclass
class Save:
    """The actions taken up to `time`, under the rules with that hash. Their replay must lead to `state`."""

    id: str
    rules: str
    time: int
    actions: list[Action]
    state: SavedState


SCHEMAS = {
    "castle-plan": lambda: stored_schema(PLAN_FORMAT, Plan),
    "castle-save": lambda: stored_schema(SAVE_FORMAT, Save),
}
