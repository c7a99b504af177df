"""How often the editor's files are analysed."""

from playproof.build import summary
from playproof.lsp.buffers import Buffers
from tests.compiling import fair_case, write_files


def test_an_edit_costs_one_analysis_however_many_files_and_requests_it_touches(tmp_path, monkeypatch):
    texts = {
        "a.play": fair_case("a").replace("deal: fair", 'deal: fair\n  use "part.play"'),
        "part.play": "ap.initial: 3\n",
        "b.play": fair_case("b"),
    }
    folder, analysed, analyse = write_files(tmp_path.resolve(), texts), [], summary.analyse
    monkeypatch.setattr(summary, "analyse", lambda entry: analysed.append(entry.path.name) or analyse(entry))
    buffers = Buffers()

    def ask_everything():
        analysed.clear()
        assert all(buffers.analysis(folder / name) for name in texts)
        return [found.code for each in buffers.diagnostics().values() for found in each], analysed

    for name, text in texts.items():
        buffers.put(folder / name, text)
    assert ask_everything() == ([], ["a.play", "b.play"])
    buffers.put(folder / "part.play", "ap.inital: 3\n")
    assert ask_everything() == (["unknown-field"], ["a.play"])
    buffers.touch()  # as when it is saved
    assert ask_everything() == (["unknown-field"], [])
    write_files(folder, {"playproof.play": "policy { severity.clue-count: off }"})
    buffers.touch()
    assert ask_everything()[1] == ["a.play", "b.play"]
