"""What no castle of an economy can do, worked out once and sorted by root cause."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from playproof.binding.model import Block, Unreadable
from playproof.castle.checks.blocks import inside, owner_of
from playproof.castle.checks.cycles import circle_message
from playproof.castle.checks.optimistic_tables import PLENTY, OptimisticTables
from playproof.castle.lowering import lowest
from playproof.castle.models import Castle, Copy, Economy, Level
from playproof_dsl.source import Span
from playproof_runtime.castle.play.jobs import Job, Requirement
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle as CastleState
from playproof_runtime.castle.play.tables import CastleTable, EconomyTable, Holdings, PlannerSettings
from playproof_runtime.castle.solver.dead_ends import (
    Chain,
    chain_of,
    dead_ends,
    loop_of,
    root_blocker,
    root_cause,
)
from playproof_runtime.castle.solver.reach import Blocker, Reach


@dataclass
class DeadEnd:
    """One root cause, the shortest way to it, and the castles or the jobs that it stops."""

    chain: Chain
    is_of_all_targets: bool = False
    castles: list[Castle] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)

    @property
    def root(self) -> Blocker:
        return root_blocker(self.chain)

    @property
    def reason(self) -> str:
        if self.root.cause != "requirement":
            return self.root.detail
        return circle_message([blocker.job.full_name for blocker in loop_of(self.chain) if blocker.job])

    @property
    def job(self) -> Job:
        """The job at the root, of a chain that starts from one."""
        assert self.root.job is not None
        return self.root.job


class Reaches:
    """What each castle of an economy can reach. The economy is indexed once for them all."""

    def __init__(self, economy: EconomyTable) -> None:
        self.rules = Rules(economy, _new_castle(economy))
        self._known: dict[str, Reach] = {}

    def of(self, castle: CastleTable) -> Reach:
        if castle.id not in self._known or self._known[castle.id].rules.castle != castle:
            self._known[castle.id] = Reach(CastleState(self.rules.for_castle(castle)))
        return self._known[castle.id]


class Proofs:
    def __init__(
        self, economy: Economy, blocks: Sequence[Block], optimistic: OptimisticTables, reaches: Reaches
    ) -> None:
        self.economy, self.rules = economy, reaches.rules
        self.reaches: dict[Castle, Reach] = {}
        for block in blocks:
            with suppress(Unreadable):
                if isinstance(block, Castle) and block.economy.target is economy:
                    self.reaches[block] = reaches.of(optimistic.castle(block))

    @cached_property
    def failed_targets(self) -> list[DeadEnd]:
        """Castles that fail for one reason share a dead end, unless each simply asks for too much."""
        found: dict[Hashable, DeadEnd] = {}
        for castle, reach in self.reaches.items():
            for chain in dead_ends(reach):
                first = chain[0].job
                is_own = root_blocker(chain).cause == "housing" or first is None or first in reach.possible
                key = root_cause(chain), castle if is_own else None
                is_sum = first in reach.possible or (first is None and chain[0].cause == "upkeep")
                found.setdefault(key, DeadEnd(chain, is_sum)).castles.append(castle)
        return list(found.values())

    @cached_property
    def unreachable(self) -> list[DeadEnd]:
        """What neither a new castle nor any written one can start, less what a failed target has explained."""
        fresh = Reach(CastleState(self.rules))
        explained = {root_cause(dead_end.chain) for dead_end in self.failed_targets}
        found: dict[Hashable, DeadEnd] = {}
        for job in fresh.frontier():
            chain = chain_of(fresh, job)
            if root_cause(chain) not in explained and not any(self._reached_by(job)):
                root = root_blocker(chain)
                key = root_cause(chain), root.job if root.cause == "housing" else None
                dead_end = found.setdefault(key, DeadEnd(chain))
                dead_end.chain = min(dead_end.chain, chain, key=len)
                dead_end.jobs.append(job)
        return list(found.values())

    def source_of(self, job: Job) -> Block:
        economy = self.economy
        rows: Sequence[Sequence[Block]] = (economy.missions, economy.buildings, economy.techs, economy.units)
        row = rows[job.kind][job.index]
        levels: Sequence[Level] = vars(row).get("levels", ())
        return next((level for level in levels if level.number == job.to_level), row)

    def place_of(self, job: Job, need: Requirement) -> Span:
        """Where a job's requirement is written: on its level, its building or tech, or its copy."""
        blocks = [source := self.source_of(job)]
        owner = owner_of(source) if isinstance(source, Level) else source
        blocks += [owner, *(copy for copy in inside(owner, Copy) if copy.number == (job.copy or 1))]
        wanted = self.rules.holdings[need.holdings[0]].id, need.low
        for block in blocks:
            for item in vars(block).get("requires", ()):
                if (item.name, lowest(item)) == wanted:
                    return block.span("requires")
        return source.span("requires")

    def _reached_by(self, job: Job) -> Iterator[bool]:
        for reach in self.reaches.values():
            is_owned = job.holding >= 0 and reach.levels[job.holding] >= (job.to_level or 1)
            yield is_owned or reach.rules.job(job.kind, job.id, job.to_level, job.copy) in reach.possible


def _new_castle(economy: EconomyTable) -> CastleTable:
    """Every building at level 1, and plenty of each resource that something gives."""
    levels = (level for row in economy.buildings for level in (row.unbuilt, *row.levels) if level)
    given = [name for level in levels for name in level.hourly_rates]
    given += [name for mission in economy.missions for name in mission.reward]
    nothing, settings = Holdings({}, (), {}), PlannerSettings((1, 1), (1, 1), (1, 1), None)
    return CastleTable(
        "", "", {}, economy.id, nothing, dict.fromkeys(given, PLENTY), 0, nothing, "mean", settings
    )
