"""The forms of a fact, and of the time that a walk takes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from playproof.binding.forms.base import Form, Reading
from playproof.binding.forms.numbers import Quantity
from playproof.binding.forms.references import Ref
from playproof.binding.forms.times import TimesOfDay
from playproof.binding.forms.words import Choice
from playproof.detective.facts import (
    CULPRIT,
    CrimeAt,
    CrimeDuring,
    CulpritIs,
    Fact,
    Has,
    Joined,
    Whereabouts,
    negated,
)
from playproof_dsl import tree
from playproof_dsl.diagnostics import Fault, listed, misspelt, nearest, quoted
from playproof_dsl.tree import Value
from playproof_dsl.units import TIME

CRIME = "crime"
MAX_DEPTH = 8

WHO = Ref("suspect", also=(CULPRIT,))
SUSPECT, PLACE, TRAIT, TIMES = Ref("suspect"), Ref("location"), Ref("trait"), TimesOfDay()

# By the second word: what follows it.
_OF_A_PERSON: dict[str, tuple[Form, ...]] = {
    "at": (PLACE, TIMES),
    "outside": (PLACE, TIMES),
    "has": (TRAIT,),
    "lacks": (TRAIT,),
}
_VERBS: dict[str, dict[str, tuple[Form, ...]]] = {
    CRIME: {"at": (PLACE,), "during": (TIMES,)},
    CULPRIT: {**_OF_A_PERSON, "is": (SUSPECT,)},
}
_PLACEHOLDERS: dict[Form, str] = {PLACE: "PLACE", TIMES: "TIME", TRAIT: "TRAIT", SUSPECT: "SUSPECT"}
_BEFORE_A_FACT = re.compile(r"[,|(\[{]|(?<!\d):|(?<![\w-])(?:and|or|not)\s")
_WORD = re.compile(r'"[^"]*"|\S+')
_SHAPES = (
    "a fact is `WHO at PLACE TIME`, `WHO outside PLACE TIME`, `WHO has TRAIT`, `WHO lacks TRAIT`, "
    "`crime at PLACE`, `crime during TIME` or `culprit is SUSPECT`"
)


class FactForm(Form):
    """One fact, or several joined by `and`, `or` and `not`. It may stand in quotes, as it does in JSON."""

    noun = "a fact, such as `ada at shed 22:00..22:25`"
    syntax = f"{_SHAPES}. WHO is a suspect's id or `culprit`, and `and`, `or` and `not` combine facts"

    def read(self, value: Value, reading: Reading) -> Fact:
        value = reading.parsed(value)
        if isinstance(value, tree.Word) and value.quoted:
            value = reading.parsed(tree.Cell(value.text, value.span))
        return self._fact(value, reading, 0)

    def _fact(self, value: Value, reading: Reading, depth: int) -> Fact:
        operator = "and" if isinstance(value, tree.Items) else getattr(value, "operator", None)
        parts = tree.parts_of(value)
        if depth > MAX_DEPTH:
            message = f"`and` and `or` may lie within each other {MAX_DEPTH} deep at most"
            raise Fault("limit-exceeded", message, value.span)
        if operator == "not":
            return negated(self._fact(parts[0], reading, depth), value.span)
        if operator in ("and", "or") and parts:
            return Joined(
                operator == "and",
                tuple(self._fact(part, reading, depth + 1) for part in parts),
                span=value.span,
            )
        if not isinstance(value, tree.Phrase) or not all(isinstance(part, tree.Word) for part in parts[:2]):
            raise Fault("wrong-type", f"{quoted(value.span.text)} is not a fact", value.span, help=_SHAPES)
        return _simple_fact(value, reading)

    def leaves(self) -> Iterable[Form]:
        return (WHO, PLACE, TRAIT)

    def leaves_after(self, typed: str) -> Iterable[Form]:
        words = _WORD.findall(_BEFORE_A_FACT.split(typed[-300:])[-1])
        if not words:
            return (WHO, Choice((CRIME, "not")))
        subject, *rest = words
        verbs = _VERBS.get(subject, _OF_A_PERSON)
        if not rest:
            return (Choice(tuple(verbs)),)
        return verbs.get(rest[0], ())[len(rest) - 1 :][:1] or (Choice(("and", "or")),)


def _simple_fact(phrase: tree.Phrase, reading: Reading) -> Fact:
    subject, verb, *rest = phrase.parts
    assert isinstance(subject, tree.Word) and isinstance(verb, tree.Word)
    # A suspect may be called "crime", in quotes.
    is_crime = subject.text == CRIME and not subject.quoted
    verbs = _VERBS[subject.text] if is_crime or subject.text == CULPRIT else _OF_A_PERSON
    if verb.text not in verbs:
        message = f"{quoted(verb.text)} cannot follow {quoted(subject.text)} in a fact"
        if any(verb.text in others for others in _VERBS.values()):
            raise Fault("wrong-type", message, verb.span, label=f"use {listed(verbs, 'or')}", help=_SHAPES)
        if not rest and not is_crime and not nearest(verb.text, verbs):
            advice = f"for a trait, write `{subject.span.text} has {verb.span.text}`"
            raise Fault("wrong-type", message, verb.span, help=advice)
        raise misspelt("wrong-type", message, verb.text, verb.span, verbs, "use one of")
    forms, span = verbs[verb.text], phrase.span
    if len(rest) != len(forms):
        shape = " ".join([subject.span.text, verb.text, *(_PLACEHOLDERS[form] for form in forms)])
        problem = "is not complete" if len(rest) < len(forms) else "has too many words"
        raise Fault("wrong-type", f"the fact {quoted(span.text)} {problem}", span, help=f"write `{shape}`")
    values = [form.read(part, reading) for form, part in zip(forms, rest, strict=True)]
    if is_crime:
        return CrimeAt(values[0], span=span) if verb.text == "at" else CrimeDuring(*values[0], span=span)
    if verb.text == "is":
        return CulpritIs(values[0], span=span)
    who = WHO.read(subject, reading)
    if verb.text in ("has", "lacks"):
        return Has(who, values[0], verb.text == "has", span=span)
    first, last = values[1]
    return Whereabouts(who, values[0], first, last, verb.text == "at", span=span)


class WholeMinutes(Quantity):
    """A duration that comes to whole minutes."""

    def __init__(self) -> None:
        super().__init__(TIME, maximum="24h", example="2min")

    def read(self, value: Value, reading: Reading) -> Fraction:
        seconds: Fraction = super().read(value, reading)
        if seconds % 60:
            message = f"`{reading.key}` takes whole minutes, and this is {quoted(value.span.text)}"
            raise Fault("wrong-type", message, value.span, help="facts are exact to the minute, so round it")
        return seconds
