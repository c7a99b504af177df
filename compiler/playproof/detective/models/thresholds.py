"""What a policy may set for cases."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated

from playproof.binding.forms.numbers import Bounds, Percent, RangeOf, Whole
from playproof.binding.model import Count, Model, Share, field
from playproof.detective.forms.depths import PerDepth
from playproof.detective.models.case import Chance

MAX_PROOF_STATES = 1_000_000

CountRange = Annotated[Bounds[int], RangeOf(Whole())]


class Thresholds(Model):
    topics_per_suspect: CountRange = field("How many topics a suspect should have.")
    topic_reward: CountRange = field("How many AP a topic should pay.")
    critical_clues: CountRange = field("How many critical items a case should have.")
    supporting_clues: CountRange = field("How many supporting items a case should have.")
    red_herrings: CountRange = field("How many items of low importance a case should have.")
    items_per_location: CountRange = field("How many items a location should hold.")
    clues_against_culprit: Count = field("The fewest clues that must implicate the culprit.")
    critical_locations: Count = field("The fewest places that the critical items should be spread over.")
    critical_chance: Annotated[Chance, PerDepth(Percent(), "70% thorough, 95% exhaustive")] = field(
        "The lowest chances that a critical item should have."
    )
    winnable_raw_deals: Share = field("The share of deals that should be winnable under `deal: raw`.")
    winnable_fair_deals: Share = field("The share of raw deals that must be winnable under `deal: fair`.")
    win_chance: Share = field("The share of games that the best play should win under `rolls: each_search`.")
    blind_search_cover: Annotated[Fraction, Percent(maximum=None)] = field(
        "How much of an exhaustive search of every location the case's AP should pay for."
    )
    proof_states: Annotated[int, Whole(minimum=1, maximum=MAX_PROOF_STATES)] = field(
        "How many states `check` may visit to work out the share of winnable deals."
    )
    keyword_length: Count = field("The fewest characters that a keyword should have.")
    latin_keyword_length: Count = field("The fewest characters for a keyword in Latin script.")
