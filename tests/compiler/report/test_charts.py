"""The figures behind the pictures, against answers worked out by hand or by the runtime."""

import re

from playproof.castle.report.axis import WIDTH, Axis
from playproof.castle.report.curves import HEIGHT, curves, readings
from playproof.castle.report.gantt import gantt
from playproof.castle.report.gauges import gauges
from playproof.games import game_named
from playproof.maze.report.heatmaps import heatmaps_of
from playproof.maze.report.replay import replay_of
from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.plan import Action, replay
from playproof_runtime.maze import set_up
from tests.compiling import compiled

# Salt comes in at 1 a second, and is capped at 100. The tower is paid for at 150 s, and stands at 200 s.
SALT = """
economy flats {
  resources: salt
  building pan { produces: salt
    level 1 { rate: 1/s } }
  building shed { stores: salt
    level 1 { capacity: 100 } }
  building tower { level 1 {}
    level 2 { cost: 80 salt
      time: 50s } }
  unit raker { time: 1s }
  mission rake { units: 1 raker
    time: 1s
    reward: 1 salt }
}
castle keep { economy: flats
  start.units: 1 raker
  targets: tower 2 }
"""
TOWER = Action("build", "tower", 150, 200, 2)


def test_a_stock_rises_to_its_cap_and_drops_by_the_price():
    rules = Rules.of(compiled(SALT))
    castle = replay(rules, [TOWER])
    (gauge,) = gauges(rules, castle)
    (chart,) = curves(rules, castle.runs, Axis(200), [gauge])
    points = {
        (int(x) * 200 // WIDTH, 100 - int(y) * 100 // HEIGHT)
        for x, y in re.findall(r"(\d+) (\d+)", chart.amount)
    }
    assert {(0, 0), (40, 40), (100, 100), (150, 20), (200, 70)} <= points
    assert (chart.top, chart.limit) == (100, f"M0 0H{WIDTH}")
    (texts,) = map(dict, readings(rules, castle.runs, Axis(200), [gauge.words]))
    assert [texts[second] for second in (40, 150, 200)] == ["40 of 100", "20 of 100", "70 of 100"]


def test_thousands_of_runs_become_a_few_bars():
    rules = Rules.of(compiled(SALT))
    starts = [*range(8000), *range(12_000, 20_000)]
    actions = [
        *(Action("mission", "rake", at, at + 1) for at in starts),
        Action("build", "tower", 19_950, 20_000, 2),
    ]
    (lane,) = gantt(replay(rules, actions), Axis(20_000))[None]
    assert lane.runs == 16_000
    assert [(bar.left / WIDTH, bar.width / WIDTH) for bar in lane.bars] == [(0, 0.4), (0.6, 0.4)]


def test_a_lane_stays_small_when_no_two_runs_touch():
    tables = compiled(
        SALT.replace("time: 50s", "time: 1h").replace("1s\n    reward", "1s\n cooldown: 2s\n reward")
    )
    rules = Rules.of(tables)
    actions = [
        *(Action("mission", "rake", at, at + 1) for at in range(0, 3000, 3)),
        Action("build", "tower", 80, 3680, 2),
    ]
    assert len(gantt(replay(rules, actions), Axis(3680))[None][0].bars) == 1


def test_ticks_are_round():
    assert [label for _, label in Axis(49 * 86_400).ticks(1)] == [f"Day {day}" for day in (1, 11, 21, 31, 41)]
    assert Axis(5 * 86_400, offset=8 * 3600).ticks(1)[:2] == [(0, "Day 1"), (16 * 3600, "Day 2")]
    assert [label for _, label in Axis(100).ticks(1)] == [
        f"00:0{s // 60}:{s % 60:02}" for s in range(0, 100, 15)
    ]


def test_a_replay_and_a_heatmap_show_the_match_that_the_bots_play():
    (match,) = compiled(game_named("maze").text("starter"))
    layout = set_up(match, 3).layout
    seen = heatmaps_of(match, layout, 3, matches=1)
    ((outcome, played),) = seen.examples.items()
    state, cells = set_up(match, played.seed, layout), [layout.seeker_spawn]
    cells += [
        state.seeker.cell
        for _ in played.lineup.seats(state.rules.match, played.seed).play_out(state, longest=1)
    ]
    assert state.outcome == outcome
    assert seen.seeker == {cell: cells[:-1].count(cell) for cell in cells[:-1]}
    assert replay_of(match, layout, played).frames[-1].milliseconds == state.tick * 1000 // match.tick
