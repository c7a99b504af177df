"""`python -m tools.references` writes docs/fields.md and docs/codes.md from the models and the checks."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from playproof.binding.model import Block, Model, members
from playproof.codes import codes_by_owner
from playproof.outline.variants import VARIANT_FIELDS
from playproof.vocabulary import default_of, summary_of, takes, top_level_models, written_as

DOCS = Path(__file__).resolve().parent.parent / "docs"
_NOTICE = "<!-- Written by `python -m tools.references`. Change the code, not this page. -->"
_FIELD_COLUMNS = ("Field", "Takes", "Default", "Meaning")


def _table(header: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


class _Field(NamedTuple):
    name: str
    takes: str
    meaning: str


_Defaults = dict[_Field, str]


def _fields(path: str, defaults: _Defaults, shown: dict[str, _Defaults]) -> str:
    """A block's table, or only its own defaults if an earlier block has the same fields."""
    for earlier, theirs in shown.items():
        if theirs.keys() == defaults.keys():
            own = [
                f"{field.name} is {value or '`none`'}"
                for field, value in defaults.items()
                if value != theirs[field]
            ]
            return f"It has the fields of {earlier}" + (
                f", with other defaults: {'; '.join(own)}." if own else "."
            )
    shown[path] = defaults
    rows = [(field.name, field.takes, value, field.meaning) for field, value in defaults.items()]
    return _table(_FIELD_COLUMNS, rows)


def _sections(path: str, model: type[Model], shown: dict[str, _Defaults]) -> Iterator[str]:
    yield f"{'###' if '›' in path else '##'} {path}"
    yield summary_of(model)
    own = [member for key, member in members(model).items() if key not in members(Block)]
    if own:
        defaults = {
            _Field(f"`{written_as(member)}`", takes(member), member.description): default_of(member, model)
            for member in own
        }
        yield _fields(path, defaults, shown)
    for member in own:
        if member.role != "value":
            name = written_as(member) if member.role == "named" else member.key
            yield from _sections(f"{path} › {name}", member.shape, shown)


def fields_page() -> Iterator[str]:
    yield "# Fields"
    yield _NOTICE
    yield "[The language](language.md) shows how to write values. Every block can have these fields:"
    common = [(f"`{key}`", member.description) for key, member in members(Block).items()]
    yield _table(
        ("Field", "Meaning"), [*common, *((f"`{key}`", text) for key, text in VARIANT_FIELDS.items())]
    )
    shown: dict[str, _Defaults] = {}
    for kind, model in top_level_models().items():
        yield from _sections(kind, model, shown)


def codes_page() -> Iterator[str]:
    yield "# Diagnostic codes"
    yield _NOTICE
    yield (
        "`playproof explain CODE` shows a bad and a good example. A [policy](commands.md#policy) can change a\n"
        "severity, unless it is marked *always*. Those are integrity errors, which leave the content without a meaning."
    )
    for owner, codes in codes_by_owner().items():
        yield f"## {owner.capitalize()}"
        rows = [
            (f"`{code.name}`", code.severity + ", always" * code.is_integrity, code.summary, code.reason)
            for code in codes
        ]
        yield _table(("Code", "Severity", "Fault", "Why it matters"), rows)


def pages() -> dict[Path, str]:
    return {
        DOCS / "fields.md": "\n\n".join(fields_page()) + "\n",
        DOCS / "codes.md": "\n\n".join(codes_page()) + "\n",
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_bytes(text.encode())
