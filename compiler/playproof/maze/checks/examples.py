"""Source text for the examples of the checks, on top of `sample.play`."""

from playproof.checking.checks import Example, block

# Two ways lead out, and the Trapper can block either one.
FAIR_MAP = """
    +---+---+---+---+
    | S         d E |
    +   +---+   +---+
    |       | T     |
    +   +   +   +   +
    |             E |
    +---+---+---+---+"""


def sample(*lines: str) -> str:
    """The sample match, with some lines added."""
    return "\n".join(block("match night", "extends: sample", *lines))


def drawn_sample(drawing: str, *lines: str) -> Example:
    return {"example.play": sample('maze.map: "level.txt"', *lines), "level.txt": drawing}
