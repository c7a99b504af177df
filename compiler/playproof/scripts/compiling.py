"""Checks a `test` block without playing it, and makes a script of it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any

from playproof.binding.binder import Binder
from playproof.binding.clauses import Clause, compile_clauses
from playproof.binding.forms.base import Reading, words_of
from playproof.binding.model import Model, Unreadable, members
from playproof.binding.scopes import Scope, scopes_in
from playproof.binding.types import NUMBER, record
from playproof.contract.game import Game
from playproof.contract.scripting import Action, Ids, Reply
from playproof.games import all_games, game_of
from playproof.outline.nodes import Node
from playproof.scripts.models import ScriptBlock, Step, script_model
from playproof.scripts.script import Script, ScriptStep
from playproof_dsl.diagnostics import Diagnostic, Fault, listed, quoted
from playproof_runtime.games import PLAYED_KINDS
from playproof_runtime.json_codec import Json, JsonObject

_NOT_SENT = ("expect", "title", "meta")


def bind_test(binder: Binder, node: Node, top: Node) -> ScriptBlock | None:
    return binder.bind_block(script_model(*_games_for(node, top)), node)


def _games_for(test: Node, top: Node) -> list[Game]:
    with suppress(Fault, KeyError):
        on = ".".join(words_of(test.settings["on"].value, Reading("on")))
        for node in top.children:
            if node.id == on and node.kind in PLAYED_KINDS:
                return [game_of(node.kind)]
    return list(all_games())


def script_of(test: ScriptBlock, binder: Binder, faults: list[Diagnostic]) -> Script | None:
    """None if the test has a fault. Those that the binder has not reported are added to `faults`."""
    if not test.is_readable("on"):
        return None
    known = len(faults)
    scripting = game_of(test.on.kind).scripting()
    replies = replies_in(test, binder)
    steps = []
    for step in test.origin.inner:
        if isinstance(step, Step) and step.is_readable("do"):
            faults.extend(fault.diagnostic for fault in _key_faults(step, scripting.all_actions))
            with suppress(Unreadable):
                clauses = _clauses(step, replies[step.do], faults)
                steps.append(
                    ScriptStep(
                        step.number, step.span("do"), _message(step), clauses, record(replies[step.do])
                    )
                )
    with suppress(Unreadable):
        faults.extend(fault.diagnostic for fault in _order_faults(test, scripting.actions))
    if test.is_set("language") and "language" not in scripting.all_actions["start"].keys:
        message = f"a {test.on.kind} has no languages"
        faults.append(Diagnostic("unknown-field", message, test.span("language"), help="remove it"))
    if len(faults) > known or binder.top.symbols[test.kind][test.id].has_faults:
        return None
    steps.sort(key=lambda step: step.number)
    return Script(test.id, test.span(), str(test.on), test.seed, tuple(steps), test.language)


def replies_in(test: ScriptBlock, binder: Binder) -> Mapping[str, Reply]:
    """By action, with the ids of what the test is `on`."""
    played = binder.top.symbols[test.on.kind][test.on]
    return game_of(test.on.kind).scripting().all_replies(_ids_in(played))


def _ids_in(played: Scope) -> Ids:
    """No ids are given where a line that could not be read might have declared more; then any will do."""
    scopes = [played, *dict.fromkeys(played.needs)]

    @cache
    def ids(kind: str) -> tuple[str, ...]:
        if any(scope.has_faults for scope in scopes):
            return ()
        return tuple(dict.fromkeys(str(inner.id) for inner in scopes_in(*scopes) if inner.kind == kind))

    return ids


def _key_faults(step: Step, actions: Mapping[str, Action]) -> Iterator[Fault]:
    action, node = actions[step.do], step.origin.node
    for key in members(type(step)):
        if step.is_set(key) and key not in (*action.keys, *_NOT_SENT, "do"):
            advice = f"it takes {listed(action.keys)}" if action.keys else "remove it"
            yield Fault("unknown-field", f"`{step.do}` takes no `{key}`", step.span(key), help=advice)
    # A misread line, or a misspelt key, may be the one that seems to be missing.
    if node.is_opaque or node.unread or not node.settings.keys() <= members(type(step)).keys():
        return
    for keys in action.needs:
        if not any(map(step.is_set, keys)):
            message = f"step {step.id} is {quoted(step.do)}, which needs {listed(keys, 'or')}"
            yield Fault("missing-field", message, step.span("do"), help=f"add `{keys[0]}`")


def _order_faults(test: ScriptBlock, actions: Mapping[str, Action]) -> Iterator[Fault]:
    if not test.steps:
        advice = f"add a table with the header `| step | do | expect |`; `do` can be {listed(actions, 'or')}"
        yield Fault("missing-field", f"test {quoted(test.id)} has no steps", test.span(), help=advice)
    first = next((step for step in test.steps if step.do in ("save", "load")), None)
    if first is not None and first.do == "load":
        message = "`load` resumes the test's last `save`, and no step before it saves"
        yield Fault("missing-field", message, first.span("do"), help="add a `save` step")


def _clauses(step: Step, reply: Reply, faults: list[Diagnostic]) -> tuple[Clause, ...]:
    clauses = compile_clauses(step.expect, {**reply, step.kind: NUMBER}, faults)
    for clause in clauses:
        if clause.names.isdisjoint(reply):
            message = f"{quoted(clause.text)} says nothing about the reply"
            advice = f"the reply to `{step.do}` has {listed(reply, limit=20)}"
            faults.append(Diagnostic("wrong-type", message, clause.span, help=advice))
    return tuple(clauses)


def _message(model: Model) -> JsonObject:
    sent = [
        member for key, member in members(type(model)).items() if model.is_set(key) and key not in _NOT_SENT
    ]
    sent.sort(key=lambda member: member.key != "do")
    return {member.key: _json(getattr(model, member.name)) for member in sent}


def _json(value: Any) -> Json:
    if isinstance(value, Model):
        return _message(value)
    if isinstance(value, dict):
        return {str(key): _json(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_json(item) for item in value]
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else float(value)
    return str(value) if isinstance(value, str) else value
