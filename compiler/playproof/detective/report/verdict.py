"""A case's verdict in one sentence."""

from __future__ import annotations

from playproof.contract.report import Part
from playproof.detective.models import Thresholds
from playproof.detective.proof.result import Proof
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.wording import bounds_text, percent
from playproof_dsl.diagnostics import counted, joined


def winnable(proof: Proof) -> str:
    return bounds_text(proof.assessment.win_chance_bounds or proof.assessment.winnable_bounds)


def verdict(proof: Proof, thresholds: Thresholds) -> Part:
    part = _of_the_best_play(proof, thresholds)
    lost = [player for player in proof.players if not player.solved]
    if part.tone == "bad" or not lost:
        return part
    styles = joined(player.style.name for player in lost)
    caveat = f"In {counted(lost[0].games, 'simulated game')}, {styles} players never solved it."
    return Part(f"{part.verdict} {caveat}", "doubtful", word=part.word)


def _of_the_best_play(proof: Proof, thresholds: Thresholds) -> Part:
    assessment, share = proof.assessment, winnable(proof)
    if assessment.winnable is False:
        return Part("This case can never be won.", "bad")
    if assessment.blocking_bonus and assessment.winnable_bounds[0] < thresholds.win_chance:
        told = f"{share} of games can be won: {assessment.why_inexact.replace('`', '')}."
        return Part(told, "doubtful", word="Undecided")
    if assessment.winnable is None:
        unknown = "It is not known whether this case can be won: it is too large for the prover's budget."
        return Part(unknown, "doubtful", word="Undecided")
    low, high = assessment.win_chance_bounds or assessment.winnable_bounds
    if low < 1 and assessment.win_chance_bounds is not None:
        told, wanted = f"The best play wins {share} of games", thresholds.win_chance
    elif low < 1 and proof.case.deal == "raw":
        wanted = thresholds.winnable_raw_deals
        told = f"{'Only ' * (high < wanted)}{share} of the games that players get can be won"
    elif proof.deal is None:
        return Part("Too few deals can be won for every player to get one.", "bad")
    else:
        caveat = ", though careless spending can still lose it" * isinstance(proof.soft_lock, SoftLock)
        return Part(f"Every game that players get can be won{caveat}.", "good")
    told += "." if wanted == 1 else f"; the policy asks for {percent(wanted)}."
    if low >= wanted:
        return Part(told, "good")
    return Part(told, "doubtful", word="Undecided" if high >= wanted else "")
