"""Whole games in the page, and what the writer can do with them."""

import json
import shutil

from tests.compiler.detective.page.player import BROADCAST, CASES, KESTREL
from tests.compiling import playproof


def as_test(source, game, folder):
    """The source of the test that the game becomes, which must pass."""
    for file in CASES.glob(f"{source.stem}.*"):
        shutil.copy(file, folder)
    saved = playproof("play", folder / source.name, "--resume", game, "--save-test", folder / "tests.play")
    assert saved.status == 0, saved.err
    ran = playproof("test", folder / "tests.play", "--workers", 1)
    assert ran.status == 0, ran.out + ran.err
    return (folder / "tests.play").read_text("utf-8")


def test_a_case_is_solved_by_touch_and_comes_back_as_a_test(visit, kestrel, tmp_path):
    player = visit(kestrel, phone=True)
    player.go("places", "Radio room")
    assert "The radio's log" in player.search("quick")
    player.go("places", "Generator shed")
    assert "A punched fuel card" in player.search("thorough")
    player.go("suspects", "Ada")
    assert "In bed from nine" in player.ask('Where were you | "really", # last night?')
    assert "has nothing to add" in player.present("The body")
    assert "A voice on the intercom" in player.present("The radio's log")
    player.go("places", "Library")
    player.search("thorough")
    assert player.page.locator(".balance").bounding_box()["y"] < 20
    player.go("notebook")
    assert "She was begging a rival observatory" in player.text("main")
    player.page.fill("textarea", "I liked the lamp.")
    assert player.accuse("Dev") == "Solved"
    assert "So Ben Sato cannot be the culprit." in player.text("main")

    assert player.download(tmp_path / "game.json")["notes"] == "I liked the lamp."
    assert "ended as solved" in playproof("verify", KESTREL, tmp_path / "game.json").out
    test = as_test(KESTREL, tmp_path / "game.json", tmp_path)
    assert "seed: 1" in test and "really" in test and "outcome == solved" in test


def test_a_game_in_two_languages_comes_back_as_a_test(visit, broadcast, tmp_path):
    player = visit(broadcast, locale="ko-KR")
    assert player.page.get_attribute("html", "lang") == "ko"
    player.go("suspects", "강세린")
    assert "부스 선반" in player.ask("트로피를 만진 적이 있습니까?")
    player.page.select_option("select", "en")
    assert player.page.get_attribute("html", "lang") == "en"
    assert "부스 선반" not in player.last_turn()
    assert "nothing to say" in player.ask("어젯밤에는 어디에 있었습니까?")
    assert "+1 AP" in player.ask("Where were you last night, between one and two?")
    log = player.text(".log")
    player.page.reload()
    assert player.text(".log") == log

    player.download(tmp_path / "game.json")
    test = as_test(BROADCAST, tmp_path / "game.json", tmp_path)
    assert "language: ko" in test and "topics == [트로피]" in test and "topics == [행적]" in test


def test_suspects_answer_as_they_do_in_the_terminal(visit, broadcast, tmp_path):
    questions = [
        "어디",
        "날씨가 좋네요",
        "어디 갔어요",
        "어디",
        "협찬과 트로피와 경력에 대해 왜 숨겼나요?",
        "피해자",
    ]
    player = visit(broadcast, locale="ko")
    player.go("suspects", "강세린")
    turns = [player.ask(question) for question in questions]
    assert "얼버무립니다" in turns[0] and "할 말이 없는" in turns[1] and "이미 들은" in turns[3]
    player.go("places", "부스")
    turns = [player.search("exhaustive") for _ in range(5)]
    assert any("긴급 AP" in turn for turn in turns) and "질문으로 AP를 모으세요" in turns[-1]
    game = player.download(tmp_path / "game.json")

    typed = [f"ask 강세린 {question}" for question in questions] + ["search 부스 exhaustive"] * 5
    playproof("play", BROADCAST, "--save", tmp_path / "save.json", stdin="\n".join(typed))
    del game["transcript"], game["notes"]
    assert game == json.loads((tmp_path / "save.json").read_text("utf-8"))
    assert "emergency" in as_test(BROADCAST, tmp_path / "game.json", tmp_path)


