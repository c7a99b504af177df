"""A cached result is the cold one, whatever has happened to the files or to the cache."""

import io
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import Workbook

from playproof.build import cache, summary
from playproof.build.building import build
from playproof.build.cache import identity
from playproof.build.cache.store import Store
from playproof.output.machine import render_json
from playproof.output.text import render_text
from tests.compiling import fair_case, playproof, write_files
from tests.shared import CASES


def workbook(place):
    book, saved = Workbook(), io.BytesIO()
    for row in (["evidence", "at", "importance"], ["dust", place, "low"]):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def case(id, line=""):
    return fair_case(id).replace("deal: fair", f"deal: fair\n  {line}")


# Each file's versions. None is no file, and a path is a symbolic link.
VERSIONS = {
    "a.play": [
        case("a", 'use "clues.csv"'),
        case("a", 'use "clues.xlsx"'),
        case("a", 'use "link.csv"'),
        case("b"),
        "# allow short-keyword: why\n" + case("a"),
        case("a")[:-2],
    ],
    "b.play": [case("b", 'use "parts/ap.play"'), case("b").replace("midnight", "at      "), None],
    "c.json": [None, '{"suspects": [{"id": "x", "name": "X"}], "locations": []}', "{}"],
    "clues.csv": [f"evidence,at,importance\nsoot,{place},low" for place in ("study", "stody")] + [None],
    "clue.csv": [None, "evidence,at,importance\nsoot,cellar,low"],
    "clues.xlsx": [workbook("study"), workbook("stody"), b"PK", None],
    "link.csv": [Path("clues.csv"), Path("clue.csv"), Path("../outside.csv"), None],
    "parts/ap.play": ["ap.initial: 3", "ap.initial: 4", "ap.initial: 99", None],
    "parts/playproof.play": [None, ""],
    "playproof.play": [
        'use "policy.play"',
        'policy { allow short-keyword {\nids: cook\nreason: "why"\n} }',
        'rule no_mud {\neach: evidence\nrequire: id != "mud"\nmessage: "no mud"\n}',
        'exclude: "b.play"',
        None,
    ],
    "policy.play": ["policy { red_herrings: 2..9 }", "policy { severity.location-size: error }", None],
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYPROOF_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(write_files(tmp_path / "project", {"a.play": case("a"), "b.play": case("b")}))


@pytest.fixture
def analysed(monkeypatch):
    names, analyse = [], summary.analyse
    monkeypatch.setattr(summary, "analyse", lambda entry: names.append(entry.path.name) or analyse(entry))
    return names


def put(name, version):
    """The time of the file says nothing of the edit."""
    Path(name).unlink(missing_ok=True)
    if isinstance(version, Path):
        Path(name).symlink_to(version)
    elif version is not None:
        os.utime(write_files(Path(), {name: version}) / name, (0, 0))


def outcome(path, **options):
    result = build([Path(path)], **options)
    return result, render_text(result), render_json(result), result.tables and result.tables.to_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("seed", range(4))
def test_cached_and_cold_results_are_equal_after_random_edits(seed, analysed):
    chance, hits = random.Random(seed), 0
    for name, versions in VERSIONS.items():
        put(name, versions[0])
    for _ in range(30):
        name = chance.choice(list(VERSIONS))
        put(name, chance.choice(VERSIONS[name]))
        path, keep_tables = chance.choice([".", ".", ".", "a.play"]), bool(seed % 2)
        cold, entries = outcome(path, keep_tables=keep_tables), len(analysed)
        assert outcome(path, keep_tables=keep_tables, use_cache=True) == cold
        hits += 2 * entries - len(analysed)
        analysed.clear()
    assert hits > 20


def test_the_same_bytes_from_the_cache_and_under_any_locale_hash_seed_and_folder(analysed, monkeypatch):
    settings = {"PYTHONHASHSEED": "4242", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "playproof", "compile", CASES, "-o", "-"]
    elsewhere = subprocess.run(command, env=os.environ | settings, check=True, capture_output=True).stdout
    assert (playproof("compile", CASES, "-o", "-").out.encode(), analysed) == (elsewhere, [])
    monkeypatch.chdir(CASES)
    assert build([CASES]).tables.to_bytes() == elsewhere


def test_only_the_edited_entry_is_analysed_again(analysed):
    playproof("check", ".")
    put("b.play", case("b", "ap.initial: 4"))
    playproof("check", ".")
    assert analysed == ["a.play", "b.play", "b.play"]
    assert sorted(os.listdir()) == ["a.play", "b.play"]


def test_other_code_or_another_working_folder_has_other_results(analysed, monkeypatch):
    playproof("check", "a.play")
    monkeypatch.chdir("..")
    playproof("check", "project/a.play")
    monkeypatch.setattr(cache, "code_digest", lambda: b"another")
    playproof("check", "project/a.play")
    assert analysed == ["a.play"] * 3


def test_the_digest_follows_our_files_and_the_libraries(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(identity, "_PACKAGES", ["ours"])
    digests = set()
    for name, text in [
        ("ours/__init__.py", ""),
        ("ours/a.lark", "a"),
        ("ours/a.lark", "b"),
        ("lark-9.dist-info/x", ""),
    ]:
        write_files(tmp_path, {name: text})
        digests.add(identity.code_digest.__wrapped__())
    assert len(digests) == 4


@pytest.mark.parametrize("command", ["check .", "compile . -o -"])
def test_no_cache_neither_reads_nor_writes(command, analysed, tmp_path):
    playproof(*command.split(), "--no-cache")
    assert not (tmp_path / "cache").exists()
    playproof(*command.split())
    playproof(*command.split(), "--no-cache")
    assert len(analysed) == 6


def test_a_cache_inside_the_repository_is_not_used(tmp_path):
    (tmp_path / ".git").mkdir()
    assert playproof("check", ".").status == 0
    assert not (tmp_path / "cache").exists()


def test_a_damaged_cache_changes_nothing_and_is_replaced(tmp_path, analysed):
    put("b.play", case("b", "ap.inital: 4"))
    cold, chance = playproof("check", "."), random.Random(0)
    file = tmp_path / "cache" / "results.sqlite"
    whole = file.read_bytes()
    for _ in range(30):
        damaged = bytearray(whole[: chance.choice([len(whole), len(whole), chance.randrange(1, len(whole))])])
        for _ in range(chance.choice([1, 10, 100])):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        file.write_bytes(damaged)
        assert playproof("check", ".") == cold
    file.write_bytes(b"no database" * 100)
    assert playproof("check", ".") == cold
    analysed.clear()
    assert (playproof("check", "."), analysed) == (cold, [])


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path):
    (tmp_path / "cache").write_text("a file in its place")
    assert playproof("check", ".") == playproof("check", ".", "--no-cache")


def test_the_oldest_results_make_room(tmp_path):
    store, chance = Store(tmp_path, limit=200_000), random.Random(0)
    keys = [bytes([number]) for number in range(200)]
    for start in range(0, len(keys), 10):
        store.put({key: chance.randbytes(5000) for key in keys[start : start + 10]})
    kept = list(store.get(keys))
    assert len(kept) > 20 and kept == keys[-len(kept) :]
    assert (tmp_path / "results.sqlite").stat().st_size <= 200_000


def test_check_too_finds_a_shared_block_that_comes_out_differently():
    def user(initial):
        template = case("base", f"template: yes\nap.initial: {initial}")
        return f'{template}\nuse "shared.play"\n'

    write_files(Path(), {"a.play": user(3), "b.play": user(4), "shared.play": "case s { extends: base }"})
    for _ in range(2):
        assert "comes out differently" in playproof("check", ".").out
