"""What each player asks for in one tick, and the JSON form of that. The defaults are the neutral input."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, JsonObject, decode
from playproof_runtime.maze.play.grid import DIRECTIONS
from playproof_runtime.maze.play.tables import GAITS, TRAPPER_ABILITIES, AbilityName, GaitName

_DIRECTION = Literal["north", "east", "south", "west"]
_MOVES = (None, 0, 1, 2, 3)


@dataclass(frozen=True, slots=True)
class SeekerInput:
    move: int | None = None
    gait: GaitName = "walk"
    light: bool = False
    face: int | None = None  # None: the way of `move`, or as before
    dash: bool = False

    def __post_init__(self) -> None:
        if self.move not in _MOVES or self.face not in _MOVES or self.gait not in GAITS:
            raise Refused("bad_input", f"{self}: a direction is 0 to 3, and a gait one of {', '.join(GAITS)}")

    def to_json(self) -> JsonObject:
        """Only what differs from the neutral input."""
        gait = None if self.gait == "walk" else self.gait
        given = {"move": _name(self.move), "gait": gait, "light": self.light, "face": _name(self.face)}
        return {key: value for key, value in {**given, "dash": self.dash}.items() if value}

    @classmethod
    def from_json(cls, value: Json, what: str = '"seeker"', code: str = "bad_message") -> SeekerInput:
        shapes = {"move": _DIRECTION, "gait": GaitName, "light": bool, "face": _DIRECTION, "dash": bool}
        return cls(**_read(value, shapes, what, code))


@dataclass(frozen=True, slots=True)
class TrapperInput:
    move: int | None = None
    ability: AbilityName | None = None
    # A door's number for `lock`, else a cell. A trap or decoy without one goes in the Trapper's own cell.
    target: int | None = None

    def __post_init__(self) -> None:
        if self.move not in _MOVES or (self.ability is not None and self.ability not in TRAPPER_ABILITIES):
            abilities = ", ".join(TRAPPER_ABILITIES)
            raise Refused("bad_input", f"{self}: a direction is 0 to 3, and an ability one of {abilities}")
        if self.target is not None and not isinstance(self.target, int):
            raise Refused("bad_input", f"{self}: a target is the number of a cell or a door")

    def to_json(self) -> JsonObject:
        given = {"move": _name(self.move), "ability": self.ability, "target": self.target}
        return {key: value for key, value in given.items() if value is not None}

    @classmethod
    def from_json(cls, value: Json, what: str = '"trapper"', code: str = "bad_message") -> TrapperInput:
        return cls(**_read(value, {"move": _DIRECTION, "ability": AbilityName, "target": int}, what, code))


SEEKER_IDLE = SeekerInput()
TRAPPER_IDLE = TrapperInput()


def _name(direction: int | None) -> str | None:
    return None if direction is None else DIRECTIONS[direction]


def _read(value: Json, shapes: dict[str, Json], what: str, code: str) -> JsonObject:
    """Null counts as absent. An unknown key is refused: a misspelt input would otherwise do nothing."""
    found: JsonObject = {}
    for key, item in ({} if value is None else decode(JsonObject, value, what, code)).items():
        if key not in shapes:
            raise Refused(code, f"{what} has no {json.dumps(key)}; its keys are {', '.join(shapes)}")
        if item is not None:
            item = decode(shapes[key], item, f"{what} at /{key}", code)
            found[key] = DIRECTIONS.index(item) if shapes[key] is _DIRECTION else item
    return found