def test_a_case_is_played_by_keyboard_alone(visit, kestrel):
    player = visit(kestrel)
    page = player.page

    def reach(selector, key="Enter"):
        target = page.locator(selector).first.element_handle()
        for _ in range(40):
            if target.evaluate("e => e === document.activeElement"):
                assert target.evaluate("e => getComputedStyle(e).outlineStyle") == "solid"
                return page.keyboard.press(key)
            is_after = target.evaluate("e => e.compareDocumentPosition(document.activeElement) & 2")
            page.keyboard.press("Tab" if is_after else "Shift+Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    reach("nav a:has-text('Radio room')")
    page.wait_for_selector("h1:focus:has-text('Radio room')")
    reach(".depths button")
    reach("nav a:has-text('Ada')")
    page.wait_for_selector("h1:focus:has-text('Ada')")
    reach(".tools button")
    reach(".chip")
    page.keyboard.type("on Tuesday?\n")
    assert player.last_turn().startswith("You: where were you on Tuesday?")
    reach(".tools button >> nth=1")
    reach("dialog .choice:has-text('log') input", "Space")
    reach("dialog .primary")
    assert "Oh, very well" in player.last_turn()
    assert player.text(":focus") == "Present evidence"
    reach(".tab >> nth=4")
    page.wait_for_selector("h1:focus:has-text('Who did it?')")
    reach("main input", "ArrowUp")
    reach("main .grave")
    reach("dialog .grave")
    assert player.text("h1:focus") == "Right, but not proved"


def test_a_wrong_accusation_says_who_is_left_and_keeps_the_solution(visit, kestrel):
    player = visit(kestrel)
    player.go("places", "Radio room")
    player.search("quick")
    player.go("places", "Library")
    player.search("thorough")
    assert "Ada lied to keep her post" not in player.page.content()
    assert player.accuse("Ben") == "Wrong"
    left = player.page.locator(".remaining bdi").all_text_contents()
    assert left == ["Ben Sato", "Cho Min", "Dev Rao"]
    assert "Dev had learnt" not in player.page.content()
    player.press("summary")
    assert player.text("details .people bdi") == "Dev Rao"
    assert "A punched fuel card" in player.text("details") and "Dev had learnt" in player.text("details")

    player.press("main button:text('New game')")
    player.press("dialog .grave")
    player.page.wait_for_selector("h1:has-text('Kestrel Ridge')")
    assert player.ap == 3 and "radio's log" not in player.text("aside")


def test_a_locked_place_gives_nothing_away_until_it_opens(visit, broadcast):
    player = visit(broadcast, locale="ko")
    player.go("places")
    assert "편집실" in player.text(".locked") and not player.page.locator(".locked .prose").count()
    player.go("suspects", "오민규")
    player.press(".tools button")
    for keyword in player.page.locator(".chip").all_text_contents():
        player.ask(f"{keyword}에 대해 아는 대로 자세히 말씀해 주세요")
    player.press(".tools button")
    assert player.last_turn() == "지금은 더 알아낼 것이 없습니다."
    player.press(".opened a")
    player.page.wait_for_selector("h1:has-text('편집실')")


def test_enter_does_not_send_a_syllable_that_is_being_composed(visit, broadcast):
    player = visit(broadcast, locale="ko")
    player.go("suspects", "강세린")
    player.page.fill(".controls input", "트로")
    ime = player.page.context.new_cdp_session(player.page)
    ime.send("Input.imeSetComposition", {"text": "피", "selectionStart": 1, "selectionEnd": 1})
    ime.send(
        "Input.dispatchKeyEvent",
        {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229},
    )
    assert player.text(".log") == ""
    player.press(".controls form button")
    assert player.text(".said bdi") == "트로피" and player.page.input_value(".controls input") == ""
