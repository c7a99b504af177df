"""Cases with facts, for tests."""

from playproof.build.pipeline import analyse
from playproof.build.reading import projects_in
from playproof.project.entries import find_entries
from playproof.project.files import Reader
from tests.compiling import FOLDER


def model_of(source):
    """The first top-level block, as bound."""
    path = FOLDER / "case.play"
    (entry,) = find_entries([path], projects_in(Reader({path: source.encode()})))
    return analyse(entry).blocks[0]
