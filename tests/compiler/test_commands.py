"""`check`, `compile`, `schema` and `verify`, and the same from Python."""

import json

import pytest

import playproof as api
from playproof_runtime import load_tables
from tests.compiling import fair_case, playproof, write_files

# Each is a line of the fair case, what it becomes, and the one finding that it must give.
FIVE_MISTAKES = [
    ("  deal: fair", "  deal fair", "syntax-error"),
    ("| wages  | motive       |", "| wages  | motiv        |", "unknown-choice"),
    ("  location kitchen {}", '  location kitchen { emoji: "🍳 }', "syntax-error"),
    ("  location cellar {}", '  location cellar { descripton: "Damp." }', "unknown-field"),
    ("| will     | study   |", "| will     | sutdy   |", "unknown-reference"),
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_files(tmp_path, {"case.play": fair_case()})


def test_five_mistakes_get_five_diagnostics_and_the_old_tables_stay(folder):
    text, wanted = fair_case(), []
    for right, wrong, code in FIVE_MISTAKES:
        wanted.append((text[: text.index(right)].count("\n") + 1, code))
        text = text.replace(right, wrong)
    assert playproof("compile", "case.play", "-o", "tables.json").status == 0
    before = (folder / "tables.json").read_bytes()
    write_files(folder, {"case.play": text})
    ran = playproof("compile", "case.play", "-o", "tables.json", "--format", "json")
    assert [(each["line"], each["code"]) for each in json.loads(ran.out)["diagnostics"]] == wanted
    assert (ran.status, (folder / "tables.json").read_bytes()) == (1, before)
    assert sorted(path.name for path in folder.iterdir()) == ["case.play", "tables.json"]


def test_warnings_fail_only_under_strict(folder):
    write_files(folder, {"case.play": fair_case().replace("deal: fair", "deal: raw")})
    assert playproof("check", ".").status == 0
    assert playproof("check", ".", "--strict").status == 1
    assert playproof("compile", ".", "--strict", "-o", "tables.json").status == 1
    assert not (folder / "tables.json").exists()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("check absent.play", "absent.play: no such file"),
        ("check", "PATH"),
        ("check . --format xml", "xml"),
        ("compile . -o case.play", "is source"),
        ("compile . -o case.play/tables.json", "cannot write"),
        ("run . --id dinner", "supper"),
        ("schema tabels", "tables"),
    ],
)
def test_a_wrong_call_exits_2_and_says_why(folder, call, cause):
    ran = playproof(*call.split())
    assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_the_api_compiles_what_the_runtime_loads(folder):
    tables = api.compile("case.play", output="build/tables.json")
    assert tables == load_tables("build/tables.json") == api.load("build/tables.json") == api.load(".")


def test_the_api_raises_with_the_diagnostics(folder):
    write_files(folder, {"case.play": fair_case().replace("culprit: cook", "culprit: cock")})
    with pytest.raises(api.ContentError, match=r"case\.play:2:12") as error:
        api.compile("case.play")
    assert [each.code for each in error.value.result.errors] == ["unknown-reference"]


def test_every_public_name_exists():
    assert [getattr(api, name).__name__ for name in api.__all__] == api.__all__


def test_verify_takes_a_save_and_refuses_edited_tables(folder):
    playproof("compile", ".", "-o", "tables.json")
    saved = playproof("run", "tables.json", stdin='{"do": "start"}\n{"do": "save"}\n').out.splitlines()[1]
    (folder / "save.json").write_text(saved, encoding="utf-16")
    assert playproof("verify", "save.json", "tables.json").status == 0
    tables = folder / "tables.json"
    tables.write_bytes(tables.read_bytes().replace(b'"culprit":"cook"', b'"culprit":"maid"'))
    ran = playproof("verify", "tables.json")
    assert (ran.status, "hash does not match" in ran.err) == (1, True)


def test_compile_to_standard_output_prints_only_the_tables(tmp_path):
    write_files(tmp_path, {"a.play": fair_case()})
    playproof("compile", tmp_path / "a.play", "-o", tmp_path / "tables.json")
    assert playproof("compile", tmp_path / "a.play", "-o", "-").out == (tmp_path / "tables.json").read_text(
        "utf-8"
    )
