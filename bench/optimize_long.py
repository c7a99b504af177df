"""The plan search at a higher effort, and how near the default effort comes to it on content it was not tuned for."""

import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import playproof
from bench.harness import Row, example
from bench.optimize import BEST_KNOWN, solved
from playproof_runtime.tables import Tables

ONLY_WHEN_NAMED = True

HIGHER_EFFORT = 1_000_000
_LONG_RUN = 2_000_000
_ECONOMIES = 4
_MIDGAME = "lumberjack 15, quarry 15, ore_mine 12, farm 10, wood_store 8, stone_store 8, ore_store 8"
_GOALS = {
    "keep": ("keep 7, market 3", ""),
    "army": ("60 archer, 25 horseman, arsenal 8", ""),
    "scholar": ("cistern, wheelbarrow", f"{_MIDGAME}, tavern 3"),
    "late_tavern": ("keep 7, fortifications 14", f"{_MIDGAME}, tavern 7"),
}


def measure() -> Iterator[Row]:
    for goal, best in BEST_KNOWN.items():
        finish, _, seconds = solved(goal, "--effort", str(HIGHER_EFFORT))
        measured = f"{finish:,} s in {seconds:.0f} s"
        target = f"under {best:,} s, in 600 s"
        yield Row(
            f"`{goal}`, {HIGHER_EFFORT:,} evaluations", measured, target, finish < best and seconds < 600
        )
    yield _against_long_runs("other goals in the real economy", _other_goals(), list(_GOALS))
    sources = "\n".join(invented_economy(seed) for seed in range(_ECONOMIES))
    ids = [f"goal{seed}" for seed in range(_ECONOMIES)]
    yield _against_long_runs("invented economies", _compiled(sources), ids)


def _against_long_runs(what: str, tables: Tables, ids: list[str]) -> Row:
    excess = [
        playproof.solve(tables, id, optimize=True).finish
        / playproof.solve(tables, id, optimize=True, effort=_LONG_RUN, seed=1).finish
        - 1
        for id in ids
    ]
    measured = ", ".join(f"{each:+.1%}" for each in excess)
    return Row(
        f"Default effort against {_LONG_RUN:,} evaluations: {what}",
        measured,
        "within 5%",
        max(excess) <= 0.05,
    )


def _other_goals() -> Tables:
    castles = (
        f"castle {id} {{\n economy: lords_and_knights\n targets: {targets}\n"
        + (f" start.levels: {levels}\n" if levels else "")
        + "}\n"
        for id, (targets, levels) in _GOALS.items()
    )
    return _compiled('use "economy.play"\n' + "".join(castles), example("lords_and_knights"))


def _compiled(source: str, beside: Path | None = None) -> Tables:
    with tempfile.TemporaryDirectory() as folder:
        if beside:
            shutil.copytree(beside, folder, dirs_exist_ok=True)
        path = Path(folder, "content.play")
        path.write_text(source, encoding="utf-8")
        return playproof.compile(path)


def invented_economy(seed: int) -> str:
    """An economy and a castle, with what the real ones lack: gated levels, classes, cooldowns, a rare resource."""
    dice = random.Random(seed)
    common = ["ore", "oil", "kelp", "glass", "salt"][: dice.randint(2, 5)]
    top, growth = dice.randint(8, 18), dice.uniform(1.2, 1.45)

    def amounts(size: float) -> str:
        chosen = dice.sample(common, dice.randint(1, len(common)))
        return ", ".join(f"{round(size * dice.uniform(0.5, 1.5))} {name}" for name in chosen)

    def building(id: str, role: str, gives: str = "", first: float = 0, rise: float = 1) -> str:
        rows = []
        for level in range(1, top + 1):
            rare = f", {3 * level} pearl" if id == "hall" and level > 3 else ""
            price = f"cost: {amounts(30 * growth**level)}{rare}\n time: {round(120 * growth**level)}s"
            gate = "" if id == "hall" else f"requires: hall {1 + level // 3}"
            rows.append(
                f"level {level} {{\n {price}\n {gate}\n {gives.format(round(first * rise**level))}\n}}"
            )
        return f"building {id} {{\n {role}\n {chr(10).join(rows)}\n}}"

    def mission(number: int) -> str:
        heads, minutes, low = dice.randint(2, 4 + 4 * number), dice.choice([10, 30, 90, 240]), 1 + number // 2
        worth = heads * minutes * dice.uniform(0.1, 0.4)
        reward = f"{1 + minutes // 15} pearl" if number % 4 == 1 else amounts(worth)
        return f"""mission run{number} {{
            requires: dock {low}..{top if number == 1 else min(top, low + dice.choice([1, 3, top]))}
            time: {minutes}min
            cooldown: {dice.choice([0, 0, 15, 60])}min
            units: {heads} {dice.choice(["diver", "swimmers", "pilot"])}
            {f"cost: {amounts(2 + worth / 4)}" if dice.random() < 0.3 else ""}
            reward: {reward}
        }}"""

    rows = [
        building(f"{name}_well", f"produces: {name}", "rate: {}/h", dice.uniform(10, 60), 1.2)
        for name in common
    ]
    rows += [
        building("depot", f"stores: {', '.join(common[seed % 2 :])}", "capacity: {}", 150, growth),
        building("dome", "houses: crew", "capacity: {}", 12, 1.35),
        building("school", "", "training: {}%", 5, 1.3),
        building("hall", ""),
        building("dock", ""),
        *(
            f"tech lore{number} {{\n requires: school {number}\n cost: {amounts(150 * number)}\n"
            f" time: {number}h\n production: +{dice.choice([5, 10, 25])}%\n}}"
            for number in range(1, 5)
        ),
        f"unit diver {{\n class: swimmers\n cost: {amounts(25)}, 1 crew\n time: 10min\n}}",
        f"unit seal {{\n class: swimmers\n requires: lore1\n cost: {amounts(12)}, 1 crew\n time: 6min\n}}",
        f"unit pilot {{\n stands_in_for: diver\n cost: {amounts(50)}, 2 crew\n time: 20min\n}}",
        *map(mission, range(dice.randint(4, 10))),
    ]
    return f"""economy sea{seed} {{
        resources: {", ".join(common)}, pearl
        population: crew
        {chr(10).join(rows)}
    }}
    castle goal{seed} {{
        economy: sea{seed}
        start.stock: {amounts(100)}
        targets: hall {top - dice.randint(0, 3)}, dock {top // 2}, lore2, {dice.randint(5, 40)} pilot
    }}"""
