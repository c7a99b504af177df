"""Source text for the examples of the checks, on top of `sample.play`."""


def realm(*lines: str) -> str:
    """The sample economy, with some lines added."""
    return "\n".join(["", "economy realm {", "  extends: sample", *(f"  {line}" for line in lines), "}"])


def goal(*lines: str) -> str:
    """A castle in `realm`."""
    return "\n".join(["", "castle goal {", "  economy: realm", *(f"  {line}" for line in lines), "}"])


def tower(*rows: str, header: str = "| level | cost    | time |") -> str:
    """The sample economy, with one more building."""
    return realm("building tower {", *(f"  {row}" for row in (header, *rows)), "}")
