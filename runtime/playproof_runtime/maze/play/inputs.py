"""What each player asks for in one tick, and the JSON form of that. The defaults are the neutral input."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from typing import Literal

from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import Json, JsonObject, decode
from playproof_runtime.maze.play.grid import DIRECTIONS
from playproof_runtime.maze.play.tables import GAITS, GaitName, Role

_DIRECTION = Literal["north", "east", "south", "west"]
_USE: JsonObject = {"ability": str, "target": int}
_MOVES = (None, 0, 1, 2, 3)


@dataclass(frozen=True, slots=True)
class SeekerInput:
    move: int | None = None
    gait: GaitName = "walk"
    light: bool = False
    face: int | None = None  # None: the way of `move`, or as before
    dash: bool = False
    ability: str | None = None
    target: int | None = None  # as for the Trapper

    def __post_init__(self) -> None:
        if self.move not in _MOVES or self.face not in _MOVES or self.gait not in GAITS:
            raise Refused("bad_input", f"{self}: a direction is 0 to 3, and a gait one of {', '.join(GAITS)}")
        _check_use(self)

    def repeated(self) -> SeekerInput:
        """A dash or an ability is one press, and is not made again for the player."""
        return replace(self, dash=False, ability=None, target=None)

    def to_json(self) -> JsonObject:
        """Only what differs from the neutral input."""
        gait = None if self.gait == "walk" else self.gait
        given = {"move": _name(self.move), "gait": gait, "light": self.light, "face": _name(self.face)}
        given |= {"dash": self.dash, "ability": self.ability}
        aimed = {} if self.target is None else {"target": self.target}
        return {key: value for key, value in given.items() if value} | aimed

    @classmethod
    def from_json(cls, value: Json, what: str = '"seeker"', code: str = "bad_message") -> SeekerInput:
        shapes: JsonObject = {
            "move": _DIRECTION,
            "gait": GaitName,
            "light": bool,
            "face": _DIRECTION,
            "dash": bool,
        }
        return cls(**_read(value, shapes | _USE, what, code))


@dataclass(frozen=True, slots=True)
class TrapperInput:
    move: int | None = None
    ability: str | None = None
    # A door's number, or a cell. An ability for a cell goes in the user's own if this is None.
    target: int | None = None

    def __post_init__(self) -> None:
        if self.move not in _MOVES:
            raise Refused("bad_input", f"{self}: a direction is 0 to 3")
        _check_use(self)

    def repeated(self) -> TrapperInput:
        return TrapperInput(self.move)

    def to_json(self) -> JsonObject:
        given = {"move": _name(self.move), "ability": self.ability, "target": self.target}
        return {key: value for key, value in given.items() if value is not None}

    @classmethod
    def from_json(cls, value: Json, what: str = '"trapper"', code: str = "bad_message") -> TrapperInput:
        return cls(**_read(value, {"move": _DIRECTION, **_USE}, what, code))


def _check_use(wish: SeekerInput | TrapperInput) -> None:
    if wish.ability is not None and not isinstance(wish.ability, str):
        raise Refused("bad_input", f"{wish}: an ability is given by its id")
    if wish.target is not None and not isinstance(wish.target, int):
        raise Refused("bad_input", f"{wish}: a target is the number of a cell or a door")


SEEKER_IDLE = SeekerInput()
TRAPPER_IDLE = TrapperInput()
IDLE: dict[Role, SeekerInput | TrapperInput] = {"seeker": SEEKER_IDLE, "trapper": TRAPPER_IDLE}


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
