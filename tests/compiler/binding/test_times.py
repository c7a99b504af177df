import pytest

from playproof.binding.forms.base import Reading
from playproof.binding.forms.times import TimeOfDay, TimesOfDay
from playproof_dsl.diagnostics import Fault
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Cell


def read(form, text):
    return form.read(Cell(text, Span(Source("times", text), 0, len(text))), Reading("online"))


@pytest.mark.parametrize(
    ("text", "minutes"), [("0:00", 0), ("08:05", 485), ("23:59", 1439), ("22:14:00", 1334)]
)
def test_a_time_of_day_is_minutes_since_midnight(text, minutes):
    assert read(TimeOfDay(), text) == minutes


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("08:00..08:15", (480, 495)),
        ("19:00..01:00", (1140, 60)),
        ("0:00..24:00", (0, 1440)),
        ("9:30", (570, 570)),
    ],
)
def test_a_range_of_times_may_pass_midnight(text, ends):
    assert read(TimesOfDay(), text) == ends


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("24:00", "is not a time of day"),
        ("8:60", "is not a time of day"),
        ("8:00..24:01", "is not a time of day"),
        ("8h", "takes a time of day"),
        ("8..9", "takes a time of day"),
        ("8:00:30", "takes a time of day"),
        ("8:00-9:00", "two dots"),
    ],
)
def test_what_is_no_time_of_day_is_refused(text, said):
    with pytest.raises(Fault, match=said):
        read(TimesOfDay(), text)
