"""What every game promises, tried on its own starter."""

import json
import re

import jsonschema
import pytest

import playproof
from playproof.binding.model import members
from playproof.games import game_named
from playproof_runtime import Host, Refused, Tables
from playproof_runtime.games import GAMES
from tests.compiling import checked
from tests.shared import ROOT

COMPILER = ROOT / "compiler" / "playproof"
# Each is a module or a folder of modules.
PARTS = {"game", "models", "forms", "lowering", "figures", "rule_fields", "schemas", "scripting"}
FOLDERS = {"checks", "report"}
PARTS_OF_PLAY = {"tables", "faults", "rules", "state", "views", "saves", "session"}
DOCUMENTED_IMPORTS = {"model_judge"}


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return game_named(request.param)


@pytest.fixture(scope="module")
def tables(game):
    result = checked(game.text("starter"))
    assert result.diagnostics == ()
    return result.tables


def sent(host, **message):
    return json.loads(json.dumps(host.handle(message)))


def started(tables):
    host = Host(tables)
    assert sent(host, do="start", seed=7)["ok"]
    return host


def modules_in(folder):
    return {path.stem for path in folder.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()}


def test_the_same_job_has_the_same_name_and_place(game):
    assert (PARTS | FOLDERS) - modules_in(game.folder) == set()
    assert PARTS_OF_PLAY - modules_in(ROOT / "runtime" / "playproof_runtime" / game.name / "play") == set()
    assert "commands" in modules_in(COMPILER / "cli" / game.name)


def test_any_other_module_at_its_top_serves_two_of_its_parts(game):
    def users_of(module):
        importing = re.compile(rf"from playproof\.{game.name}(\.{module} import| import .*\b{module}\b)")
        paths = (path for path in game.folder.rglob("*.py") if importing.search(path.read_text("utf-8")))
        return {path.relative_to(game.folder).parts[0] for path in paths}

    others = {path.stem for path in game.folder.glob("[!_]*.py")} - PARTS - DOCUMENTED_IMPORTS
    assert [module for module in sorted(others) if len(users_of(module)) < 2] == []


def test_every_block_and_field_is_described(game):
    pending = [*game.blocks.values(), game.thresholds]
    while pending:
        for member in members(pending.pop()).values():
            assert member.description.endswith("."), member.key
            if member.role != "value":
                assert member.shape.__doc__, member.key
                pending.append(member.shape)


def test_its_tables_fit_the_schema_hold_no_float_and_load_again(tables):
    document = json.loads(tables.to_bytes(), parse_float=lambda text: pytest.fail(f"{text} is a float"))
    jsonschema.validate(document, playproof.schema())
    assert Tables.from_json(document) == tables


def test_meta_reaches_the_tables_and_no_reply(game):
    source = game.text("starter").replace('"Starter" {', '"Starter" {\n  meta { secret: "hidden-word" }')
    tables = checked(source).tables
    assert tables.pick().meta == {"secret": "hidden-word"}
    assert "hidden-word" not in json.dumps(sent(started(tables), do="view"))


def test_a_save_is_versioned_verifies_and_resumes(tables):
    first, second = started(tables), Host(tables)
    save = sent(first, do="save")["save"]
    assert save["format"].startswith("playproof-")
    assert playproof.verify(tables, save)
    assert sent(second, do="load", save=save)["ok"]
    assert sent(second, do="view") == sent(first, do="view")
    with pytest.raises(Refused, match="upgrade Playproof"):
        playproof.verify(tables, save | {"version": 99})


def test_a_save_outlives_a_new_title(game, tables):
    renamed = checked(game.text("starter").replace('"Starter"', '"Second thoughts"')).tables
    assert renamed != tables
    assert sent(Host(renamed), do="load", save=sent(started(tables), do="save")["save"])["ok"]


def test_an_unknown_action_lists_the_known_ones(tables):
    reply = sent(started(tables), do="dance")
    assert reply["error"] == "unknown_action"
    assert all(action in reply["detail"] for action in ("start", "view", "save", "load"))
