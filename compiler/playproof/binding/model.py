"""The base of every source model, and how its fields are declared."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from playproof.binding.forms import data, numbers, words
from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.references import Ref
from playproof.outline.nodes import Node
from playproof_dsl.source import Source, Span
from playproof_dsl.tree import Cell
from playproof_dsl.units import TIME

Text = Annotated[str, words.Text()]
Flag = Annotated[bool, words.Flag()]
Count = Annotated[int, numbers.Whole()]
Share = Annotated[Fraction, numbers.Percent()]
Duration = Annotated[Fraction, numbers.Quantity(TIME)]

ModelT = TypeVar("ModelT", bound="Model")


def field(description: str, default: Any = ..., *, key: str | None = None, unless: str | None = None) -> Any:
    """Declares a field. `default` is source text such as "4min", "" for empty, None, or left out if required.

    Children and sections take no default. `key` is the spelling in source, where Python forbids it.
    A required field may be left out, and is then empty, where the field named by `unless` is given.
    """
    # To pydantic every field is required. The binder gives it the defaults, but none for a field at fault.
    written: dict[str, Any] = {"unless": unless} if default is ... else {"default": default}
    return Field(description=description, serialization_alias=key, json_schema_extra=written)


class Unreadable(Exception):
    """A check touched a field whose fault has been reported. The check is dropped, so nothing follows on."""


@dataclass(eq=False)
class Origin:
    """Where a model came from."""

    node: Node
    parent: Model | None = None
    spans: dict[str, Span] = dataclasses.field(default_factory=dict)
    # Every model inside this one, even where the field that lists them is unreadable.
    inner: list[Model] = dataclasses.field(default_factory=list)

    def span(self, key: str | None) -> Span:
        while key:
            if key in self.spans:
                return self.spans[key]
            key = key.rpartition(".")[0]
        return self.node.head

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.is_instance_schema(cls)


class Model(BaseModel):
    """A section with no id, such as `ap { … }`. Its docstring is shown to designers.

    Validators and constraints work as usual. They run before references are resolved, and should only check:
    turning text into a value is the job of a form. A field at fault is left out, and the others stay usable.
    """

    model_config = ConfigDict(frozen=True, defer_build=True, arbitrary_types_allowed=True)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in type(self).model_fields:
                raise Unreadable(name)
            return super().__getattr__(name)

    origin: Origin = Field(repr=False)
    meta: Annotated[dict[str, Any], data.Meta()] = field("Data for the host, never shown to a player.", "")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Inside another model it has been validated already, and may lack a field."""
        return core_schema.is_instance_schema(cls) if handler.field_name else handler(source)

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def span(self, key: str | None = None) -> Span:
        """The place of a value (`"cost"`, `"cost.wood"`, `"keywords.0"`), or else of the nearest thing around it."""
        return self.origin.span(key)

    def is_set(self, key: str) -> bool:
        """Whether the content gives this field, as opposed to leaving it at its default."""
        return key in self.origin.spans

    def is_readable(self, name: str) -> bool:
        return name in self.__dict__

    def outwards(self) -> Iterator[Model]:
        model: Model | None = self
        while model is not None:
            yield model
            model = model.origin.parent

    def enclosing(self, shape: type[ModelT]) -> ModelT:
        return next(model for model in self.outwards() if isinstance(model, shape))

    def walk(self) -> Iterator[Model]:
        yield self
        for model in self.origin.inner:
            yield from model.walk()


class Block(Model):
    """A model with a kind and an id. Where `is_numbered`, ids are whole numbers and may come from curves.

    Where `is_addressable`, a dotted key reaches the block by its id (`tar.strength: 80%`), and a reference finds it
    from outside the section that holds it.
    """

    kind: ClassVar[str]
    is_numbered: ClassVar[bool] = False
    is_addressable: ClassVar[bool] = False

    id: str
    title: Text = field("The name that people see.", "")

    @property
    def number(self) -> int:
        return int(self.id)


@dataclass(frozen=True)
class Member:
    """One declared field, as the binder, the editor and the reference see it.

    `children` is `tuple[Topic, ...]`. `section` is a plain Model. `named` is a single Block, whose id is the
    field's name: `sprint: Sprint` is written `gait sprint { … }`.
    """

    name: str
    key: str
    role: Literal["value", "children", "section", "named"]
    description: str
    default: Any
    form: Form | None
    shape: Any
    is_optional: bool
    unless: str | None = None

    @property
    def is_required(self) -> bool:
        return self.role == "value" and self.default is ...

    @cached_property
    def default_value(self) -> Any:
        if self.form is None or self.default is None:
            return None
        if self.default in ("", ...):
            return self.form.empty()
        span = Span(Source("the defaults", self.default), 0, len(self.default))
        return self.form.read(Cell(self.default, span), Reading(self.key))

    @cached_property
    def kinds_named(self) -> list[str]:
        """The kinds of block that its value can refer to."""
        leaves = self.form.leaves() if self.form else ()
        return [kind for leaf in leaves if isinstance(leaf, Ref) for kind in leaf.kinds]


@cache
def members(model: type[Model]) -> dict[str, Member]:
    """By the key that source uses."""
    found = {}
    for name, info in model.model_fields.items():
        if name in ("origin", "id"):
            continue
        shape, metadata, is_optional = info.annotation, list(info.metadata), False
        if get_origin(shape) in (Union, UnionType) and NoneType in get_args(shape):
            shape, is_optional = get_args(shape)[0], True
        if get_origin(shape) is Annotated:
            shape, *inner = get_args(shape)
            metadata = inner + metadata
        form = next((item for item in reversed(metadata) if isinstance(item, Form)), None)
        key, role = info.serialization_alias or name, "value"
        if form is None and get_origin(shape) is tuple:
            shape = get_args(shape)[0]
            key, role = shape.kind, "children"
        elif form is None:
            role = "named" if issubclass(shape, Block) else "section"  # type: ignore[arg-type]
        written: Any = info.json_schema_extra or {}
        default, unless = written.get("default", ...), written.get("unless")
        about = info.description or ""
        found[key] = Member(name, key, role, about, default, form, shape, is_optional, unless)  # type: ignore[arg-type]
    return found


@cache
def defaults(model: type[Model]) -> dict[str, Any]:
    """The values of the fields that have a default, by name."""
    optional = (each for each in members(model).values() if each.role == "value" and not each.is_required)
    return {member.name: member.default_value for member in optional}


@cache
def members_as_data(shape: type[Model]) -> dict[str, Member]:
    """As house rules and JSON name them: children by their plural, such as `topics`, and all else by its key."""
    return {
        member.name if member.role == "children" else key: member for key, member in members(shape).items()
    }
