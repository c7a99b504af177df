"""The line protocol, with a language model scoring the questions that the host did not."""

from __future__ import annotations

from playproof.detective.model_judge import ModelJudge
from playproof_runtime.detective.play.session import CaseSession
from playproof_runtime.json_codec import Json, JsonObject
from playproof_runtime.protocol import Host
from playproof_runtime.tables import Tables
from playproof_runtime.text import nfc


class JudgedHost(Host):
    """A judged reply also has `quality`, and `judge_error` where that is null."""

    def __init__(self, tables: Tables, default_id: str | None, judge: ModelJudge) -> None:
        super().__init__(tables, default_id)
        self._judge = judge

    def handle(self, message: Json) -> JsonObject:
        if not self._needs_score(message):
            return super().handle(message)
        verdict = self._judge.judge(message["message"], message.get("response"))
        reply = super().handle({**message, "quality": verdict.score})
        problem = {"judge_error": verdict.problem} if verdict.problem else {}
        return {**reply, "quality": verdict.score, **problem} if reply["ok"] else reply

    def _needs_score(self, message: Json) -> bool:
        """A model costs time and money, so it is spared exchanges in which the score cannot matter."""
        if not isinstance(message, dict) or message.get("do") != "ask" or "quality" in message:
            return False
        suspect, question, response = (message.get(key) for key in ("suspect", "message", "response"))
        if not (isinstance(suspect, str) and isinstance(question, str) and isinstance(response, str | None)):
            return False
        name = message.get("session")
        session = self._sessions.get(name) if isinstance(name, str | int | None) else None
        if not isinstance(session, CaseSession) or nfc(suspect) not in session.game.case.rules.keywords:
            return False
        rules = session.game.case.rules
        return bool(rules.mentioned(nfc(suspect), question, response or "") & rules.needing_quality)
