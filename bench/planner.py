"""The plain planner on a real economy: its finish against a peer's, and its speed."""

from collections.abc import Iterator
from functools import partial

import playproof
from bench.harness import Row, best_seconds, example

# Seconds to the targets for Napolitain/solver-lnk, replayed under the same rules.
_PEER_FINISH = {"full_castle": 4_361_441, "opening": 261_377, "midgame": 701_079}
_MOST_SECONDS = 1


def measure() -> Iterator[Row]:
    tables = playproof.compile(example("lords_and_knights/goals.play"))
    for id, peer in _PEER_FINISH.items():
        finish = playproof.solve(tables, id).finish
        measured = f"{finish:,} s, {finish / peer:.3f} of the peer's"
        yield Row(f"{id}: the planner's finish", measured, f"{peer:,} s or less", finish <= peer)
        without = playproof.solve(tables, id, missions=False).finish
        yield Row(f"{id}: without missions", f"{without:,} s", f"{finish:,} s or more", without >= finish)
    seconds = best_seconds(partial(playproof.solve, tables, "full_castle"))
    yield Row(
        "full_castle: plan and replay",
        f"{seconds:.2f} s",
        f"under {_MOST_SECONDS} s",
        seconds < _MOST_SECONDS,
    )
