"""Plays in several careless ways until a game is stuck and lost, and then shortens that line."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice

from playproof.detective.proof.exchanges import Exchange, as_one_exchange, message_for
from playproof.detective.proof.lines import Line, LineRecorder, Undecided
from playproof.detective.proof.luck import Luck, Turn
from playproof.detective.proof.obstacles import ShortfallCause, cost_to_finish, shortfall
from playproof.detective.proof.soft_lock.orders import CARELESS, WASTEFUL, Order, in_order, toward
from playproof.detective.proof.soft_lock.safety import Safety
from playproof.detective.proof.soft_lock.sensible import Action, SensiblePlay, Situation
from playproof.detective.proof.soft_lock.spending_limit import SpendingLimit
from playproof_dsl.diagnostics import listed
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.solver import Budget, OverBudget, Position
from playproof_runtime.detective.solver.puzzle import Puzzle
from playproof_runtime.detective.solver.routes import Routes

_Trail = list[tuple[Action, Situation]]

_STATES_PER_CARELESS_ATTEMPT = 600
_STATES_PER_WASTEFUL_ATTEMPT = 1500
_RISKS_COMPARED = 300
_OPTIONS_PER_STATE = 4
_STEPS_PER_UNUSUAL_MOVE = 3
_STATES_PER_VERDICT = 400


@dataclass(frozen=True)
class SoftLock:
    """After the line the proof still costs `ap_needed` (null if not known), and `ap_left` counts the balance,
    every reachable topic, every unclaimed bonus and the emergency AP. Where that seems to be enough, `cause`
    says why it is not, if that is known."""

    line: Line
    ap_needed: int | None
    ap_left: int
    cause: ShortfallCause | None = None


def soft_lock(luck: Luck, states: int) -> SoftLock | None:
    """For a winnable deal. None if no sensible line loses it. Raises `OverBudget` or `Undecided` if not known."""
    budget = Budget(states)
    play = SensiblePlay(luck, budget)
    trails = [_shortened(play, line) for line in _losing_lines(play, budget)]
    if not trails:
        return None
    return _replayed(play, min(trails, key=lambda trail: _reading_length(luck.rules, trail)), Budget(states))


def _losing_lines(play: SensiblePlay, budget: Budget) -> list[list[Action]]:
    """A few short attempts first, as most deals are easy to lose. The last search is complete."""
    safety = Safety(play)
    for orders, states in _attempts(play, Budget(budget.states)):
        lines = []
        for order in orders:
            with suppress(OverBudget):
                line = line_until_stuck(play, order, safety.is_obvious, Budget(min(budget.states, states)))
                if line is None:
                    return []
                lines.append(line)
        if lines or not orders:
            return lines

    def is_safe(situation: Situation) -> bool:
        return safety.is_obvious(situation) or safety.is_proved(situation, budget)

    line = line_until_stuck(play, WASTEFUL[0], is_safe, budget)
    return [] if line is None else [line]


def _attempts(play: SensiblePlay, budget: Budget) -> Iterator[tuple[tuple[Order, ...], int]]:
    """Orders to try together, and the states for each. No orders at all mean that there is no way to lose."""
    yield CARELESS, _STATES_PER_CARELESS_ATTEMPT
    if not play.rules.rolls_again:
        yield from _aimed_attempts(play, budget)
    yield WASTEFUL, _STATES_PER_WASTEFUL_ATTEMPT


def _aimed_attempts(play: SensiblePlay, budget: Budget) -> Iterator[tuple[tuple[Order, ...], int]]:
    limit, risks = SpendingLimit(play.puzzle, play.sure_earners), []
    with suppress(OverBudget):
        for risk in islice(limit.risks(budget), _RISKS_COMPARED):
            risks.append(risk)
        if not risks:
            yield (), 0
    risks.sort(key=limit.shortage, reverse=True)
    for risk in risks[: budget.states // (2 * _STATES_PER_WASTEFUL_ATTEMPT) + 1]:
        for keeps_repeats in (False, True) if risk.early else (True,):
            yield (toward(risk, keeps_repeats),), _STATES_PER_WASTEFUL_ATTEMPT


def line_until_stuck(
    play: SensiblePlay, order: Order, is_safe: Callable[[Situation], bool], budget: Budget
) -> list[Action] | None:
    seen: set[Hashable] = set()
    is_in_doubt = False
    pending: list[tuple[Situation, tuple[Action, ...]]] = [(play.start, ())]
    while pending:
        situation, line = pending.pop()
        budget.spend()
        key, actions = play.options(situation)
        if key in seen:
            continue
        seen.add(key)
        if is_safe(situation):
            continue
        options = in_order(play, situation, actions, order)
        budget.spend(len(options) // _OPTIONS_PER_STATE)
        if not options:
            if play.luck.winning_line(situation.turn, budget) is None:
                return list(line)
            is_in_doubt = is_in_doubt or _needs_unsure_bonus(play, situation, budget)
        pending += [(option.after, (*line, option.action)) for option in reversed(options)]
    if is_in_doubt:
        bonuses = listed(dict.fromkeys(play.rules.bonuses.ids(play.unsure_bonuses)), "or")
        raise Undecided(f"a game can depend on the bonus {bonuses}, and no words were found that earn it")
    return None


def _needs_unsure_bonus(play: SensiblePlay, situation: Situation, budget: Budget) -> bool:
    facts, ap = situation.position
    without = Turn(Position(facts | play.unsure_bonuses, ap), situation.searches)
    return play.unsure_bonuses != 0 and play.luck.winning_line(without, budget) is None


def _reading_length(rules: Rules, trail: _Trail) -> int:
    """Its length, where each bonus and the emergency count for several steps."""
    unusual = trail[-1][1].position.facts & (rules.all_bonuses | rules.emergency)
    return len(trail) + _STEPS_PER_UNUSUAL_MOVE * unusual.bit_count()


def _shortened(play: SensiblePlay, actions: list[Action]) -> _Trail:
    """Ends the line as soon as it is lost, and drops each action that the loss can spare."""
    trail = play.trail(actions)
    is_lost = _loss_test(play, trail[-1][1].turn)
    first_lost = bisect_left(trail, True, hi=len(trail) - 1, key=lambda step: is_lost(step[1].turn))
    trail = trail[: first_lost + 1]
    for place in reversed(range(len(trail))):
        shorter = play.trail(action for other, (action, _) in enumerate(trail) if other != place)
        if shorter and is_lost(shorter[-1][1].turn):
            trail = shorter
    return _with_questions_joined(play, trail, is_lost)


def _with_questions_joined(play: SensiblePlay, trail: _Trail, is_lost: Callable[[Turn], bool]) -> _Trail:
    """Moves each question into the last one to the same suspect, where the line still loses."""
    place = 0
    while place < len(trail):
        actions = [action for action, _ in trail]
        action = actions.pop(place)
        joined = (
            _joined(play, actions, place, action)
            if isinstance(action, Exchange) and not action.presented
            else None
        )
        if joined and is_lost(joined[-1][1].turn):
            trail = joined
        else:
            place += 1
    return trail


def _joined(play: SensiblePlay, actions: list[Action], place: int, question: Exchange) -> _Trail | None:
    for earlier in reversed(range(place)):
        other = actions[earlier]
        if isinstance(other, Exchange) and other.suspect == question.suspect and not other.presented:
            return play.trail(
                [*actions[:earlier], as_one_exchange(play.rules, other, question), *actions[earlier + 1 :]]
            )
    return None


def _loss_test(play: SensiblePlay, stuck: Turn) -> Callable[[Turn], bool]:
    """Says "lost" only with a proof. Where it can, it asks for a loss that even lifting the cap would not undo."""

    def lost_without_cap(turn: Turn, budget: Budget) -> bool:
        return (
            Routes(Puzzle(play.rules, play.deal, turn.position), on_credit=False).find(budget, False) is None
        )

    def lost(turn: Turn, budget: Budget) -> bool:
        return play.luck.winning_line(turn, budget) is None

    @cache
    def proved(test: Callable[[Turn, Budget], bool], turn: Turn) -> bool:
        with suppress(OverBudget):
            return test(turn, Budget(_STATES_PER_VERDICT))
        return False

    chosen = lost_without_cap if not play.rules.rolls_again and proved(lost_without_cap, stuck) else lost
    return lambda turn: proved(chosen, turn)


def _replayed(play: SensiblePlay, trail: _Trail, budget: Budget) -> SoftLock:
    rules, position = play.rules, trail[-1][1].position
    recorder = LineRecorder(rules, play.luck.seed)
    for action, _ in trail:
        recorder.send(message_for(action))
    line = recorder.line()
    if Position(recorder.facts, line.steps[-1].ap) != position:
        raise AssertionError(f"the prover's soft-lock of `{rules.case.id}` ends elsewhere in the runtime")
    needed = None
    with suppress(OverBudget):
        needed = None if rules.rolls_again else cost_to_finish(rules, play.deal, position.facts, budget)
    lost = Puzzle(rules, play.deal, position)
    lack = shortfall(lost, budget) if needed is not None and needed <= lost.all_funds else None
    return SoftLock(line, needed, lost.all_funds, lack.cause if lack else None)
