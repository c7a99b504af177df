"""Values on the command line, which are written and checked as they are in source."""

from typing import Any

from playproof.binding.forms.base import Form, Reading
from playproof_dsl.diagnostics import Fault, quoted
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Cell
from playproof_runtime.errors import Refused


def read_option(name: str, text: str, form: Form) -> Any:
    text = text.strip()
    if not text:
        raise Refused("bad_option", f"`{name}` takes {form.noun}")
    try:
        return form.read(Cell(text, Span(Source(name, text), 0, len(text))), Reading(name))
    except Fault as fault:
        message = fault.diagnostic.message
        if f"`{name}`" not in message:
            message = f"`{name}` takes {form.noun}: {message or f'{quoted(text)} cannot be read'}"
        raise Refused("bad_option", message) from None
