"""A match's part of the report, in headless Chromium."""

import pytest

from tests.compiler.report.reading import Page
from tests.compiling import playproof, write_files

MATCH = """
match m {
  timer: 40s
  maze.map: "m.txt"
  trapper.speed: 1m/s
  balance.seeker_wins: 0%..100%
  seeker { ability hook "Grappling hook" { effect: jump
    target: cell
    range: 3m } }
}
"""
MAP = """
    +---+---+---+---+---+---+---+
    | S             v    TNC EC |
    +   +---+---+   +   +---+---+
    |                   |
    +---+---+---+---+---+"""


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    files = {"m.play": MATCH, "m.txt": MAP}
    folder = write_files(tmp_path_factory.mktemp("drawn"), files)
    playproof("report", folder, "-o", folder / "report.html", "--matches", 12, "--workers", 1)
    return folder / "report.html"


def clock_of(page):
    return page.evaluate("document.querySelector('.replay input').valueAsNumber")


def wait_some_frames(page):
    for _ in range(6):
        page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize("width", [390, 1280])
def test_things_that_share_a_cell_are_all_on_top(visit, drawn, width):
    page = visit(drawn, width=width)
    covered = """[...document.querySelectorAll('.token circle')].filter((circle) => {
        circle.scrollIntoView({block: 'center'});
        const box = circle.getBoundingClientRect(), token = circle.closest('.token');
        return !token.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }).length"""
    assert page.locator('.fault [data-mark="camera"]').count() == 2
    assert page.evaluate(covered) == 0
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_legend_has_what_the_picture_has_and_styles_are_explained(visit, drawn):
    page = visit(drawn)
    keys = page.locator(".replay .legend [data-key]").evaluate_all(
        "keys => keys.map((key) => key.dataset.key)"
    )
    marks = page.locator(".replay [data-mark]").evaluate_all(
        "marks => marks.map((mark) => mark.dataset.mark)"
    )
    assert set(keys) == {*marks, "barrier vault teal", "trail"}
    rows = page.locator(".matchups tbody th").all_inner_texts()[:-1]
    assert {style for row in rows for style in row.split(" against ")} == {
        *page.locator(".styles dt").all_inner_texts()
    }


def test_an_ability_is_named_even_if_no_replay_shows_it(visit, drawn):
    row = visit(drawn).locator(".abilities tr", has_text="Grappling hook").inner_text()
    assert " ".join(row.split()).endswith("aimed at a cell, moves its user through walls never used")


def test_a_fault_of_the_map_is_a_warning_even_inside_the_band(drawn):
    verdict = Page(drawn).verdicts[1]
    assert verdict.startswith("Warning") and "inside the band" in verdict


def test_a_proof_is_drawn(visit, drawn):
    proof = visit(drawn).locator(".fault")
    assert proof.locator("figcaption").inner_text().startswith("Every way out leads through cell 5,0")
    assert proof.locator("rect.at-fault").get_attribute("x") == str(5 * 32)
    assert len(proof.locator("polyline.trail").get_attribute("points").split()) == 7


def test_holding_the_slider_holds_the_time(visit, drawn):
    page = visit(drawn)
    page.select_option(".replay .speed", "1")
    page.click(".replay button")
    slider = page.locator(".replay input").bounding_box()
    page.mouse.move(slider["x"] + slider["width"] / 4, slider["y"] + slider["height"] / 2)
    page.mouse.down()
    held = clock_of(page)
    wait_some_frames(page)
    assert clock_of(page) == held > 0
    page.mouse.up()
    wait_some_frames(page)
    assert clock_of(page) > held


def test_after_back_the_controls_agree_with_the_picture(visit, drawn):
    page = visit(drawn)
    page.select_option(".replay .ending", index=page.locator(".ending option").count() - 1)
    page.press(".replay input", "End")
    page.goto("about:blank")
    page.go_back()
    wait_some_frames(page)
    assert page.inner_text(".caption").startswith(f"{clock_of(page) / 1000:.1f} s")
    page.press(".replay input", "End")
    assert page.inner_text(".caption").endswith(page.input_value(".ending").partition(":")[0])
