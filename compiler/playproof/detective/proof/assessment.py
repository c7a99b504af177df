"""What holds for a case whatever the seed. This is the part of the prover that `check` runs."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from playproof.detective.proof.bonus_claims import bonus_that_may_block_the_emergency
from playproof.detective.proof.dependencies import Dependencies, Thing, luckiest_puzzle
from playproof.detective.proof.obstacles import Circle, DeadEnd, Shortfall, blockages, shortfall
from playproof.detective.proof.odds.win_chance import win_chance
from playproof.detective.proof.odds.winnable_share import Odds, odds
from playproof_runtime.detective.play.gates import SHUT
from playproof_runtime.detective.play.tables import Case
from playproof_runtime.detective.solver import Budget

DEFAULT_STATES = 40_000


@dataclass(frozen=True)
class Assessment:
    """Shares are of raw deals, for a player who knows where to look and earns no bonus.

    `reachable_deals` is the share with unlimited AP. `at_risk` are the items whose bad rolls can put
    the proof out of reach. `circles` and `dead_ends` are listed whether or not the proof waits on them.
    `stages` are the gated things, in the order that they can open.

    `win_chance_bounds` are for `rolls: each_search` alone. A player who also knew the rolls could win more, so
    `winnable_bounds` are then no more than what follows from them.

    `blocking_bonus` may keep a player from the emergency AP. The lower bound is then the share without those AP.
    """

    winnable_bounds: tuple[Fraction, Fraction]
    reachable_deals: Fraction | None
    at_risk: tuple[str, ...]
    ap_earnable: int
    blind_cost: int
    circles: tuple[Circle, ...]
    dead_ends: tuple[DeadEnd, ...]
    shortfall: Shortfall | None
    stages: tuple[tuple[Thing, ...], ...]
    win_chance_bounds: tuple[Fraction, Fraction] | None = None
    blocking_bonus: str | None = None

    @property
    def why_inexact(self) -> str:
        if self.blocking_bonus is None:
            return "the budget ran out"
        return (
            f"the bonus `{self.blocking_bonus}` comes with a question, "
            "and may keep the balance from the 0 that the emergency AP need"
        )

    @property
    def win_chance(self) -> Fraction | None:
        """Null if items are rolled once, or if only bounds are known."""
        bounds = self.win_chance_bounds
        return bounds[0] if bounds and bounds[0] == bounds[1] else None

    @property
    def winnable_deals(self) -> Fraction | None:
        """Null if only bounds are known."""
        low, high = self.winnable_bounds
        return low if low == high else None

    @property
    def winnable(self) -> bool | None:
        """Whether any deal can be won; null if that is not known."""
        low, high = self.winnable_bounds
        return True if low else None if high else False

    @property
    def why_not(self) -> tuple[Circle | DeadEnd | Shortfall, ...]:
        """What stands between the player and the proof in every deal."""
        if self.shortfall is not None:
            return (self.shortfall,)
        blocked: tuple[Circle | DeadEnd, ...] = (*self.circles, *self.dead_ends)
        return tuple(blockage for blockage in blocked if blockage.from_proof is not None)


def assess(case: Case, states: int = DEFAULT_STATES, enough: Fraction | None = None) -> Assessment:
    """With `enough`, bounds will do once they show that share of games to be winnable."""
    rules = case.rules
    luckiest = luckiest_puzzle(rules)
    graph = Dependencies(rules)
    blocked = list(blockages(graph))
    if chance := win_chance(luckiest, states, enough) if rules.rolls_again else None:
        shares = Odds(chance[0], Fraction(chance[1] > 0), Fraction(luckiest.proof != SHUT), 0)
    else:
        shares = odds(luckiest, Budget(states), enough)
    blocking_bonus = None
    if shares.low and (bonus := bonus_that_may_block_the_emergency(luckiest)):
        without = replace(case, ap=replace(case.ap, emergency=0), fair_deals=None)
        if (sure := assess(without, states, enough).winnable_bounds[0]) < shares.low:
            shares, chance, blocking_bonus = replace(shares, low=sure), chance and (sure, chance[1]), bonus
    return Assessment(
        winnable_bounds=(shares.low, shares.high),
        reachable_deals=shares.reachable,
        at_risk=rules.item_ids(shares.at_risk),
        ap_earnable=luckiest.all_funds,
        blind_cost=len(case.locations) * case.ap.cost.exhaustive,
        circles=tuple(blockage for blockage in blocked if isinstance(blockage, Circle)),
        dead_ends=tuple(blockage for blockage in blocked if isinstance(blockage, DeadEnd)),
        shortfall=None if shares.high else shortfall(luckiest, Budget(states)),
        stages=graph.stages(),
        win_chance_bounds=chance,
        blocking_bonus=blocking_bonus,
    )
