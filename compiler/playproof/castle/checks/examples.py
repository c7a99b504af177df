"""Source text for the examples of the checks, on top of `sample.play`."""

from playproof.checking.checks import block


def realm(*lines: str) -> str:
    """The sample economy, with some lines added."""
    return "\n".join(["", *block("economy realm", "extends: sample", *lines)])


def goal(*lines: str) -> str:
    """A castle in `realm`."""
    return "\n".join(["", *block("castle goal", "economy: realm", *lines)])


def tower(*rows: str, header: str = "| level | cost    | time |") -> str:
    """The sample economy, with one more building."""
    return realm(*block("building tower", header, *rows))
