"""Text stays text, and the page suits the screen and the reader."""

import pytest

from playproof_dsl.literals import write_text
from tests.compiler.detective.page.player import page_of

HOSTILE = "</title></script><script>window.ran=1</script><!--<img src=x onerror=window.ran=1>&amp;{name}$&"
REVERSING = "\u2069\u202e"
SCREENS = ("case", "suspects", "suspects/1", "places", "places/1", "notebook", "accuse")
CASE = """
case odd TEXT {
  description: TEXT
  victim: TEXT
  culprit: constructor
  ap.maximum: 1000
  suspect constructor TEXT {
    description: TEXT
    emoji: TEXT
    topic secret TEXT {
      keywords: TEXT
      description: TEXT
      reply: TEXT
    }
  }
  suspect other {}
  bonus any_question TEXT { when: message contains "script" }
  location room TEXT { description: TEXT }
  evidence clue TEXT {
    at: room
    importance: critical
    clears: other
    chance: 100%
    description: TEXT
    hint: TEXT
    significance: TEXT
  }
  MORE
}
"""


def odd_page(folder, text, more=""):
    source = CASE.replace("MORE", more).replace("TEXT", write_text(text))
    (folder / "odd.play").write_text(source, "utf-8")
    return page_of(folder / "odd.play", folder / "odd.html")


def each_screen(player):
    for screen in SCREENS:
        player.page.evaluate(
            """address => new Promise(done => {
                 addEventListener('hashchange', done, { once: true }); location.hash = address })""",
            screen,
        )
        yield screen


def overflowing(player):
    return player.page.evaluate(
        """[...document.querySelectorAll('html, .scroller')].some(e => e.scrollWidth > e.clientWidth)"""
    )


def test_content_stays_text_in_every_field(visit, tmp_path):
    player = visit(odd_page(tmp_path, REVERSING + HOSTILE), phone=True)
    assert player.page.title() == HOSTILE
    player.go("suspects", "script")
    player.press(".tools button")
    player.press(".chip")
    player.press(".controls form button")
    assert player.last_turn().count(HOSTILE) == 4
    player.go("places", "script")
    assert player.search("quick").count(HOSTILE) == 3
    assert player.accuse("script") == "Solved"
    for screen in each_screen(player):
        assert HOSTILE in player.text("main") and not overflowing(player), screen
        assert not set(REVERSING) & set(player.text("body"))
    assert player.page.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_a_language_sets_the_direction(visit, tmp_path):
    player = visit(odd_page(tmp_path, "جريمة في القصر", "language: ar"))
    marks = "[document.documentElement.lang, document.dir, document.body.lang, document.querySelector('.prose').lang]"
    assert player.page.evaluate(marks) == ["ar", "rtl", "en", "ar"]
    assert player.page.locator("nav").bounding_box()["x"] > 1000
    assert player.page.locator("option").all_text_contents() == [
        "العربية",
        "English (menus only)",
        "한국어 (메뉴만)",
    ]
    player.page.select_option("select", "ko")
    assert player.page.evaluate(marks) == ["ko", "ltr", "ko", "ar"]


def test_a_korean_case_that_names_no_language_gets_korean_menus(visit, tmp_path):
    assert visit(odd_page(tmp_path, "마지막 생방송")).text(".tab") == "사건"


def test_on_a_phone_every_control_is_named_and_large(visit, kestrel):
    player = visit(kestrel, phone=True, viewport={"width": 320, "height": 640})
    controls = """[...document.querySelectorAll('a, button, select, textarea, input')]
        .filter(e => e.checkVisibility()).map(e => e.closest('label') ?? e)"""
    for screen in each_screen(player):
        faulty = player.page.evaluate(
            f"""{controls}.filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44 || !(e.ariaLabel || e.innerText))
                .map(e => e.outerHTML)"""
        )
        assert faulty == [] and not overflowing(player), screen


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_of_text_can_be_read_on_every_ground(visit, kestrel, scheme):
    page = visit(kestrel, color_scheme=scheme).page

    def luminance(name):
        colour = page.evaluate(f"getComputedStyle(document.body).getPropertyValue('--{name}')").strip()
        parts = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(colour[1:])]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    texts = [luminance(name) for name in ("ink", "soft", "accent", "good", "bad", "strong")]
    grounds = [luminance(name) for name in ("page", "panel", "card", "tint", "on-strong")]
    # WCAG's ratio for level AA.
    assert (
        min(text / ground if scheme == "dark" else ground / text for text in texts for ground in grounds)
        >= 4.5
    )
