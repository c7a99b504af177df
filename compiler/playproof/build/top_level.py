"""Faults in what stands at the top of an entry, outside any game's block."""

from __future__ import annotations

from collections.abc import Iterator

from playproof.binding.forms.base import Reading
from playproof.binding.forms.references import Name
from playproof.build.reading import EXCLUDE, settings_of
from playproof.build.templates import JSON_EXTENDS
from playproof.outline.nodes import Node, Setting
from playproof.project.entries import TOP_LEVEL_KINDS
from playproof.project.roots import SETTINGS_FILE, Project
from playproof_dsl.diagnostics import Diagnostic, Fault, listed, misspelt, nearest, quoted
from playproof_dsl.source import Span
from playproof_dsl.tree import Broken

_PROJECT_FIELDS = {"exclude": EXCLUDE, JSON_EXTENDS: Name()}


def top_level_faults(top: Node, project: Project) -> Iterator[Diagnostic]:
    for node in top.children:
        if node.kind == "policy" and node.id is not None:
            yield Diagnostic("wrong-type", "a policy has no id", node.head, help="write `policy { … }`")
    for key in _PROJECT_FIELDS.keys() & top.settings.keys():
        yield from _project_field_faults(key, top.settings[key], project)
    is_fragment = not any(node.kind in TOP_LEVEL_KINDS for node in top.children)
    has_said_so = False
    for word, span, what in sorted(_unknown_items(top), key=lambda item: item[1].start):
        code, known = f"unknown-{what}", TOP_LEVEL_KINDS if what == "block" else tuple(_PROJECT_FIELDS)
        if nearest(word, known) is not None:
            yield misspelt(
                code, f"there is no {what} called {quoted(word)}", word, span, known, ""
            ).diagnostic
        elif not has_said_so:
            # A fragment that nothing uses is one mistake, however much it holds.
            has_said_so = is_fragment
            advice = f"put it inside {listed(TOP_LEVEL_KINDS, 'or')}, or `use` this file from inside one"
            message = f"the {what} {quoted(word)} cannot stand at the top of a file"
            yield Diagnostic(code, message, span, help=advice)


def _unknown_items(top: Node) -> Iterator[tuple[str, Span, str]]:
    for key, setting in top.settings.items():
        if key not in _PROJECT_FIELDS and not isinstance(setting.value, Broken):
            yield key, setting.key, "field"
    for node in top.children:
        if node.kind not in TOP_LEVEL_KINDS and not node.has_broken_header:
            yield node.kind, node.kind_span, "block"


def _project_field_faults(key: str, setting: Setting, project: Project) -> list[Diagnostic]:
    settings = settings_of(project)
    in_force = settings.top.settings.get(key) if settings else None
    if in_force is None or in_force.key != setting.key:
        return [Diagnostic("unknown-field", f"`{key}` belongs in the project's {SETTINGS_FILE}", setting.key)]
    reading = Reading(key)
    try:
        _PROJECT_FIELDS[key].read(setting.value, reading)
    except Fault as fault:
        reading.report(fault)
    return reading.diagnostics
