import json
import unicodedata

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from playproof.detective.json_source import to_document
from playproof.detective.json_source.writing import write_play
from playproof_dsl.source import Source
from playproof_runtime.detective import Case
from tests.compiler.detective.writing import as_json, checked_json, nested_case, server_case
from tests.compiling import checked, playproof
from tests.shared import EXAMPLES, needs_shared

BAKERY = EXAMPLES / "game_json" / "bakery.json"
each_shape = pytest.mark.parametrize("make", [nested_case, server_case])


def edited(case, pointer, value):
    """`...` removes the value."""
    *path, last = (int(step) if step.isdigit() else step for step in pointer.split("/")[1:])
    owner = case
    for step in path:
        owner = owner[step]
    if value is ...:
        del owner[last]
    else:
        owner[last] = value
    return case


def items_of(case):
    return {item.id: item for item in checked_json(case).tables.get(Case).evidence}


def imported(text):

    return write_play(to_document(Source("manor.json", text)))


@each_shape
def test_a_sound_case_has_no_finding_though_nothing_clears_its_red_herring(make):
    result = checked_json(make())
    case = result.tables.get(Case)
    assert result.diagnostics == ()
    assert (case.culprit, case.proof.evidence) == ("cook", ("knife", "will", "bottle"))
    apron = items_of(make())["apron"]
    assert (apron.at, apron.implicates, apron.importance) == (("kitchen",), ("maid",), 1)


def test_each_shape_has_its_own_default_chances():
    assert items_of(nested_case())["soup"].chance.values() == (600_000, 850_000, 1_000_000)
    assert items_of(server_case())["soup"].chance.values() == (300_000, 600_000, 900_000)


def test_the_distribution_decides_where_an_item_lies():
    case = edited(server_case(), "/evidence/0/foundAtLocationId", "study")
    (warning,) = checked_json(case).diagnostics
    assert (warning.code, warning.span.pointer) == ("conflicting-location", "/evidence/0/foundAtLocationId")
    assert items_of(case)["knife"].at == ("kitchen",)
    assert items_of(edited(case, "/evidenceDistribution", ...))["knife"].at == ("study",)


@each_shape
def test_a_distribution_of_counts_alone_places_nothing(make):
    result = checked_json({**make(), "evidenceDistribution": {"criticalCount": 3}})
    assert result.diagnostics == ()
    assert result.tables.get(Case).meta == {"evidenceDistribution": {"criticalCount": 3}}


@pytest.mark.parametrize("pointer", ["/locations", "/locations/0", "/locations/0/evidenceItems"])
def test_items_in_an_unreadable_location_are_not_missed(pointer):
    assert [finding.code for finding in checked_json(edited(nested_case(), pointer, 7)).diagnostics] == [
        "wrong-type"
    ]


def test_what_has_no_counterpart_goes_to_meta():
    case = server_case()
    case.update(
        victim={"name": "Lord Ash", "age": 71}, scenes=[{"at": 0.5}], tags=["a", None, True], empty={}
    )
    case["actionPoints"]["regenerates"] = False
    case["suspects"][0]["archetype"] = "chef"
    case["suspects"][0]["apTopics"][0]["triggered"] = True
    table = checked_json(case).tables.get(Case)
    assert table.victim == "Lord Ash"
    assert table.meta == {
        "victim": {"age": 71},
        "scenes": {"0": {"at": [1, 2]}},
        "tags": ["a", None, True],
        "empty": {},
        "actionPoints": {"regenerates": False},
    }
    assert (table.suspects[0].meta, table.suspects[0].topics[0].meta) == ({"archetype": "chef"}, {})


def test_a_list_holds_several_cases_and_the_file_names_those_without_an_id():
    cases = [nested_case(), edited(server_case(), "/id", ...)]
    assert [table.id for table in checked_json(cases).tables] == ["manor", "manor-2"]


