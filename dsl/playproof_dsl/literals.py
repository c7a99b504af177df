"""The values of number and text tokens."""

import re
import textwrap
from fractions import Fraction

from playproof_dsl.diagnostics import Fault, Fix, quoted
from playproof_dsl.limits import MAX_DIGITS
from playproof_dsl.source import Span
from playproof_dsl.tokens import character_name, clean, is_bare_id
from playproof_dsl.tree import Clock, Number, Word
from playproof_dsl.units import PLAIN, TIME, unit_named

_MEASURE = re.compile(r"([0-9]+(?:\.[0-9]+)?)[ \t]*([^0-9 \t]*)")
_SIGNS = {"≥": ">=", "≤": "<=", "≠": "!=", "÷": "/", "…": ".."}
_ESCAPES = {'"': '"', "\\": "\\", "n": "\n"}


def number(text: str, span: Span) -> Number:
    """`12`, `9 m/s` or `6min 23s`."""
    if text.isdigit():
        return Number(_amount(text, span), PLAIN, "", span, text)
    measures = _MEASURE.findall(text)
    total, first = Fraction(0), None
    for digits, name in measures:
        unit = unit_named(name)
        if unit is None:
            raise Fault("wrong-unit", f"`{name}` is not a unit", span, help="speeds are in `m/s` or `km/h`")
        first = first or unit
        if unit.dimension != first.dimension:
            meant = re.sub(r"(?<=[0-9 ])m\b", "min", text)
            raise Fault(
                "wrong-unit",
                f"{quoted(text)} adds {unit.dimension.noun} to {first.dimension.noun}",
                span,
                label=f"did you mean `{meant}`?" if meant != text else "",
            )
        total += _amount(digits, span) * unit.size
    assert first is not None
    return Number(total, first.dimension, measures[0][1], span, "" if measures[0][1] else text)


def clock(text: str, span: Span) -> Number | Clock:
    """H:MM:SS, with any number of hours, or HH:MM."""
    parts = text.split(":")
    if len(parts) == 2 and len(parts[1]) == 2:
        return Clock(int(_amount(parts[0], span)), int(parts[1]), span)
    if len(parts) != 3 or not all(re.fullmatch(r"[0-5][0-9](\.[0-9]+)?", part) for part in parts[1:]):
        message = f"{quoted(text)} is not a clock time"
        raise Fault("syntax-error", message, span, help="write H:MM:SS, with minutes and seconds up to 59")
    hours, minutes, seconds = (_amount(part, span) for part in parts)
    return Number(hours * 3600 + minutes * 60 + seconds, TIME, "s", span)


def ambiguous_duration(clock: Clock) -> Fault:
    text = f"{clock.hours}:{clock.minutes:02}"
    message = f"{quoted(text)} could be minutes and seconds, or hours and minutes"
    return Fault("ambiguous-number", message, clock.span, help=f"write `0:{text:0>5}` or `{text}:00`")


def _amount(digits: str, span: Span) -> Fraction:
    if len(digits) > MAX_DIGITS:
        raise Fault("limit-exceeded", f"a number may have {MAX_DIGITS} digits at most", span)
    return Fraction(digits) if "." in digits else Fraction(int(digits))


def name(text: str, span: Span) -> Word:
    text = clean(text)
    if text.isascii() or is_bare_id(text):
        return Word(text, False, span)
    wrong = next((char for char in text if char != "-" and not f"_{char}".isidentifier()), text[0])
    if wrong in _SIGNS:
        fix = Fix(span, span.text.replace(wrong, _SIGNS[wrong]))
        raise Fault("syntax-error", f"`{wrong}` is written `{_SIGNS[wrong]}`", span, fix=fix)
    invisible = not wrong.isprintable()
    raise Fault(
        "syntax-error",
        f"a name cannot hold the character {character_name(wrong)}",
        span,
        help="delete it; it is invisible" if invisible else 'put text in straight double quotes: "…"',
        fix=Fix(span, span.text.replace(wrong, ""), safe=True) if invisible else None,
    )


def text(written: str, span: Span) -> Word:
    """Long text loses its common indentation, and the line breaks next to its quotes."""
    if written.startswith('"""') and len(written) >= 6:
        first, *rest = (line.rstrip() for line in clean(written[3:-3]).split("\n"))
        body = (
            "\n".join([first, textwrap.dedent("\n".join(rest))]).strip("\n") if rest else clean(written[3:-3])
        )
    else:
        body = clean(written[1:-1])

    def unescape(match: re.Match[str]) -> str:
        if match[1] not in _ESCAPES:
            message = f"{quoted(match[0])} is not an escape"
            raise Fault("syntax-error", message, span, help='the escapes are `\\"`, `\\\\` and `\\n`')
        return _ESCAPES[match[1]]

    return Word(re.sub(r"\\(.?)", unescape, body) if "\\" in body else body, True, span)


def write_text(value: str) -> str:
    """The literal that reads back as `value`."""
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def write_id(value: str) -> str:
    return value if is_bare_id(value) else write_text(value)
