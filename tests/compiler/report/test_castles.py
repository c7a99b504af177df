"""A castle's part: what it says, against `solve` and figures worked out by hand, and its chart in a browser."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import get_args

import pytest

from playproof.castle.pacing import pacing_of
from playproof.castle.pacing.waits import Cause, QueueTime
from playproof.castle.report.time_spent import TimeSpent
from playproof_runtime.castle import Rules, plan_castle
from playproof_runtime.errors import Refused
from tests.compiler.report.reading import reported
from tests.compiling import compiled, playproof, write_files

LONG = "The very long and stately hall of the"
# Ore comes at 3,600 an hour, halved for lack of power, less 360 of upkeep. The halls cost one ore in all.
WORKS = f"""
economy works {{
  resources: ore
  power: steam
  queue crews "Work gangs" {{ slots: 2 }}
  building pit {{ produces: ore
    level 1 {{ rate: 1/s
      draws: 20 }} }}
  building boiler {{ level 1 {{ supplies: 10
      upkeep: 360/h ore }} }}
  building north "{LONG} north" {{ queue: crews
    level 1 {{}}
    level 2 {{ time: 20h }}
    level 3 {{ time: 20h
      cost: 1 ore }} }}
  building south "{LONG} south" {{ queue: crews
    level 1 {{}}
    level 2 {{ time: 10h }} }}
}}
castle site {{ economy: works
  online: 08:00..08:15, 20:00..20:15
  targets: north 3, south 2 }}
