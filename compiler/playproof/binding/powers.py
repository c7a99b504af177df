"""Powers that have no exact value. Decimal's `exp` and `ln` are correctly rounded, so all machines agree."""

from decimal import Context, Decimal
from fractions import Fraction

from playproof_runtime.errors import Refused
from playproof_runtime.expression import MAX_EXPONENT

SIGNIFICANT_DIGITS = 30

_RESULT = Context(prec=SIGNIFICANT_DIGITS)
# The spare digits make `8 ^ (1 / 3)` come out as 2, so that `floor` of it is right.
_WORKING = Context(prec=2 * SIGNIFICANT_DIGITS)


def exp(exponent: Fraction) -> Fraction:
    return _exp(_decimal(exponent))


def power(base: Fraction, exponent: Fraction) -> Fraction:
    if base < 0:
        raise Refused("bad_expression", "a negative number has no power with a fractional exponent")
    if base == 0:
        if exponent < 0:
            raise Refused("bad_expression", "this divides by zero")
        return base
    return _exp(_WORKING.multiply(_WORKING.ln(_decimal(base)), _decimal(exponent)))


def _exp(exponent: Decimal) -> Fraction:
    if exponent.copy_abs() > MAX_EXPONENT:
        limits = f"`exp(-{MAX_EXPONENT})` and `exp({MAX_EXPONENT})`"
        raise Refused("bad_expression", f"this power is too large or too small (the limits are {limits})")
    return Fraction(_RESULT.plus(_WORKING.exp(exponent)))


def _decimal(number: Fraction) -> Decimal:
    return _WORKING.divide(number.numerator, number.denominator)
