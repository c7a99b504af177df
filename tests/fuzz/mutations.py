"""Damage of the kinds that people and programs do, to text, bytes and JSON."""

import copy
import re
import signal
from contextlib import contextmanager

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st

randoms = st.randoms(use_true_random=True)
# Each example is a whole run. A seed cannot be shrunk, so the failing input is noted instead.
sparingly = settings(max_examples=settings().max_examples // 4, phases=[Phase.generate])

_PIECE = re.compile(r'"[^"\n]*"|\d+(?:\.\d+)?|\w+|\s+|.')
_NUMBERS = [
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "0.0001",
    "99",
    "250",
    "1000",
    "999999",
    "1000000000000",
    "9" * 30,
    "1/3",
]
SCRAPS = [
    *'{}[]()|,.:#"\\^*/%-+<\n\t',
    *[
        "..",
        '"""',
        '""',
        "[]",
        "and",
        "or",
        "not",
        "contains",
        "none",
        "yes",
        "level",
        "meta",
        "1,5",
        "3min",
        "5m",
    ],
    *[
        "1..3",
        "3..1",
        "0:00:00",
        "50%",
        "1/0",
        "round(",
        "2 ^ 99",
        "“",
        "：",
        "\u200b",
        "\x1b",
        "이름",
        "²",
        "٣",
    ],
    *[
        "\nextends: ",
        "\ntemplate: yes\n",
        "\nwithout: ",
        '\nuse "a.play"\n',
        "# allow ",
        "\nmeta {",
        "\npolicy {",
    ],
]
_JSON_VALUES = [
    *[None, True, False, 0, 1, -1, 2, 7, 250, 10**6, 2**31, 2**53 - 1, 2**64, 0.5, -0.0, 1e308],
    *["", "x", "이름", "\0", [], [[]], [None], [0, 0], [1, 0], {}, {"": {}}],
]
_PATIENCE = 20


@contextmanager
def no_hang():
    """Counts only the time that this process computes, so a busy machine does not fail it."""
    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail(f"still at work after {_PATIENCE} s"))
    signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def mutated_text(text, random):
    for _ in range(random.choice([1, 1, 1, 2, 3, 8])):
        text = random.choice([_with_other_line, _with_other_piece, _with_like_piece, _with_like_piece])(
            text, random
        )
    return text


def _with_other_line(text, random):
    lines = text.split("\n")
    start = random.randrange(len(lines))
    lines[start : start + random.choice([0, 1, 1, 4])] = random.choice([[], [random.choice(lines)]])
    return "\n".join(lines)


def _with_other_piece(text, random):
    pieces = _PIECE.findall(text) or [""]
    start = random.randrange(len(pieces))
    pieces[start : start + random.choice([0, 1])] = [
        random.choice(["", random.choice(SCRAPS + pieces[start:][:40])])
    ]
    return "".join(pieces)


def _with_like_piece(text, random):
    """A number for a number, or a word for a word: these get past the parser, to the checks."""
    pieces = _PIECE.findall(text)
    is_like = random.choice([str.isdigit, str.isidentifier])
    if places := [place for place, piece in enumerate(pieces) if is_like(piece)]:
        other = random.choice(_NUMBERS) if is_like is str.isdigit else pieces[random.choice(places)]
        pieces[random.choice(places)] = other
    return "".join(pieces)


def mutated_bytes(data, random):
    start = random.randrange(len(data) + 1)
    return (
        data[:start]
        + random.randbytes(random.choice([0, 1, 4]))
        + data[start + random.choice([0, 1, 4, 9999]) :]
    )


def mutated_json(document, random):
    holder = [copy.deepcopy(document)]
    for _ in range(random.choice([1, 1, 2, 3])):
        places = list(_places(holder))
        owner, key = random.choice(places)
        alike = [other[name] for other, name in places if type(other[name]) is type(owner[key])]
        if owner is not holder and random.random() < 0.15:
            del owner[key]
        else:
            values = [value for value in _JSON_VALUES if type(value) is type(owner[key])]
            owner[key] = copy.deepcopy(random.choice(random.choice([_JSON_VALUES, values or alike, alike])))
    return holder[0]


def _places(owner):
    for key in owner if isinstance(owner, dict) else range(len(owner)):
        yield owner, key
        if isinstance(owner[key], (dict, list)):
            yield from _places(owner[key])
