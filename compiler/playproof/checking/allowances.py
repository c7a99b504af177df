"""Applies severities and allowances to what was found."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations

from playproof.binding.model import Block, Model, Unreadable
from playproof.checking.checks import Check, Code
from playproof.checking.policy import Level, Policy
from playproof_dsl.diagnostics import Diagnostic, Fault, Fix, misspelt, quoted
from playproof_dsl.gettext import PO_SUFFIX
from playproof_dsl.limits import MAX_ALLOWANCES, MAX_ERRORS
from playproof_dsl.source import Span
from playproof_dsl.tokens import clean, unmask
from playproof_dsl.tree import Block as BlockSyntax
from playproof_dsl.tree import Document, Field, Item

# The code must hold a hyphen or an underscore, or have a colon after it, so that prose is left alone.
_ALLOW = re.compile(r"#\s*allow\s+(?:(\w+(?:[-_]\w+)+)\s*$|([\w-]+)\s*:\s*(.*))")
_CANNOT_START = "a game could fail to start, so no allowance or policy can lift this"
_NEXT_STATEMENT = re.compile(r"(?:\s*[#＃].*)*\s*")


@dataclass(frozen=True)
class Allowance:
    """It covers a stretch of source (from a comment) or a path of ids (from a policy)."""

    code: str
    span: Span
    place: Span | None = None
    path: tuple[str, ...] = ()

    def unused(self) -> Diagnostic:
        fix = Fix(self.span, "") if self.place is not None else None
        message = f"this allows `{self.code}`, but there is no such finding " + (
            "here" if fix else "for this id"
        )
        return Diagnostic("unused-allowance", message, self.span, "warning", help="remove it", fix=fix)


@dataclass
class FindingFilter:
    """What one entry's policy and comments say about findings."""

    severities: dict[str, Level] = field(default_factory=dict)
    has_quotas: bool = True
    allowances: list[Allowance] = field(default_factory=list)
    used: set[Allowance] = field(default_factory=set)
    faults: list[Diagnostic] = field(default_factory=list)
    codes_allowed_by_id: set[str] = field(default_factory=set)
    # By code, and then a file and a line or a path of ids.
    _index: dict[tuple[object, ...], list[Allowance]] = field(default_factory=dict)

    def add(self, allowance: Allowance) -> None:
        self.allowances.append(allowance)
        keys: list[tuple[object, ...]] = [allowance.path]
        if (place := allowance.place) is None:
            self.codes_allowed_by_id.add(allowance.code)
        else:
            keys = [(place.source, line) for line in range(place.line, place.source.locate(place.end)[0] + 1)]
        for key in keys:
            self._index.setdefault((allowance.code, *key), []).append(allowance)

    def turns_off(self, check: Check) -> bool:
        """`quotas: off` spares a quota that has a severity of its own."""
        return check.is_quota and not self.has_quotas and check.name not in self.severities

    def apply(
        self, diagnostic: Diagnostic, about: Model | None, stops_play: bool = False
    ) -> Diagnostic | None:
        """The diagnostic as it is to be shown, if at all."""
        keys = _keys_of(diagnostic, about) if self._index else ()
        covering = [allowance for key in keys for allowance in self._index.get((diagnostic.code, *key), ())]
        self.used.update(covering)
        severity = self.severities.get(diagnostic.code, diagnostic.severity)
        if stops_play and (covering or severity != "error"):
            return replace(diagnostic, severity="error", notes=(*diagnostic.notes, _CANNOT_START))
        if covering or severity == "off":
            return None
        return diagnostic if severity == diagnostic.severity else replace(diagnostic, severity=severity)


def _keys_of(diagnostic: Diagnostic, about: Model | None) -> Iterator[tuple[object, ...]]:
    """Its line, the line of the block that it is about, and every run of the ids around that block."""
    yield diagnostic.span.source, diagnostic.line
    if about is not None:
        yield about.span().source, about.span().line
        ids = tuple(model.id for model in about.outwards() if isinstance(model, Block))[::-1]
        yield from (ids[start:end] for start, end in combinations(range(len(ids) + 1), 2))


