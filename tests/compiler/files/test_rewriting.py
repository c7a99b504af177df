"""`fmt` and `check --fix`, which rewrite the designer's own files."""

import pytest

from playproof.build.building import build
from playproof.fixing import fix_and_check
from tests.compiling import playproof, write_files

UNTIDY = 'economy e "농장"{\nresources:grain\n}\n'
TIDY = 'economy e "농장" {\n  resources: grain\n}\n'
PASTED = "economy e “It’s， fine” ｛\n  resources： gra\u200bin，oats，\n｝ # “so”\n"
FIXED = 'economy e "It’s， fine" {\n  resources: grain,oats\n} # “so”\n'
each_way_of_saving = pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "a.play"


@each_way_of_saving
@pytest.mark.parametrize(
    ("command", "before", "after"), [("fmt", UNTIDY, TIDY), ("check --fix", PASTED, FIXED)]
)
def test_a_file_is_saved_as_it_was(file, command, before, after, encoding, newline):
    file.write_bytes(before.replace("\n", newline).encode(encoding))
    file.chmod(0o640)
    mode = file.stat().st_mode
    assert playproof(*command.split(), ".").status == 0
    assert (file.read_bytes(), file.stat().st_mode) == (after.replace("\n", newline).encode(encoding), mode)
    written = file.stat().st_ino
    assert playproof(*command.split(), ".").status == 0
    assert file.stat().st_ino == written


def test_fmt_check_and_diff_write_nothing(file):
    write_files(file.parent, {"a.play": UNTIDY, "b.play": TIDY.encode(), "c.csv": "x"})
    before = file.read_bytes()
    named, shown = playproof("fmt", "--check", "."), playproof("fmt", "--diff", ".")
    assert (named.status, named.out) == (1, "Would format a.play\n")
    assert (
        shown.status == 1 and "\n-resources:grain\n" in shown.out and "\n+  resources: grain\n" in shown.out
    )
    assert file.read_bytes() == before
    assert playproof("fmt", "--check", "b.play").status == 0
    assert playproof("fmt", "c.csv").status == 2


def test_fmt_leaves_a_broken_file_alone_and_goes_on(file):
    write_files(file.parent, {"a.play": b"a  =  1", "b.play": b"\xe9", "c.play": UNTIDY.encode()})
    ran = playproof("fmt", ".")
    assert ran.status == 1 and "a.play:1:4" in ran.err and "bad-encoding" in ran.err
    assert (file.read_bytes(), file.with_name("c.play").read_bytes()) == (b"a  =  1", TIDY.encode())


def test_fmt_as_a_filter():
    assert playproof("fmt", "-", stdin=UNTIDY).out == TIDY
    assert [playproof("fmt", "--check", "-", stdin=text).status for text in (TIDY, UNTIDY, "{")] == [0, 1, 1]


def test_fmt_does_not_follow_a_link_out_of_the_project(file):
    file.write_text(UNTIDY, encoding="utf-8")
    (project := file.with_name("project")).mkdir()
    (project / "link.play").symlink_to(file)
    assert playproof("fmt", project).status == 1
    assert file.read_text(encoding="utf-8") == UNTIDY


def test_fix_leaves_guesses_to_the_designer_and_reaches_used_files(file):
    guesses = b'economy e {\n  resources: grain\n  use "b.play"\n  tech t { time: 3m }\n}\n'
    write_files(file.parent, {"a.play": guesses, "b.play": "title: “E”".encode()})
    ran = playproof("check", "--fix", file)
    assert (ran.status, ran.err) == (1, "Made 1 fix in b.play.\n")
    assert "wrong-unit" in ran.out and "look-alike" not in ran.out
    assert (file.read_bytes(), file.with_name("b.play").read_bytes()) == (guesses, b'title: "E"')


def test_fix_does_not_overwrite_what_was_saved_during_the_check(file):
    file.write_text(PASTED, encoding="utf-8")

    def check_while_an_editor_saves():
        result = build([file])
        file.write_text(TIDY, encoding="utf-8")
        return result

    result, fixed = fix_and_check(check_while_an_editor_saves)
    assert (result.ok, fixed, file.read_text(encoding="utf-8")) == (True, {}, TIDY)


def test_one_stray_line_end_does_not_spread_through_a_file(tmp_path):
    (tmp_path / "a.play").write_bytes(b"match m {\r\ntimer: 4min\n}\n")
    playproof("fmt", tmp_path)
    assert (tmp_path / "a.play").read_bytes() == b"match m {\n  timer: 4min\n}\n"
