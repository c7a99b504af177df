"""A dead end as a finding: its message, its place and its advice."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from playproof.binding.model import Block
from playproof.castle.checks.blocks import inside, name_of, owner_of
from playproof.castle.checks.proofs import DeadEnd, Proofs
from playproof.castle.lowering import lowest
from playproof.castle.models import Building, Castle, Economy, Level
from playproof.checking.checks import Finding
from playproof_dsl.diagnostics import Related, joined, listed, quoted
from playproof_dsl.source import Span
from playproof_runtime.castle.play.jobs import TRAIN
from playproof_runtime.castle.solver.reach import Blocker, Cause

_ADVICE: dict[Cause, str] = {
    "store": "lower the cost, or let a store hold more",
    "source": "let a building produce it or a mission give it, or start with more",
    "housing": "ask for less, or let housing hold more",
    "range": "widen the range of levels",
    "queue": "give the queue a slot, or use another",
    "power": "let something within reach supply power, or give a first income that draws none",
    "upkeep": "lower the upkeep, or let more be produced",
    "crew": "ask for units that can be trained",
    "requirement": "remove one of these requirements, or start with one of them",
}
_MAX_LISTED = 6


def failed_target(dead_end: DeadEnd, proofs: Proofs) -> Finding:
    root, (castle, *others) = dead_end.root, dead_end.castles
    target, need = _target_of(dead_end, castle, proofs.economy)
    notes = [f"castle {quoted(castle.id)} {need}", *(blocker.detail for blocker in dead_end.chain)]
    if others:
        notes.append(f"the same stops {listed(other.id for other in others)}")
    related = list(_limits(root, proofs))
    is_possible = root.job in proofs.reaches[castle].possible
    about: Block = castle
    at = target
    if root.job and (not is_possible or root.cause == "upkeep"):
        about = proofs.source_of(root.job)
        at = _cause_span(root, about, proofs, is_possible)
        related.insert(0, Related(target, "needed for this target"))
    advice = "ask for less, or let a store hold more" if root.cause == "store" and not root.job else None
    return Finding(
        dead_end.reason,
        at,
        about,
        notes=tuple(notes),
        related=tuple(related),
        help=advice or _ADVICE[root.cause],
    )


def _target_of(dead_end: DeadEnd, castle: Castle, economy: Economy) -> tuple[Span, str]:
    """The target that a chain starts from. Each may be possible alone, and then it is all of them."""
    first = dead_end.chain[0]
    name = first.job.id if first.job else economy.resources[first.resource or 0]
    item = next((item for item in castle.targets if item.name == name), None)
    if item is None or dead_end.is_of_all_targets:
        return castle.span("targets"), "must meet all its targets"
    if first.job is None or first.job.kind == TRAIN:
        return item.span, f"has the target {lowest(item):,} {name}"
    copies = f"{item.copies} " if item.copies else ""
    return item.span, f"has the target {copies}{first.job.name}"


def _cause_span(root: Blocker, source: Block, proofs: Proofs, is_possible: bool = False) -> Span:
    economy = proofs.economy
    if root.job and root.need:
        return proofs.place_of(root.job, root.need)
    if root.resource is not None:
        return source.span(f"{'upkeep' if is_possible else 'cost'}.{economy.resources[root.resource]}")
    if root.cause == "queue":
        return (owner_of(source) if isinstance(source, Level) else source).span("queue")
    return source.span("units" if root.job and root.job.places else f"cost.{economy.population}")


def _limits(root: Blocker, proofs: Proofs) -> Iterator[Related]:
    """Where the figure that falls short is written."""
    economy = proofs.economy
    if root.cause == "queue" and root.job:
        queue = next(
            queue for queue in economy.queues if queue.id == proofs.rules.queues[root.job.queue_index]
        )
        yield Related(queue.span("slots"), f"the slots of the {queue.id} queue")
    elif root.cause == "power":
        levels = (model for model in economy.walk() if isinstance(model, Level) and vars(model).get("draws"))
        yield from (Related(level.span("draws"), f"{name_of(level)} draws") for level in islice(levels, 1))
    elif root.remedy is None and root.cause in ("store", "housing"):
        name = economy.population if root.resource is None else economy.resources[root.resource]
        for building in inside(economy, Building):
            roles = (*vars(building).get("stores", ()), vars(building).get("houses"))
            if name in roles and (own := inside(building, Level)):
                yield Related(own[-1].span("capacity"), f"the top level of {building.id}")


def out_of_reach(dead_end: DeadEnd, proofs: Proofs, never: str) -> Finding:
    root, stopped = dead_end.root, dead_end.job
    about = proofs.source_of(stopped)
    notes = [blocker.detail for blocker in dead_end.chain if blocker.detail != dead_end.reason]
    if others := list(dict.fromkeys(job.name for job in dead_end.jobs if job.name != stopped.name)):
        shown = others if len(others) <= _MAX_LISTED else [*others[:_MAX_LISTED], "more"]
        notes.append(f"this also puts {joined(shown)} out of reach")
    return Finding(
        f"{stopped.name} can never {never}: {dead_end.reason}",
        _cause_span(root, about, proofs),
        about,
        notes=tuple(notes),
        related=tuple(_limits(root, proofs)),
        help=_ADVICE[root.cause],
    )
