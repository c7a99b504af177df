"""One castle played over the protocol. The clock moves only when the player waits."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from playproof_runtime.castle.play.plan import action_of, begin, missing_targets
from playproof_runtime.castle.play.rules import BUILD, HOUR, KINDS, NOUNS, Job
from playproof_runtime.castle.play.saves import save_of
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.solver.planner import plan_castle
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import LARGEST_INTEGER, JsonObject
from playproof_runtime.protocol import read, unknown_action


class CastleSession:
    def __init__(self, castle: Castle) -> None:
        self.castle = castle

    def handle(self, message: JsonObject) -> JsonObject:
        handlers: dict[str, Callable[[JsonObject], JsonObject]] = {
            **dict.fromkeys((*KINDS[1:], KINDS[0]), self._start_job),
            "wait": self._wait,
            "view": lambda _: self.view(),
            "solve": self._solve,
            "save": lambda _: {"ok": True, "save": save_of(self.castle)},
        }
        if message["do"] not in handlers:
            raise unknown_action(message, list(handlers))
        return handlers[message["do"]](message)

    def view(self) -> JsonObject:
        """Stocks are rounded down to whole amounts; the castle keeps the remainders."""
        castle = self.castle
        rules, economy = castle.rules, castle.rules.economy

        def by_resource(grains: list[Any]) -> JsonObject:
            rows = zip(rules.resources, grains, strict=True)
            return {name: None if amount is None else amount // rules.grains for name, amount in rows}

        return {
            "ok": True,
            "time": castle.now,
            "stock": by_resource(castle.stock),
            "capacity": by_resource(castle.caps),
            "hourly": by_resource([rate * HOUR for rate in castle.rates]),
            "population": castle.population,
            "housing": castle.housing,
            "levels": {row.id: level for row, level in zip(economy.buildings, castle.levels, strict=True)},
            "techs": [row.id for row, known in zip(economy.techs, castle.techs, strict=True) if known],
            "army": {row.id: count for row, count in zip(economy.units, castle.army, strict=True)},
            "idle": {row.id: count for row, count in zip(economy.units, castle.idle, strict=True)},
            "running": [action_of(rules, run).to_json() for run in sorted(castle.pending)],
            "missing": list(missing_targets(castle)),
            "done": castle.finish is not None,
            "finish": castle.finish,
        }

    def _start_job(self, message: JsonObject) -> JsonObject:
        job = self._job(KINDS.index(message["do"]), message)
        if self.castle.now + job.seconds > LARGEST_INTEGER:
            raise Refused("bad_message", "this would end after the clock's last second")
        run = begin(self.castle, job, read(message, "units", dict[str, int], None))
        return {**self.view(), "end": run.end}

    def _job(self, queue: int, message: JsonObject) -> Job:
        """Named by "id", or by its noun, as in {"do": "build", "building": "farm"}."""
        rules = self.castle.rules
        id = read(message, "id", str, None) or read(message, NOUNS[queue], str)
        if queue != BUILD:
            return rules.job(queue, id)
        level = self.castle.levels[rules.position(queue, id)] + 1
        return rules.job(queue, id, read(message, "level", int, level))

    def _wait(self, message: JsonObject) -> JsonObject:
        """For "seconds", or "until" a time, or else until the next thing ends."""
        castle = self.castle
        seconds, until = read(message, "seconds", int, None), read(message, "until", int, None)
        if seconds is not None and until is not None:
            raise Refused("bad_message", 'give "seconds" or "until", not both')
        if seconds is not None:
            until = castle.now + seconds
        elif until is None:
            if not castle.pending:
                raise Refused("nothing_running", 'nothing is running, so say how long to wait with "seconds"')
            until = castle.pending[0].end
        if not castle.now <= until <= LARGEST_INTEGER:
            raise Refused("bad_message", f"the clock is at {castle.now:,} s, and cannot go to {until:,} s")
        castle.advance(until)
        return self.view()

    def _solve(self, message: JsonObject) -> JsonObject:
        """The planner's plan from the castle's start. The session itself does not move."""
        plan = plan_castle(self.castle.rules, missions=read(message, "missions", bool, True))
        return {"ok": True, **plan.to_json()}
