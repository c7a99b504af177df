"""`python -m tools.references` writes docs/fields.md and docs/codes.md from the models and the checks."""

from collections.abc import Iterator
from pathlib import Path

from playproof.binding.model import Block, Member, Model, members
from playproof.codes import codes_by_owner
from playproof.outline.variants import VARIANT_FIELDS
from playproof.vocabulary import default_of, summary_of, takes, top_level_models, written_as

DOCS = Path(__file__).resolve().parent.parent / "docs"
_NOTICE = "<!-- Written by `python -m tools.references`. Change the code, not this page. -->"
_FIELD_COLUMNS = ("Field", "Takes", "Default", "Meaning")


def _table(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _field_row(member: Member, owner: type[Model]) -> tuple[str, ...]:
    return f"`{written_as(member)}`", takes(member), default_of(member, owner), member.description


def _sections(path: str, model: type[Model], seen: dict[type[Model], str]) -> Iterator[str]:
    yield f"{'###' if '›' in path else '##'} {path}"
    if seen.setdefault(model, path) != path:
        yield f"As in {seen[model]}."
        return
    own = [member for key, member in members(model).items() if key not in members(Block)]
    yield summary_of(model)
    if own:
        yield _table(_FIELD_COLUMNS, [_field_row(member, model) for member in own])
    for member in own:
        if member.role != "value":
            name = written_as(member) if member.role == "named" else member.key
            yield from _sections(f"{path} › {name}", member.shape, seen)


def fields_page() -> Iterator[str]:
    yield "# Fields"
    yield _NOTICE
    yield "Every block and field. [The language](language.md) tells how values are written. Any block may have these:"
    common = [(f"`{key}`", member.description) for key, member in members(Block).items()]
    yield _table(
        ("Field", "Meaning"), [*common, *((f"`{key}`", text) for key, text in VARIANT_FIELDS.items())]
    )
    seen: dict[type[Model], str] = {}
    for kind, model in top_level_models().items():
        yield from _sections(kind, model, seen)


def codes_page() -> Iterator[str]:
    yield "# Diagnostic codes"
    yield _NOTICE
    yield (
        "`playproof explain CODE` adds a bad and a good example. A [policy](language.md#policy) can change any\n"
        "severity but those marked *always*: with such a fault, the tables would have no meaning."
    )
    for owner, codes in codes_by_owner().items():
        yield f"## {owner.capitalize()}"
        rows: list[tuple[str, ...]] = [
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
