"""The sentences of a proof, free of layout, so that every front end says the same."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.lines import Step, bonuses_in
from playproof.detective.proof.obstacles import Circle, DeadEnd, Shortfall
from playproof.detective.proof.result import Proof
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof_dsl.diagnostics import joined
from playproof_runtime.detective.play.tables import (
    MILLION,
    Case,
    Condition,
    Evidence,
    Location,
    Suspect,
    Topic,
)

_LONGEST_FRACTION = 10**9


def percent(share: Fraction) -> str:
    """To four places. Only the certain is called 0% or 100%."""
    parts = round(share * MILLION)
    if share not in (0, 1) and parts in (0, MILLION):
        return "over 99.9999%" if parts else "under 0.0001%"
    return f"{parts // 10_000}.{parts % 10_000:04}".rstrip("0").rstrip(".") + "%"


def odds_sentences(proof: Proof) -> Iterator[str]:
    assessment, case = proof.assessment, proof.case
    if assessment.winnable is False:
        yield "No deal can be won."
        yield from map(_obstacle, assessment.why_not)
    elif assessment.win_chance_bounds is not None:
        yield _win_chance(*assessment.win_chance_bounds)
        if assessment.blocking_bonus:
            yield f"The chance is not exact: {assessment.why_inexact}."
    else:
        yield from _shares(proof)
    yield (
        f"A player can earn {assessment.ap_earnable} AP, and hold {case.ap.maximum} at once. "
        f"An exhaustive search of every location costs {assessment.blind_cost}."
    )


def bounds_text(bounds: tuple[Fraction, Fraction]) -> str:
    return " to ".join(dict.fromkeys(map(percent, bounds)))


def _win_chance(low: Fraction, high: Fraction) -> str:
    share = percent(low) if low == high else f"between {percent(low)} and {percent(high)}"
    return (
        f"Every search rolls again. The best play of someone who knows where to look wins {share} of games."
    )


def _shares(proof: Proof) -> Iterator[str]:
    assessment = proof.assessment
    share, reachable = assessment.winnable_deals, assessment.reachable_deals
    if share == 1:
        yield "Every deal can be won."
        return
    if share is None:
        low, high = map(percent, assessment.winnable_bounds)
        reason = assessment.why_inexact + ("" if assessment.blocking_bonus else " before the exact share")
        yield f"Between {low} and {high} of raw deals can be won; {reason}."
    else:
        exactly = f" (exactly {share})" if share.denominator < _LONGEST_FRACTION else ""
        yield f"{percent(share)} of raw deals can be won{exactly}."
    if reachable is not None and reachable < 1:
        clues = joined(assessment.at_risk, "or")
        yield f"In {percent(1 - reachable)} bad rolls hide a clue that the proof needs: {clues}."
    if share is not None and reachable is not None and share < reachable:
        yield f"In {percent(reachable - share)} the proof is there to find, but cannot be paid for."
    if assessment.blocking_bonus:
        yield "`deal: fair` takes no account of that bonus."
    elif proof.case.deal == "fair":
        yield "With `deal: fair`, players get only deals that can be won."
    else:
        yield "With `deal: raw`, players get the others too; `deal: fair` would skip them."


def _obstacle(obstacle: Circle | DeadEnd | Shortfall) -> str:
    if isinstance(obstacle, Shortfall):
        return f"Even in the luckiest deal {obstacle.reason}."
    path = ", which waits on ".join(map(str, obstacle.from_proof or ()))
    return f"The proof needs {path}, which can never be had."


def why_this_deal_is_lost(proof: Proof) -> str:
    if proof.deal is None:
        return "No deal of this seed is proved winnable, so a game would refuse to start."
    if proof.shortfall is not None:
        return f"This deal cannot be won: {proof.shortfall.reason}."
    if proof.case.rolls == "each_search":
        return "This deal cannot be won: with its rolls, no way to the proof can be paid for."
    hidden = f": no search turns up {joined(proof.hidden, 'or')}" if proof.hidden else ""
    return f"This deal cannot be won{hidden}."


def why_unknown(proof: Proof) -> str:
    """For the walkthrough or the soft-lock, whichever is the first that is not known."""
    reason = next(warning for warning in proof.warnings if warning.startswith("it is not known"))
    return f"{reason[0].upper()}{reason[1:]}." + (
        " Try a larger --states." if reason.endswith("ran out") else ""
    )


def why_the_line_loses(loss: SoftLock) -> str:
    left = f"{loss.ap_left} AP, counting every topic, every bonus and the emergency AP"
    if loss.ap_needed is None and not loss.ap_left:
        return "The proof is not met, and no AP are left to spend or to earn."
    if loss.ap_needed is None:
        return f"No way to the proof can now be paid for with the {left}."
    if not loss.ap_left:
        return f"The proof still costs {loss.ap_needed} AP, and none is left to spend or to earn."
    if loss.ap_needed > loss.ap_left:
        return f"The proof still costs {loss.ap_needed} AP, and the player can have only {left}."
    causes = ["open too late", "do not fit under the cap", *(["need a balance of 0"] * loss.needs_zero)]
    return f"The proof still costs {loss.ap_needed} AP. There are {left}, but they {joined(causes, 'or')}."


def action_of(step: Step) -> str:
    message = step.message
    if message["do"] == "search":
        return f"search {message['location']}, {message['depth']}"
    if message["do"] == "ask":
        topics = ", ".join(step.reply["topics"])
        return f"ask {message['suspect']} about {topics}" if topics else f"ask {message['suspect']}"
    if message["do"] == "present":
        return f"present {joined(message['evidence'], 'and')} to {message['suspect']}"
    return f"accuse {message['suspect']}" if message["do"] == "accuse" else "start"


def effects_of(step: Step) -> str:
    reply = step.reply
    effects = [f"takes {reply['emergency']} emergency AP"] if reply.get("emergency") else []
    if not reply["ok"]:
        effects.append("too expensive: takes the emergency AP")
    elif reply.get("found"):
        effects.append(f"{'finds' if step.message['do'] == 'search' else 'gets'} {', '.join(reply['found'])}")
    elif step.message["do"] == "search":
        effects.append("finds nothing")
    effects += [f"earns bonus {bonus}" for bonus in bonuses_in(reply)]
    if step.forfeited:
        effects.append(f"loses {step.forfeited} AP to the cap")
    if step.opened:
        effects.append("opens " + ", ".join(f"{thing.kind} {thing.name}" for thing in step.opened))
    return str(reply.get("outcome") or "; ".join(effects))


def requirement_of(case: Case, thing: Thing) -> str:
    gated: Iterable[Evidence | Location | Suspect | Topic]
    if thing.kind == "topic":
        gated = next(suspect.topics for suspect in case.suspects if suspect.id == thing.suspect)
    else:
        gated = (
            case.evidence
            if thing.kind == "evidence"
            else case.locations
            if thing.kind == "location"
            else case.suspects
        )
    return condition_text(next(row.requires for row in gated if row.id == thing.id))


def condition_text(condition: Condition, is_nested: bool = False) -> str:
    parts = [*condition.evidence, *map(str, condition.topics)]
    if condition.at_least > 1:
        parts += [condition_text(inner, True) for inner in condition.nested]
        return f"{condition.at_least} of ({', '.join(parts)})"
    is_single = len(parts) + len(condition.nested) == 1
    parts += [condition_text(inner, is_nested or not is_single) for inner in condition.nested]
    text = (" and " if condition.needs == "all" else " or ").join(parts)
    text = text or ("nothing" if condition.needs == "all" else "something that no item gives")
    return f"({text})" if is_nested and len(parts) > 1 else text
