"""A missing `}` and a spare one in the same file, which add up."""

from itertools import permutations

import pytest

from tests.compiling import checked, codes

ECONOMY = """economy farm {
  resources: grain
  unit carter {
    time: 1min
  }
  building mill {
    produces: grain
    level 1 {
      rate: 5/h
    }
  }
  unit porter {
    time: 2min
  }
  unit rider {
    time: 3min
  }
}"""
LINES = ECONOMY.split("\n")
CLOSERS = [number for number, line in enumerate(LINES) if line.strip() == "}"]


@pytest.mark.parametrize(("missing", "doubled"), list(permutations(CLOSERS, 2)))
def test_they_get_an_error_each_and_no_more(missing, doubled):
    lines = list(LINES)
    lines[missing], lines[doubled] = "", f"{LINES[doubled]}\n{LINES[doubled]}"
    # Between two closing braces in a row, the mistakes change nothing.
    assert codes("\n" + "\n".join(lines)) == ([] if abs(missing - doubled) == 1 else ["syntax-error"] * 2)


def test_odd_indentation_is_no_error_and_is_not_blamed():
    odd = "\n" + ECONOMY.replace("1min\n  }", "1min\n      }").replace("  unit rider", "unit rider")
    assert codes(odd) == []
    (error,) = checked(odd.replace("time: 2min", "tiem: 2min")).diagnostics
    assert error.label == "did you mean `time`?"
