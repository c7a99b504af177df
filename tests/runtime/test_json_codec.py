import json
from dataclasses import dataclass
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playproof_runtime.errors import Refused
from playproof_runtime.formats import Format
from playproof_runtime.json_codec import canonical, decode, encode, parse_json, since, version_needed
from playproof_runtime.text import fold


@dataclass(frozen=True)
class Branch:
    name: str
    kind: Literal["leaf", "fork"]
    size: tuple[int, int] | None
    branches: tuple["Branch", ...]


whole = st.integers(-(2**53) + 1, 2**53 - 1)
branches = st.deferred(
    lambda: st.builds(
        Branch,
        st.text(),
        st.sampled_from(["leaf", "fork"]),
        st.none() | st.tuples(whole, whole),
        st.lists(branches, max_size=2).map(tuple),
    )
)
LEAF = {"name": "a", "kind": "leaf", "size": None, "branches": []}


@given(branches)
def test_a_value_survives_json(branch):
    assert decode(Branch, parse_json(canonical(encode(branch)), "it"), "it") == branch


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"name": 3}, "/branches/0/name: expected text, found 3"),
        ({"kind": "root"}, '/branches/0/kind: expected "leaf" or "fork"'),
        ({"size": [1, True]}, "/branches/0/size/1: expected a whole number"),
        ({"size": [1, 2**53]}, "/branches/0/size/1: expected a whole number below 2^53"),
        ({"size": [1.0, 2]}, "/branches/0/size/0: expected a whole number"),
        ({"branches": [{}]}, '/branches/0/branches/0: the key "name" is missing'),
    ],
)
def test_a_misfit_is_named_by_its_pointer(change, said):
    with pytest.raises(Refused) as refusal:
        decode(Branch, {**LEAF, "branches": [LEAF | change]}, "the tree")
    assert refusal.value.detail.startswith(f"the tree at {said}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1,\n}', "line 2, column 1|line 1, column 8"),
        ('{"a": NaN}', "NaN is not a number"),
        ('{"a": 1e999}', "too large"),
        ('{"a": 1, "a": 2}', '"a" appears twice'),
        ('"\\ud800"', "not valid UTF-8"),
        (b'"\xff"', "not valid UTF-8"),
        pytest.param("[" * 300 + "]" * 300, "nested", id="deep"),
        pytest.param("[" * 100_000, "nested", id="bottomless"),
        pytest.param("9" * 5000, "digits", id="long number"),
    ],
)
def test_json_that_ports_would_read_differently_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_json(text, "the line")


def test_the_canonical_spelling():
    assert canonical(json.loads('{"b": [1, 2], "a": "\\uc5f4"}')) == '{"a":"열","b":[1,2]}'


def test_folding():
    assert fold("STRASSE") == fold("Straße")
    assert fold("Vie\u0323\u0302t") == "việt"
    assert fold("\u110b\u1165\u1103\u1175") == "어디"


def test_an_old_version_goes_through_each_later_migration():
    steps = (lambda old: old | {"trail": "a"}, lambda old: old | {"trail": old["trail"] + "b"})
    stored = Format("notes", steps)
    assert stored.stamp({}) == {"format": "notes", "version": 3}
    assert stored.open({"format": "notes", "version": 1}, "it")["trail"] == "ab"
    assert stored.open({"format": "notes", "version": 2, "trail": "x"}, "it")["trail"] == "xb"
    assert stored.open({"format": "notes", "version": 3, "trail": "x"}, "it")["trail"] == "x"


@pytest.mark.parametrize(
    ("document", "code"),
    [
        ({"format": "notes", "version": 2}, "newer_format"),
        ({"format": "notes", "version": True}, "malformed"),
        ({"format": "other", "version": 1}, "malformed"),
        ([], "malformed"),
    ],
)
def test_another_format_or_a_newer_one_is_refused(document, code):
    with pytest.raises(Refused) as refusal:
        Format("notes").open(document, "it")
    assert refusal.value.code == code


@dataclass(frozen=True)
class Grown:
    name: str
    height: int = since(2, 1)
    shoots: tuple["Grown", ...] = since(3, ())


@pytest.mark.parametrize(
    ("value", "stored", "version"),
    [
        (Grown("a"), {"name": "a"}, 1),
        (Grown("a", 5), {"name": "a", "height": 5}, 2),
        (Grown("a", shoots=(Grown("b"),)), {"name": "a", "shoots": [{"name": "b"}]}, 3),
    ],
)
def test_a_later_field_is_stored_only_where_it_is_used(value, stored, version):
    assert encode(value) == stored
    assert decode(Grown, stored, "it") == value
    assert version_needed({"plants": [Grown("c"), value]}) == version
