import json

import jsonschema
import pytest

import playproof as api
from playproof.detective.json_source.schema import case_schema, strict_case_schema
from playproof_runtime.detective import Case
from tests.compiler.detective.translation.supper import KOREAN, checked, edit, fill, project
from tests.compiling import playproof, write_files


def both(ko, en):
    return {"ko": ko, "en": en}


def own_form():
    topics = [
        {"id": "debts", "keywords": both(["빚돈"], ["money, owed", "debts"])},
        {"id": "past", "keywords": [both("고향", "home town"), both("학교", "school")]},
    ]
    return {
        "id": "supper",
        "title": both("만찬", "Supper"),
        "culprit": "cook",
        "suspects": [{"id": "cook", "title": both("요리사", "The cook"), "topics": topics}, {"id": "maid"}],
        "locations": [{"id": "kitchen"}],
        "evidence": [
            {"id": "vial", "importance": "critical", "at": ["kitchen"], "hint": both("누구?", "Who?")}
        ],
    }


def servers_shape():
    topics = [{"id": "debts", "keywords": both(["빚돈"], ["money, owed", "debts"])}]
    vial = {"id": "vial", "importance": 3, "interpretationHint": both("누구?", "Who?")}
    return {
        "id": "supper",
        "name": both("만찬", "Supper"),
        "victim": {"name": both("주인", "The master"), "age": 60},
        "suspects": [
            {"id": "cook", "name": both("요리사", "The cook"), "isGuilty": True, "apTopics": topics}
        ],
        "locations": [{"id": "kitchen", "evidenceItems": [vial]}],
    }


def tables_of(folder, content, name="case.json"):
    return checked(write_files(folder, {name: json.dumps(content)}), name).tables


def about_languages(content):
    found = api.check(content).diagnostics
    return [each for each in found if "translation" in each.code or each.code.endswith(("-type", "-field"))]


@pytest.mark.parametrize("make", [own_form, servers_shape])
def test_any_text_may_come_in_several_languages(tmp_path, make):
    jsonschema.validate(make(), case_schema())
    case = tables_of(tmp_path, make()).get(Case)
    english = case.in_language("en")
    assert (case.languages, case.title, english.title) == (("ko", "en"), "만찬", "Supper")
    assert english.suspects[0].topics[0].keywords == ("money, owed", "debts")
    assert english.evidence[0].hint == "Who?" and about_languages(make()) == []


@pytest.mark.parametrize(
    ("victim", "name"),
    [
        (both("주인", "Sir"), "Sir"),
        ({"name": both("주인", "Sir")}, "Sir"),
        ({"id": "v1"}, ""),
        ({"job": "cook"}, ""),
    ],
)
def test_the_servers_victim_is_an_object_or_a_text(tmp_path, victim, name):
    assert (
        tables_of(tmp_path, servers_shape() | {"victim": victim}).get(Case).in_language("en").victim == name
    )


def test_the_servers_language_also_stays_in_meta(tmp_path):
    case = tables_of(tmp_path, servers_shape() | {"language": "en"}).get(Case)
    assert (case.language, case.title, case.meta["language"]) == ("en", "Supper", "en")


def test_the_cases_own_language_is_the_first_unless_it_is_named(tmp_path):
    case = tables_of(tmp_path, own_form() | {"language": "en"}).get(Case)
    assert (case.languages, case.suspects[0].topics[1].keywords) == (("en", "ko"), ("home town", "school"))
    assert case.in_language("ko").suspects[0].topics[1].keywords == ("고향", "학교")


@pytest.mark.parametrize(
    ("change", "code", "pointer"),
    [
        ({"victim": {"en": "Sir"}}, "missing-field", "/victim"),
        ({"victim": both("주인", 7)}, "wrong-type", "/victim/en"),
        ({"victim": both(["주인"], "Sir")}, "wrong-type", "/victim/ko"),
        ({"victim": both("주인", None)}, "missing-translation", "/victim/ko"),
        ({"victim": "주인"}, "missing-translation", "/victim"),
        ({"language": "Korean"}, "wrong-type", "/language"),
    ],
)
def test_a_mistake_has_its_pointer(change, code, pointer):
    assert [(each.code, each.span.pointer) for each in about_languages(own_form() | change)] == [
        (code, pointer)
    ]


def test_json_may_use_a_po_file_and_nothing_else(tmp_path):
    content = own_form() | {"victim": "주인"}
    write_files(tmp_path, {"case.json": json.dumps(content)})
    ran = playproof("translate", tmp_path / "case.json", "--language", "en", "--missing")
    assert '"translations": [{"id": "en", "use": "case.en.po"}]' in ran.err
    fill(tmp_path / "case.en.po", {"victim": "Sir"})
    linked = content | {"translations": [{"id": "en", "use": "case.en.po"}]}
    english = tables_of(tmp_path, linked).get(Case).in_language("en")
    assert (english.victim, english.title) == ("Sir", "Supper")
    assert tables_of(tmp_path, content | {"translations": [{"id": "en", "use": "case.json"}]}) is None


@pytest.mark.parametrize("options", [[], ["--complete"]])
def test_a_translated_variant_goes_to_json_and_to_play_with_the_same_tables(tmp_path, options):
    fill(project(tmp_path) / "ko.po", KOREAN | {"topic.cook.wages.title": "월급"})
    edit(tmp_path / "ko.po", 'msgctxt "suspect.maid.title"', '#, fuzzy\nmsgctxt "suspect.maid.title"')
    write_files(tmp_path, {"storm.play": 'use "supper.play"\ncase storm "Storm" { extends: supper }'})
    for id in ("supper", "storm"):
        exported, back = tmp_path / f"{id}.json", tmp_path / f"{id}_back.play"
        playproof("export", tmp_path / "storm.play", "--id", id, "-o", exported, *options)
        playproof("import", exported, "-o", back)
        jsonschema.validate(
            json.loads(exported.read_bytes()), strict_case_schema() if options else case_schema()
        )
        first, *others = (
            checked(tmp_path, name).tables.get(Case, id) for name in ("storm.play", exported, back)
        )
        assert others == [first, first] and first.in_language("ko").suspects[1].title == "The maid"


def test_diff_names_a_changed_translation(tmp_path):
    for name, title in (("old.json", "Supper"), ("new.json", "Dinner")):
        tables_of(tmp_path, own_form() | {"title": both("만찬", title)}, name)
    shown = playproof("diff", tmp_path / "old.json", tmp_path / "new.json").out
    assert "translations.en.title" in shown and "Dinner" in shown
