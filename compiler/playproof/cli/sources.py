"""Finds the source of a block, for commands that try edits on it."""

from collections.abc import Sequence
from pathlib import Path

from playproof.build.pipeline import Analysis, analyse
from playproof.build.reading import projects_in
from playproof.project.entries import Entry, find_entries
from playproof.project.files import Reader
from playproof.project.stored import is_compiled, stored_text


def source_of(id: str, paths: Sequence[Path], root: Path | None) -> tuple[Entry, Analysis] | None:
    """None if the block came from compiled tables."""
    sources = [path for path in paths if not is_compiled(stored_text(path))]
    for entry in find_entries(sources, projects_in(Reader(), root)) if sources else ():
        analysis = analyse(entry)
        if any(block.id == id for block in analysis.blocks):
            return entry, analysis
    return None
