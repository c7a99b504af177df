"""Whether a reply meets an expectation. A key that the reply lacks meets only `== none`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from playproof.binding.clauses import Clause, paths_in
from playproof.binding.types import ANY, Type
from playproof.scripts.script import ScriptStep
from playproof_runtime.errors import Refused
from playproof_runtime.expression import Expression, evaluate
from playproof_runtime.json_codec import Json, JsonObject

_NONE = Expression("literal", None, ())


class _MissingKey(Exception):
    """Its text says which key the reply does not have."""


def unmet(clause: Clause, reply: JsonObject, step: ScriptStep) -> str | None:
    """What the reply holds instead, or None if the condition is met."""
    names = {**_in_units(reply, step.reply), "step": step.number}
    try:
        return None if _holds(clause.condition, names) else clause.facts(names)
    except _MissingKey as missing:
        outcome = "it was accepted" if reply["ok"] else f"it was refused with `{reply['error']}`"
        return f"{missing} ({outcome})"
    except Refused as refusal:
        return f"it cannot be worked out: {refusal.detail}"


def _in_units(value: Json, shape: Type) -> Any:
    """Expressions count in seconds and metres, whatever the protocol does."""
    if isinstance(value, dict):
        return {key: _in_units(item, shape.members.get(key, ANY)) for key, item in value.items()}
    if isinstance(value, list):
        return [_in_units(item, shape.item or ANY) for item in value]
    return value * shape.grain if shape.takes_plain and value is not None else value


def _holds(condition: Expression, names: Mapping[str, Any]) -> bool:
    """`and` and `or` stop early, so `not ok or ap > 0` asks for `ap` only where there is one."""
    if condition.op in ("and", "or"):
        return (all if condition.op == "and" else any)(_holds(part, names) for part in condition.operands)
    if condition.op == "not":
        return not _holds(condition.operands[0], names)
    if not (condition.op in ("==", "!=") and _NONE in condition.operands):
        for path in paths_in(condition):
            _require(path, names)
    return bool(evaluate(condition, names))


def _require(path: tuple[str, ...], value: Any) -> None:
    """Of a list's items, one must have the key: events, for example, leave out what does not apply."""
    owners = [value]
    for depth, key in enumerate(path, 1):
        owners = [item for owner in owners for item in (owner if isinstance(owner, list) else [owner])]
        found = [owner[key] for owner in owners if isinstance(owner, dict) and key in owner]
        if owners and not found:
            raise _MissingKey(f"the reply has no `{'.'.join(path[:depth])}`")
        owners = found
