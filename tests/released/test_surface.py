"""A program that was written against a release still runs. Additions are free."""

import json
from functools import reduce
from importlib import import_module
from itertools import takewhile
from pathlib import Path

import pytest

import playproof
from playproof_runtime.json_codec import canonical, digest
from tests.released.surface import flags, members_of, parameters_of
from tests.shared import ROOT

each_release = pytest.mark.parametrize(
    "release",
    [
        pytest.param(json.loads(path.read_bytes()), id=path.stem)
        for path in Path(__file__).parent.glob("*.json")
    ],
)


def accepts(new, old):
    """Whether every call of the old parameters means the same to the new ones."""

    def positional(parameters):
        names = [each.partition("=")[0] for each in parameters]
        return list(takewhile(lambda name: not name.startswith("*"), names))

    kept = all(
        each in new or any(other.startswith(f"{each}=") for other in new) for each in old if each != "*"
    )
    optional = all("=" in each or each.startswith("*") for each in new if each not in old)
    return kept and optional and positional(new)[: len(positional(old))] == positional(old)


def is_kept(path, parameters):
    module, _, rest = path.partition(":")
    name, *steps = rest.split(".")
    try:
        member = reduce(
            lambda owner, step: members_of(owner)[step], steps, getattr(import_module(module), name)
        )
    except (AttributeError, KeyError):
        return False
    return parameters is None or accepts(parameters_of(member), parameters.split(", ") if parameters else [])


@each_release
def test_every_name_field_and_signature_is_kept(release):
    assert [path for path, parameters in release["names"].items() if not is_kept(path, parameters)] == []


@each_release
def test_every_command_flag_and_choice_is_kept(release):
    assert set(release["flags"]) - set(flags()) == set()


@pytest.mark.parametrize(
    ("new", "is_accepted"),
    [
        ("a b=1 c=2 * d=3 e=4", True),
        ("a=0 b=1 d=3", True),
        ("a c=2 b=1 * d=3", False),
        ("a b=2 * d=3", False),
        ("a b=1 * d=3 e", False),
        ("a * b=1 d=3", False),
        ("a b=1", False),
    ],
)
def test_only_additions_pass_as_the_same_signature(new, is_accepted):
    assert accepts(new.split(), ["a", "b=1", "*", "d=3"]) == is_accepted


def test_released_cases_and_castles_compile_to_the_same_bytes():
    folder = ROOT / "tests/fixtures/0.1.0"
    stored = json.loads((folder / "tables.json").read_bytes())
    del stored["tables"]["match"]
    expected = canonical({**stored, "hash": digest(stored["tables"])}) + "\n"
    assert playproof.compile(folder / "manor.play", folder / "hamlet.play").to_bytes() == expected.encode()
