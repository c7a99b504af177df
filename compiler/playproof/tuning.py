"""What `tune` does alike for matches and castles: reading `--param`, stepping along a range, and showing the edit."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from playproof_dsl.diagnostics import nearest, quoted
from playproof_dsl.literals import write_id
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject


class _HasPath(Protocol):
    @property
    def path(self) -> str: ...


ParameterT = TypeVar("ParameterT", bound=_HasPath)


def read_params(texts: Iterable[str], read: Callable[[str, str | None], ParameterT]) -> list[ParameterT]:
    """Each is `NAME` or `NAME=LOW..HIGH`, and commas may join several. `read` gets the name and the range."""
    parameters: dict[str, ParameterT] = {}
    for part in (part for text in texts for part in text.split(",") if part.strip()):
        name, has_range, bounds = (each.strip() for each in part.partition("="))
        parameter = read(name, bounds if has_range else None)
        if parameters.setdefault(parameter.path, parameter) is not parameter:
            raise Refused("bad_option", f"`{parameter.path}` is named twice")
    return list(parameters.values())


def unknown_path(name: str, what: str, paths: Collection[str]) -> Refused:
    meant = next((path for path in paths if path.endswith(f".{name}")), None) or nearest(name, paths)
    hint = f"did you mean `{meant}`?" if meant else f"there are {', '.join(paths)}"
    return Refused("bad_option", f"{quoted(name)} is not {what}; {hint}")


def range_needed(path: str) -> Refused:
    return Refused("bad_option", f"`{path}` is 0, so it needs a range: --param {path}=LOW..HIGH")


def between(start: float, end: float, part: float) -> float:
    """That part of the way: in equal ratios, or in equal steps where an end is 0."""
    value: float = start * (end / start) ** part if start and end else start + (end - start) * part
    return value


@dataclass(frozen=True)
class Edit:
    """For the block `kind id`: the old and the new source text, by path.

    `band` is the line that replaces the block's own band, if the search aimed at another.
    """

    kind: str
    id: str
    changes: Mapping[str, tuple[str, str]]
    band: str | None = None

    @property
    def variant(self) -> str:
        """A block that can be pasted beside the original."""
        lines = [f"extends: {write_id(self.id)}"]
        lines += [f"{path}: {new}  # was {old}" for path, (old, new) in self.changes.items()]
        lines += [self.band] if self.band else []
        return "\n  ".join([f"{self.kind} {write_id(f'{self.id}_tuned')} {{", *lines]) + "\n}"

    def instructions(self, has_band: bool) -> str:
        """`has_band` says that `test` holds the original to a band."""
        tested = ", so `test` can still fail on it" if has_band else ""
        return (
            f"To change {quoted(self.id)}, replace each old value where it is written, or else add the line.\n"
            f"Or paste this whole variant beside it. That leaves the original as it is{tested}.\n\n{self.variant}"
        )

    def to_json(self) -> JsonObject:
        changes = {path: {"from": old, "to": new} for path, (old, new) in self.changes.items()}
        return {"changes": changes, "edit": self.variant if changes else None}
