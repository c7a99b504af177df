"""The game in the browser's storage, and in a file."""

import pytest

from tests.compiler.detective.page.player import KESTREL, Player, page_of


def after_a_question(player):
    player.go("suspects", "Ada")
    player.ask("Tell me about the comet.")
    assert player.ap == 4
    return player


def edited(folder, old, new):
    (folder / "case.play").write_text(KESTREL.read_text("utf-8").replace(old, new), "utf-8")
    return page_of(folder / "case.play", folder / "case.html", "--seed", 1).as_uri()


def test_two_cases_keep_their_own_games(visit, kestrel, tmp_path):
    player = after_a_question(visit(kestrel))
    player.page.goto(edited(tmp_path, "The Dome at", "Another case at"))
    assert (player.ap, player.text(".notice")) == (3, "")
    player.go("places", "Dome")
    player.search("quick")
    player.page.goto(kestrel.as_uri())
    assert player.ap == 4


def test_a_game_goes_on_in_a_version_with_other_prose(visit, kestrel, tmp_path):
    player = after_a_question(visit(kestrel))
    player.page.goto(edited(tmp_path, "It bears his name", "He stole it") + "#suspects/1")
    assert player.ap == 4 and "He stole it" in player.last_turn()


def test_a_version_with_other_rules_starts_anew_and_spares_the_old_game(visit, kestrel, tmp_path):
    player = after_a_question(visit(kestrel))
    player.page.goto(edited(tmp_path, "topic comet {", "topic comet {\n reward: 2"))
    assert player.ap == 3 and "does not fit this version" in player.text(".notice")
    player.go("places", "Dome")
    player.search("quick")
    player.page.goto(kestrel.as_uri())
    assert player.ap == 4


@pytest.mark.parametrize("damage", ["'{'", 'game.replace(\'"suspect":"ada"\', \'"suspect":"nobody"\')'])
def test_a_damaged_game_is_not_a_broken_page(visit, kestrel, damage):
    player = after_a_question(visit(kestrel))
    player.page.evaluate(
        f"""for (const [key, game] of Object.entries(localStorage))
              if (key.includes('/game/')) localStorage.setItem(key, {damage})"""
    )
    player.page.reload()
    assert player.ap == 3 and "new one" in player.text(".notice")


def test_half_a_question_lasts_through_a_look_at_the_notebook(visit, kestrel):
    player = visit(kestrel)
    player.go("suspects", "Ada")
    player.page.fill(".controls input", "Where were")
    player.go("notebook")
    player.page.go_back()
    assert player.page.input_value(".controls input") == "Where were"


def test_a_second_tab_follows_the_first(visit, kestrel):
    first = visit(kestrel)
    second = Player(first.page.context.new_page())
    second.page.goto(kestrel.as_uri())
    after_a_question(first)
    second.page.wait_for_selector(".balance b:text-is('4')")


def test_without_storage_a_game_is_kept_in_a_file(visit, kestrel, tmp_path):
    forbidden = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('forbidden') } })"
    player = after_a_question(visit(kestrel, script=forbidden))
    assert "cannot keep your game" in player.text(".notice")
    player.download(tmp_path / "game.json")
    player.page.reload()
    assert player.ap == 3
    player.press("header button")
    player.page.set_input_files("dialog input", KESTREL)
    player.page.wait_for_selector("dialog .problem:has-text('not a game')")
    player.page.set_input_files("dialog input", tmp_path / "game.json")
    player.page.wait_for_selector(".balance b:text-is('4')")
