"""Templates by their path under the package, with everything that is put into them escaped."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from playproof.display.escaping import printable
from playproof_dsl.diagnostics import counted


def render(template: str, /, **values: Any) -> str:
    return printable(_environment().get_template(template).render(values))


def prose(sentence: object) -> Markup:
    """A message, with its `quoted words` as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(str(sentence)))))


def width(part: float | Fraction, whole: float | Fraction = 1) -> str:
    """A CSS percentage."""
    return f"{100 * float(part / whole) if whole else 0:.4g}%"


def share(part: float | Fraction, whole: float | Fraction = 1) -> str:
    """To the whole percent. Only all and nothing are called 100% and 0%."""
    exact = 100 * float(part / whole) if whole else 0
    return "<1%" if 0 < exact <= 0.5 else ">99%" if 99.5 <= exact < 100 else f"{exact:.0f}%"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(prose=prose, width=width, share=share, counted=counted)
    return environment