@pytest.mark.parametrize(
    ("pointer", "value", "code"),
    [
        ("/suspects/1/isGuilty", True, "several-culprits"),
        ("/suspects/0/isGuilty", "true", "wrong-type"),
        ("/suspects", "nobody", "wrong-type"),
        ("/suspects/0/id", "", "missing-id"),
        ("/evidenceDistribution/locations/0/locationId", "kitchn", "unknown-reference"),
        ("/suspects/0", 7, "wrong-type"),
        ("/suspects/1/apTopics", {}, "wrong-type"),
        ("/suspects/1/apTopics/0/apReward", "1", "wrong-type"),
        ("/suspects/1/apTopics/0/apReward", 1.5, "wrong-type"),
        ("/suspects/1/apTopics/0/apReward", True, "wrong-type"),
        ("/suspects/1/apTopics/0/apReward", -1, "out-of-range"),
        ("/suspects/1/apTopics/0/keywords/0", 5, "wrong-type"),
        ("/suspects/1/apTopics/0/keywords/0", "", "blank-keyword"),
        ("/suspects/1/apTopics/2/category", "motif", "unknown-choice"),
        ("/suspects/1/apTopics/1/id", "alibi", "duplicate-id"),
        ("/actionPoints", [], "wrong-type"),
        ("/actionPoints/initial", 13, "initial-over-maximum"),
        ("/actionPoints/costs/thorough", 0, "falling-cost"),
        ("/locations", None, "wrong-type"),
        ("/evidence/0", None, "wrong-type"),
        ("/evidence/0/relevance", "vital", "unknown-choice"),
        ("/evidence/0/pointsToSuspect", 2, "unknown-reference"),
        ("/evidence/0/pointsToSuspect", -1, "unknown-reference"),
        ("/evidence/0/discoveryProbability/quick", 40, "out-of-range"),
        ("/evidence/0/discoveryProbability/thorough", 0.1, "falling-chance"),
        ("/evidenceDistribution/locations/0/evidenceIds/0", "knive", "unknown-reference"),
        ("/evidenceDistribution/locations/0/evidenceIds", "knife", "wrong-type"),
    ],
)
def test_a_bad_value_is_one_finding_at_its_pointer_line_and_column(pointer, value, code):
    text = as_json(edited(server_case(), pointer, value))
    (finding,) = checked_json(text).diagnostics
    assert (finding.code, finding.span.pointer) == (code, pointer)
    assert text.split("\n")[finding.line - 1][finding.column - 1 :].startswith(json.dumps(value))


@pytest.mark.parametrize(
    ("pointer", "code"),
    [
        ("/suspects/0/isGuilty", "no-culprit"),
        ("/suspects/0/id", "missing-field"),
        ("/suspects/0/apTopics/0/keywords", "missing-field"),
        ("/suspects", "missing-field"),
        ("/locations", "missing-field"),
        ("/locations/0/id", "missing-field"),
        ("/evidence/0/id", "missing-field"),
        ("/evidenceDistribution/locations/0/evidenceIds/0", "no-source"),
    ],
)
def test_a_missing_value_is_one_finding(pointer, code):
    assert [finding.code for finding in checked_json(edited(server_case(), pointer, ...)).diagnostics] == [
        code
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"initial": 3', '"initial": 3, "initial": 4', "appears twice"),
        ('"exhaustive": 3', '"exhaustive": 3,', "trailing comma"),
        ('"initial": 3', '"initial": NaN', "no value `NaN`"),
        ('"initial": 3', '"initial": -Infinity', "no value `-Infinity`"),
        ("true", "True", "no value `True`"),
        ('"initial": 3,', '"initial": 3, // three', "no comments"),
        ('"initial": 3,', '"initial": 3', "a `,` or `}`"),
        ('"initial"', "'initial'", "double quotes"),
        ('"initial"', "initial", "double quotes"),
        ('"Cook"', "“Cook”", "curly quote"),
        ('"Cook"', '"Co\nok"', "does not end on its line"),
        ('"Cook"', r'"C:\ook"', "backslash"),
        ('"Cook"', r'"\ud800"', "surrogate"),
        ('"Cook"', "[" * 5000, "nested"),
        ('"initial": 3', '"initial": 1e999999999', "digits"),
        ("\n}", "\n}\nHope this helps!", "after the end"),
        ("\n}", "", "breaks off"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_the_syntax_is_named(old, new, words):
    (error,) = checked_json(as_json(nested_case()).replace(old, new, 1)).diagnostics
    assert words in error.message


def test_reading_goes_on_inside_a_language_models_fences():
    body = as_json(edited(nested_case(), "/actionPoints/initial", "three"))
    result = checked_json(f"Here is your case:\n```json\n{body}\n```\nEnjoy!")
    assert [(error.code, error.line) for error in result.errors] == [("invalid-json", 2), ("wrong-type", 8)]
    assert "code fence" in result.errors[0].message


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").replace("  ", "\t"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: json.dumps(json.loads(text), sort_keys=True),
    ],
)
def test_however_it_was_saved_the_tables_are_the_same(save):
    text = as_json(server_case()).replace("cook", "요리사").replace("kitchen", "bếp")
    assert list(checked_json(save(text)).tables) == list(checked_json(text).tables)


