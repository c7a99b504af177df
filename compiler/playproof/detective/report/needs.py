"""A condition as an outline, since brackets inside brackets cannot be read."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from playproof.detective.deduction.conditions import one_set_of_each
from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.naming import Titles
from playproof_dsl.diagnostics import joined
from playproof_runtime.detective.play.tables import UNGATED, Case, Condition


class Need(NamedTuple):
    """One line, and the lines under it. `is_deduced` marks the line that stands for the word `deduced`."""

    text: str
    parts: tuple[Need, ...] = ()
    is_deduced: bool = False

    def has_deduced(self) -> bool:
        return self.is_deduced or any(part.has_deduced() for part in self.parts)


def gate_need(condition: Condition, titles: Titles) -> Need:
    return _need(condition, titles, None)


def proof_need(case: Case, titles: Titles) -> Need:
    """Tables hold `deduced` written out as items. This finds it again."""
    innocents = [suspect.id for suspect in case.suspects if suspect.id != case.culprit]
    ways = [[each.evidence for each in case.deduction if each.suspect == who] for who in innocents]
    names = joined(titles.of(Thing("suspect", who)) for who in innocents)
    deduced = _Deduced(one_set_of_each(ways), Need(f"items that rule out {names}", is_deduced=True))
    return _need(case.proof, titles, None if deduced.condition == UNGATED else deduced)


class _Deduced(NamedTuple):
    condition: Condition
    need: Need

    def rest_of(self, whole: Condition) -> Condition | None:
        """What else `whole` asks for, if it asks for all of this."""
        own = self.condition
        if whole == own:
            return UNGATED
        if not (
            whole.needs == own.needs == "all"
            and {*own.evidence, *own.nested} <= {*whole.evidence, *whole.nested}
        ):
            return None
        evidence = tuple(item for item in whole.evidence if item not in own.evidence)
        return replace(
            whole, evidence=evidence, nested=tuple(each for each in whole.nested if each not in own.nested)
        )


def _need(condition: Condition, titles: Titles, deduced: _Deduced | None) -> Need:
    parts = []
    if deduced and (rest := deduced.rest_of(condition)):
        condition, parts = rest, [deduced.need]
    is_flat = not parts and not condition.nested
    parts += [Need(titles.of(Thing("evidence", item))) for item in condition.evidence]
    parts += [Need(titles.of(Thing("topic", name.topic, name.suspect))) for name in condition.topics]
    parts += [_need(inner, titles, deduced) for inner in condition.nested]
    if not parts:
        return Need("nothing" if condition.needs == "all" else "something that no item gives")
    if condition.at_least > 1:
        return Need(f"{condition.at_least} of:", tuple(parts))
    if len(parts) == 1:
        return parts[0]
    if is_flat:
        return Need(joined((part.text for part in parts), "and" if condition.needs == "all" else "or"))
    return Need("all of:" if condition.needs == "all" else "one of:", tuple(parts))
