"""A case's own JSON form: there and back, its schemas, its patches, and text in place of files."""

import json
from random import Random
from typing import Annotated, ClassVar

import jsonpatch
import pytest
from jsonschema import Draft202012Validator

import playproof as api
from playproof.binding.forms.times import TimesOfDay
from playproof.binding.model import Block, field, members
from playproof.detective import models
from playproof.detective.json_source import schema as schemas
from playproof_runtime.detective import Case
from tests.compiler.detective.random_source import random_case
from tests.compiler.detective.test_json_cases import edited, pointers_in
from tests.compiler.detective.writing import CASES, as_json, nested_case, server_case
from tests.compiling import fair_case, playproof, write_files
from tests.shared import EXAMPLES, needs_shared

# The proofs are not under test here.
QUICK = "policy { proof_states: 1 }"
SUPPER = fair_case().partition("\n}\n")[0] + "\n}\n"


def validate(case, name):
    Draft202012Validator(api.schema(name)).validate(case)


def assert_round_trip(*paths, **given):
    tables = api.check(*paths, **given).tables
    assert tables is not None, api.check(*paths, **given).errors[0].message
    for case in tables.all(Case):
        for complete, name in ((False, "case"), (True, "case-strict")):
            exported = api.export(*paths, id=case.id, complete=complete, **given)
            validate(exported, name)
            back = api.check(json.loads(json.dumps(exported)), root=given.get("root"))
            assert back.tables is not None, back.errors[0].message
            assert back.tables.get(Case) == case


@pytest.fixture
def quick(tmp_path):
    return write_files(tmp_path, {"playproof.play": QUICK})


@pytest.mark.parametrize("path", sorted(CASES.glob("*_tests.play")), ids=lambda path: path.stem)
def test_every_example_goes_to_json_and_back(path, quick):
    for source in CASES.iterdir():
        (quick / source.name).write_bytes(source.read_bytes())
    assert_round_trip(quick / path.name.replace("_tests", ""), root=quick)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_case_goes_to_json_and_back_and_to_source(seed, quick):
    assert_round_trip(text=random_case(seed), root=quick)
    (quick / "case.json").write_text(json.dumps(api.export(text=random_case(seed), root=quick)))
    source = playproof("import", quick / "case.json").out
    assert api.check(text=source, root=quick).tables == api.check(quick / "case.json").tables


@pytest.mark.parametrize("make", [nested_case, server_case])
def test_the_servers_shapes_fit_the_schema_and_can_be_exported(make, quick):
    validate(make(), "case")
    assert_round_trip(make(), root=quick)


