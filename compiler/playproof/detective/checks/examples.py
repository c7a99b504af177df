"""Source text for the examples of the checks, on top of `sample.play`."""

from playproof.checking.checks import block


def variant(*lines: str, base: str = "sample") -> str:
    """The sample case, with these lines laid over it."""
    return "\n".join(block("case manor", f"extends: {base}", *lines))


def evening(*lines: str) -> str:
    """The same for the sample case that has facts."""
    return variant(*lines, base="evening")


def in_german(*texts: str, rules: tuple[str, ...] = ()) -> str:
    """The same for the sample case that has German keywords, with these texts in its translation."""
    return variant(*rules, *(block("translation de", *texts) if texts else ()), base="bilingual")


def maid(*topics: str) -> list[str]:
    return block("suspect maid", *topics)


LIE = "topic alibi { lies: maid at kitchen 22:00..22:30 }"


def caught(*lines: str) -> str:
    """The maid lies, and can be made to admit it."""
    return evening(*maid(LIE, *block("topic glove", "refutes: alibi", "keywords: []")), *lines)
