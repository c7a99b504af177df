"""A proof laid out for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.detective.proof import deduction_wording, wording
from playproof.detective.proof.lines import Line
from playproof.detective.proof.naming import names_of
from playproof.detective.proof.result import Proof
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof.display.columns import columns
from playproof.display.escaping import one_line
from playproof_dsl.diagnostics import counted

# A heading, and the lines under it.
_Section = tuple[str, list[str]]


def proof_text(proof: Proof, colour: bool = False) -> str:
    def bold(text: str) -> str:
        return f"\x1b[1m{one_line(text)}\x1b[0m" if colour else one_line(text)

    case = proof.case
    lines = [bold(f"case {case.id}" + (f": {case.title}" if case.title not in ("", case.id) else ""))]
    for heading, body in _sections(proof):
        lines += ["", bold(heading), *(f"  {one_line(line)}".rstrip() for line in body)]
    return "\n".join(lines)


def _sections(proof: Proof) -> Iterator[_Section]:
    yield "Odds", list(wording.odds_sentences(proof))
    if deduction_wording.has_facts(proof.case):
        yield "Deduction", list(deduction_wording.reasoning_lines(proof.case))
    if lies := list(deduction_wording.lie_lines(proof.case)):
        yield "Lies that can be refuted", lies
    yield "What opens when", _stages(proof)
    if proof.assessment.winnable is False:
        return
    yield _win(proof)
    if isinstance(proof.walkthrough, Walkthrough):
        yield _loss(proof)
    if proof.players:
        yield _players(proof)
    if isinstance(proof.walkthrough, Walkthrough):
        yield "Summary", list(_summary(proof, proof.walkthrough))


def _summary(proof: Proof, win: Walkthrough) -> Iterator[str]:
    """The output is long, so it ends with its result, in words that need no manual."""
    case = proof.case
    if deduction_wording.has_facts(case) and all(deduction_wording.arguments_by_innocent(case).values()):
        yield f"The clues rule out every suspect but {names_of(case)[case.culprit]}."
    knows = "the rolls" if case.rolls == "each_search" else "where to look"
    cost = counted(win.line.spent, "action point")
    yield f"In one example game, a player who knows {knows} solves the case for {cost}."
    if isinstance(proof.soft_lock, SoftLock):
        yield "A player who makes poor choices can run out of action points, and lose."


def _stages(proof: Proof) -> list[str]:
    case, assessment = proof.case, proof.assessment
    rows = [
        ("" if place else str(number), f"{thing.kind} {thing.name}", wording.requirement_of(case, thing))
        for number, stage in enumerate(assessment.stages, 1)
        for place, thing in enumerate(stage)
    ]
    never = [f"Never: {blockage}." for blockage in (*assessment.circles, *assessment.dead_ends)]
    opening = columns([("Stage", "Opens", "With"), *rows], right={0}) if rows else []
    gates = [*opening, *never] or ["Everything is open from the start."]
    return [*gates, f"The proof is {wording.condition_text(case.proof)}."]


def _win(proof: Proof) -> _Section:
    win = proof.walkthrough
    seed = f"seed {proof.seed}" + (f" (deal {proof.deal})" if proof.deal else "")
    if not isinstance(win, Walkthrough):
        return f"Walkthrough for {seed}", [
            wording.why_unknown(proof) if win else wording.why_this_deal_is_lost(proof)
        ]
    cost = f"{win.line.spent} AP, the least possible" if win.cheapest else f"{win.line.spent} AP"
    seed += ", knowing its rolls" if proof.case.rolls == "each_search" else ""
    return f"Walkthrough for {seed}: {cost}", _steps(win.line)


def _loss(proof: Proof) -> _Section:
    loss = proof.soft_lock
    if loss is None:
        return "Soft-lock: none", ["No sensible play can lose this deal."]
    if not isinstance(loss, SoftLock):
        return "Soft-lock: unknown", [wording.why_unknown(proof)]
    heading = f"Soft-lock: this deal can be lost in {counted(len(loss.line.steps) - 1, 'sensible step')}"
    return heading, [*_steps(loss.line), wording.why_the_line_loses(loss)]


def _steps(line: Line) -> list[str]:
    rows, before = [], line.steps[0].ap
    for number, step in enumerate(line.steps):
        change = f"{step.ap - before:+}" if step.ap != before else ""
        action, effects = wording.action_of(step), wording.effects_of(step)
        rows.append((str(number or ""), change, str(step.ap), action, effects))
        before = step.ap
    return columns([("Step", "", "AP", "Action", "Result"), *rows], right={0, 1, 2})


def _players(proof: Proof) -> _Section:
    rows = [
        (
            result.style.name,
            f"{result.solved / result.games:.0%}",
            f"{float(result.spent):.1f}",
            f"{float(result.forfeited):.1f}",
            f"{result.used_emergency / result.games:.0%}",
            result.style.habit,
        )
        for result in proof.players
    ]
    header = ("Style", "Solved", "AP spent", "Lost to cap", "Emergency", "Habit")
    heading = (
        f"Simulated players who do not know where to look: {counted(proof.players[0].games, 'game')} each"
    )
    lines = columns([header, *rows], right={1, 2, 3, 4})
    if bonus := proof.assessment.blocking_bonus:
        lines.append(f"These players never earn the bonus `{bonus}`, so real ones may do worse.")
    return heading, lines
