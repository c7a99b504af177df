"""The JSON Schemas of a castle's plan and save."""

from dataclasses import MISSING, field, make_dataclass
from functools import partial
from inspect import signature
from typing import Any, Literal, get_type_hints

from playproof.contract.schemas import stored_schema
from playproof_runtime.castle.play.jobs import KINDS
from playproof_runtime.castle.play.plan import PLAN_FORMAT, Action, Plan
from playproof_runtime.castle.play.saves import SAVE_FORMAT, Save


def _model(shape: type, **stored_as: Any) -> Any:
    """The runtime's shape, with some fields given the type that they have in a file."""
    defaults = {
        name: each.default
        for name, each in signature(shape).parameters.items()
        if each.default is not each.empty
    }
    hints = get_type_hints(shape) | stored_as
    fields = [(name, hint, field(default=defaults.get(name, MISSING))) for name, hint in hints.items()]
    return make_dataclass(shape.__name__, fields, namespace={"__doc__": shape.__doc__})


# An action is a tuple in Python, and an object in a file.
_ACTIONS: Any = list[_model(Action, kind=Literal[KINDS])]  # type: ignore[misc]

SCHEMAS = {
    "castle-plan": partial(stored_schema, PLAN_FORMAT, _model(Plan, actions=_ACTIONS)),
    "castle-save": partial(stored_schema, SAVE_FORMAT, _model(Save, actions=_ACTIONS)),
}
