"""How often a generator makes a maze with each fault that a fixed map is checked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from playproof.maze.balance.contest import Counts
from playproof.maze.balance.pools import Pool
from playproof.maze.balance.shares import WinRate
from playproof.maze.proof.proofs import KINDS, Kind, Proofs, paces_of
from playproof_dsl.limits import MAX_NUMBER
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze.play.placement import generation_cost, lay_out
from playproof_runtime.maze.play.rules import rules_of
from playproof_runtime.maze.play.tables import Match

MAX_SEEDS = 100
_CELLS_OF_ALL_SEEDS = 250_000
_SEEDS_PER_BATCH = 25


@dataclass(frozen=True)
class Survey:
    seeds: range
    faulty: dict[Kind, tuple[int, ...]]  # the seeds that have each fault

    def rate(self, kind: Kind) -> WinRate:
        return WinRate(len(self.faulty[kind]), len(self.seeds))

    def to_json(self) -> JsonObject:
        faults = {
            kind: {
                "share": self.rate(kind).share,
                "interval": list(self.rate(kind).interval),
                "seed": seeds[0] if seeds else None,
            }
            for kind, seeds in self.faulty.items()
        }
        return {"first_seed": self.seeds.start, "seeds": len(self.seeds), "faults": faults}


@dataclass(frozen=True)
class _Mazes:
    match: Match
    seeds: range

    @property
    def size(self) -> int:
        return len(self.seeds)

    def split(self) -> Iterator[_Mazes]:
        for first in range(0, len(self.seeds), _SEEDS_PER_BATCH):
            yield replace(self, seeds=self.seeds[first : first + _SEEDS_PER_BATCH])

    def run(self) -> Counts:
        rules = rules_of(self.match)
        counts: Counts = Counter()
        paces = paces_of(rules)
        for seed in self.seeds:
            try:
                proofs = Proofs(rules, lay_out(self.match.maze, seed), paces)
            except Refused:
                continue  # `check` reports this, and a seed with no maze has none of these faults
            counts.update((kind, str(seed)) for kind in KINDS if any(proofs.faults(kind)))
        return counts


def survey(match: Match, first_seed: int, most: int, pool: Pool) -> Survey | None:
    """None for a fixed map, which `check` proves. The seeds are small enough to be written as `maze.seed`."""
    if match.maze.is_fixed:
        return None
    count = min(most, MAX_SEEDS, max(2, _CELLS_OF_ALL_SEEDS // generation_cost(match.maze)))
    first_seed %= MAX_NUMBER - count
    seeds = range(first_seed, first_seed + count)
    counts = pool.total(_Mazes(match, seeds))
    return Survey(seeds, {kind: tuple(seed for seed in seeds if counts[kind, str(seed)]) for kind in KINDS})
