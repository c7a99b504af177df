"""Runs a game's checks on one top-level block, and lowers it in between."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from playproof.binding.model import Block, Model, Unreadable
from playproof.checking.checks import Check, Context
from playproof.checking.policy import DefaultPolicy, Policy
from playproof_dsl.diagnostics import Diagnostic
from playproof_runtime.json_codec import LARGEST_INTEGER
from playproof_runtime.tables import Table

Found = tuple[Diagnostic, Model | None]


class CheckedGame(Protocol):
    """The parts of a game that checking needs."""

    @property
    def checks(self) -> Sequence[Check]: ...

    @property
    def policy(self) -> DefaultPolicy: ...

    def lower(self, block: Block) -> Table: ...


@dataclass
class Checked:
    """`table` is None if the block, or one that it needs, has an integrity error."""

    found: list[Found] = field(default_factory=list)
    codes: set[str] = field(default_factory=set)
    table: Table | None = None


def check_block(
    game: CheckedGame,
    block: Block,
    is_bound: bool,
    needed: list[Checked],
    policy: Policy,
    referrers: Sequence[Block],
) -> Checked:
    checked = Checked(codes={code for other in needed for code in other.codes})
    context = Context(policy.for_game(game.policy), referrers)
    models: dict[type[Model], list[Model]] = {}
    for model in block.walk():
        models.setdefault(type(model), []).append(model)

    def run(needs_tables: bool) -> bool:
        is_sound = True
        for check in game.checks:
            if check.needs_tables == needs_tables and checked.codes.isdisjoint(check.unless):
                subjects = [model for shape in models if check.on in shape.__mro__ for model in models[shape]]
                if found := [item for model in subjects for item in _findings(check, model, context)]:
                    checked.found.extend(found)
                    checked.codes.add(check.name)
                    is_sound &= not check.is_integrity
        return is_sound

    tables = [other.table for other in needed if other.table is not None]
    if run(needs_tables=False) and is_bound and len(tables) == len(needed):
        table = _lower(game, block, tables, context, checked)
        if table is not None and run(needs_tables=True):
            checked.table = table
    return checked


def _findings(check: Check, model: Model, context: Context) -> Iterator[Found]:
    with suppress(Unreadable):
        for finding in check.run(model, context):
            about = finding.about or model
            diagnostic = Diagnostic(
                check.name,
                finding.message,
                finding.at or about.span(),
                check.severity,
                finding.label,
                finding.help,
                finding.notes,
                finding.related,
                finding.fix,
            )
            yield diagnostic, about


def _lower(
    game: CheckedGame, block: Block, needed: list[Table], context: Context, checked: Checked
) -> Table | None:
    """What compiles must load, so the loader's own tests are run here."""
    table = game.lower(block)
    context.lowered(table, needed)
    too_large = ["one of its numbers comes to 2^53 or more"] if _has_large_number(table) else []
    for fault in too_large or table.faults(context.tables):
        message = f"{block.kind} `{block.id}` is beyond what the runtime can play: {fault}"
        checked.found.append((Diagnostic("out-of-range", message, block.span()), block))
        return None
    return table


def _has_large_number(table: Table) -> bool:
    pending: list[Any] = [table]
    for value in pending:
        kind = type(value)
        if kind is int:
            if abs(value) > LARGEST_INTEGER:
                return True
        elif kind is tuple:
            pending += value
        elif kind is dict:
            pending += value.values()
        elif kind is not str and hasattr(kind, "__dataclass_fields__"):
            pending += [getattr(value, name) for name in kind.__dataclass_fields__]
    return False
