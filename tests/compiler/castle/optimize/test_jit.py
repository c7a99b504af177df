"""Compiled code still runs where its cache cannot be written or read."""

import runpy

import numba
import pytest

from playproof.castle.optimize.jit import entry


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    source = tmp_path / "doubling.py"
    source.write_text("def double(number):\n    return 2 * number\n")
    return lambda: entry(runpy.run_path(str(source), run_name=__name__)["double"])


def test_with_no_folder_to_write_to(load, tmp_path, monkeypatch):
    # A file where a folder should be stops even a user whom permissions do not.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(blocked))
    assert load()(21) == 42
    assert not list(tmp_path.rglob("*.nbi"))


def test_with_a_damaged_cache(load, tmp_path):
    assert load()(1) == 2
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(index.read_bytes()[:40])
    assert load()(21) == 42
