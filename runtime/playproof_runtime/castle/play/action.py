"""One step of a plan or a save."""

from __future__ import annotations

from typing import Any, NamedTuple, Self

from playproof_runtime.json_codec import JsonObject


class _Fields(NamedTuple):
    kind: str
    id: str
    start: int
    end: int
    level: int | None = None
    units: dict[str, int] | None = None


class Action(_Fields):
    """One upgrade, tech, unit or run of a mission. `units` is the crew, where the mission leaves a choice.

    `copy` counts from 1, where the building has several. It is no part of the tuple, which programs unpack into six.
    """

    copy: int | None = None

    def __new__(
        cls,
        kind: str,
        id: str,
        start: int,
        end: int,
        level: int | None = None,
        units: dict[str, int] | None = None,
        copy: int | None = None,
    ) -> Self:
        action = tuple.__new__(cls, (kind, id, start, end, level, units))
        if copy is not None:
            action.copy = copy
        return action

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), "copy": self.copy, **changes})

    __replace__ = _replace

    def __eq__(self, other: object) -> bool:
        same_copy = self.copy == (other.copy if isinstance(other, Action) else None)
        return isinstance(other, tuple) and same_copy and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        shown = super().__repr__()
        return shown if self.copy is None else f"{shown[:-1]}, copy={self.copy})"

    def to_json(self) -> JsonObject:
        written: JsonObject = {"kind": self.kind, "id": self.id}
        if self.level is not None:
            written["level"] = self.level
        if self.copy is not None:
            written["copy"] = self.copy
        written["start"], written["end"] = self.start, self.end
        if self.units is not None:
            written["units"] = self.units
        return written