def filter_of(
    policy: Policy,
    documents: Iterable[Document],
    own_codes: Collection[str],
    codes_near: Callable[[str], Mapping[str, Code]],
) -> FindingFilter:
    """`own_codes` are those of house rules. `codes_near` gives the built-in codes in which to look for one."""
    finding_filter = FindingFilter()

    def is_valid(code: str, span: Span) -> bool:
        if len(finding_filter.faults) > MAX_ERRORS:
            return False
        fault = None if code in own_codes else _code_fault(code, span, own_codes, codes_near(code))
        finding_filter.faults.extend([fault.diagnostic] if fault else [])
        return fault is None

    for document in documents:
        for allowance in _commented(document, finding_filter.faults):
            if is_valid(allowance.code, allowance.span):
                finding_filter.add(allowance)
    if policy.written is not None:
        with suppress(Unreadable):
            finding_filter.has_quotas = policy.written.quotas == "on"
        with suppress(Unreadable):
            severities = policy.written.severity
            finding_filter.severities = {
                code: level for code, level in severities.items() if is_valid(code, code.span)
            }
        for allow in policy.written.allowances:
            if allow.is_readable("ids") and is_valid(allow.id, allow.span()):
                for id in allow.ids:
                    finding_filter.add(Allowance(allow.id, id.span, path=id.path))
    return finding_filter


def _code_fault(code: str, span: Span, own_codes: Collection[str], codes: Mapping[str, Code]) -> Fault | None:
    if code not in codes:
        message = f"there is no check called {quoted(code)}"
        fault = misspelt("bad-allowance", message, code, span, [*codes, *own_codes], "")
        return Fault.of(fault.diagnostic, help="`playproof explain` lists the codes")
    if codes[code].is_integrity:
        message = f"`{code}` is always an error: with it, the tables would have no meaning"
        return Fault("bad-allowance", message, span, help="remove this, and fix the content instead")
    return None


def _commented(document: Document, faults: list[Diagnostic]) -> Iterator[Allowance]:
    count = below = 0
    for comment in document.comments:
        if "allow" not in comment.text or not (match := _ALLOW.match(unmask(clean(comment.text)))):
            continue
        if (count := count + 1) > MAX_ALLOWANCES:
            message = f"a file may have {MAX_ALLOWANCES:,} allowances at most"
            faults.append(Diagnostic("limit-exceeded", message, comment, help="set the severity in a policy"))
            return
        code = match[1] or match[2]
        if not (match[3] or "").strip():
            advice = f"write `# allow {code}: why this is fine`"
            faults.append(Diagnostic("bad-allowance", "an allowance needs its reason", comment, help=advice))
        start = comment.source.line_starts[comment.line - 1]
        if not comment.source.text[start : comment.start].strip():
            # Alone on its line, it is for the statement below, which a run of comments shares.
            start = below = below if below > comment.end else _next_statement(comment)
        yield Allowance(code, comment, _statement_at(start, document))


def _next_statement(comment: Span) -> int:
    match = _NEXT_STATEMENT.match(comment.source.text, comment.end)
    return match.end() if match else comment.end


def _statement_at(start: int, document: Document) -> Span:
    source = document.source
    if source.name.lower().endswith(PO_SUFFIX):
        return next(
            (item.span for item in document.items if item.span.start >= start), Span(source, start, start)
        )
    line = source.locate(start)[0]
    end = source.line_starts[line - 1] + len(source.line_text(line))
    return Span(source, start, max(end, _field_end(document.items, start)))


def _field_end(items: list[Item], start: int) -> int:
    """A field may go on over several lines."""
    position = bisect_right(items, start, key=lambda item: item.span.start)
    item = items[position - 1] if position else None
    if isinstance(item, BlockSyntax) and item.span.start < start < item.span.end:
        return _field_end(item.items, start)
    return item.span.end if isinstance(item, Field) and item.span.start == start else start
