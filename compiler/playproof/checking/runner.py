"""Runs a game's checks on one top-level block, and lowers it in between."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from playproof.binding.model import Block, Model, Unreadable
from playproof.checking.allowances import FindingFilter
from playproof.checking.checks import Check, Context
from playproof.checking.policy import DefaultPolicy, Policy
from playproof_dsl.diagnostics import Diagnostic, first_few
from playproof_runtime.json_codec import LARGEST_INTEGER
from playproof_runtime.tables import Table, Tables

_MOST_NOTES = 8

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
    """`table` is None if the block, or one that it needs, has an integrity error.

    `found` is what the designer is shown. `errors` and `warnings` are its codes and those of the blocks that
    this one needs, less the errors that a policy has lowered.
    """

    found: list[Found] = field(default_factory=list)
    warnings: set[str] = field(default_factory=set)
    errors: set[str] = field(default_factory=set)
    table: Table | None = None
    # What `Context.once` has worked out, for the blocks that refer to this one.
    analyses: dict[object, Any] = field(default_factory=dict)

    def add(self, check: Check, found: list[Found]) -> None:
        self.found += [_as_one(found)] if check.is_quota else found
        if any(diagnostic.severity == "error" for diagnostic, _ in found):
            self.errors.add(check.name)
        elif check.severity == "warning":
            self.warnings.add(check.name)


def check_block(
    game: CheckedGame,
    block: Block,
    is_bound: bool,
    needed: list[Checked],
    policy: Policy,
    finding_filter: FindingFilter,
    referrers: Sequence[Block],
) -> Checked:
    checked, analyses = Checked(), dict[object, Any]()
    for other in needed:
        analyses |= other.analyses
        checked.errors |= other.errors
        checked.warnings |= other.warnings
    if referrers:
        checked.analyses = analyses
    context = Context(policy.for_game(game.policy), referrers, _memos=analyses)
    models: dict[type[Model], list[Model]] = {}
    for model in block.walk():
        models.setdefault(type(model), []).append(model)

    def run(checks: Iterable[Check]) -> bool:
        is_sound = True
        for check in checks:
            is_error = finding_filter.severities.get(check.name, check.severity) == "error"
            context.reported = checked.errors if is_error else checked.errors | checked.warnings
            if not checked.errors.isdisjoint(check.unless):
                # It might have found something, so the checks that give way to it must wait as well.
                checked.errors.add(check.name)
            if not context.reported.isdisjoint(check.unless):
                continue
            subjects = [model for shape in models if check.on in shape.__mro__ for model in models[shape]]
            found = [item for model in subjects for item in _findings(check, model, context, finding_filter)]
            if found and not finding_filter.turns_off(check):
                checked.add(check, found)
                is_sound &= not check.is_integrity
        return is_sound

    # A table with this block's own id cannot stand beside it. The build reports that.
    tables = [other.table for other in needed if other.table is not None and other.table.id != block.id]
    is_sound = run(check for check in game.checks if not check.needs_tables)
    can_be_lowered = is_sound and is_bound and len(tables) == len(needed)
    table = _lower(game, block, tables, context, checked) if can_be_lowered else None
    if table is None:
        run(check for check in game.checks if check.prefers_tables)
    elif run(check for check in game.checks if check.needs_tables):
        checked.table = table
    return checked


def _findings(check: Check, model: Model, context: Context, finding_filter: FindingFilter) -> Iterator[Found]:
    with suppress(Unreadable):
        for finding in check.run(model, context):
            about = finding.about or model
            diagnostic = Diagnostic(
                check.name,
                finding.message,
                finding.at or about.span(),
                "warning" if finding.only_warns else check.severity,
                finding.label,
                finding.help,
                finding.notes,
                finding.related,
                finding.fix,
            )
            if shown := finding_filter.apply(diagnostic, about, finding.stops_play):
                yield shown, about


def _as_one(found: list[Found]) -> Found:
    """Done after the allowances, which go on naming single places."""
    (first, about), others = found[0], [diagnostic for diagnostic, _ in found[1:]]
    notes = first_few([f"also, {other.message}" for other in others], _MOST_NOTES)
    advice = f"{first.help}; `quotas: off` there turns off all such checks"
    return replace(first, notes=(*first.notes, *notes), help=advice), about


def _lower(
    game: CheckedGame, block: Block, needed: list[Table], context: Context, checked: Checked
) -> Table | None:
    """What compiles must load, so the loader's own tests are run here."""
    table = game.lower(block)
    too_large = ["one of its numbers comes to 2^53 or more"] if _has_large_number(table) else []
    for fault in too_large or table.faults(Tables([table, *needed])):
        message = f"{block.kind} `{block.id}` is beyond what the runtime can play: {fault}"
        checked.found.append((Diagnostic("out-of-range", message, block.span()), block))
        return None
    context.lowered(table, needed)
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
