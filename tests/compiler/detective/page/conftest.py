import pytest

from tests.browsing import browser as browser
from tests.compiler.detective.page.player import BROADCAST, KESTREL, Player, page_of


@pytest.fixture(scope="session")
def kestrel(tmp_path_factory):
    return page_of(KESTREL, tmp_path_factory.mktemp("page") / "kestrel.html", "--seed", 1)


@pytest.fixture(scope="session")
def broadcast(tmp_path_factory):
    return page_of(BROADCAST, tmp_path_factory.mktemp("page") / "broadcast.html")


@pytest.fixture
def visit(browser):
    """Opens a page in a fresh profile. Afterwards, it must have raised no error and asked only for pages."""
    troubles, contexts = [], []

    def open_page(path, phone=False, script="", **options):
        size = {"width": 390, "height": 760} if phone else {"width": 1280, "height": 800}
        usual = {"viewport": size, "has_touch": phone, "is_mobile": phone, "reduced_motion": "reduce"}
        context = browser.new_context(offline=True, **{**usual, "locale": "en-GB", **options})
        contexts.append(context)
        context.add_init_script(script)
        context.on("weberror", lambda error: troubles.append(error.error.message))
        context.on("console", lambda message: troubles.append(message.text))
        context.on("request", lambda request: request.is_navigation_request() or troubles.append(request.url))
        page = context.new_page()
        page.goto(path.as_uri())
        return Player(page, by_touch=phone)

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
