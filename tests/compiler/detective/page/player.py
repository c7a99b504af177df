"""Makes pages, and plays them as a person does: by what is on the screen."""

import json
from pathlib import Path

from tests.compiling import playproof

CASES = Path(__file__).parents[4] / "cases" / "detective"
KESTREL = CASES / "kestrel_ridge.play"
BROADCAST = CASES / "last_broadcast.play"


def page_of(source, path, *options):
    ran = playproof("play", source, "--html", path, *options)
    assert ran.status == 0, ran.err
    return path


class Player:
    """With `by_touch`, every press is a tap."""

    def __init__(self, page, by_touch=False):
        self.page = page
        self._by_touch = by_touch

    def press(self, selector):
        target = self.page.locator(selector).first
        target.tap() if self._by_touch else target.click()

    def go(self, part, name=None):
        self.press(f'.tab[href="#{part}"]')
        self.page.wait_for_selector(f'.tab[href="#{part}"][aria-current="page"]')
        if name is not None:
            self.press(f'.card:has(h2:has-text("{name}"))')
            self.page.wait_for_selector(".log", state="attached")

    def ask(self, question):
        self.page.fill(".controls input", question)
        self.press(".controls form button")
        return self.last_turn()

    def search(self, depth):
        self.press(f".depths button >> nth={('quick', 'thorough', 'exhaustive').index(depth)}")
        return self.last_turn()

    def present(self, title):
        self.press(".tools button >> nth=1")
        self.press(f'dialog .choice:has(b:has-text("{title}"))')
        self.press("dialog .primary")
        return self.last_turn()

    def accuse(self, name):
        self.go("accuse")
        self.press(f'.choice:has-text("{name}")')
        self.press("main .grave")
        self.press("dialog .grave")
        return self.text("h1")

    def download(self, path):
        self.press("header button")
        with self.page.expect_download() as download:
            self.press("dialog .primary")
        download.value.save_as(path)
        self.press("dialog .buttons button")
        return json.loads(path.read_text("utf-8"))

    def last_turn(self):
        return self.text(".log > :last-child")

    def text(self, selector):
        return self.page.locator(selector).first.text_content()

    @property
    def ap(self):
        return int(self.text(".balance b"))