"""


@pytest.fixture(scope="module")
def works(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("works"), {"content.play": WORKS})
    playproof("report", folder, "-o", folder / "report.html")
    return folder / "report.html"


def readings(page):
    return [" ".join(text.split()) for text in page.locator(".lane .name:has(.reading)").all_inner_texts()]


def test_days_and_times_are_those_of_solve(visit, works):
    day, starts = None, []
    for line in (
        playproof("solve", works.parent).out.partition("Build order")[2].split("\n\n")[0].splitlines()
    ):
        if line.startswith("Day"):
            day = line
        elif start := re.match(r" +(\d\d:\d\d:\d\d)", line):
            starts.append(f"{day}, {start[1]}")
    steps = visit(works).locator(".build-order li").all_text_contents()
    assert [step.partition(": ")[0] for step in steps] == starts
    assert starts[-1] == "Day 2, 08:00:00"


def test_the_keyboard_reads_levels_stocks_slots_upkeep_and_power(visit, works):
    page = visit(works)
    page.locator(".dials [type=range]").fill("75")
    # An eighth of the plan's 44 hours.
    assert page.inner_text(".time .reading") == "Day 1, 13:30:00"
    assert sorted(readings(page)) == [
        "Slots in use 2 of 2",
        f"{LONG} north level 1",
        f"{LONG} south level 1",
        "ore 360/h used, 1,800/h made",
        "ore 7,920 no cap, peak 63,359",
        "steam 20 drawn, 10 supplied",
    ]
    page.press(".dials [type=range]", "End")
    assert f"{LONG} north level 3" in readings(page)
    assert page.get_attribute(".visits path", "d").count("M") == 4


def test_population_has_a_chart_and_an_untitled_queue_a_heading(tmp_path):
    huts = "population: folk\nbuilding hut { houses: folk\nlevel 1 { capacity: 9 } }"
    text = WORKS.replace('queue crews "Work gangs"', f"{huts}\nqueue crews")
    words = reported(tmp_path, text.replace("time: 10h", "time: 10h\ncost: 4 folk"))[1].words
    assert "folk 4, with housing for 9" in words
    assert "Crews 2 slots" in words


def test_a_phone_shows_whole_names_and_a_tapped_bar_its_times(visit, works):
    page = visit(works, width=390, touch=True)
    names = page.locator(".lane .name, .lane .name span")
    assert names.evaluate_all("names => names.every(name => name.scrollWidth <= name.clientWidth)")
    assert page.locator(".lane.heading .name").all_inner_texts()[1] == "Work gangs 2 slots"
    ticks = [tick.bounding_box() for tick in page.locator(".axis").first.locator("span").all()]
    assert len(ticks) >= 3 and all(a["x"] + a["width"] < b["x"] for a, b in pairwise(ticks))
    page.locator(".lane", has_text="north").locator("rect").last.tap()
    assert page.inner_text(".chosen-bar") == f"{LONG} north 3: from Day 2, 08:00:00 to Day 3, 04:00:00."
    # Here the names lie over the chart.
    page.locator(".gauge .name b").first.tap()
    assert page.inner_text(".time .reading").startswith("Day 1")


@pytest.mark.parametrize("width", [390, 1280])
def test_zoom_keeps_its_place(visit, works, width):
    page = visit(works, width=width)
    plot = page.locator(".lane .plot").first
    whole = plot.bounding_box()
    middle = whole["x"] + whole["width"] / 2
    page.check('.schedule [value="4"]')
    page.evaluate("document.querySelector('.schedule .scrolls').scrollLeft += 200")
    before = plot.bounding_box()
    page.check('.schedule [value="16"]')
    after = plot.bounding_box()
    assert after["width"] == pytest.approx(16 * whole["width"], rel=0.01)
    assert (middle - after["x"]) / after["width"] == pytest.approx(
        (middle - before["x"]) / before["width"], abs=0.002
    )
    page.locator(".dials [type=range]").fill("200")
    cursor = page.locator(".cursor").bounding_box()["x"]
    page.check('.schedule [value="4"]')
    assert whole["x"] < page.locator(".cursor").bounding_box()["x"] == pytest.approx(cursor, abs=2)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_error_of_one_castle_is_not_called_that_of_another(tmp_path):
    greedy = WORKS.replace("time: 10h", "time: 10h\ncost: 1 gems")
    greedy = greedy.replace("resources: ore", "resources: ore, gems")
    _, page = reported(tmp_path, greedy + "castle modest { economy: works\ntargets: north 2 }")
    assert page.verdicts[1].startswith("Fails The targets cannot be met")
    assert page.verdicts[2].startswith("Fails Its source has 1 error elsewhere. The targets can be met")


def test_causes_have_their_own_colours():
    rules = Rules.of(compiled(WORKS))
    spent = TimeSpent(pacing_of(rules, plan_castle(rules)))
    time = QueueTime("crews", 1, tuple((cause, "ore", 1) for cause in get_args(Cause)))
    assert len({piece.colour for piece in spent.in_queue(time)}) == 8


def test_queues_beyond_the_last_colour_share_one_piece():
    steps = "".join(
        f"queue q{n} {{}}\ntech t{n} {{ queue: q{n}\ntime: {n}h\n{f'requires: t{n - 1}' * (n > 1)} }}\n"
        for n in range(1, 8)
    )
    rules = Rules.of(
        compiled(f"economy e {{ resources: ore\n{steps} }}\ncastle c {{ economy: e\ntargets: t7 }}")
    )
    pieces = TimeSpent(pacing_of(rules, plan_castle(rules))).holdups()
    assert [piece.seconds // 3600 for piece in pieces] == [7, 6, 5, 4, 3 + 2 + 1]
    assert len({piece.colour for piece in pieces}) == 5


@pytest.mark.parametrize(("pace", "strict_status"), [("", 0), ("pace: 1h..9d", 1)])
def test_a_planner_that_gives_up_leaves_it_undecided(tmp_path, monkeypatch, pace, strict_status):
    def gives_up(rules, missions):
        raise Refused("no_plan", "the search reached its limit", proved=False)

    monkeypatch.setattr("playproof.castle.plans.solving.plan_castle", gives_up)
    status, page = reported(tmp_path, WORKS.replace("online:", f"{pace}\nonline:"), "--strict")
    assert page.verdicts[1].startswith("Undecided It is not known whether the targets can be met")
    assert status == strict_status


@pytest.mark.parametrize(("pace", "word", "status"), [("1h..9d", "Inside", 0), ("5d..9d", "Too fast", 1)])
def test_a_pace_gives_the_verdict(tmp_path, pace, word, status):
    ended, page = reported(tmp_path, WORKS.replace("online:", f"pace: {pace}\nonline:"))
    assert (ended, page.verdicts[1].partition(" Against its pace")[0]) == (status, word)


@pytest.mark.parametrize(("share", "is_a_saving"), [(0.5, True), (0.49, False)])
def test_a_gap_above_a_half_is_not_called_a_saving(tmp_path, monkeypatch, share, is_a_saving):
    def with_a_weaker_bound(rules, missions):
        plan = plan_castle(rules, missions=missions)
        return replace(plan, lower_bound=int(share * plan.finish))

    monkeypatch.setattr("playproof.castle.plans.solving.plan_castle", with_a_weaker_bound)
    assert ("could save" in reported(tmp_path, WORKS)[1].text) == is_a_saving


def test_a_stock_that_stays_empty_has_no_peak_above_zero(tmp_path):
    _, page = reported(tmp_path, WORKS.replace("resources: ore", "resources: ore, gems"))
    assert re.findall(r"peak ([\d,]+)", page.words) == ["63,359", "0"]


def test_a_plan_is_not_called_optimised_if_there_was_no_search(tmp_path):
    source = "economy e { resources: ore\nbuilding hut { level 2 { time: 1h } } }\n"
    _, page = reported(tmp_path, source + "castle c { economy: e\ntargets: hut 2 }", "--optimize")
    assert "no plan is faster" in page.verdicts[1] and "with the planner's plan" in page.words
