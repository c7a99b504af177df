"""The plain planner on real economies and on awkward ones: its finish against known times, and its speed."""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import playproof
from bench.harness import CASES, Row, example, guard
from playproof_runtime import Tables

# Seconds to the targets, as a simple annealing search found them.
REFERENCE = {
    "ogame": {"first_cargo": 184_216, "first_colony": 698_691, "casual_cargo": 221_712},
    "travian": {"second_village": 2_700_738, "casual_village": 2_924_900},
}
# The same for Napolitain/solver-lnk, replayed under these rules, and for Playproof 0.1.0.
_EARLIER_FINISH = {
    "full_castle": (4_361_441, 4_177_741),
    "opening": (261_377, 122_754),
    "midgame": (701_079, 577_611),
}
_MOST_BEHIND = 1.15
_MOST_SECONDS = 2
_TECHS = 1_200

_CHAIN = "\n".join(
    [
        "economy e {\n resources: gold\n building mine { produces: gold\n level 1 { rate: 60/h } }",
        *(
            f"tech t{at} {{ cost: 10 gold\n time: 1min\n production: +1%\n {f'requires: t{at - 1}' if at else ''} }}"
            for at in range(_TECHS)
        ),
        f"}}\ncastle c {{ economy: e\n targets: t{_TECHS - 1} }}\n",
    ]
)
_SHORT_MISSIONS = """economy e {
  resources: wood, stone
  building mill { produces: wood
    level 1..30 { cost: 20 * level wood, 15 * level stone
      time: 2min * level
      rate: 60/h * level } }
  building pit { produces: stone
    level 1..30 { cost: 21 * level wood, 15 * level stone
      time: 2min * level
      rate: 60/h * level } }
  unit porter { cost: 15 wood
    time: 5min }
  mission haul { units: 1 porter
    time: 1s
    reward: 20 wood }
}
castle c { economy: e
  targets: mill 30, pit 30, 10 porter }
"""


def solved(tables: Tables, id: str | None = None) -> tuple[int, float]:
    """The finish, and the seconds of processor time that planning and replaying took."""
    started = time.process_time()
    finish = playproof.solve(tables, id).finish
    return finish, time.process_time() - started


def measure() -> Iterator[Row]:
    for game, goals in REFERENCE.items():
        tables = playproof.compile(CASES / "castles" / game)
        for id, reference in goals.items():
            finish, seconds = solved(tables, id)
            yield Row(
                f"`{id}`",
                f"{finish:,} s, {finish / reference:.3f} of the reference, planned in {seconds:.2f} s",
                f"{_MOST_BEHIND} or less, in {_MOST_SECONDS} s",
                finish <= reference * _MOST_BEHIND and seconds < _MOST_SECONDS,
            )
    for what, source, most in (
        (f"A chain of {_TECHS:,} techs", _CHAIN, 10),
        ("Missions of a second", _SHORT_MISSIONS, 3),
    ):
        with TemporaryDirectory() as folder:
            (path := Path(folder) / "economy.play").write_text(source, encoding="utf-8")
            started = time.process_time()
            solved(playproof.compile(path))
            seconds = time.process_time() - started
        yield guard(f"{what}: check, plan and replay", f"{seconds:.2f} s", f"under {most} s", seconds < most)
    yield from _lords_and_knights()


def _lords_and_knights() -> Iterator[Row]:
    tables = playproof.compile(example("lords_and_knights/goals.play"))
    for id, (peer, released) in _EARLIER_FINISH.items():
        finish, seconds = solved(tables, id)
        measured = f"{finish:,} s, {finish / peer:.3f} of solver-lnk's, planned in {seconds:.2f} s"
        yield Row(
            f"`{id}` †", measured, f"{released:,} s or less, in 1 s", finish <= released and seconds < 1
        )
        without = playproof.solve(tables, id, missions=False).finish
        what, target = f"`{id}` without missions", f"{finish:,} s or more"
        yield guard(what, f"{without:,} s", target, without >= finish)
