"""What `diff` says of a case."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from playproof.contract.figures import (
    Effort,
    Figure,
    Impact,
    Spelt,
    Value,
    Version,
    exact,
    fields_of,
    impact_on,
)
from playproof.detective.models import WEIGHTS
from playproof.detective.proof.assessment import assess
from playproof.detective.proof.deduction_wording import has_facts
from playproof.detective.proof.wording import bounds_text, condition_text, percent
from playproof.detective.translation.passages import words_sought
from playproof_runtime.detective import Case, Investigation, rules_hash
from playproof_runtime.detective.play.tables import (
    DEPTHS,
    MILLION,
    ActionPoints,
    ByDepth,
    Condition,
    Translation,
)
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject

_SAMPLES = 60
# These follow from other fields, whose changes say it better.
_DERIVED = ("fair_deals", "reasons", "partly_deduced")
_LABELS = {
    "winnable_deals": "Winnable raw deals",
    "winnable_games": "Winnable games, as dealt",
    "win_chance": "Win chance with the best play",
    "ap_earnable": "AP to earn",
    "blind_cost": "AP to search everywhere",
    "spare_ap": "Spare AP",
    "ruled_out": "Innocents who can be ruled out",
    "ways_to_rule_out": "Sets of items that rule one out",
}


def figures(old: Version | None, new: Version, effort: Effort) -> Iterator[Figure]:
    before, after = (_values(version.table) if version else {} for version in (old, new))
    for name, label in _LABELS.items():
        if name in before or name in after:
            yield exact(
                name, label, before.get(name), after.get(name), _points if name.startswith("win") else str
            )


def _values(case: Case) -> dict[str, Value]:
    assessment = assess(case)
    earnable, blind = assessment.ap_earnable, assessment.blind_cost
    counts = {"ap_earnable": earnable, "blind_cost": blind, "spare_ap": earnable - blind}
    if has_facts(case):
        ruled_out = {argument.suspect for argument in case.deduction}
        counts.update(ruled_out=len(ruled_out), ways_to_rule_out=len(case.deduction))
    values = {name: Value(count, str(count)) for name, count in counts.items()}
    if assessment.win_chance_bounds is not None:
        return {"win_chance": _bounded(*assessment.win_chance_bounds), **values}
    low, high = assessment.winnable_bounds
    dealt = raw = _bounded(low, high)
    if case.deal == "fair" and assessment.blocking_bonus:
        # Players get only deals that can be won without the bonus, and `low` of all are won in spite of it.
        dealt = _bounded(low / high, Fraction(1))
    elif case.deal == "fair" and assessment.winnable:
        dealt = Value(1.0, "100%")
    return {"winnable_deals": raw, "winnable_games": dealt, **values}


def _bounded(low: Fraction, high: Fraction) -> Value:
    return Value(float(low) if low == high else None, bounds_text((low, high)))


def _points(change: float) -> str:
    return f"{100 * change:.3g} points"


def spelling(row: Any) -> dict[str, Any]:
    return {name: _spelt(name, value) for name, value in fields_of(row).items() if name not in _DERIVED}


def _spelt(name: str, value: Any) -> Any:
    if isinstance(value, Condition):
        return Spelt(condition_text(value))
    if isinstance(value, ActionPoints):
        return {**fields_of(value), "cost": fields_of(value.cost)}
    if isinstance(value, ByDepth):
        return tuple(map(_share, value.values()))
    if name in ("shows", "statement"):
        return tuple(Spelt(said.text({title: title.id for title in said.titles()})) for said in value)
    if name == "translations":
        return {each.language: _translated(each) for each in value}
    if name == "walks":
        return {walk.to: Spelt(f"{walk.minutes}min") for walk in value}
    if name == "contradicted_by":
        return _item_sets(value)
    if name == "deduction":
        suspects = dict.fromkeys(argument.suspect for argument in value)
        return {who: _item_sets(each.evidence for each in value if each.suspect == who) for who in suspects}
    if name == "importance":
        return next(word for word, weight in WEIGHTS.items() if weight == value)
    if name == "given_by":
        return tuple(Spelt(topic) for topic in value)
    return _share(value) if name == "quality_threshold" else value


def _translated(translation: Translation) -> dict[str, Any]:
    keywords = {f"topic.{name}.keywords": words for name, words in translation.keywords.items()}
    sought = {
        f"bonus.{name}.when": tuple(filter(None, map(words_sought, when.walk())))
        for name, when in translation.when.items()
    }
    return {**translation.texts, **keywords, **sought, **translation.templates}


def _item_sets(sets: Iterable[tuple[str, ...]]) -> tuple[Spelt, ...]:
    return tuple(Spelt(f"[{', '.join(items)}]") for items in sets)


def _share(parts_per_million: int) -> Spelt:
    return Spelt(percent(Fraction(parts_per_million, MILLION)))


def impacts(old: Version, new: Version, effort: Effort) -> Iterator[Impact]:
    def samples() -> Iterator[JsonObject]:
        return (_wandering_game(old.table, effort.seed + number) for number in range(_SAMPLES))

    yield impact_on("saves", rules_hash(old.table) == rules_hash(new.table), samples, new)


def _wandering_game(case: Case, seed: int) -> JsonObject:
    """The save of a player who tries most things, in no good order, and then accuses someone."""
    chance, game = Random(seed), Investigation.start(case, seed)
    questions = [(suspect.id, topic.keywords) for suspect in case.suspects for topic in suspect.topics]
    presentations = [
        (name.suspect, items) for name, row, _ in case.rules.topics.values() for items in row.contradicted_by
    ]
    phrases = [
        str(part.value) for bonus in case.bonuses for part in bonus.when.walk() if part.op == "literal"
    ]
    for _ in range(chance.randint(1, 2 * (len(questions) + len(case.locations)) + 1)):
        with suppress(Refused):
            if presentations and chance.random() < 0.3:
                game.present(*chance.choice(presentations))
            elif questions and chance.random() < 0.7:
                suspect, keywords = chance.choice(questions)
                words = " ".join([*keywords, *(phrase for phrase in phrases if chance.random() < 0.3)])
                words = words.ljust(chance.choice((0, 300)), ".")
                game.ask(suspect, words, words, quality=max(chance.random(), chance.random()))
            elif case.locations:
                game.search(chance.choice(case.locations).id, chance.choice((*DEPTHS, "exhaustive")))
    with suppress(Refused):
        game.accuse(chance.choice([case.culprit, *(suspect.id for suspect in case.suspects)]))
    return game.save()
