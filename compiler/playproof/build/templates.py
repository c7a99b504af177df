"""Templates that need no `use`: those that ship with a game and, for JSON, those of `playproof.play`."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from pathlib import Path

from playproof.contract.game import BUILT_IN_TEMPLATES
from playproof.games import game_of
from playproof.outline.expansion import Outline, outline_of
from playproof.outline.nodes import Node, Setting
from playproof_dsl.parser import parse
from playproof_dsl.source import Source
from playproof_runtime.games import GAME_OF_KIND

JSON_EXTENDS = "json_extends"


def with_templates(top: Node, settings: Outline | None) -> Node:
    """Blocks from JSON get the project's `extends`, and the templates that are named join the entry."""
    usual = settings.top.settings.get(JSON_EXTENDS) if settings else None
    children = [_extending(node, usual) if _is_json(node) else node for node in top.children]
    variants = [node for node in children if node.kind in GAME_OF_KIND and "extends" in node.settings]
    declared = {(node.kind, node.id) for node in children}
    if all((node.kind, _base_of(node)) in declared for node in variants):
        return replace(top, children=children)
    offered = [node for kind in dict.fromkeys(node.kind for node in variants) for node in _built_in(kind)]
    if settings is not None and any(map(_is_json, variants)):
        offered += [node for node in settings.top.children if "template" in node.settings]
    templates = {(node.kind, node.id): node for node in offered if node.kind in GAME_OF_KIND}
    return replace(
        top, children=[*children, *(node for key, node in templates.items() if key not in declared)]
    )


def _is_json(node: Node) -> bool:
    return node.span.pointer is not None and node.id is not None


def _base_of(node: Node) -> str:
    return getattr(node.settings["extends"].value, "text", "")


def _extending(node: Node, usual: Setting | None) -> Node:
    """`"extends": "none"` declines the project's template."""
    if "extends" not in node.settings:
        return replace(node, settings={**node.settings, "extends": usual}) if usual else node
    if _base_of(node) != "none":
        return node
    return replace(node, settings={key: each for key, each in node.settings.items() if key != "extends"})


@cache
def _built_in(kind: str) -> list[Node]:
    source = Source(BUILT_IN_TEMPLATES, game_of(kind).templates())
    return [node for node in outline_of(parse(source), Path()).top.children if node.kind == kind]
