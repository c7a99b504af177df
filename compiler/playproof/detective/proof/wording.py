"""The sentences of a proof, free of layout, so that every front end says the same."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from playproof.detective.proof.dependencies import Thing
from playproof.detective.proof.lines import Step, bonuses_in
from playproof.detective.proof.naming import IDS, Naming, rows_of
from playproof.detective.proof.obstacles import Circle, DeadEnd, Shortfall
from playproof.detective.proof.result import Proof
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof_dsl.diagnostics import capitalised, joined
from playproof_runtime.detective.play.tables import MILLION, Case, Condition

_LONGEST_FRACTION = 10**9
_NO_BONUSES = "Bonuses are not counted, since no player can rely on them."
_WHY_NOT_ENOUGH = {
    "order": "the player cannot pay for the searches that unlock enough of them",
    "cap": "too many of them would be lost to the cap",
    "emergency": "the emergency AP come only at a balance of 0",
}


def percent(share: Fraction) -> str:
    """To four places. Only the certain is called 0% or 100%."""
    parts = round(share * MILLION)
    if share not in (0, 1) and parts in (0, MILLION):
        return "over 99.9999%" if parts else "under 0.0001%"
    return f"{parts // 10_000}.{parts % 10_000:04}".rstrip("0").rstrip(".") + "%"


def odds_sentences(proof: Proof, names: Naming = IDS) -> Iterator[str]:
    assessment, case = proof.assessment, proof.case
    if assessment.winnable is False:
        yield "No deal can be won."
        yield from (_obstacle(obstacle, names) for obstacle in assessment.why_not)
        if assessment.shortfall and case.bonuses:
            yield _NO_BONUSES
    elif assessment.win_chance_bounds is not None:
        yield _win_chance(*assessment.win_chance_bounds)
        if assessment.blocking_bonus:
            yield f"The chance is not exact: {assessment.why_inexact}."
    else:
        yield from _shares(proof, names)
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


def _shares(proof: Proof, names: Naming) -> Iterator[str]:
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
        clues = joined(_items(assessment.at_risk, names), "or")
        yield f"In {percent(1 - reachable)} bad rolls hide a clue that the proof needs: {clues}."
    if share is not None and reachable is not None and share < reachable:
        yield f"In {percent(reachable - share)} the proof is there to find, but cannot be paid for."
    if assessment.blocking_bonus:
        yield "`deal: fair` takes no account of that bonus, so it may give a deal that cannot be won."
    elif proof.case.deal == "fair":
        yield "With `deal: fair`, players get only deals that can be won."
    else:
        yield "With `deal: raw`, players get the others too; `deal: fair` would skip them."


def _items(ids: Iterable[str], names: Naming) -> list[str]:
    return [names.of(Thing("evidence", id)) for id in ids]


def _obstacle(obstacle: Circle | DeadEnd | Shortfall, names: Naming) -> str:
    if isinstance(obstacle, Shortfall):
        return f"Even in the luckiest deal {obstacle.reason}."
    path = ", which waits on ".join(names.with_kind(thing, "`") for thing in obstacle.from_proof or ())
    return f"The proof needs {path}, which can never be had."


def why_this_deal_is_lost(proof: Proof, names: Naming = IDS) -> str:
    if proof.deal is None:
        return "No deal of this seed is proved winnable, so a game would refuse to start."
    if proof.shortfall is not None:
        return f"This deal cannot be won: {proof.shortfall.reason}." + (
            f" {_NO_BONUSES}" if proof.case.bonuses else ""
        )
    if proof.case.rolls == "each_search":
        return "This deal cannot be won: with its rolls, no way to the proof can be paid for."
    hidden = f": no search turns up {joined(_items(proof.hidden, names), 'or')}" if proof.hidden else ""
    return f"This deal cannot be won{hidden}."


def why_unknown(proof: Proof) -> str:
    """For the walkthrough or the soft-lock, whichever is the first that is not known."""
    reason = next(warning for warning in proof.warnings if warning.startswith("it is not known"))
    return f"{capitalised(reason)}." + (" Try a larger --states." if reason.endswith("ran out") else "")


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
    held = loss.line.steps[-1].ap
    why = _WHY_NOT_ENOUGH.get(loss.cause or "", "the player cannot get enough of them in time")
    return (
        f"The proof still costs {loss.ap_needed} AP, and the player has {held}. "
        f"The case has {loss.ap_left - held} more AP, but {why}."
    )


def action_of(step: Step, names: Naming = IDS) -> str:
    message, action = step.message, step.message["do"]
    if action == "start":
        return "start"
    if action == "search":
        return f"search {names.of(Thing('location', message['location']))}, {message['depth']}"
    who = names.of(Thing("suspect", message["suspect"]))
    if action == "present":
        return f"present {joined(_items(message['evidence'], names))} to {who}"
    topics = ", ".join(names.topic(message["suspect"], id) for id in step.reply.get("topics", ()))
    return f"ask {who} about {topics}" if topics else f"{action} {who}"


def effects_of(step: Step, names: Naming = IDS) -> str:
    reply, is_search = step.reply, step.message["do"] == "search"
    effects = [f"takes {reply['emergency']} emergency AP"] if reply.get("emergency") else []
    if not reply["ok"]:
        effects.append("too expensive: takes the emergency AP")
    elif reply.get("found"):
        effects.append(f"{'finds' if is_search else 'gets'} {', '.join(_items(reply['found'], names))}")
    elif is_search:
        effects.append("finds nothing")
    effects += [f"earns bonus {names.bonus(id)}" for id in bonuses_in(reply)]
    if step.forfeited:
        effects.append(f"loses {step.forfeited} AP to the cap")
    if step.opened:
        effects.append("opens " + ", ".join(map(names.with_kind, step.opened)))
    return str(reply.get("outcome") or "; ".join(effects))


def requirement_of(case: Case, thing: Thing, names: Naming = IDS) -> str:
    return condition_text(rows_of(case)[thing].requires, names)


def condition_text(condition: Condition, names: Naming = IDS, is_nested: bool = False) -> str:
    parts = _items(condition.evidence, names)
    parts += [names.of(Thing("topic", name.topic, name.suspect)) for name in condition.topics]
    is_single = len(parts) + len(condition.nested) == 1
    parts += [condition_text(inner, names, is_nested or not is_single) for inner in condition.nested]
    if condition.at_least > 1:
        return f"{condition.at_least} of ({', '.join(parts)})"
    if not parts:
        return "nothing" if condition.needs == "all" else "something that no item gives"
    text = (" and " if condition.needs == "all" else " or ").join(parts)
    return f"({text})" if is_nested and len(parts) > 1 else text
