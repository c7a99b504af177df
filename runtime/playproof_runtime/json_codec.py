"""Turns frozen dataclasses into JSON values and back, checking each value against its declared type."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import field, fields, is_dataclass
from functools import cache
from hashlib import sha256
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from playproof_runtime.errors import Refused

T = TypeVar("T")
Json = Any
JsonObject = dict[str, Any]

LARGEST_INTEGER = 2**53 - 1
MAX_JSON_DEPTH = 200

_Decoder = Callable[[Json], Any]
_SCALARS = {int: "a whole number below 2^53", str: "text", bool: "true or false", NoneType: "null"}


class _Mismatch(Exception):
    """Gathers its JSON pointer on the way out, so that decoding good input builds no strings."""

    def __init__(self, problem: str) -> None:
        self.problem = problem
        self.pointer = ""


def parse_json(text: str | bytes, what: str) -> Json:
    """Strict JSON: no NaN, no repeated key, no lone surrogate and no nesting past the limit."""
    try:
        value = json.loads(text, parse_constant=_refuse_constant, object_pairs_hook=_unique_keys)
        _check_values(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refused("bad_json", f"{what} is not JSON: {error.msg} at {place}") from None
    except RecursionError:
        raise Refused("bad_json", f"{what} is nested more than {MAX_JSON_DEPTH} deep") from None
    except UnicodeError:
        raise Refused("bad_json", f"{what} is not valid UTF-8 text") from None
    except ValueError as error:
        raise Refused("bad_json", f"{what} is not usable JSON: {str(error).split(';')[0]}") from None
    return value


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _unique_keys(pairs: list[tuple[str, Json]]) -> JsonObject:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {json.dumps(key)} appears twice in one object")
            seen.add(key)
    return found


def _check_values(value: Json, depth: int = 0) -> None:
    kind = type(value)
    if kind is str:
        value.encode()
    elif kind is float and value - value != 0:
        raise ValueError("a number is too large")
    elif kind is dict or kind is list:
        if depth >= MAX_JSON_DEPTH:
            raise RecursionError
        for item in (*value, *value.values()) if kind is dict else value:
            _check_values(item, depth + 1)


def canonical(value: Json) -> str:
    """The one spelling of a JSON value that is hashed: sorted keys, no spaces, no ASCII escapes."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def digest(value: Json) -> str:
    return sha256(canonical(value).encode()).hexdigest()


def since(version: int, default: T) -> T:
    """Declares a field that a later version of a format added.

    At its default it is not stored, so content that does not use it keeps its bytes and its hashes.
    """
    metadata = {"since": (version, default)}
    if isinstance(default, dict):
        return cast(T, field(default_factory=default.copy, metadata=metadata))
    return field(default=default, metadata=metadata)


def version_needed(value: object) -> int:
    """The oldest version of a format that can hold this value."""
    encode(value, versions := {1})
    return max(versions)


def encode(value: object, versions: set[int] | None = None) -> Json:
    """Dataclasses become objects and tuples become arrays. `versions` gains that of each later field in use."""
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, (tuple, list)):
        return [encode(item, versions) for item in value]
    if isinstance(value, dict):
        return {key: encode(item, versions) for key, item in value.items()}
    if is_dataclass(value):
        return {name: encode(item, versions) for name, item in _stored_fields(value, versions).items()}
    return value


def _stored_fields(record: Any, versions: set[int] | None) -> dict[str, object]:
    shape: Any = type(record)
    stored = {name: getattr(record, name) for name in _field_names(shape)}
    for name, (version, default) in _later_fields(shape).items():
        if stored[name] == default:
            del stored[name]
        elif versions is not None:
            versions.add(version)
    return stored


@cache
def _later_fields(shape: Any) -> dict[str, tuple[int, object]]:
    """The version and the default of each field that is declared with `since`."""
    return {each.name: each.metadata["since"] for each in fields(shape) if each.metadata}


@cache
def _field_names(shape: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(shape))


