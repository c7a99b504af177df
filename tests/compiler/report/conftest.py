"""A headless Chromium, and a report of all three games."""

import pytest

from tests.browsing import browser as browser
from tests.compiler.report.content import HOSTILE, all_games
from tests.compiling import playproof, write_files


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("report"), {"content.play": all_games(HOSTILE)})
    playproof("report", folder, "-o", folder / "report.html", "--matches", 6, "--workers", 1)
    return folder / "report.html"


@pytest.fixture
def visit(browser):
    """Opens a page. Afterwards, it must have raised no error and asked for no other file."""
    troubles, pages = [], []

    def open_page(path, width=1200, scheme="light", touch=False):
        page = browser.new_page(
            viewport={"width": width, "height": 800}, color_scheme=scheme, has_touch=touch, offline=True
        )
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
