import pytest

from playproof.build.building import build
from playproof.project import watching
from tests.compiling import playproof, write_files

ECONOMY = 'economy e {\n  resources: grain\n  use "t.csv"\n}\n'
SHEET = "tech,time\na,1s\n"


@pytest.mark.parametrize(
    ("edit", "is_noticed"),
    [
        ({"a.play": ECONOMY + "# more"}, True),
        ({"t.csv": SHEET + "b,2s"}, True),
        ({"deep/new.play": ""}, True),
        ({"../playproof.play": ""}, True),
        ({"notes.txt": "", "unused.csv": "", ".a.play.swp": ""}, False),
    ],
)
def test_what_counts_as_a_change(tmp_path, edit, is_noticed):
    folder = write_files(tmp_path / "project", {"a.play": ECONOMY, "t.csv": SHEET})
    reader = watching.WatchingReader()
    assert build([folder], reader=reader).ok and reader.changed() is None
    write_files(folder, edit)
    assert (reader.changed() is not None) == is_noticed


def test_watch_checks_after_each_change_until_ctrl_c(tmp_path, monkeypatch):
    entry = write_files(tmp_path, {"a.play": ECONOMY}) / "a.play"
    edits = [lambda: (tmp_path / "t.csv").write_text(SHEET), entry.unlink, lambda: entry.write_text("a = 1")]

    def edit_instead_of_waiting(seconds):
        if seconds == watching._PAUSE:
            if not edits:
                raise KeyboardInterrupt
            edits.pop(0)()

    monkeypatch.setattr(watching.time, "sleep", edit_instead_of_waiting)
    ran = playproof("check", "--watch", entry)
    verdicts = [line for line in ran.out.splitlines() if line.startswith(("Checked", "Found"))]
    assert verdicts == ["Checked 1 economy: 1 error.", "Checked 1 economy: no problems.", "Found 1 error."]
    assert ran.status == 0 and "t.csv changed" in ran.err and "no such file" in ran.err


def test_watch_refuses_a_wrong_path_at_once(tmp_path):
    assert playproof("check", "--watch", tmp_path / "nothing.play").status == 2
