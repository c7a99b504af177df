"""A house rule as a designer writes it."""

from __future__ import annotations

from typing import Annotated, ClassVar

from playproof.binding.forms.data import Unread
from playproof.binding.forms.references import Name, Reference
from playproof.binding.forms.words import Choice
from playproof.binding.model import Block, Text, field
from playproof_dsl.diagnostics import Severity
from playproof_dsl.tree import Value

_CONDITION = Unread("a condition on the block's fields, its children and the blocks around it")


class Rule(Block):
    """A check of your own, over every block of one kind. Its id is the code of its findings."""

    kind: ClassVar[str] = "rule"

    each: Annotated[Reference, Name()] = field("The kind of block to check, such as `evidence` or `level`.")
    where: Annotated[Value | None, _CONDITION] = field(
        "Which of those blocks to check. By default all.", None
    )
    require: Annotated[Value, _CONDITION] = field("What must be true of each of them.")
    message: Text = field("The message for a block where it is not true.", "")
    help: Text = field("The next step to suggest.", "")
    severity: Annotated[Severity, Choice(Severity, {"warn": "warning"})] = field(
        "How much a finding matters. A policy can change it.", "error"
    )
