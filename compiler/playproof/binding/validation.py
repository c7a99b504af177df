"""Has pydantic make a model of the values that the forms have read, and gives each of its errors a place."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from playproof.binding.forms.numbers import Percent, Quantity
from playproof.binding.model import Member, ModelT, Origin, Unreadable, members
from playproof.binding.spelling import shown
from playproof.binding.types import NUMBER, SHARE, Type
from playproof_dsl.diagnostics import Diagnostic, Fault, quoted

_LIMITS = {"le": "at most", "lt": "less than", "ge": "at least", "gt": "more than"}


def validated(shape: type[ModelT], values: dict[str, Any]) -> tuple[ModelT, list[Diagnostic]]:
    """`values` lacks the fields that could not be read. The model lacks those, and the ones that are refused.

    pydantic checks every field, and runs a model validator only if they all pass. Such a validator may raise a
    `Fault`, to choose its code and place.
    """
    origin: Origin = values["origin"]
    faults, refused = [], set()
    try:
        return shape.model_validate(values), []
    except ValidationError as failure:
        by_name = {member.name: member for member in members(shape).values()}
        for error in failure.errors():
            if not error["loc"]:
                faults.append(_about_block(error, origin))
            elif error["loc"][0] in values:
                member = by_name[str(error["loc"][0])]
                refused.add(member.name)
                faults.append(_about_field(error, member, origin))
    except Fault as fault:
        faults.append(fault.diagnostic)
    except Unreadable:
        pass  # A validator looked into a child that has had its error.
    if origin.node.is_template and not refused:
        faults = []  # Its variants may change what does not fit together yet.
    return shape.model_construct(**{name: values[name] for name in values if name not in refused}), faults


def _about_block(error: ErrorDetails, origin: Origin) -> Diagnostic:
    return Diagnostic("out-of-range", f"{origin.node.describe()}: {_reason(error)}", origin.node.head)


def _about_field(error: ErrorDetails, member: Member, origin: Origin) -> Diagnostic:
    span = origin.span(".".join([member.key, *map(str, error["loc"][1:])]))
    for name, limit in error.get("ctx", {}).items():
        if name in _LIMITS:
            written = quoted(span.text) if member.key in origin.spans else "its default"
            allowed = f"{_LIMITS[name]} `{shown(Fraction(limit), _type_of(member))}`"
            return Diagnostic("out-of-range", f"`{member.key}` must be {allowed}, and {written} is not", span)
    code = "wrong-type" if error["type"].endswith("_type") else "out-of-range"
    return Diagnostic(code, f"`{member.key}`: {_reason(error)}", span)


def _reason(error: ErrorDetails) -> str:
    """A validator's own words, or else pydantic's."""
    return str(error.get("ctx", {}).get("error") or error["msg"][0].lower() + error["msg"][1:])


def _type_of(member: Member) -> Type:
    if isinstance(member.form, Percent):
        return SHARE
    return Type("number", member.form.dimension) if isinstance(member.form, Quantity) else NUMBER