def decode(shape: type[T], value: Json, what: str, code: str = "malformed") -> T:
    """Build `shape` from JSON, or refuse with the pointer of the first wrong value. Extra keys are ignored."""
    try:
        return cast(T, _decoder(cast(Any, shape))(value))
    except _Mismatch as mismatch:
        place = f"{what} at {mismatch.pointer}" if mismatch.pointer else what
        raise Refused(code, f"{place}: {mismatch.problem}") from None


def _expected(wanted: str, value: Json) -> _Mismatch:
    shown = json.dumps(value, ensure_ascii=False, default=repr)
    return _Mismatch(f"expected {wanted}, found {shown if len(shown) <= 40 else shown[:39] + '…'}")


def _within(key: object, decoder: _Decoder, value: Json) -> Any:
    try:
        return decoder(value)
    except _Mismatch as mismatch:
        mismatch.pointer = f"/{key}{mismatch.pointer}"
        raise


@cache
def _decoder(shape: Any) -> _Decoder:
    origin, arguments = get_origin(shape), get_args(shape)
    if shape is Any:
        return lambda value: value
    if shape in _SCALARS:
        return _scalar(shape)
    if origin is Literal:
        return _literal(arguments)
    if origin in (Union, UnionType):
        return _union(arguments)
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return _sequence(origin, _decoder(arguments[0]))
    if origin is tuple:
        return _fixed_tuple([_decoder(argument) for argument in arguments])
    if origin is dict:
        return _mapping(_decoder(arguments[1]))
    if is_dataclass(shape):
        return _record(shape)
    raise TypeError(f"{shape} has no JSON form")


def _scalar(shape: type) -> _Decoder:
    def read(value: Json) -> Any:
        if type(value) is not shape or (isinstance(value, int) and abs(value) > LARGEST_INTEGER):
            raise _expected(_SCALARS[shape], value)
        return value

    return read


def _literal(choices: tuple[Any, ...]) -> _Decoder:
    def read(value: Json) -> Any:
        if not any(type(value) is type(choice) and value == choice for choice in choices):
            raise _expected(" or ".join(json.dumps(choice) for choice in choices), value)
        return value

    return read


def _union(shapes: tuple[Any, ...]) -> _Decoder:
    decoders = [_decoder(shape) for shape in shapes]
    scalars = {shape: _decoder(shape) for shape in shapes if shape in _SCALARS}

    def read(value: Json) -> Any:
        # Trying the others first would build an error message for each.
        if (scalar := scalars.get(type(value))) is not None:
            return scalar(value)
        mismatches = []
        for decoder in decoders:
            try:
                return decoder(value)
            except _Mismatch as mismatch:
                mismatches.append(mismatch)
        raise max(mismatches, key=lambda mismatch: len(mismatch.pointer))

    return read


def _sequence(container: Any, item: _Decoder) -> _Decoder:
    def read(value: Json) -> Any:
        if not isinstance(value, (list, tuple)):
            raise _expected("an array", value)
        return container(_within(index, item, element) for index, element in enumerate(value))

    return read


def _fixed_tuple(items: list[_Decoder]) -> _Decoder:
    def read(value: Json) -> Any:
        if not isinstance(value, (list, tuple)) or len(value) != len(items):
            raise _expected(f"an array of {len(items)}", value)
        return tuple(_within(index, items[index], element) for index, element in enumerate(value))

    return read


def _mapping(item: _Decoder) -> _Decoder:
    def read(value: Json) -> Any:
        if not isinstance(value, dict):
            raise _expected("an object", value)
        return {key: _within(key, item, element) for key, element in value.items()}

    return read


def _record(shape: Any) -> _Decoder:
    # Looked up on first use, because a shape may contain itself.
    @cache
    def members() -> list[tuple[str, _Decoder]]:
        hints = get_type_hints(shape)
        return [(name, _decoder(hints[name])) for name in _field_names(shape)]

    def read(value: Json) -> Any:
        if not isinstance(value, dict):
            raise _expected("an object", value)
        found = {}
        for name, decoder in members():
            if name in value:
                found[name] = _within(name, decoder, value[name])
            elif name not in _later_fields(shape):
                raise _Mismatch(f'the key "{name}" is missing')
        return shape(**found)

    return read
