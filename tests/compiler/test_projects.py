"""Roots, entries, `use` and what several files make together."""

import os
import subprocess
import sys

import pytest

import playproof
from playproof.build.building import build
from playproof_runtime import Refused
from tests.compiling import fair_case, write_files


def found(*paths, **options):
    result = playproof.check(*paths, **options)
    return [(each.code, each.file.rpartition("/")[2], each.line) for each in result.diagnostics]


def using(id, path):
    return fair_case(id).replace("  deal: fair\n", f'  deal: fair\n  use "{path}"\n')


def test_two_cases_can_each_use_one_fragment(tmp_path):
    write_files(
        tmp_path, {"both.play": using("one", "ap.play") + using("two", "ap.play"), "ap.play": "ap.initial: 5"}
    )
    tables = playproof.compile(tmp_path)
    assert [(case.id, case.ap.initial) for case in tables] == [("one", 5), ("two", 5)]


def test_a_finding_in_a_shared_file_is_given_once(tmp_path):
    files = {"a.play": using("one", "ap.play"), "b.play": using("two", "ap.play"), "ap.play": "ap.inital: 5"}
    assert found(write_files(tmp_path, files)) == [("unknown-field", "ap.play", 1)]


def test_naming_a_fragment_checks_the_entries_that_use_it(tmp_path):
    files = {"a.play": using("one", "ap.play"), "b.play": fair_case("two"), "ap.play": "ap.initial: 5"}
    assert playproof.check(write_files(tmp_path, files) / "ap.play").blocks == (("case", "one"),)


def test_an_entry_sees_only_what_it_uses(tmp_path):
    write_files(tmp_path, {"base.play": fair_case(), "hard.play": "case hard { extends: supper }"})
    assert found(tmp_path) == [("unknown-reference", "hard.play", 1)]
    write_files(tmp_path, {"hard.play": 'use "base.play"\ncase hard { extends: supper }'})
    assert [case.id for case in playproof.compile(tmp_path)] == ["hard", "supper"]


def test_ids_are_unique_across_entries_but_a_block_may_be_shared(tmp_path):
    files = {"base.play": fair_case(), "a.play": 'use "base.play"', "b.play": 'use "base.play"'}
    assert len(playproof.compile(write_files(tmp_path, files))) == 1
    assert found(write_files(tmp_path, {"copy.play": fair_case()})) == [("duplicate-id", "copy.play", 1)]


def test_files_that_only_use_each_other_are_still_checked(tmp_path):
    write_files(tmp_path, {"a.play": 'use "b.play"', "b.play": 'use "a.play"'})
    assert [code for code, *_ in found(tmp_path)] == ["use-cycle"]


def test_the_root_is_the_flag_or_the_marked_folder_or_the_files_own(tmp_path):
    write_files(tmp_path, {"act/one.play": using("one", "../ap.play"), "ap.play": "ap.initial: 5"})
    entry = tmp_path / "act" / "one.play"
    assert found(entry) == [("use-outside-root", "one.play", 4)]
    assert found(entry, root=tmp_path) == found(tmp_path) == []
    write_files(tmp_path, {"playproof.play": "# The root."})
    assert found(entry) == []


def test_exclude_spares_what_is_named(tmp_path):
    files = {
        "playproof.play": 'exclude: "drafts", "*.old.play"',
        "good.play": fair_case(),
        "good.old.play": "}",
        "drafts/deep/bad.play": "}",
    }
    assert found(write_files(tmp_path, files)) == []
    assert found(tmp_path / "drafts") == [("syntax-error", "bad.play", 1)]


def test_a_folder_means_its_play_files_and_no_other(tmp_path):
    files = {
        "case.play": fair_case(),
        "loose.csv": "evidence,at\nx,y",
        "package.json": '{"name": "game"}',
        ".hidden/bad.play": "}",
        "node_modules/bad.play": "}",
    }
    playproof.compile(write_files(tmp_path, files), output=tmp_path / "tables.json")
    assert found(tmp_path) == []


@pytest.mark.parametrize(("name", "code"), [("", "no_content"), ("absent.play", "unreadable")])
def test_nothing_to_check_is_refused(tmp_path, name, code):
    with pytest.raises(playproof.Refused) as refusal:
        playproof.check(tmp_path / name)
    assert refusal.value.code == code


def test_several_processes_give_what_one_gives(tmp_path):
    files = {f"{day:02}.play": fair_case(f"day{day}") for day in range(40)}
    files["17.play"] = files["17.play"].replace("deal: fair", "deal: raw")
    write_files(tmp_path, files)
    alone, spread = (build([tmp_path], workers=workers) for workers in (1, 2))
    assert [each.file[-7:] for each in spread.diagnostics] == ["17.play"]
    assert spread == alone


@pytest.mark.parametrize("use", ['use "app.play"', 'use: "ap.play"', "use ap.play", "use 'ap.play'"])
def test_a_misspelt_use_is_not_blamed_on_its_fragment_too(tmp_path, use):
    files = {"a.play": using("one", "?").replace('use "?"', use), "ap.play": "ap.initial: 5"}
    assert [place for _, *place in found(write_files(tmp_path, files))] == [["a.play", 4]]


def test_a_fragment_that_nothing_uses_is_one_mistake(tmp_path):
    files = {"a.play": fair_case(), "left.play": "deal: fair\nlocation attic {}\nlocation roof {}"}
    assert found(write_files(tmp_path, files)) == [("unknown-field", "left.play", 1)]


def test_an_empty_file_is_no_content_unless_it_marks_the_root(tmp_path):
    write_files(tmp_path, {"a.play": "# Nothing yet.", "playproof.play": ""})
    assert found(tmp_path / "playproof.play") == []
    with pytest.raises(Refused, match="no content"):
        found(tmp_path / "a.play")


def test_an_exclusion_at_any_depth_holds_at_the_root_too(tmp_path):
    files = {"playproof.play": 'exclude: "**/old.play"', "old.play": "?", "act/old.play": "?"}
    assert found(write_files(tmp_path, files)) == []


@pytest.mark.parametrize("order", ["{0}\n{1}", "{1}\n{0}"])
def test_an_entrys_policy_overrides_one_that_it_uses(tmp_path, order):
    entry = order.format('use "base.play"', "policy { topics_per_suspect: 1..9 }")
    files = {"a.play": entry, "base.play": fair_case() + "\npolicy { topics_per_suspect: 9 }"}
    assert found(write_files(tmp_path, files)) == []


def test_file_names_are_read_as_utf8_in_any_locale(tmp_path):
    write_files(tmp_path, {"a.play": using("one", "점수.play"), "점수.play": "ap.inital: 5"})
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "playproof", "check", "."]
    ran = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True, check=False)
    assert "--> 점수.play:1:4" in ran.stdout.decode()
