"""Lists the public surface of the installed Playproof. For a release: python surface.py > VERSION.json"""

import dis
import inspect
import json
import sys
from collections import deque
from enum import Enum
from functools import cached_property
from importlib import import_module
from typing import get_args, get_type_hints

import typer

from playproof.cli import make_app

MODULES = (
    "playproof",
    "playproof.detective.model_judge",
    "playproof_runtime",
    "playproof_runtime.castle",
    "playproof_runtime.detective",
    "playproof_runtime.maze",
)


def members_of(owner):
    """The public members of a class, or of the classes that a function returns or a field holds."""
    found = {}
    for shape in _classes_in(owner):
        own = [base for base in reversed(shape.__mro__) if base.__module__.startswith("playproof")]
        found |= {name: getattr(shape, name) for base in own for name in vars(base)} | _hints(shape)
        found |= {name: None for base in own for name in _set_on_self(base) if name not in found}
    return {name: member for name, member in found.items() if not name.startswith("_")}


def _classes_in(owner):
    if isinstance(owner, property | cached_property):
        owner = owner.fget if isinstance(owner, property) else owner.func
    if inspect.isroutine(owner):
        return _classes_in(_hints(owner).get("return"))
    own = [owner] if inspect.isclass(owner) and owner.__module__.startswith("playproof") else []
    return own + [shape for argument in get_args(owner) for shape in _classes_in(argument)]


def _hints(owner):
    try:
        return get_type_hints(owner)
    except NameError:
        return dict.fromkeys(getattr(owner, "__annotations__", ()))


def _set_on_self(shape):
    start = vars(shape).get("__init__")
    steps = dis.get_instructions(start) if inspect.isfunction(start) else ()
    return [step.argval for step in steps if step.opname == "STORE_ATTR"]


def parameters_of(function):
    """As source has them, without types. Only a plain default is spelled out."""
    written = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(name.startswith("*") for name in written):
            written.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        is_plain = isinstance(each.default, int | float | str | None)
        default = "" if each.default is each.empty else f"={each.default!r}" if is_plain else "=…"
        written.append(stars + each.name + default)
    return written


def names():
    """`module:name.member`, with the parameters of exported functions, classes and their methods."""
    exports = {
        f"{module}:{name}": getattr(import_module(module), name)
        for module in MODULES
        for name in import_module(module).__all__
    }
    found, seen, pending = {}, set(), deque(exports.items())
    while pending:
        path, member = pending.popleft()
        is_method = inspect.isroutine(member) and inspect.isclass(exports.get(path.rpartition(".")[0]))
        is_called = callable(member) and (path in exports or is_method) and not get_args(member)
        if is_called or not inspect.isroutine(member):
            found[path] = ", ".join(parameters_of(member)) if is_called else None
            if not seen.issuperset(_classes_in(member)):
                seen.update(_classes_in(member))
                pending += [(f"{path}.{name}", inner) for name, inner in members_of(member).items()]
    return found


def flags():
    """`command --flag` and `command --flag choice`, and a command's arguments by position."""
    for name, command in typer.main.get_command(make_app()).commands.items():
        yield name
        for place, parameter in enumerate(command.params):
            is_option = parameter.param_type_name == "option"
            for flag in (
                [*parameter.opts, *parameter.secondary_opts] if is_option else [f"argument {place + 1}"]
            ):
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {choice}" for choice in _choices(command, parameter))


def _choices(command, parameter):
    pending = [get_type_hints(inspect.unwrap(command.callback))[parameter.name]]
    for hint in pending:
        pending += get_args(hint)
        if inspect.isclass(hint) and issubclass(hint, Enum):
            yield from (member.value for member in hint)


if __name__ == "__main__":
    json.dump({"names": names(), "flags": list(flags())}, sys.stdout, indent=0, ensure_ascii=False)
