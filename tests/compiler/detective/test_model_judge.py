"""Against an HTTP server on the loopback interface, which each test starts and scripts."""

import json
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from playproof.detective import model_judge
from playproof.detective.model_judge import KEY_VARIABLE, ModelJudge, Verdict
from tests.compiler.detective.writing import CASES
from tests.compiling import playproof

SKERRY = CASES / "skerry_point.play"
SILENCE, TRICKLE, HANG_UP = object(), object(), object()


def says(content):
    return 200, {}, json.dumps({"choices": [{"message": {"content": content}}]})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers["Authorization"], body))
        answer = server.answers.pop(0)
        if answer is SILENCE:
            server.stopping.wait()
        elif answer is TRICKLE:
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            while not server.stopping.wait(0.02):
                self.wfile.write(b" ")
        elif answer is not HANG_UP:
            status, headers, text = answer
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(text.encode())

    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"], None))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "test-key")
    monkeypatch.setattr(model_judge, "FIRST_PAUSE", 0.001)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.requests, server.stopping = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.stopping.set()
        server.shutdown()


def verdict(server, *answers, timeout=30):
    server.answers += answers
    return ModelJudge(server.url, "small", timeout).judge("어디 있었나요?", "At home.")


def test_the_request_is_a_chat_completion_with_the_key_from_the_environment(server, monkeypatch):
    assert verdict(server, says("0.8")) == Verdict(0.8)
    path, authorization, body = server.requests[0]
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", "Bearer test-key", "small")
    assert json.loads(body["messages"][-1]["content"]) == {"question": "어디 있었나요?", "answer": "At home."}
    monkeypatch.delenv(KEY_VARIABLE)
    verdict(server, says("1"))
    assert server.requests[1][1] is None


@pytest.mark.parametrize(("content", "score"), [(" 0.6\n", 0.6), ("**1**", 1), (".5", 0.5), ("0.", 0)])
def test_a_number_is_a_score(server, content, score):
    assert verdict(server, says(content)) == Verdict(score)


@pytest.mark.parametrize(
    "content", ["", "good", "NaN", "1.5", "-0.7", "1/10", "80%", "0.9 or 0.1", "\ud800", None]
)
def test_anything_else_is_no_score(server, content):
    found = verdict(server, says(content))
    assert (found.score, bool(found.problem.encode())) == (None, True)


@pytest.mark.parametrize(
    "answer", [(200, {}, "<html>"), (200, {}, '{"choices": []}'), (200, {}, "[1]"), HANG_UP]
)
def test_a_reply_that_is_no_completion_is_no_score(server, answer):
    assert verdict(server, answer).score is None


@pytest.mark.parametrize("answer", [SILENCE, TRICKLE])
def test_a_slow_server_times_out(server, answer):
    assert verdict(server, answer, timeout=0.1) == Verdict(None, "the judge gave no answer within 0.1 s")


def test_a_429_is_retried_but_not_for_ever(server):
    busy = (429, {"Retry-After": "0"}, "")
    assert verdict(server, busy, (503, {}, ""), says("0.7")) == Verdict(0.7)
    assert verdict(server, busy, busy, busy) == Verdict(None, "the judge answered HTTP 429")
    assert len(server.requests) == 6


@pytest.mark.parametrize(
    "answer", [(429, {"Retry-After": "3600"}, ""), (401, {}, ""), (302, {"Location": "/x"}, "")]
)
def test_a_long_wait_a_bad_key_and_a_redirect_end_at_once(server, answer):
    found = verdict(server, answer)
    assert (found.score, f"HTTP {answer[0]}" in found.problem, len(server.requests)) == (None, True, 1)
    assert "test-key" not in found.problem


@pytest.mark.parametrize(
    "content",
    [
        "<think>0.1? No: it asks for 2 things.</think>\n\n0.8",
        "The template opened this block.</THINK>0.8",
        [{"type": "text", "text": "0."}, {"type": "text", "text": "8"}],
        [{"type": "thinking", "thinking": "0.1"}, {"type": "reasoning", "text": "0.2"}, {"text": "0.8"}],
    ],
)
def test_thinking_is_passed_over_and_parts_are_joined(server, content):
    assert verdict(server, says(content)) == Verdict(0.8)


