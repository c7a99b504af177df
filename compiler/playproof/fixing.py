"""Applies the fixes that cannot change what the designer meant."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from playproof.build.results import CheckResult
from playproof.output.writing import is_read_only, write_file
from playproof.project.files import Reader
from playproof_dsl.diagnostics import Fault, Fix
from playproof_dsl.encoding import decode, encode
from playproof_dsl.source import Source

# A line shows one error at a time, and fixes may overlap, so one fix can bring the next to light.
_MAX_ROUNDS = 10


def fix_and_check(check: Callable[[], CheckResult]) -> tuple[CheckResult, Counter[str]]:
    """The result once nothing is left to fix, and the number of fixes in each file."""
    fixed: Counter[str] = Counter()
    result = check()
    for _ in range(_MAX_ROUNDS):
        by_source = {
            source: fixes for source, fixes in _safe_fixes(result).items() if not _is_read_only(source)
        }
        if not by_source:
            break
        for source, fixes in by_source.items():
            fixed += Counter({source.name: _rewrite(source, fixes)})
        result = check()
    return result, fixed


def left_alone(result: CheckResult) -> list[str]:
    """The read-only files in which something could have been fixed."""
    return [source.name for source in _safe_fixes(result) if _is_read_only(source)]


def _is_read_only(source: Source) -> bool:
    return is_read_only(Path(source.name))


def with_fixes(text: str, fixes: Iterable[Fix]) -> tuple[str, int]:
    """The new text, and how many fixes it has taken. Of two that overlap, the later must wait."""
    pieces, position = [], 0
    for fix in sorted(fixes, key=lambda fix: (fix.span.start, fix.span.end)):
        if fix.span.start >= position:
            pieces.append(text[position : fix.span.start] + fix.replacement)
            position = fix.span.end
    return "".join(pieces) + text[position:], len(pieces)


def _safe_fixes(result: CheckResult) -> dict[Source, list[Fix]]:
    """Sheets and JSON belong to other programs, and are never rewritten."""
    found: dict[Source, list[Fix]] = defaultdict(list)
    for diagnostic in result.diagnostics:
        fix = diagnostic.fix
        if fix is not None and fix.safe and fix.span.cell is None and fix.span.pointer is None:
            found[fix.span.source].append(fix)
    return found


def _rewrite(source: Source, fixes: list[Fix]) -> int:
    path = Path(source.name)
    try:
        is_unchanged = decode(source.name, Reader().read(path)).text == source.text
    except Fault:
        is_unchanged = False
    if not is_unchanged:
        # An editor has saved it since the check, and that work must not be lost.
        return 0
    text, count = with_fixes(source.text, fixes)
    write_file(path, encode(source, text), content=".play", is_update=True)
    return count
