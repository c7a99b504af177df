"""The report in headless Chromium."""

import json

from playproof import load
from playproof.maze.drawing.svg import CELL
from playproof_runtime import Tables
from tests.compiler.report.content import HOSTILE
from tests.compiling import playproof, write_files
from tests.shared import EXAMPLES, needs_shared


def brightness(page, property):
    colour = page.evaluate(f"getComputedStyle(document.body).{property}")
    return sum(map(int, colour[4:-1].split(","))) / 3


def test_a_hostile_title_is_shown_and_not_run(visit, report):
    page = visit(report)
    assert [title.startswith(HOSTILE) for title in page.locator(".part h2").all_inner_texts()] == [True] * 3
    assert page.evaluate("window.ran") is None


def test_it_follows_the_readers_colour_scheme(visit, report):
    light, dark = visit(report), visit(report, scheme="dark")
    assert brightness(light, "backgroundColor") > 200 > 60 > brightness(light, "color")
    assert brightness(dark, "color") > 200 > 60 > brightness(dark, "backgroundColor")


def test_it_fits_a_phone(visit, report):
    page = visit(report, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    sizes = "[...document.querySelectorAll('main :not(svg *)')].map(e => parseFloat(getComputedStyle(e).fontSize))"
    assert min(page.evaluate(sizes)) >= 11


def test_the_way_back_to_the_contents_is_always_on_the_screen(visit, report):
    page = visit(report, width=390)
    page.locator("footer").scroll_into_view_if_needed()
    assert 0 <= page.locator(".way-back a").bounding_box()["y"] < 50
    page.click(".way-back a")
    assert 0 <= page.locator("nav").bounding_box()["y"] < 400


def test_a_tiny_maze_keeps_in_proportion(visit, tmp_path):
    write_files(tmp_path, {"content.play": "match m { maze.width: 2\n maze.height: 1 }"})
    playproof("report", tmp_path, "-o", tmp_path / "report.html", "--matches", 2, "--workers", 1)
    assert visit(tmp_path / "report.html").locator(".token circle").first.bounding_box()["width"] < 50


def test_in_a_wide_maze_things_stay_in_their_cells(visit, tmp_path):
    write_files(tmp_path, {"content.play": "match m { maze.width: 60\n maze.height: 4\n timer: 2s }"})
    playproof("report", tmp_path, "-o", tmp_path / "report.html", "--matches", 1, "--workers", 1)
    offsets = """(tokens) => tokens.map((token) => {
        const centre = token.getScreenCTM(), circle = token.querySelector('circle').getScreenCTM();
        return Math.max(Math.abs(circle.e - centre.e), Math.abs(circle.f - centre.f)) / centre.a;
    })"""
    assert 0 < max(visit(tmp_path / "report.html").locator(".token").evaluate_all(offsets)) < CELL / 2


def test_the_replay_plays_and_can_be_wound_to_its_end(visit, report):
    page = visit(report)
    seeker = page.locator('.replay [data-mark="seeker"]')
    spawn = seeker.get_attribute("transform")
    page.click(".replay button")
    page.wait_for_selector(f'.replay [data-mark="seeker"]:not([transform="{spawn}"])')
    page.press(".replay input", "End")
    ending = page.locator(".ending option").first.inner_text().partition(":")[0]
    assert page.inner_text(".caption").endswith(ending)


@needs_shared
def test_the_real_economy_stays_a_small_page(visit, tmp_path):
    tables = load(EXAMPLES / "lords_and_knights" / "goals.play")
    longest = Tables(table for table in tables if table.kind == "economy" or table.id == "full_castle")
    write_files(tmp_path, {"tables.json": json.dumps(longest.to_json())})
    playproof("report", tmp_path / "tables.json", "-o", tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    runs = page.locator(".headlines div", has_text="mission runs").locator("dd").inner_text()
    assert int(runs.replace(",", "")) > 10_000
    assert page.evaluate("document.querySelectorAll('*').length") < 5000
