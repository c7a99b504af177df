from fractions import Fraction

import pytest

from playproof_runtime.errors import Refused
from playproof_runtime.expression import Expression, evaluate


def tree(written):
    """A tuple is an operation, `$x` a name, and anything else a literal."""
    if isinstance(written, tuple):
        return Expression(written[0], None, tuple(map(tree, written[1:])))
    if isinstance(written, str) and written.startswith("$"):
        return Expression("name", written[1:], ())
    return Expression("literal", written, ())


NAMES = {"said": "Tell me THE TRUTH", "score": 0.1, "clues": [{"weight": 3}, {"weight": 1}], "face": "😀한"}


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (("+", ("/", 1, 3), ("/", 1, 6)), Fraction(1, 2)),
        (("round", ("/", 5, 2)), 3),
        (("round", ("/", -5, 2)), -2),
        (("^", ("/", 6, 5), -2), Fraction(25, 36)),
        (("==", ("*", "$score", 3), ("/", 3, 10)), True),
        (("contains", "$said", "the truth"), True),
        (("length", "$face"), 2),
        (("sum", ("each", "$clues", "$weight")), 4),
        (("count", ("each", "$clues", (">", "$weight", 2))), 1),
        (("or", True, ("/", 1, 0)), True),
        (("<", "$absent", 1), False),
        ((">=", "$absent", 1), False),
        (("length", "$absent"), 0),
        (("contains", "$absent", "a"), False),
    ],
)
def test_values_are_exact(written, value):
    assert evaluate(tree(written), NAMES) == value


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (("/", 1, 0), "divides by zero"),
        (("^", 2, ("/", 1, 2)), "whole number"),
        (("^", 9, ("^", 9, 9)), "too large"),
        (("^", ("^", 9, 1000), 1000), "too large"),
        (("*", "text", 10**9), "does not work"),
    ],
)
def test_what_has_no_value_or_no_end_is_refused(written, cause):
    with pytest.raises(Refused, match=cause):
        evaluate(tree(written), NAMES)
