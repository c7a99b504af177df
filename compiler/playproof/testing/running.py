"""Plays scripts through the protocol that hosts use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from time import perf_counter

from playproof.contract.verdicts import Failure, Verdict
from playproof.games import game_of
from playproof.scripts.script import Script, ScriptStep
from playproof.testing.judging import unmet
from playproof_dsl.diagnostics import counted
from playproof_dsl.source import Span
from playproof_runtime.json_codec import Json, JsonObject
from playproof_runtime.protocol import Host
from playproof_runtime.tables import Table, Tables


def run_tests(
    tables: Tables,
    scripts: Iterable[Script],
    measured: Iterable[Table] = (),
    workers: int = 1,
    strict: bool = False,
) -> Iterator[Verdict]:
    """The scripts, and then the goals that the `measured` tables state themselves, such as a balance band.

    A goal that is undecided fails only if `strict`.
    """
    started = perf_counter()
    for verdict in _verdicts(tables, scripts, measured, workers):
        is_excused = verdict.standing == "undecided" and not strict
        yield replace(
            verdict, failure=None if is_excused else verdict.failure, seconds=perf_counter() - started
        )
        started = perf_counter()


def _verdicts(
    tables: Tables, scripts: Iterable[Script], measured: Iterable[Table], workers: int
) -> Iterator[Verdict]:
    for script in scripts:
        detail = counted(len(script.steps), "step")
        yield Verdict(script.id, script.on, detail, first_failure(tables, script), script.span)
    for table in measured:
        yield from game_of(table.kind).scripting().standards(tables, table, workers)


def placed(verdict: Verdict, places: Mapping[str, Mapping[str, Span]]) -> Verdict:
    """A table holds no places, so the verdict on one of its goals gets that of the goal's key."""
    if verdict.span is not None:
        return verdict
    span = places.get(verdict.on, {}).get(verdict.name)
    return replace(verdict, span=span, failure=verdict.failure and replace(verdict.failure, span=span))


def first_failure(tables: Tables, script: Script) -> Failure | None:
    """Later steps build on this one, so they are not run."""
    language = {"language": script.language} if script.language else {}
    host, start = Host(tables, script.on), {"do": "start", "seed": script.seed, **language}
    if script.steps[0].message["do"] != "start" and not (reply := host.handle(start))["ok"]:
        return Failure("the game starts", _refusal(reply), script.span, 0, start, reply)
    save: Json = None
    for step in script.steps:
        defaults = {"start": start, "load": {"save": save, **language}}.get(step.message["do"], {})
        reply = host.handle({**defaults, **step.message})
        save = reply.get("save", save)
        if (failure := _judged(step, reply)) is not None:
            return replace(failure, step=step.number, message=step.message, reply=reply)
    return None


def _judged(step: ScriptStep, reply: JsonObject) -> Failure | None:
    names = {name for clause in step.clauses for name in clause.names}
    if not reply["ok"] and names.isdisjoint(("ok", "error")):
        expected = " and ".join(clause.text for clause in step.clauses) or "the step is accepted"
        return Failure(expected, _refusal(reply), step.span)
    for clause in step.clauses:
        if (actual := unmet(clause, reply, step)) is not None:
            return Failure(clause.text, actual, clause.span)
    return None


def _refusal(reply: JsonObject) -> str:
    return f"refused with `{reply['error']}`: {reply['detail']}"
