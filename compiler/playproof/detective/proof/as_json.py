"""A proof as JSON."""

from __future__ import annotations

from fractions import Fraction

from playproof.detective.proof.deduction_wording import deduction_json
from playproof.detective.proof.players import StyleResult
from playproof.detective.proof.result import Proof
from playproof.detective.proof.soft_lock.search import SoftLock
from playproof.detective.proof.walkthrough import Walkthrough
from playproof_runtime.json_codec import JsonObject


def proof_json(proof: Proof) -> JsonObject:
    assessment, win, loss = proof.assessment, proof.walkthrough, proof.soft_lock
    share, chances = assessment.winnable_deals, assessment.win_chance_bounds
    return {
        "id": proof.case.id,
        "title": proof.case.title,
        **({"language": proof.case.language} if proof.case.language else {}),
        "winnable": assessment.winnable,
        "winnable_deals": _number(share),
        "winnable_fraction": None if share is None else f"{share.numerator}/{share.denominator}",
        "winnable_bounds": [float(bound) for bound in assessment.winnable_bounds],
        "win_chance": _number(assessment.win_chance),
        "win_chance_bounds": None if chances is None else [float(bound) for bound in chances],
        "reachable_deals": _number(assessment.reachable_deals),
        "why_not": [str(obstacle) for obstacle in assessment.why_not],
        "at_risk": list(assessment.at_risk),
        "ap_earnable": assessment.ap_earnable,
        "blind_cost": assessment.blind_cost,
        "stages": [
            [{"kind": thing.kind, "id": thing.name} for thing in stage] for stage in assessment.stages
        ],
        **deduction_json(proof.case),
        "seed": proof.seed,
        "deal": proof.deal,
        "hidden": list(proof.hidden),
        "walkthrough": win.line.messages if isinstance(win, Walkthrough) else win,
        "walkthrough_ap": win.line.spent if isinstance(win, Walkthrough) else None,
        "soft_lock": loss.line.messages if isinstance(loss, SoftLock) else loss,
        "players": [_player(result) for result in proof.players],
        "warnings": list(proof.warnings),
    }


def _number(share: Fraction | None) -> float | None:
    return None if share is None else float(share)


def _player(result: StyleResult) -> JsonObject:
    return {
        "style": result.style.name,
        "games": result.games,
        "solved": result.solved,
        "used_emergency": result.used_emergency,
        "mean_spent": float(result.spent),
        "mean_forfeited": float(result.forfeited),
    }
