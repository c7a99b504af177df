"""What can still be made out of a statement with a syntax error."""

from __future__ import annotations

from contextlib import suppress

from playproof_dsl import literals
from playproof_dsl.diagnostics import Fault
from playproof_dsl.limits import MAX_BLOCK_DEPTH
from playproof_dsl.statements import Statement
from playproof_dsl.tokens import Token, clean
from playproof_dsl.tree import Block, Broken, Field, Word

_WORDS = ("NAME", "STRING")


def _word(token: Token) -> Word:
    if token.type == "STRING":
        with suppress(Fault):
            return literals.text(token.text, token.span)
    return Word("".join(filter(str.isprintable, clean(token.text))), False, token.span)


def _leading_key(statement: Statement) -> tuple[Word, ...]:
    words = []
    for position in range(0, min(len(statement), MAX_BLOCK_DEPTH), 2):
        if statement[position].type not in _WORDS or (position and statement[position - 1].type != "DOT"):
            break
        words.append(_word(statement[position]))
    return tuple(words)


def salvaged_field(statement: Statement) -> Field | Broken:
    """A broken field still counts as declared."""
    span = statement[0].span.to(statement[-1].span)
    key = _leading_key(statement)
    after = statement[len(key) * 2 - 1 :][:1]
    if key and after and after[0].text in (":", "="):
        return Field(key, Broken(span), span)
    return Broken(span)


def salvaged_block(statement: Statement) -> Block:
    """So does a broken block, under the kind and id that can be made out."""
    span = statement[0].span.to(statement[-1].span)
    kind = _leading_key(statement) or (Word("", False, statement[0].span),)
    labels = [token for token in statement[len(kind) * 2 - 1 :] if token.type in (*_WORDS, "NUMBER")]
    return Block(kind, _word(labels[0]) if labels else None, None, [], span, broken=True)
