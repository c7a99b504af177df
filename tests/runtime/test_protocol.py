import io
import json

import pytest

from playproof_runtime import Host, Refused, Tables
from playproof_runtime.protocol import MAX_LINE_BYTES
from tests.compiling import compiled, fair_case

SEARCH = {"do": "search", "location": "study", "depth": "quick"}


@pytest.fixture
def host():
    return Host(compiled(fair_case("one") + fair_case("two")))


def served(host, data):
    replies = io.BytesIO()
    host.serve(io.BytesIO(data), replies)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def test_sessions_do_not_touch_each_other(host):
    for name in ("ana", 1, "1"):
        assert host.handle({"do": "start", "id": "one", "session": name})["session"] == name
    host.handle(SEARCH | {"session": 1})
    assert [host.handle(SEARCH | {"session": name})["ap"] for name in ("ana", 1, "1")] == [2, 1, 2]
    assert host.handle({"do": "end", "session": "ana"})["ok"]
    assert host.handle(SEARCH | {"session": "ana"})["error"] == "not_started"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"", "bad_json"),
        (b"{", "bad_json"),
        (b'{"do": "\xff"}', "bad_json"),
        (b"[]", "bad_message"),
        (b"{}", "bad_message"),
        (b'{"do": 1}', "bad_message"),
        (b'{"do": "view", "session": []}', "bad_message"),
        (b'{"do": "dance"}', "unknown_action"),
        (b'{"do": "start"}', "id_needed"),
        (b'{"do": "start", "id": "three"}', "unknown_id"),
        (b'{"do": "start", "id": "two", "seed": 1.5}', "bad_message"),
        (b'{"do": "load", "save": {"id": "two"}}', "malformed"),
        pytest.param(b"x" * (2 * MAX_LINE_BYTES + 5), "line_too_long", id="long"),
    ],
)
def test_a_bad_line_gets_one_reply_and_changes_nothing(host, line, code):
    host.handle({"do": "start", "id": "one", "seed": 7})
    host.handle(SEARCH)
    before, refusal, after = served(host, b'{"do": "save"}\r\n' + line + b'\n{"do": "save"}')
    assert (refusal["ok"], refusal["error"]) == (False, code)
    assert before["ok"] and after == before


def test_new_tables_serve_new_games_while_old_ones_finish_on_their_own(host):
    host.handle({"do": "start", "id": "one", "session": "early"})
    costly = "deal: fair\n  ap.cost: 2 quick, 2 thorough, 3 exhaustive"
    host.source = lambda: compiled(fair_case("one").replace("deal: fair", costly))
    assert host.handle({"do": "reload"}) == {"ok": True, "ids": ["one"]}
    assert host.handle({"do": "start", "id": "two"})["error"] == "unknown_id"
    host.handle({"do": "start", "id": "one", "session": "late"})
    assert [host.handle(SEARCH | {"session": name})["ap"] for name in ("early", "late")] == [2, 1]


def test_tables_that_cannot_serve_leave_the_old_ones_serving():
    host = Host(compiled(fair_case("one")), "one")
    for tables in (Tables(()), compiled(fair_case("two"))):
        with pytest.raises(Refused):
            host.replace_tables(tables)
    assert host.handle({"do": "start"})["ok"]
    assert host.handle({"do": "reload"})["error"] == "unknown_action"