def test_a_folders_other_json_is_skipped_but_a_broken_case_is_not(tmp_path):
    others = {"package.json": '{"name": "x",}', "names.json": '{"suspects": ["a"]}', "list.json": "[]"}
    others["answers.json"] = '{"culprit": "a", "evidence": ["b"], "keywords": []}'
    for name, text in {**others, "manor.json": as_json(nested_case())}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "schema.json").write_text(playproof("schema", "case").out, encoding="utf-8")
    assert playproof("check", tmp_path).out == "Checked 1 case: no problems.\n"
    (tmp_path / "cut.json").write_text(as_json(nested_case())[:400], encoding="utf-8")
    assert "cut.json" in playproof("check", tmp_path).out


def pointers_in(value, pointer=""):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, part in parts:
        yield f"{pointer}/{step}"
        yield from pointers_in(part, f"{pointer}/{step}")


_AWKWARD = st.sampled_from(
    ["none", "any", "yes", "use", "and", "007", "a.b", "---", " x ", "1,2", "“q”", "[a]"]
)
_TEXTS = st.text('a1 "\\|#,{\n\r\t“”\x1b\u00a0\u2028\ufeff한é｜', max_size=6) | _AWKWARD
_SCALARS = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | _TEXTS
)
_VALUES = st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_TEXTS, inner, max_size=2),
    max_leaves=5,
)


@each_shape
@settings(max_examples=30, phases=[Phase.generate])
@given(data=st.data())
def test_any_value_anywhere_gives_tables_or_an_error(make, data):
    pointer = data.draw(st.sampled_from(list(pointers_in(make()))))
    result = checked_json(edited(make(), pointer, data.draw(_VALUES | st.just(...))))
    assert result.tables is not None or result.errors


@each_shape
@settings(max_examples=10, phases=[Phase.generate])
@given(id=_TEXTS.filter(str.strip), text=_TEXTS, extra=_VALUES)
def test_imported_source_compiles_to_the_same_tables(make, id, text, extra):
    case = make()
    case.update(description=text, extra=extra)
    case["locations"][0]["name"] = text
    case["suspects"][1]["apTopics"][0].update(id=id, description=text, keywords=[id, "alibi"])
    written = json.dumps(case).replace('"cook"', json.dumps(id)).replace('"study"', json.dumps(id))
    tables = checked_json(written).tables
    assert tables is not None
    assert list(checked({"manor.play": imported(written).encode()}).tables) == list(tables)


def assert_imports_to_the_same_bytes(source, folder):
    play, first, second = (folder / name for name in ("imported.play", "first.out", "second.out"))
    assert playproof("import", source, "-o", play).status == 0
    assert playproof("import", source).out == play.read_text(encoding="utf-8")
    assert playproof("fmt", "--check", play).status == 0
    playproof("compile", source, "-o", first)
    playproof("compile", play, "-o", second)
    assert first.read_bytes() == second.read_bytes()


@each_shape
def test_import_writes_formatted_source_with_the_same_bytes(make, tmp_path):
    (tmp_path / "manor.json").write_text(as_json(make()), encoding="utf-8")
    assert_imports_to_the_same_bytes(tmp_path / "manor.json", tmp_path)
    assert "| topic " in (tmp_path / "imported.play").read_text(encoding="utf-8")


def test_import_loses_no_file_and_writes_no_broken_case(tmp_path):
    source, output = tmp_path / "manor.json", tmp_path / "manor.play"
    source.write_text(as_json(nested_case()).replace("true", "True"), encoding="utf-8")
    assert (playproof("import", source, "-o", output).status, output.exists()) == (1, False)
    source.write_text(as_json(nested_case()), encoding="utf-8")
    output.write_text("# a day's work")
    assert playproof("import", source, "-o", output).status == 2
    assert playproof("import", source, "-o", source, "--force").status == 2
    assert output.read_text() == "# a day's work"
    assert playproof("import", source, "-o", output, "--force").status == 0


@needs_shared
def test_the_bakerys_three_faults_are_named(tmp_path):
    report = json.loads(playproof("check", BAKERY, "--format", "json").out)
    messages = {finding["code"]: finding["message"] for finding in report["diagnostics"]}
    assert "topic-motive-1" in messages["telltale-topics"]
    assert "`화`" in messages["short-keyword"]
    assert "evidence-critical-2" in messages["conflicting-location"]
    assert_imports_to_the_same_bytes(BAKERY, tmp_path)


