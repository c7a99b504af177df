import json
import shutil

import pytest

from playproof.cli.detective.terminal.names import split_name
from playproof_runtime import Refused
from playproof_runtime.detective import Case
from tests.compiler.detective.writing import CASES, manor
from tests.compiling import compiled, playproof

SURE = "chances {\n critical: 100%\n supporting: 100%\n low: 100%\n}"
WIN = ["search kitchen quick", "search study quick", "search cellar quick", "accuse cook"]


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(typed, *lines, options=()):
        (tmp_path / "manor.play").write_text(manor(SURE, *lines), encoding="utf-8")
        return playproof("play", "manor.play", *options, stdin="\n".join(typed))

    return run


def last_prompt(ran):
    return ran.out.rpartition(" AP] >")[0].rpartition("[")[2]


@pytest.mark.parametrize(
    ("typed", "verdict"), [(WIN, "Solved."), (WIN[1:], "Guessed."), (["accuse maid"], "Wrong. It was cook.")]
)
def test_a_game_ends_in_its_verdict_and_only_then_tells_secrets(play, typed, verdict):
    ran = play(["notebook", *typed], 'evidence mud { from: start\n significance: "From the garden." }')
    before, found, after = ran.out.partition(verdict)
    assert (ran.status, found) == (0, verdict)
    assert ("From the garden." in before, "From the garden." in after) == (False, True)


@pytest.mark.parametrize(
    "typed", [[], ["quit", "accuse cook"], ["", "  ", "?", "look", "l kitchen", "hint", "zzz"]]
)
def test_leaving_early_is_no_error_and_gives_nothing_away(play, typed):
    ran = play(typed)
    assert (ran.status, ran.err, "It was" in ran.out, "poison" in ran.out) == (0, "", False, False)


def test_a_suspect_answers_from_reply_and_a_topic_pays_once(play):
    typed = ["ask maid where were you at MIDNIGHT?", "A last time: midnight?", "As for the weather?"]
    ran = play(typed, 'suspect maid { topic alibi { reply: "Asleep." } }')
    assert (ran.out.count("maid: Asleep."), ran.out.count("+1 AP"), last_prompt(ran)) == (2, 1, "4")
    assert "heard that before" in ran.out
    assert "nothing to say" in ran.out


def test_a_locked_topic_keeps_its_reply_and_its_hint_until_it_opens(play):
    lines = ['suspect maid { topic knife { keywords: blade\n requires: will\n reply: "I hid it." } }']
    typed = ["maid, what of the blade?", "hint", "search study", "quick", "hint", "what of the blade?"]
    before, _, after = play(typed, *lines).out.partition("You find:")
    assert ('"blade"' in before, "I hid it." in before) == (False, False)
    assert ('"blade"' in after, "I hid it." in after) == (True, True)


@pytest.mark.parametrize("reply", ["", "No.", "I was polishing the silver in the pantry until very late."])
def test_a_bare_keyword_is_no_quality_but_a_full_question_is(play, reply):
    lines = [f'suspect maid {{ topic alibi {{ needs_quality: yes\n reply: "{reply}" }} }}']
    ran = play(["ask maid midnight", "What were you doing at midnight?"], *lines)
    assert (ran.out.count("brushes that aside"), last_prompt(ran)) == (1, "4")


def test_gates_the_emergency_and_the_cap_are_explained(play):
    typed = [
        "s cellar q",
        "ask maid hello",
        "s kitchen e",
        "s study e",
        "s study e",
        "ask cook wages, master, midnight",
    ]
    gates = ["location cellar { requires: key }", "suspect maid { requires: key }", "ap.maximum: 3"]
    out = play(typed, *gates).out
    for words in ("cellar is locked", "will not talk", "can now search cellar", "can now question maid"):
        assert words in out
    for words in ("2 emergency AP", "costs 3 AP, and you have 2", "+1 AP (2 lost to the cap of 3"):
        assert words in out


def test_the_verdict_names_the_culprit_as_a_sentence_does(play):
    assert "It was the cook." in play(["accuse maid"], 'suspect cook "The cook" {}').out


def test_designers_text_cannot_drive_the_terminal(play):
    out = play(["look cook"], 'suspect cook "\x1b[2J[bold]Cook" {}').out
    assert ("\x1b" in out, "[bold]Cook" in out) == (False, True)


def test_a_game_is_saved_and_resumed(play, tmp_path):
    play([*WIN[:2], "save"])
    assert playproof("verify", "manor.play", "manor.save.json").status == 0
    assert "Solved." in play(WIN[2:], options=["--resume", "manor.save.json"]).out
    assert "Solved." in play(["load manor.save.json", *WIN[2:]]).out
    for line in WIN:
        ran = play([line], options=["--save", "auto.json"])
    assert "Solved." in ran.out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["auto.json", "manor.play", "manor.save.json"]


def test_a_save_replaces_no_other_file_and_a_forged_one_is_refused(play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "left alone" in play(["save notes.txt", "save game.json"]).out
    assert play([], options=["--save", "notes.txt"]).status != 0
    assert (tmp_path / "notes.txt").read_text() == "mine"
    save = json.loads((tmp_path / "game.json").read_text())
    save["state"]["evidence"].append("poison")
    (tmp_path / "game.json").write_text(json.dumps(save))
    refused = play([], options=["--resume", "game.json"])
    assert (refused.status, "not honest" in refused.err) == (1, True)
    assert "Solved." in play(["load game.json", "load nowhere.json", *WIN]).out


def test_a_played_game_becomes_a_test_that_notices_a_change(tmp_path):
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    case, test = tmp_path / "skerry_point.play", tmp_path / "played.play"
    typed = "ask ines Why so much money?\nsearch cottage exhaustive\naccuse ines\n"
    assert playproof("play", case, "--seed", 7, "--save-test", test, stdin=typed).status == 0
    assert playproof("test", test).status == 0
    case.write_text(case.read_text("utf-8").replace("reward: 2", "reward: 1"), encoding="utf-8")
    assert playproof("test", test).status == 1


@pytest.fixture(scope="module")
def people():
    names = ['ann "Ann Hale"', 'anna "Anna Hale"', 'dr_reed "Dr Tobias Reed"', 'seo "서도윤"']
    return compiled(manor(*(f"suspect {name} {{ extends: maid }}" for name in names))).get(Case).suspects


@pytest.mark.parametrize(
    ("typed", "id", "rest"),
    [
        ("ann hale, why?", "ann", "why?"),
        ("ANNA why", "anna", "why"),
        ("3 why", "ann", "why"),
        ("Dr. Reed: a word", "dr_reed", "a word"),
        ("tob why", "dr_reed", "why"),
        ("tobais why", "dr_reed", "why"),
        ("the cook why", "cook", "why"),
        ("도윤에게 어디 있었죠", "seo", "어디 있었죠"),
    ],
)
def test_names_are_forgiving(people, typed, id, rest):
    found, left = split_name(typed, people, "suspect")
    assert (found.id, left) == (id, rest)


def test_a_doubtful_name_is_never_acted_on(people):
    with pytest.raises(Refused, match="could be Ann Hale or Anna Hale"):
        split_name("hale why", people, "suspect")
    with pytest.raises(Refused, match="no suspect called `tobais`"):
        split_name("tobais", people, "suspect", guess=False)
