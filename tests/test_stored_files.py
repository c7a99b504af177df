"""Files that a release stored, which every later one must open whole. They are added to, and never rewritten."""

import json
from pathlib import Path

import jsonschema
import pytest

import playproof
from playproof.schemas import schemas
from playproof_runtime import Host, load_tables
from playproof_runtime.games import GAMES
from tests.test_conformance import restricted

FIXTURES = Path(__file__).with_name("fixtures")
STORED = [path for path in sorted(FIXTURES.glob("*/*.json")) if path.stem not in ("tables", "views")]
each_file = pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")


def read(path):
    return json.loads(path.read_bytes())


def contents(path):
    """The stored tables, and those that today's compiler makes of the stored source."""
    return load_tables(path.with_name("tables.json")), playproof.compile(*path.parent.glob("*.play"))


@each_file
def test_it_still_verifies(path):
    for tables in contents(path):
        assert f"`{read(path)['id']}`" in playproof.verify(tables, read(path))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/views.json")), ids=lambda path: path.parent.name)
def test_each_save_resumes_where_it_was_left(path):
    views = read(path)
    assert len(views) >= len(GAMES)
    for tables in contents(path):
        for name, view in views.items():
            host = Host(tables)
            assert host.handle({"do": "load", "save": read(path.with_name(f"{name}.json"))})["ok"]
            assert restricted(json.loads(json.dumps(host.handle({"do": "view"}))), view) == view


def test_every_version_of_every_published_format_has_a_fixture_that_fits_its_schema():
    documents = [read(path) for path in FIXTURES.glob("*/*.json") if path.stem != "views"]
    published = {
        schema["properties"]["format"]["const"]: schema
        for make in schemas().values()
        if "format" in (schema := make()).get("properties", ())
    }
    assert {(document["format"], document["version"]) for document in documents} == {
        (name, version)
        for name, schema in published.items()
        for version in schema["properties"]["version"]["enum"]
    }
    for document in documents:
        jsonschema.validate(document, published[document["format"]])