@pytest.mark.parametrize(
    ("owner", "key", "written"),
    [("/suspects/0/apTopics/0", "apReward", "ap"), ("/actionPoints", "maximum", "max")],
)
def test_another_word_for_a_rule_is_named_and_not_fixed_blindly(owner, key, written):
    case = edited(edited(nested_case(), f"{owner}/{key}", ...), f"{owner}/{written}", 2)
    (finding,) = [found for found in checked_json(case).diagnostics if found.code == "misspelt-key"]
    assert (finding.label, finding.fix) == (f"did you mean `{key}`?", None)


def test_a_field_in_the_servers_shape_counts():
    case = edited({**nested_case(), "topics_per_exchange": 1}, "/locations/1/requires", ["knife"])
    table = checked_json(edited(case, "/actionPoints/emergency_when", "empty")).tables.get(Case)
    assert (table.topics_per_exchange, table.locations[1].requires.evidence) == (1, ("knife",))
    assert (table.ap.emergency_when, table.meta) == ("empty", {})


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        ("/truth", "The cook did it, out of spite."),
        ("/proof", "a confession"),
        ("/bonuses", [{"id": "b", "when": "x"}]),
        ("/bonuses", [{"id": "b", "trigger": "why"}]),
        ("/culprit", "maid"),
        ("/extends", "other"),
        ("/locations/1/requires", ["a warrant"]),
        ("/suspects/0/apTopics/0/reward", 2),
    ],
)
def test_a_field_that_cannot_count_is_named_and_kept_as_it_was(pointer, value):
    result = checked_json(edited(nested_case(), pointer, value))
    assert [(found.code, found.span.pointer) for found in result.diagnostics] == [("ignored-rule", pointer)]
    assert f'"meta":{{"{pointer.rpartition("/")[2]}":' in result.tables.to_bytes().decode()


def test_objects_without_ids_are_not_taken_for_one():
    case = {"suspects": [{"name": "A", "isGuilty": True}, {"name": "B"}], "locations": []}
    assert [error.message for error in checked_json(case).errors] == ["this object needs `id`"] * 2


@pytest.mark.parametrize(("id", "words"), [("cook ", "white space"), ("\u200bcook", "U+200B")])
def test_a_padded_id_names_its_cause(id, words):
    result = checked_json(edited(nested_case(), "/suspects/0/id", id))
    assert words in result.warnings[0].message and result.warnings[0].span.pointer == "/suspects/0/id"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "this file is empty"),
        (b" \n", "this file is empty"),
        (b'{"id": "x", "title": "Cut', "does not end"),
        (b"Sorry, I cannot help with that.", "needs a `{`"),
        ('{"id": "x"}'.encode("utf-16-le"), "UTF-16"),
    ],
)
def test_a_folder_skips_no_json_that_cannot_be_read(tmp_path, data, words):
    (tmp_path / "manor.json").write_text(as_json(nested_case()), encoding="utf-8")
    (tmp_path / "daily.json").write_bytes(data)
    for path in (tmp_path, tmp_path / "daily.json"):
        ran = playproof("check", path)
        assert ran.status == 1 and words in ran.out and "daily.json" in ran.out


def test_a_folder_skips_no_json_that_cannot_be_opened(tmp_path, monkeypatch):
    (tmp_path / "manor.json").write_text(as_json(nested_case()), encoding="utf-8")
    monkeypatch.setattr("playproof.project.documents.MAX_JSON_BYTES", 1000)
    assert "larger than the limit" in playproof("check", tmp_path).out
    monkeypatch.undo()
    (tmp_path / "gone.json").symlink_to(tmp_path / "nothing")
    ran = playproof("check", tmp_path)
    assert ran.status == 2 and "gone.json" in ran.err


def with_images(count, size):
    return {**nested_case(), "images": ["data:image/png;base64," + "iVB+/" * (size // 5)] * count}


def test_a_case_with_large_images_is_checked(tmp_path):
    case = edited(with_images(9, 2_000_000), "/actionPoints/initial", 13)
    (tmp_path / "manor.json").write_text(json.dumps(case), encoding="utf-8")
    ran = playproof("check", tmp_path)
    assert ran.status == 1 and "initial-over-maximum" in ran.out and len(ran.out) < 2000


def test_import_keeps_an_image_and_refuses_what_does_not_fit(tmp_path):
    source = tmp_path / "manor.json"
    source.write_text(as_json(with_images(2, 160_000)), encoding="utf-8")
    assert_imports_to_the_same_bytes(source, tmp_path)
    source.write_text(as_json({**nested_case(), "story": "word " * 30_000}), encoding="utf-8")
    ran = playproof("import", source)
    assert (ran.status, ran.out) == (1, "") and 'use "manor.json"' in ran.err
