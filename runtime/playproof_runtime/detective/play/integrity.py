"""Whether a save could have come from honest play: its sums must agree, and its log must replay."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields

from playproof_runtime.detective.play.records import (
    Action,
    AskAction,
    PresentAction,
    Save,
    SearchAction,
    State,
)
from playproof_runtime.detective.play.rows import MILLION, TopicId
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.state import Progress
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import canonical, encode

_SHOWN_CHARACTERS = 160


@dataclass(frozen=True)
class Violation:
    """`step` counts actions from 1, and is 0 for the opening. It is null where no one step is at fault."""

    code: str
    detail: str
    step: int | None


@dataclass(frozen=True)
class Statistics:
    current: int
    total: int
    spent: int
    forfeited: int
    max_possible: int


@dataclass(frozen=True)
class Integrity:
    valid: bool
    violations: tuple[Violation, ...]
    statistics: Statistics


def audit(rules: Rules, save: Save) -> tuple[Integrity, Progress]:
    """The verdict, and the game as far as its log replays."""
    state = save.state
    ceiling = rules.case.ap.initial + rules.reward(rules.earners)
    ceiling += rules.case.ap.emergency if state.emergency_used else 0
    forfeited = sum(entry.forfeited for entry in state.acquisitions)
    progress = Progress(rules, save.seed, save.deal)
    violations = (*_wrong_sums(state, ceiling), *_replay(progress, save))
    statistics = Statistics(state.current, state.total, state.spent, forfeited, ceiling)
    return Integrity(not violations, violations, statistics), progress


def refuse_if_forged(integrity: Integrity) -> None:
    if not integrity.valid:
        reasons = "; ".join(violation.detail for violation in integrity.violations)
        raise Refused(
            "forged",
            f"the save is not honest: {reasons}",
            violations=encode(integrity.violations),
            statistics=encode(integrity.statistics),
        )


def _wrong_sums(state: State, ceiling: int) -> Iterator[Violation]:
    if state.total > ceiling:
        yield Violation("over_ceiling", f"{state.total} AP in total, where the case offers {ceiling}", None)
    if state.current != state.total - state.spent:
        detail = f"the balance is {state.current} AP, not {state.total} in total less {state.spent} spent"
        yield Violation("wrong_balance", detail, None)
    acquired = state.initial + sum(entry.amount for entry in state.acquisitions)
    if acquired != state.total:
        detail = f"the initial AP and the acquisitions make {acquired}, but the total is {state.total}"
        yield Violation("acquisition_mismatch", detail, None)
    spent = sum(entry.amount for entry in state.spendings)
    if spent != state.spent:
        yield Violation("spending_mismatch", f"the searches cost {spent} AP, not {state.spent}", None)
    for topic, times in Counter(state.topics).items():
        if times > 1:
            yield Violation("repeated_topic", f"topic `{topic}` is paid {times} times", None)


def _replay(progress: Progress, save: Save) -> Iterator[Violation]:
    """Stops at the first step that differs, since every later one follows from it."""
    opening = progress.state()
    for what, saved, replayed in (
        ("initial AP", save.state.initial, opening.initial),
        ("starting evidence", save.opening_evidence, opening.evidence),
    ):
        if saved != replayed:
            yield Violation("replay_mismatch", f"at the start, {_difference(what, saved, replayed)}", 0)
            return
    for step, action in enumerate(save.actions, 1):
        try:
            problem = next(_differences(action, _redo(progress, action)), None)
        except Refused as refusal:
            problem = refusal.detail
        if problem is not None:
            yield Violation("replay_mismatch", f"at step {step} ({_describe(action)}), {problem}", step)
            return
    for problem in _differences(save.state, progress.state()):
        yield Violation("state_mismatch", f"after the last step, {problem}", len(save.actions))


def _redo(progress: Progress, action: Action) -> Action:
    if isinstance(action, AskAction):
        progress.check_can_ask(action.suspect)
        if action.score is not None and not 0 <= action.score <= MILLION:
            raise Refused("forged", "the score is out of range")
        rules = progress.rules
        topics = {TopicId(action.suspect, topic) for topic in action.topics}
        for topic in sorted(topics, key=str):
            _check_unclaimed(f"topic `{topic}`", rules.topic_facts.get(topic), progress.facts)
        claimed, bonus_facts = progress.facts, rules.bonuses.facts[action.suspect]
        for bonus in action.bonuses:
            _check_unclaimed(f"bonus `{bonus}`", bonus_facts.get(bonus), claimed)
            claimed |= bonus_facts[bonus]
        mentioned = sum(rules.topic_facts[topic] for topic in topics) & ~rules.refuting
        bonuses = action.bonuses[: rules.case.bonuses_per_exchange]
        return progress.ask(action.suspect, mentioned, action.score, bonuses, action.time)
    if isinstance(action, PresentAction):
        return progress.present(action.suspect, action.evidence, action.time)
    if isinstance(action, SearchAction):
        return progress.search(action.location, action.depth, action.time)
    return progress.accuse(action.suspect, action.time)


def _check_unclaimed(what: str, fact: int | None, facts: int) -> None:
    if fact is None:
        raise Refused("forged", f"there is no {what}")
    if fact & facts:
        raise Refused("forged", f"{what} is repeated: it has already paid")


def _describe(action: Action) -> str:
    if isinstance(action, SearchAction):
        return f"{action.depth} search of `{action.location}`"
    if isinstance(action, PresentAction):
        return f"present evidence to `{action.suspect}`"
    return f"{action.do} `{action.suspect}`"


def _differences(saved: Action | State, replayed: Action | State) -> Iterator[str]:
    if saved != replayed:
        for field in fields(saved):
            ours, theirs = getattr(saved, field.name), getattr(replayed, field.name)
            if ours != theirs:
                yield _difference(f'"{field.name}"', ours, theirs)


def _difference(what: str, saved: object, replayed: object) -> str:
    if isinstance(saved, tuple) and isinstance(replayed, tuple):
        for entry in saved:
            if entry not in replayed:
                return f"the save has {_shown(entry)} in {what}, which the rules do not give"
        for entry in replayed:
            if entry not in saved:
                return f"the rules give {_shown(entry)} in {what}, which the save lacks"
    return f"the save has {_shown(saved)} for {what}, where the rules give {_shown(replayed)}"


def _shown(value: object) -> str:
    text = f"`{value}`" if isinstance(value, (str, TopicId)) else canonical(encode(value))
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…"
