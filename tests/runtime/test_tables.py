import pytest

from playproof_runtime import Refused, Tables, load_tables
from playproof_runtime.detective import Case
from playproof_runtime.json_codec import digest
from playproof_runtime.maze import Match
from tests.compiling import compiled, fair_case


def rehashed(document):
    return document | {"hash": digest(document["tables"])}


def test_the_order_of_the_source_does_not_show():
    one, two = fair_case("one"), fair_case("two")
    assert compiled(one + two).to_bytes() == compiled(two + one).to_bytes()


def test_a_table_is_found_by_its_id_in_any_normal_form():
    tables = compiled(fair_case("만찬"))
    assert tables.get(Case, "\u1106\u1161\u11ab\u110e\u1161\u11ab") is tables.get(Case)
    with pytest.raises(Refused, match="the content has no match"):
        tables.get(Match)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda tables: tables["case"][0].update(culprit="nobody"), "nobody"),
        (lambda tables: tables["case"][0]["ap"].update(initial="3"), "case 1 at /ap/initial"),
        (lambda tables: tables["case"].append(tables["case"][0]), "two tables have the id `supper`"),
        (lambda tables: tables.update(heist=[]), "knows no `heist`"),
    ],
)
def test_a_matching_hash_does_not_excuse_bad_tables(spoil, cause):
    document = compiled(fair_case()).to_json()
    spoil(document["tables"])
    with pytest.raises(Refused, match=cause):
        Tables.from_json(rehashed(document))


def test_a_cut_off_or_absent_file_is_named(tmp_path):
    path = tmp_path / "tables.json"
    with pytest.raises(Refused, match=r"cannot read .*tables\.json"):
        load_tables(path)
    path.write_bytes(compiled(fair_case()).to_bytes()[:-40])
    with pytest.raises(Refused, match=r"tables\.json is not JSON"):
        load_tables(path)
