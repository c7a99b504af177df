"""The report in headless Chromium."""

import os
import shutil

import pytest

from tests.compiler.report.content import HOSTILE, all_games
from tests.compiling import fair_case, playproof, write_files
from tests.shared import EXAMPLES, needs_shared

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Chromium will not start as root with its sandbox on.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        yield playwright.chromium.launch(executable_path=CHROMIUM, chromium_sandbox=not is_root)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("report"), {"content.play": all_games(HOSTILE)})
    playproof("report", folder, "-o", folder / "report.html", "--matches", 6, "--workers", 1)
    return folder / "report.html"


@pytest.fixture
def visit(browser):
    """Opens a page. Afterwards, it must have raised no error and asked for no other file."""
    troubles, pages = [], []

    def open_page(path, width=1200, scheme="light"):
        page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme, offline=True)
        page.on("pageerror", lambda error: troubles.append(error.message))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))
        page.goto(path.as_uri())
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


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


def test_a_thread_joins_a_clue_to_what_it_opens(visit, report):
    page = visit(report)
    page.wait_for_selector(".threads path[d]", state="attached")
    page.hover('li[title="key"]')
    thread, key, gate = (
        page.locator(each).bounding_box() for each in (".threads .lit", "li.lit", ".needs.lit")
    )
    assert thread["x"] == pytest.approx(key["x"] + key["width"], abs=20)
    assert thread["x"] + thread["width"] == pytest.approx(gate["x"], abs=20)


def test_a_long_chain_of_gates_and_a_tiny_maze_keep_in_proportion(visit, tmp_path):
    rooms = "".join(
        f"location room{n} {{ requires: key{n or ''} }}\n evidence key{n + 1} {{ at: room{n}\n type: physical }}\n"
        for n in range(9)
    )
    case = fair_case().replace("location study {}", f"location study {{}}\n{rooms}")
    write_files(tmp_path, {"content.play": case + "match m { maze.width: 2\n maze.height: 1 }"})
    playproof("report", tmp_path, "-o", tmp_path / "report.html", "--matches", 2, "--workers", 1)
    page = visit(tmp_path / "report.html")
    boxes = [stage.bounding_box() for stage in page.locator(".stage").all()]
    assert len(boxes) == 10
    assert max(box["x"] + box["width"] for box in boxes) < 1200
    assert page.locator(".token circle").first.bounding_box()["width"] < 50


def test_the_replay_plays_and_can_be_wound_to_its_end(visit, report):
    page = visit(report)
    seeker = page.locator('.replay [data-mark="seeker"]')
    spawn = seeker.get_attribute("transform")
    page.click(".replay button")
    page.wait_for_selector(f'.replay [data-mark="seeker"]:not([transform="{spawn}"])')
    page.press(".replay input", "End")
    ending = page.locator(".film option").first.inner_text().partition(":")[0]
    assert page.inner_text(".caption").endswith(ending)


def test_zoom_widens_the_timeline_and_not_the_page(visit, report):
    page = visit(report)
    before = page.locator(".lane .plot").first.bounding_box()["width"]
    page.check('.schedule [value="4"]')
    assert page.locator(".lane .plot").first.bounding_box()["width"] == pytest.approx(4 * before, rel=0.01)
    assert page.evaluate("document.documentElement.scrollWidth") == 1200


@needs_shared
def test_the_real_economy_stays_a_small_page(visit, tmp_path):
    playproof("report", EXAMPLES / "lords_and_knights" / "goals.play", "-o", tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    runs = page.locator(".headlines div", has_text="mission runs").locator("dd").all_inner_texts()
    assert max(int(count.replace(",", "")) for count in runs) > 10_000
    assert page.evaluate("document.querySelectorAll('*').length") < 8000
