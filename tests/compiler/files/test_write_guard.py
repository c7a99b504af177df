"""No command writes over source, an input or a read-only file, by whatever path it is named."""

import ast
import json
import os
from pathlib import Path

import pytest

import playproof as api
from playproof.output.writing import write_file
from playproof.project.inputs import own_inputs
from tests.compiling import fair_case, playproof, write_files
from tests.shared import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links and modes")

CASE = fair_case().replace("deal: fair", 'deal: fair\n  use "more.csv"')
JSON_CASE = {
    "suspects": [{"id": "a", "name": "A", "isGuilty": True}],
    "locations": [{"id": "hall", "name": "Hall"}],
    "evidence": [],
}
WRITERS = [
    "compile case.play -o",
    "report case.play -o",
    "test case.play --allow-empty --junit",
    "maze match.play -o",
    "maze match.play --format tmj -o",
    "play match.play --turns --replay",
    "play case.play --save",
    "import other.json -o",
]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    files = {
        "playproof.play": "# the root",
        "case.play": CASE,
        "more.csv": "evidence,at,importance\nsoot,study,low",
        "match.play": "match night {}",
        "other.json": json.dumps(JSON_CASE),
        "locked.out": "kept",
    }
    monkeypatch.chdir(write_files(tmp_path, files))
    Path("locked.out").chmod(0o444)
    Path("folder").mkdir()
    for link, target in {"link.out": "match.play", "sheet.play": "more.csv", "loop": "loop"}.items():
        Path(link).symlink_to(target)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if os.path.isfile(path)}


def assert_refused(command):
    before = contents()
    ran = playproof(*command.split(), stdin="search kitchen quick\n")
    # `--save` first tries to load the file, which is a fault of another kind.
    assert ran.status == 2 or (ran.status == 1 and "--save " in command), ran.err
    assert contents() == before, f"{command}\n{ran.err}"
    return ran.err + ran.out


@pytest.mark.parametrize("writer", WRITERS)
def test_source_and_places_that_take_no_file_are_refused(writer):
    source = ["case.play", "folder/../match.play", "playproof.play", "more.csv", "other.json", "link.out"]
    for target in [*source, "locked.out", "loop", "loop/file", "folder", "more.csv/file", "x" * 300]:
        assert_refused(f"{writer} {target}")


@pytest.mark.parametrize(
    ("command", "read"),
    [
        ("compile case.play -o", "more.csv"),
        ("compile . -o", "playproof.play"),
        ("maze match.play -o", "match.play"),
        ("import other.json --force -o", "other.json"),
        ("import other.json --force -o", "playproof.play"),
    ],
)
def test_an_input_is_known_under_any_name(command, read):
    Path("sheet.play").unlink()
    if command.startswith("compile ."):
        Path("other.json").unlink()
    os.link(read, "alias.out")
    assert f"alias.out is the input {read} by another name" in assert_refused(f"{command} alias.out")


def test_tables_are_replaced_unless_they_are_the_input():
    for name in ("other.json", "sheet.play"):
        Path(name).unlink()
    assert [playproof("compile", ".", "-o", "tables.json").status for _ in range(2)] == [0, 0]
    assert "tables.json is an input" in assert_refused("maze tables.json --id night -o tables.json")


def test_a_test_is_not_saved_through_a_link_into_a_sheet():
    assert_refused("play case.play --save-test sheet.play")


def test_the_api_is_guarded_too():
    with pytest.raises(api.Refused, match="is source"):
        api.compile("case.play", output="more.csv")
    api.compile("case.play", output="tables.json")
    assert api.load("tables.json") == api.compile("case.play", output="tables.json")


@own_inputs()
def test_a_writer_of_sheets_replaces_only_those_that_were_not_read():
    api.check("case.play")
    for text in (b"old", b"new"):
        write_file(Path("plan.csv"), text, content=".csv")
    assert Path("plan.csv").read_bytes() == b"new"
    with pytest.raises(api.Refused, match="is an input"):
        write_file(Path("more.csv"), b"", content=".csv")


@pytest.mark.parametrize("command", ["fmt", "check --fix"])
def test_a_read_only_file_is_left_alone_and_the_others_are_not(command):
    texts = {f"{id}.play": fair_case(id).replace("deal: ", "deal：  ") for id in "ab"}
    write_files(Path(), texts)
    Path("a.play").chmod(0o444)
    before = contents()
    ran = playproof(*command.split(), *texts)
    assert [path.name for path, data in contents().items() if data != before[path]] == ["b.play"]
    assert "read-only" in ran.err


def writes(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    if name == "open":
        words = [*call.args, *(keyword.value for keyword in call.keywords)]
        return any(
            isinstance(word, ast.Constant) and word.value in ("w", "wb", "a", "ab", "x", "xb")
            for word in words
        )
    return isinstance(call.func, ast.Attribute) and name in (
        "write_text",
        "write_bytes",
        "rename",
        "copyfile",
    )


def test_nothing_else_writes_a_file():
    package = ROOT / "compiler" / "playproof"
    writers = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if any(isinstance(node, ast.Call) and writes(node) for node in ast.walk(ast.parse(path.read_bytes())))
    }
    # The language server opens its standard output.
    assert writers == {"output/writing.py", "cli/commands/editing.py"}


@pytest.mark.parametrize(
    "more", [{"$schema": "playproof-case.json"}, {"meta": {"format": "playproof-export"}}]
)
def test_a_json_case_that_names_playproof_is_still_source(more):
    Path("other.json").write_text(text := json.dumps(JSON_CASE | more))
    assert "other.json is source" in playproof("compile", "match.play", "-o", "other.json").err
    assert Path("other.json").read_text() == text
    assert "name the source" not in playproof("verify", "other.json").err
