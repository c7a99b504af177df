"""Forms for the time of day, which they give in minutes since midnight."""

from __future__ import annotations

from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.numbers import Bounds, dash_for_dots
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, quoted
from playproof_dsl.tree import Value

MINUTES_IN_A_DAY = 24 * 60


class TimeOfDay(Form):
    """From 0 to 1439."""

    noun = "a time of day, such as `22:14`"

    def read(self, value: Value, reading: Reading) -> int:
        return _minutes(self, reading.parsed(value), reading, latest=MINUTES_IN_A_DAY - 1)


class TimesOfDay(Form):
    """`08:00..08:15`, or one time for both ends. `high` is below `low` where the range passes midnight.

    A range may end at `24:00`, which is 1440.
    """

    noun = "a time of day or a range of them, such as `08:00..08:15`"

    def read(self, value: Value, reading: Reading) -> Bounds[int]:
        value = reading.parsed(value)
        if (mistake := dash_for_dots(value)) is not None:
            raise mistake
        low, high = (value.low, value.high) if isinstance(value, tree.Range) else (value, value)
        return Bounds(
            _minutes(self, low, reading, latest=MINUTES_IN_A_DAY - 1),
            _minutes(self, high, reading, latest=MINUTES_IN_A_DAY),
        )


def _minutes(form: Form, value: Value, reading: Reading, latest: int) -> int:
    if isinstance(value, tree.Clock):
        hours, minutes = value.hours, value.minutes
    elif isinstance(value, tree.Number) and ":" in value.span.text and value.value % 60 == 0:
        # A spreadsheet stores `22:14` as `22:14:00`.
        hours, minutes = divmod(value.value // 60, 60)
    else:
        raise form.mismatch(value, reading, help="write hours and minutes, from `00:00` to `23:59`")
    if minutes > 59 or hours * 60 + minutes > latest:
        message = f"{quoted(value.span.text)} is not a time of day"
        raise Fault("out-of-range", message, value.span, help="a day runs from `00:00` to `23:59`")
    return hours * 60 + minutes
