"""One castle played over the protocol. The clock moves only when the player waits."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from playproof_runtime.castle.play.jobs import KINDS, NOUNS
from playproof_runtime.castle.play.plan import Plan, begin, chosen_job
from playproof_runtime.castle.play.saves import save_of
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.play.views import view_of
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import LARGEST_INTEGER, JsonObject
from playproof_runtime.protocol import handler_for, read


class CastleSession:
    def __init__(self, castle: Castle, plan_castle: Callable[..., Plan]) -> None:
        self.castle = castle
        self._plan_castle = plan_castle

    def handle(self, message: JsonObject) -> JsonObject:
        handlers: dict[str, Callable[[JsonObject], JsonObject]] = {
            **dict.fromkeys((*KINDS[1:], KINDS[0]), self._start_job),
            "wait": self._wait,
            "view": lambda _: self.view(),
            "solve": self._solve,
            "save": lambda _: {"ok": True, "save": save_of(self.castle)},
        }
        return handler_for(message, handlers)(message)

    def view(self) -> JsonObject:
        return view_of(self.castle)

    def _start_job(self, message: JsonObject) -> JsonObject:
        """Named by "id", or by its noun, as in {"do": "build", "building": "farm"}."""
        castle, kind = self.castle, KINDS.index(message["do"])
        id = read(message, "id", str, None) or read(message, NOUNS[kind], str)
        job = chosen_job(
            castle, kind, id, read(message, "level", int, None), read(message, "copy", int, None)
        )
        if castle.now + castle.duration(job) > LARGEST_INTEGER:
            raise Refused("bad_message", "this would end after the clock's last second")
        run = begin(castle, job, read(message, "units", dict[str, int], None))
        return {**self.view(), "end": run.end}

    def _wait(self, message: JsonObject) -> JsonObject:
        """For "seconds", or "until" a time, or else until the next thing ends or the targets are met."""
        castle = self.castle
        seconds, until = read(message, "seconds", int, None), read(message, "until", int, None)
        if seconds is not None and until is not None:
            raise Refused("bad_message", 'give "seconds" or "until", not both')
        if seconds is not None:
            until = castle.now + seconds
        elif until is None and (until := castle.next_event()) is None:
            raise Refused("nothing_running", 'nothing is running, so say how long to wait with "seconds"')
        if not castle.now <= until <= LARGEST_INTEGER:
            raise Refused("bad_message", f"the clock is at {castle.now:,} s, and cannot go to {until:,} s")
        castle.advance(until)
        return self.view()

    def _solve(self, message: JsonObject) -> JsonObject:
        """The planner's plan from the castle's "start", or "from" the state it is in "now". The session stays put."""
        origin = read(message, "from", Literal["start", "now"], "start")
        start = self.castle if origin == "now" else None
        plan = self._plan_castle(
            self.castle.rules, missions=read(message, "missions", bool, True), start=start
        )
        return {"ok": True, **plan.to_json()}