def objects(schema, depth=1):
    if "properties" in schema:
        yield schema, depth
    for inner in [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")]:
        yield from objects(inner, depth + ("properties" in schema)) if inner else ()


def keywords(schema):
    yield from schema
    for inner in [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")]:
        yield from keywords(inner) if inner else ()


def test_the_strict_schema_keeps_to_what_structured_output_accepts():
    schema = api.schema("case-strict")
    Draft202012Validator.check_schema(schema)
    allowed = {"type", "properties", "required", "additionalProperties", "items", "enum", "anyOf"}
    assert set(keywords(schema)) <= allowed | {"description", "title"}
    assert list(keywords(schema)).count("anyOf") <= 16
    for each, depth in objects(schema):
        assert (each["required"], each["additionalProperties"]) == (list(each["properties"]), False)
        assert depth <= 5 and all(
            isinstance(inner.get("type", ""), str) for inner in each["properties"].values()
        )
    topic = schema["properties"]["suspects"]["items"]["properties"]["topics"]["items"]["properties"]
    assert set(topic) == {"id", *members(models.Topic)} and all(
        each["description"] for each in topic.values()
    )


def test_a_new_field_needs_no_work():
    class Shop(Block):
        kind: ClassVar[str] = "shop"
        hours: Annotated[tuple, TimesOfDay()] = field("When it is open.", "09:00..17:00")

    hours = schemas._strict_object(Shop)["properties"]["hours"]
    assert hours["type"] == "string" and "08:00..08:15" in hours["description"]


def own_case():
    return api.export(text=SUPPER)


def test_constants_and_variants_in_json():
    base = {**own_case(), "constants": {"start": 2}, "ap": {"initial": "start + 1"}}
    variant = {"id": "hard", "extends": base["id"], "constants": {"start": 1}, "without": ["cook.past"]}
    tables = api.check(text=json.dumps([base, variant])).tables
    hard, usual = (tables.get(Case, id) for id in ("hard", base["id"]))
    assert (usual.ap.initial, hard.ap.initial) == (3, 2)
    assert len(hard.suspects[0].topics) == len(usual.suspects[0].topics) - 1


@pytest.mark.parametrize(
    ("pointer", "value", "code", "marked"),
    [
        ("/motive", "greed", "unknown-field", '"motive"'),
        ("/proof", "poison and knife", "unknown-reference", "knife"),
        ("/truth", ["cook near kitchen 22:00"], "wrong-type", "near"),
        ("/meta", "{oops", "invalid-json", '"{oops"'),
        ("/ap", {"cost": {"fast": 1}}, "unknown-choice", '"fast"'),
    ],
)
def test_a_mistake_is_marked_inside_its_text(pointer, value, code, marked):
    [error] = api.check(edited(own_case(), pointer, value)).errors
    assert (error.code, error.span.text) == (code, marked) and error.span.pointer.startswith(pointer)


def renamed(case, pointer, key):
    return jsonpatch.apply_patch(
        case, [{"op": "move", "from": pointer, "path": f"{pointer.rpartition('/')[0]}/{key}"}]
    )


PATCHED = {
    "a number as text": lambda: edited(own_case(), "/suspects/0/topics/0/reward", "1"),
    "a flag as text": lambda: edited(nested_case(), "/suspects/0/isGuilty", "True"),
    "a keyword as a number": lambda: edited(own_case(), "/suspects/0/topics/0/keywords/0", 1888),
    "one word for a list": lambda: edited(own_case(), "/evidence/0/implicates", "cook"),
    "a percentage": lambda: edited(server_case(), "/evidence/0/discoveryProbability/thorough", 70),
    "a percentage as text": lambda: edited(own_case(), "/quality_threshold", "60%"),
    "a key's case": lambda: renamed(edited(own_case(), "/keywords_in", "both"), "/keywords_in", "keywordsIn"),
    "a server's key": lambda: renamed(nested_case(), "/suspects/1/isGuilty", "is_guilty"),
    "an id's case": lambda: edited(own_case(), "/culprit", "Cook"),
    "a title for an id": lambda: edited(
        edited(own_case(), "/suspects/0/title", "Mrs Lee"), "/culprit", "Mrs Lee"
    ),
    "a padded reference": lambda: edited(
        server_case(), "/evidenceDistribution/locations/0/evidenceIds/0", "knife "
    ),
    "a padded id": lambda: edited(nested_case(), "/locations/0/id", "kitchen "),
    "two places": lambda: edited(server_case(), "/evidence/0/foundAtLocationId", "study"),
    "two keywords in one": lambda: edited(own_case(), "/suspects/0/topics/0/keywords/0", "evening; supper"),
}


@pytest.mark.parametrize("what", PATCHED)
def test_a_patch_removes_its_finding(what):
    case = PATCHED[what]()
    [finding] = json.loads(playproof("check", "-", "--format", "json", stdin=as_json(case)).out)[
        "diagnostics"
    ]
    assert finding["help"] and finding["patch"] == api.check(case).diagnostics[0].patch
    assert api.check(jsonpatch.apply_patch(case, finding["patch"])).diagnostics == ()


def test_a_guess_is_no_patch():
    [error] = api.check(edited(own_case(), "/culprit", "cok")).errors
    assert (error.label, error.patch) == ("did you mean `cook`?", None)


@pytest.mark.parametrize("is_json", [False, True])
def test_standard_input_and_text(is_json, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = as_json(own_case()) if is_json else f'# {{"a": 1}}\n{SUPPER}'
    tables = api.compile(text=text).to_bytes().decode()
    assert playproof("check", "-", stdin=text).out == "Checked 1 case: no problems.\n"
    assert playproof("compile", "-", "-o", "-", stdin=text).out == tables
    assert json.loads(playproof("export", "-", stdin=text).out) == own_case()
    for given in (text, tables):
        assert '"supper"' in playproof("prove", "-", "--games", 0, "--format", "json", stdin=given).out
    write_files(tmp_path, {"playproof.play": "policy { critical_clues: 9 }"})
    assert f"stdin.{'json' if is_json else 'play'}" in playproof("check", "-", stdin=text).out
    assert [path.name for path in tmp_path.iterdir()] == ["playproof.play"]


def test_what_cannot_be_content_is_refused():
    assert "empty" in playproof("check", "-").out
    assert "code fence" in playproof("check", "-", stdin=f"Here:\n```json\n{as_json(own_case())}\n```").out
    assert playproof("check", "-", "--fix").status == 2
    for content, words in ((SUPPER, "text="), ({"suspects": {1, 2}}, "not JSON")):
        with pytest.raises(api.Refused, match=words):
            api.check(content)


def test_export_replaces_no_file_unasked(tmp_path):
    write_files(tmp_path, {"a.play": SUPPER, "a.json": as_json(nested_case())})
    assert playproof("export", tmp_path / "a.play", "-o", tmp_path / "a.json").status == 2
    assert playproof("export", tmp_path / "a.play", "-o", tmp_path / "a.json", "--force").status == 0
    assert json.loads((tmp_path / "a.json").read_text()) == own_case()


def from_the_server():
    return edited(server_case(), "/rolls", ...)


@pytest.mark.parametrize("make", [nested_case, server_case])
def test_a_servers_case_is_told_once_which_rules_were_assumed(make):
    [warning] = api.check(edited(make(), "/rolls", ...)).diagnostics
    assert warning.code == "assumed-rules" and "json_extends: armchair_sleuths" in warning.help


def test_one_line_gives_json_the_servers_rules(tmp_path):
    files = {"playproof.play": "json_extends: armchair_sleuths", "a.play": SUPPER}
    result = api.check(write_files(tmp_path, {**files, "manor.json": as_json(from_the_server())}))
    manor, supper = (result.tables.get(Case, id) for id in ("manor", "supper"))
    assert "assumed-rules" not in [finding.code for finding in result.diagnostics]
    rules = (manor.rolls, manor.keywords_in, manor.topics_per_exchange, manor.ap.emergency_when)
    assert rules == ("each_search", "message", 1, "empty") and supper.rolls == "once"
    assert (
        [bonus.per for bonus in manor.bonuses] == ["suspect"] * manor.bonuses_per_exchange == ["suspect"] * 3
    )
    assert api.check(api.export(tmp_path, id="supper"), root=tmp_path).tables.get(Case) == supper
    assert api.check(text=playproof("import", tmp_path / "manor.json").out).tables.get(Case) == manor


def test_a_project_can_have_its_own_template(tmp_path):
    house = "case house {\ntemplate: yes\nextends: armchair_sleuths\nap.maximum: 20\nrolls: once\n}"
    write_files(tmp_path, {"playproof.play": f"json_extends: house\n{house}"})
    assert api.check(tmp_path).diagnostics == ()
    case = api.check({**own_case(), "keywords_in": "both"}, root=tmp_path).tables.get(Case)
    assert (case.ap.maximum, len(case.bonuses), case.keywords_in) == (20, 3, "both")
    write_files(tmp_path, {"playproof.play": "json_extends: armchair_sleuth"})
    [error] = api.check(own_case(), root=tmp_path).errors
    assert (error.label, error.line) == ("did you mean `armchair_sleuths`?", 1)


@pytest.mark.parametrize("settings", ["", "json_extends: armchair_sleuths"])
@pytest.mark.parametrize("make", [nested_case, server_case])
def test_missing_topics_are_not_an_unwinnable_case(make, settings, tmp_path):
    case = edited({**make(), "deal": "raw"}, "/actionPoints/initial", 0)
    for suspect in case["suspects"]:
        del suspect["apTopics"]
    result = api.check(case, root=write_files(tmp_path, {"playproof.play": settings}))
    assert [finding.code for finding in result.diagnostics] == ["missing-topics"]
    ran = playproof("prove", "-", stdin=as_json(case))
    assert (ran.status, ran.out) == (1, "") and "topics of case `manor` are missing" in ran.err
    ran = playproof("prove", "-", "--games", "0", stdin=as_json(edited(case, "/actionPoints/initial", 12)))
    assert ran.status == 0 and "Odds" in ran.out and "are missing" in ran.err


@pytest.mark.parametrize(
    ("rules", "initial", "severity"),
    [
        ({"deal": "fair"}, 0, "error"),
        ({"deal": "fair"}, 12, "warning"),
        ({"rolls": "each_search"}, 3, "warning"),
    ],
)
def test_missing_topics_are_an_error_only_where_no_game_would_start(rules, initial, severity):
    case = edited(
        {**server_case(), "rolls": "once", "deal": "raw", **rules}, "/actionPoints/initial", initial
    )
    for suspect in case["suspects"]:
        del suspect["apTopics"]
    assert [(each.code, each.severity) for each in api.check(case).diagnostics] == [
        ("missing-topics", severity)
    ]


@needs_shared
def test_the_bakery_and_the_wanted_case_go_to_json_and_back(quick):
    for path in (EXAMPLES / "game_json" / "bakery.json", EXAMPLES.parent / "wanted" / "kestrel_ridge.play"):
        assert_round_trip(text=path.read_text(encoding="utf-8"), root=quick)


def test_any_value_anywhere_gives_tables_or_an_error(quick):
    random, case = Random(1), api.export(text=random_case(3), root=quick, complete=True)
    values = [
        ...,
        None,
        "",
        "none",
        "x",
        "a.b",
        "1,2",
        "(",
        '"',
        "a or",
        "2 of ()",
        "\n",
        -1,
        0.5,
        1e30,
        True,
    ]
    values += [[], {}, [None], [[]], ["", "x y"], {"a": None}, {"id": "z"}, {"quick": "x"}, [{"id": 1}]]
    pointers = [*pointers_in(case), "/constants", "/extends", "/without", "/template", "/suspects/0/extends"]
    for _ in range(80):
        changed = json.loads(json.dumps(case))
        pointer, value = random.choice(pointers), random.choice(values)
        result = api.check(edited(edited(changed, pointer, None), pointer, value), root=quick)
        assert result.tables is not None or result.errors, (pointer, value)
