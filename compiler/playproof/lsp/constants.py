"""The constants of the top-level block around the cursor."""

from __future__ import annotations

from typing import NamedTuple

from playproof.binding.constants import Constants
from playproof.binding.spelling import shown
from playproof.binding.types import SHARE, Type
from playproof.lsp.cursor import Cursor
from playproof_dsl.diagnostics import Fault
from playproof_dsl.source import Span

ABOUT_CONSTANTS = "Names for numbers and quantities, which any value in this block can use."


class Constant(NamedTuple):
    """`value` is as source would spell it, or empty where its formula is at fault."""

    name: str
    value: str
    declaration: Span


def constants_around(cursor: Cursor) -> list[Constant]:
    return [_constant(block, name) for block in _blocks(cursor) for name in block.constants]


def constant_at(cursor: Cursor) -> Constant | None:
    """Where it is named in a value, or declared."""
    for block in _blocks(cursor):
        places = {**block.uses, **{setting.key: name for name, setting in block.constants.items()}}
        if name := next((name for span, name in places.items() if cursor.touches(span)), None):
            return _constant(block, name)
    return None


def _blocks(cursor: Cursor) -> list[Constants]:
    blocks = cursor.analysis.binder.constants
    return [block for block in blocks if cursor.steps[:1] == ((block.scope.kind, block.scope.id),)]


def _constant(block: Constants, name: str) -> Constant:
    setting = block.constants[name]
    try:
        number = block.result(name, setting)
    except Fault:
        return Constant(name, "", setting.key)
    shape = SHARE if number.unit == "%" else Type("number", number.dimension)
    return Constant(name, shown(number.value, shape), setting.key)
