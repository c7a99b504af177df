"""What opens a case's part: its verdict and its headline figures."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from playproof.contract.report import Part
from playproof.detective.proof.result import Proof
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof.detective.proof.wording import bounds_text, percent
from playproof_dsl.diagnostics import counted, joined


def verdict(proof: Proof, wanted: Fraction) -> Part:
    """`wanted` is the share of games that the policy wants to be winnable."""
    part = _of_the_best_play(proof, wanted)
    lost = [player for player in proof.players if not player.solved]
    if part.tone == "bad" or not lost:
        return part
    styles = joined(player.style.name for player in lost)
    caveat = f"In {counted(lost[0].games, 'simulated game')}, {styles} players never solved it."
    return Part(f"{part.verdict} {caveat}", "doubtful", word=part.word)


def headlines(proof: Proof) -> Iterator[tuple[str, str]]:
    assessment, win = proof.assessment, proof.walkthrough
    share = bounds_text(assessment.win_chance_bounds or assessment.winnable_bounds)
    yield (
        share,
        "of raw deals can be won" if proof.case.rolls == "once" else "of games are won with the best play",
    )
    if isinstance(win, Walkthrough):
        yield (
            f"{win.line.spent} AP",
            f"{'the cheapest win' if win.cheapest else 'a win'} with seed {proof.seed}",
        )
    yield f"{assessment.ap_earnable} AP", "can be earned"
    yield f"{assessment.blind_cost} AP", "to search everywhere"


def _of_the_best_play(proof: Proof, wanted: Fraction) -> Part:
    assessment = proof.assessment
    low, high = bounds = assessment.win_chance_bounds or assessment.winnable_bounds
    share = bounds_text(bounds)
    if assessment.winnable is False:
        return Part("This case can never be won.", "bad")
    is_dealt_fairly = proof.case.deal == "fair" and assessment.win_chance_bounds is None
    if assessment.blocking_bonus and (is_dealt_fairly or low < wanted):
        told = (
            f"{share} of {'raw deals' if is_dealt_fairly else 'games'} can be won: {assessment.why_inexact}."
        )
        return Part(told, "doubtful", word="Undecided")
    if assessment.winnable is None:
        unknown = "It is not known whether this case can be won: it is too large for the prover's budget."
        return Part(unknown, "doubtful", word="Undecided")
    if low < 1 and assessment.win_chance_bounds is not None:
        told = f"The best play wins {share} of games"
    elif low < 1 and proof.case.deal == "raw":
        told = f"{'Only ' * (high < wanted)}{share} of the games that players get can be won"
    elif proof.deal is None:
        return Part(
            f"With seed {proof.seed}, a game finds no deal that can be won, and refuses to start.", "bad"
        )
    else:
        caveat = ", though careless spending can still lose it" * isinstance(proof.soft_lock, SoftLock)
        return Part(f"Every game that players get can be won{caveat}.", "good")
    told += "." if wanted == 1 else f"; the policy asks for {percent(wanted)}."
    if low >= wanted:
        return Part(told, "good")
    return Part(told, "doubtful", word="Undecided" if high >= wanted else "")
