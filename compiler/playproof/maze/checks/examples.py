"""Source text for the examples of the checks, on top of `sample.play`."""

from playproof.checking.checks import block


def sample(*lines: str) -> str:
    """The sample match, with some lines added."""
    return "\n".join(block("match night", "extends: sample", *lines))
