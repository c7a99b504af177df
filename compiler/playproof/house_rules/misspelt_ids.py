"""A misspelt id matches nothing, and so would switch a rule off silently."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache

from playproof.binding.types import Type, record
from playproof.house_rules.enforcing import HouseRule
from playproof.house_rules.subjects import Lineage, names_for
from playproof.outline.values import WORD_VALUES
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fix, nearest, quoted
from playproof_dsl.literals import write_id


def misspelt_ids(rule: HouseRule, declared: Collection[str]) -> Iterator[Diagnostic]:
    """One rule may serve many entries, so a missing id is reported only if a very similar one exists."""
    words = [word for condition in (rule.block.where, rule.block.require) for word in _bare_words(condition)]
    known = set(WORD_VALUES).union(declared, *map(_vocabulary, rule.conditions))
    for word in (word for word in words if word.text not in known):
        if (meant := nearest(word.text, declared)) is not None and _is_one_typo(word.text, meant):
            yield Diagnostic(
                "misspelt-in-rule",
                f"nothing is called {quoted(word.text)}, so this part of the rule matches nothing",
                word.span,
                "warning",
                label=f"did you mean {quoted(meant)}?",
                fix=Fix(word.span, write_id(meant)),
            )


def _bare_words(value: tree.Value | None) -> Iterator[tree.Word]:
    """Quoted text, and the keys of `meta`, are free."""
    if isinstance(value, tree.Word) and not value.quoted:
        yield value
    elif isinstance(value, tree.Dotted) and all(word.text != "meta" for word in value.words):
        yield from (word for word in value.words if not word.quoted)
    elif value is not None:
        for part in tree.parts_of(value):
            yield from _bare_words(part)


@cache
def _vocabulary(place: Lineage) -> frozenset[str]:
    return frozenset(_words_of(record(names_for(place))))


def _words_of(shape: Type) -> Iterator[str]:
    yield from (*shape.choices, *shape.members)
    for inner in filter(None, (shape.item, shape.amount, *shape.members.values())):
        yield from _words_of(inner)


def _is_one_typo(typed: str, meant: str) -> bool:
    """A letter too many, too few, wrong or swapped. `day1` and `day2` are two ids."""
    extra, lacking = Counter(typed) - Counter(meant), Counter(meant) - Counter(typed)
    return max(extra.total(), lacking.total()) <= 1 and not any(map(str.isdigit, extra + lacking))
