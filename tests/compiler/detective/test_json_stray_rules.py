import jsonpatch
import pytest

import playproof as api
from playproof_runtime.detective import Case
from tests.compiler.detective.test_json_cases import edited
from tests.compiler.detective.writing import checked_json, nested_case


def own_case():
    return api.export(nested_case())


@pytest.mark.parametrize(
    ("pointer", "value", "advice"),
    [
        ("/emergency_when", "empty", "in `ap` or `actionPoints`"),
        ("/emergencyWhen", "empty", "as `emergency_when`"),
        ("/initial", 9, "in `ap` or `actionPoints`"),
        ("/ap.emergency_when", "empty", '"ap": {"emergency_when": …}'),
        ("/actionPoints/rolls", "each_search", "in the case itself"),
        ("/actionPoints/deal", "raw", "in the case itself"),
        ("/suspects/0/topics_per_exchange", 1, "in the case itself"),
        ("/suspects/0/needs_quality", True, "in the topic itself"),
        ("/rules", {"keywords_in": "message"}, "in the case itself"),
        ("/template", True, "playproof export"),
    ],
)
def test_a_rule_in_the_wrong_place_is_named(pointer, value, advice):
    (warning,) = checked_json(edited(nested_case(), pointer, value)).diagnostics
    assert warning.code == "ignored-rule" and warning.span.pointer.startswith(pointer)
    assert advice in warning.help


@pytest.mark.parametrize(
    ("pointer", "value"),
    [("/suspects/0/cost", 3), ("/metadata", {"rolls": 2}), ("/template", "noir"), ("/art", {"proof": 1})],
)
def test_the_hosts_data_is_left_alone(pointer, value):
    assert checked_json(edited(nested_case(), pointer, value)).diagnostics == ()


@pytest.mark.parametrize("key", ["emergency_when", "ap.emergency_when"])
def test_the_own_form_says_where_a_rule_belongs(key):
    (error,) = api.check({**own_case(), key: "empty"}).errors
    assert error.code == "unknown-field" and "ap" in error.help and "meta" not in error.help


def test_a_servers_case_can_take_or_decline_the_template(tmp_path):
    taken = api.check({**nested_case(), "extends": "armchair_sleuths"}, root=tmp_path)
    (tmp_path / "playproof.play").write_text("json_extends: armchair_sleuths")
    declined = api.check({**nested_case(), "extends": "none"}, root=tmp_path)
    assert [len(result.tables.get(Case).bonuses) for result in (taken, declined)] == [3, 0]


@pytest.mark.parametrize("written", ["each-search", "eachSearch", "Each search"])
def test_a_choice_in_another_spelling_has_a_patch(written):
    case = {**own_case(), "rolls": written}
    (error,) = api.check(case).errors
    assert jsonpatch.apply_patch(case, error.patch)["rolls"] == "each_search"
