"""Thresholds, severities and allowances."""

import pytest

import playproof
from tests.compiling import checked, codes, compiled, fair_case, write_files

# The cook's alibi has a keyword that is too short.
SHORT = fair_case().replace("midnight  ", "at        ", 1)
(CODE,) = codes(SHORT)
ROW = "    | alibi  | alibi        | at  "


def allowed(comment):
    return SHORT.replace(ROW, f"    {comment}\n{ROW}")


def test_a_policy_moves_a_threshold_and_never_the_tables():
    lenient = SHORT + "policy { latin_keyword_length: 2 }"
    assert codes(lenient) == []
    assert compiled(lenient).to_bytes() == compiled(SHORT).to_bytes()


@pytest.mark.parametrize(("level", "shown"), [("error", ["error"]), ("warning", ["warning"]), ("off", [])])
def test_a_policy_sets_a_severity(level, shown):
    result = checked(SHORT + f"policy {{ severity.{CODE}: {level} }}")
    assert [each.severity for each in result.diagnostics] == shown


def test_the_entrys_policy_overrides_the_roots_field_by_field(tmp_path):
    root = f"policy {{\n severity.{CODE}: error\n latin_keyword_length: 2\n}}"
    write_files(tmp_path, {"playproof.play": root, "case.play": SHORT})
    assert playproof.check(tmp_path / "case.play").diagnostics == ()
    write_files(tmp_path, {"case.play": SHORT + "policy { latin_keyword_length: 3 }"})
    assert [each.code for each in playproof.check(tmp_path / "case.play").errors] == [CODE]


def test_a_comment_silences_the_finding_below_it_and_no_other():
    assert codes(allowed(f"# allow {CODE}: it is the clue")) == []
    (left,) = checked(allowed(f"# allow {CODE}: it is the clue").replace("laundry", "by     ")).diagnostics
    assert (left.code, left.span.text) == (CODE, "by")


@pytest.mark.parametrize(
    ("ids", "left"), [("cook.alibi", []), ("cook", []), ("maid", [CODE, "unused-allowance"])]
)
def test_a_policy_silences_a_finding_by_id(ids, left):
    assert codes(SHORT + f'policy {{ allow {CODE} {{\n ids: {ids}\n reason: "it is the clue"\n}} }}') == left


def test_an_unused_allowance_is_reported():
    assert codes(f"# allow {CODE}: no longer needed\n{fair_case()}") == ["unused-allowance"]


def test_an_allowance_is_not_called_unused_when_its_check_could_not_run():
    broken = allowed(f"# allow {CODE}: it is the clue").replace("| keywords ", "| keywrods ", 1)
    assert codes(broken) == ["unknown-field"]


def test_the_roots_allowance_is_unused_only_if_the_whole_project_has_no_need(tmp_path):
    root = f'policy {{ allow {CODE} {{\n ids: cook\n reason: "it is the clue"\n}} }}'
    write_files(tmp_path, {"playproof.play": root, "a.play": SHORT, "b.play": fair_case("other")})
    assert playproof.check(tmp_path).diagnostics == playproof.check(tmp_path / "b.play").diagnostics == ()
    (tmp_path / "a.play").unlink()
    assert [each.code for each in playproof.check(tmp_path).diagnostics] == ["unused-allowance"]


@pytest.mark.parametrize(
    "comment", [f"# allow {CODE}", "# allow no-such-code: why", "# allow unknown-reference: it is fine"]
)
def test_an_allowance_needs_a_reason_and_a_code_that_can_be_lifted(comment):
    assert "bad-allowance" in codes(allowed(comment))


def test_prose_that_starts_with_allow_is_left_alone():
    assert codes(f"# allow the player some time\n{fair_case()}") == []


def test_a_policy_may_set_the_thresholds_of_games_that_the_entry_lacks():
    assert codes(fair_case() + "policy { level_fall: 10% }") == []
    assert codes(fair_case() + "policy { level_fall: 3s }") == ["wrong-unit"]
    [error] = checked(fair_case() + "policy { levle_fall: 10% }").errors
    assert error.fix.replacement == "level_fall"