@pytest.mark.parametrize("content", ["<think>0.9", "<think>0.9</think>", [], [{"type": "text"}, 7]])
def test_thinking_alone_is_no_score(server, content):
    assert verdict(server, says(content)).score is None


def test_a_refused_temperature_is_not_sent_again(server):
    refusal = (400, {}, json.dumps({"error": {"message": "Unsupported value", "param": "temperature"}}))
    server.answers += [refusal, says("0.7"), refusal]
    judge = ModelJudge(server.url, "small")
    assert judge.judge("Why?") == Verdict(0.7)
    assert judge.judge("Why?") == Verdict(None, "the judge answered HTTP 400: Unsupported value")
    assert ["temperature" in body for _, _, body in server.requests] == [True, False, False]


@pytest.mark.parametrize(
    ("status", "body", "ending"),
    [
        (404, '{"error": {"message": "no model `small`"}}', "HTTP 404: no model `small`"),
        (404, '{"error": "pull it first"}', "HTTP 404: pull it first"),
        (200, '{"error": {"message": "no credit"}}', "with text in it: no credit"),
        (400, "Bad\n\x1b[2Jrequest", "HTTP 400: Bad ?[2Jrequest"),
        (400, "x" * 5000, "HTTP 400: " + "x" * 300 + "…"),
        (401, "test-key is wrong", f"HTTP 401: [the key] is wrong; check {KEY_VARIABLE}"),
    ],
)
def test_an_error_is_shown_in_one_line_without_the_key(server, status, body, ending):
    assert verdict(server, (status, {}, body)).problem.endswith(ending)


def test_retry_after_may_be_a_date(server):
    past, future = (
        (429, {"Retry-After": formatdate(time.time() + gap, usegmt=True)}, "") for gap in (-9, 900)
    )
    assert verdict(server, past, (429, {"Retry-After": "soon"}, ""), says("1")) == Verdict(1)
    assert verdict(server, future) == Verdict(None, "the judge answered HTTP 429")
    assert len(server.requests) == 4


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_judge_on_this_machine_is_not_asked_through_a_proxy(server, monkeypatch, host):
    """The server is the proxy too, and would be sent the whole URL as one."""
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server.answers.append(says("1"))
    ModelJudge(server.url.replace("127.0.0.1", host), "small").judge("Why?")
    assert server.requests[0][0] == "/v1/chat/completions"


def test_a_judge_needs_an_address_a_model_and_a_sane_time_out(server):
    for options in (
        ["--judge-model", "small"],
        ["--judge", server.url],
        ["--judge", "v1", "--judge-model", "small"],
        ["--judge", server.url, "--judge-model", "small", "--judge-timeout", "nan"],
    ):
        assert [playproof(command, SKERRY, *options).status for command in ("play", "run")] == [2, 2]
    assert server.requests == []


def test_run_asks_the_judge_only_where_it_matters_and_a_replay_never_does(server, tmp_path):
    server.answers += [says("splendid"), says("0.59"), says("0.6")]
    ask = {"do": "ask", "suspect": "ines", "message": "money?"}
    messages = [
        {"do": "start"},
        ask,
        ask,
        ask,
        {**ask, "message": "launch?"},
        {**ask, "quality": 1},
        {"do": "save"},
    ]
    typed = "\n".join(map(json.dumps, messages))
    ran = playproof("run", SKERRY, "--judge", server.url, "--judge-model", "small", stdin=typed)
    *replies, saved = map(json.loads, ran.out.splitlines())
    assert [reply["ap"] for reply in replies] == [3, 3, 3, 5, 6, 6]
    assert [reply["quality"] for reply in replies[1:4]] == [None, 0.59, 0.6]
    assert "splendid" in replies[1]["judge_error"]
    (tmp_path / "save.json").write_text(json.dumps(saved["save"]))
    assert (playproof("verify", SKERRY, tmp_path / "save.json").status, len(server.requests)) == (0, 3)


def test_play_keeps_a_topic_open_when_the_judge_fails(server):
    server.answers += [(400, {}, ""), says("0.9")]
    typed = "ask ines money\nmoney\n"
    out = playproof("play", SKERRY, "--judge", server.url, "--judge-model", "small", stdin=typed).out
    assert out.index("HTTP 400") < out.index("I owed the bank") < out.index("[5 AP]")
