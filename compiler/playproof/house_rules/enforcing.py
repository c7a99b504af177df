"""Checks a `rule` block's own types, and then holds the content to it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playproof.binding.clauses import Clause, compile_clauses, paths_in
from playproof.binding.model import Block, Model, Unreadable
from playproof.checking.runner import Found
from playproof.codes import all_codes
from playproof.house_rules.models import Rule
from playproof.house_rules.subjects import (
    MAX_READS,
    PREVIOUS,
    Lineage,
    OutOfReads,
    Subjects,
    kinds_of_subject,
    lineages,
    names_for,
)
from playproof_dsl.diagnostics import Diagnostic, Fault, Related, misspelt, quoted
from playproof_runtime.errors import Refused
from playproof_runtime.expression import evaluate


@dataclass(frozen=True)
class _Conditions:
    where: list[Clause]
    require: list[Clause]


@dataclass(frozen=True)
class HouseRule:
    """A kind may stand in several places, as different models; the rule is typed for each."""

    block: Rule
    conditions: Mapping[Lineage, _Conditions]


def compile_rule(rule: Rule, faults: list[Diagnostic]) -> HouseRule | None:
    """None if the rule has a fault. Those that the binder has not reported are added to `faults`."""
    try:
        _refuse_built_in_code(rule)
        places = places_of(rule)
        attempts: list[list[Diagnostic]] = [[] for _ in places]
        typed = {place: _typed(rule, place, found) for place, found in zip(places, attempts, strict=True)}
    except Unreadable:
        return None
    except Fault as fault:
        faults.append(fault.diagnostic)
        return None
    if all(attempts):
        faults += sorted(attempts, key=len)[0]
        return None
    return HouseRule(
        rule, {place: typed[place] for place, found in zip(places, attempts, strict=True) if not found}
    )


def _refuse_built_in_code(rule: Rule) -> None:
    if "-" in rule.id and rule.id in all_codes():
        message = f"{quoted(rule.id)} is already the code of a built-in check"
        raise Fault("duplicate-id", message, rule.span(), help="give the rule another id")


def places_of(rule: Rule) -> list[Lineage]:
    path = rule.each.path
    if places := [each for each in lineages() if tuple(kind for kind, _ in each[-len(path) :]) == path]:
        return places
    message = f"there is no kind of block called {quoted(rule.each)}"
    raise misspelt("unknown-choice", message, rule.each, rule.each.span, kinds_of_subject(), "the kinds are")


def _typed(rule: Rule, place: Lineage, faults: list[Diagnostic]) -> _Conditions:
    names = names_for(place)
    return _Conditions(
        compile_clauses(rule.where, names, faults), compile_clauses(rule.require, names, faults)
    )


def enforce(rules: Sequence[HouseRule], blocks: Sequence[Block]) -> Iterator[Found]:
    subjects = Subjects(blocks)
    for rule in rules:
        try:
            yield from _findings(rule, subjects)
        except Fault as fault:
            # It would fail in the same way on most blocks, so once is enough.
            yield fault.diagnostic, None
        except OutOfReads:
            message = f"house rules may read {MAX_READS:,} values at most, and this one goes past that"
            advice = "narrow it with `where`, or count over a shorter list"
            yield Diagnostic("limit-exceeded", message, rule.block.span(), help=advice), None
            return


def _findings(rule: HouseRule, subjects: Subjects) -> Iterator[Found]:
    for place, conditions in rule.conditions.items():
        for model in subjects.by_lineage.get(place, ()):
            with suppress(Unreadable):
                finding = _finding(rule.block, conditions, model, subjects.values_for(model))
                if finding is not None:
                    yield finding, model


def _finding(
    rule: Rule, conditions: _Conditions, model: Model, values: Mapping[str, Any]
) -> Diagnostic | None:
    def can_ask(clause: Clause) -> bool:
        """The first of a numbered series has no `previous` to be compared with."""
        return values[PREVIOUS] is not None or PREVIOUS not in clause.names

    if not all(can_ask(clause) and _holds(clause, values, model) for clause in conditions.where):
        return None
    unmet = (clause for clause in conditions.require if can_ask(clause) and not _holds(clause, values, model))
    if (clause := next(unmet, None)) is None:
        return None
    written = (".".join(path) for path in paths_in(clause.condition) if model.is_set(path[0]))
    span = model.span(next(written, None))
    has_comments = span.cell is None and span.pointer is None
    allowance = (
        f"write `# allow {rule.id}: the reason` above it" if has_comments else "allow it in the policy"
    )
    return Diagnostic(
        rule.id,
        f"{_describe(model)}: {rule.message or rule.title or quoted(clause.text) + ' does not hold'}",
        span,
        rule.severity,
        label=clause.facts(values),
        help=rule.help or f"change it, or {allowance}",
        related=(Related(clause.span, "the house rule requires this"),),
    )


def _holds(clause: Clause, values: Mapping[str, Any], model: Model) -> bool:
    try:
        return bool(evaluate(clause.condition, values))
    except Refused as refusal:
        message = f"{refusal.detail} for {_describe(model)}"
        raise Fault("bad-formula", message, clause.span, help="a `where` can keep such blocks out") from None


def _describe(model: Model) -> str:
    """With its owner where the id alone says little: a level, a topic, a section."""
    around = list(model.outwards())
    has_own_name = isinstance(model, Block) and not model.is_numbered and len(around) <= 2
    return " of ".join(each.origin.node.describe() for each in around[: 1 if has_own_name else 2])
