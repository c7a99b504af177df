"""A JSON case, in either shape, as the syntax tree that the same case in `.play` would have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import PurePath

from playproof.detective.json_source import schema
from playproof.detective.json_source.located import Located, read_json
from playproof.detective.json_source.members import (
    Conversion,
    Members,
    as_chance,
    as_flag,
    as_number,
    as_text,
    as_texts,
    as_word,
    converted,
    field,
    section,
    word,
)
from playproof.detective.json_source.places import Places
from playproof.detective.models import WEIGHTS
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Fault, Related, counted, quoted
from playproof_dsl.source import Source, Span
from playproof_dsl.tokens import clean
from playproof_runtime.detective.play.tables import DEPTHS
from playproof_runtime.json_codec import JsonObject

# The server's chances for an item that has none.
_SERVER_CHANCES = dict(zip(DEPTHS, map(Decimal, ("0.3", "0.6", "0.9")), strict=True))
_IMPORTANCES = {**{str(weight): name for name, weight in WEIGHTS.items()}, **schema.RELEVANCES}


def convert(source: Source) -> tree.Document:
    document = tree.Document(source, [], [], [])
    try:
        top = read_json(source, document.diagnostics)
    except Fault as fault:
        document.diagnostics.append(fault.diagnostic)
        document.items.append(tree.Broken(Span(source, 0, len(source.text))))
        return document
    name = clean(PurePath(source.name).stem)
    cases = {name: top}
    if isinstance(top.plain, list):
        cases = {f"{name}-{index + 1}": case for index, case in top.parts.items()}
    for fallback_id, case in cases.items():
        document.diagnostics += [fault.diagnostic for fault in schema.violations(case)]
        if not case.is_broken:
            document.items.append(_Case(case, document.diagnostics).block(fallback_id))
    return document


def _importance(node: Located) -> tree.Value:
    return word(_IMPORTANCES[str(node.plain)], node.span)


def _prose(members: Members) -> list[tree.Item]:
    return [*members.field("emoji", as_text), *members.field("description", as_text)]


def _per_depth(amounts: dict[str, Located], conversion: Conversion, span: Span) -> tree.Value:
    if any(node.is_broken for node in amounts.values()):
        return tree.Broken(span)
    parts = (
        tree.Phrase((conversion(node), word(depth, node.span)), node.span) for depth, node in amounts.items()
    )
    return tree.Items(tuple(parts), span)


class _Case:
    def __init__(self, node: Located, diagnostics: list[Diagnostic]) -> None:
        self._members = Members(node, schema.CASE)
        self._diagnostics = diagnostics
        suspects = self._members.peek("suspects")
        assert suspects is not None
        self._suspects = suspects
        self._nested_evidence: list[tree.Item] = []
        self._places = Places(self._members, diagnostics)

    def block(self, fallback_id: str) -> tree.Block:
        case = self._members
        items: list[tree.Item] = [
            *case.field("description", as_text),
            *self._victim(),
            *self._culprit(),
            *case.field("deal", as_word),
            *self._action_points(),
            *self._children(case, "suspects", "suspect", schema.SUSPECT, self._suspect),
            *self._children(case, "locations", "location", schema.LOCATION, self._location),
            *self._nested_evidence,
            *self._unseen_evidence(),
            *self._children(case, "evidence", "evidence", schema.EVIDENCE, self._evidence),
        ]
        block = self._block("case", case, items, ("title", "name"))
        if case.peek("id") is None:
            block.id, block.broken = word(fallback_id, block.kind[0].span), False
        return block

    def _block(
        self, kind: str, members: Members, items: list[tree.Item], title_keys: tuple[str, ...] = ("name",)
    ) -> tree.Block:
        span = members.node.span
        id, title = members.take("id"), members.take(*title_keys)
        block = tree.Block((word(kind, span._replace(end=span.start + 1)),), None, None, items, span)
        if id is None or id.is_broken:
            block.broken = True
        else:
            block.id = as_word(id)
        if title is not None and not title.is_broken:
            block.title = as_text(title)
        if residue := members.residue():
            items.append(section("meta", residue, span))
        self._diagnostics += members.slips()
        return block

    def _children(
        self,
        owner: Members,
        key: str,
        kind: str,
        shape: JsonObject,
        fill: Callable[[Members], list[tree.Item]],
    ) -> Iterator[tree.Item]:
        rows = owner.take(key)
        for row in [] if rows is None else [rows] if rows.is_broken else rows.parts.values():
            if row.is_broken:
                yield _misread(kind, row)
            else:
                members = Members(row, shape)
                yield self._block(kind, members, fill(members))

    def _unseen_evidence(self) -> list[tree.Block]:
        """A location that cannot be read may hold items."""
        rows = self._members.node.parts["locations"]
        return [_misread("evidence", node) for node in (rows, *rows.parts.values()) if node.is_broken]

    def _victim(self) -> list[tree.Field]:
        victim = self._members.peek("victim")
        if victim is None or victim.is_broken or isinstance(victim.plain, str):
            return self._members.field("victim", as_text)
        self._members.take("victim")
        return self._members.open("victim", victim, schema.CASE["properties"]["victim"]).field(
            "victim", as_text, "name"
        )

    def _culprit(self) -> list[tree.Field]:
        suspects = self._suspects.parts.values()
        flags = [(row, row.parts.get("isGuilty")) for row in suspects]
        guilty = [(row, flag) for row, flag in flags if flag is not None and flag.plain is True]
        if len(guilty) > 1:
            self._diagnostics.append(
                Diagnostic(
                    "several-culprits",
                    f"{len(guilty)} suspects are guilty, and a case has one culprit",
                    guilty[1][1].span,
                    help="set `isGuilty` to `false` for the others",
                    related=(Related(guilty[0][1].span, "this is the first"),),
                )
            )
        elif guilty and not self._suspects.is_broken and not (id := guilty[0][0].parts["id"]).is_broken:
            self._compare_solution(*guilty[0])
            return [field("culprit", word(str(id.plain), guilty[0][1].span))]
        nodes = [self._suspects, *(node for pair in flags for node in pair if node is not None)]
        is_unknown = guilty or any(node.is_broken for node in nodes)
        return [field("culprit", tree.Broken(self._suspects.key))] if is_unknown else []

    def _compare_solution(self, culprit: Located, flag: Located) -> None:
        solution = self._members.peek("solution")
        who = solution.parts.get("who") if solution else None
        if who is None or not isinstance(who.plain, str):
            return
        named = [
            row
            for row in self._suspects.parts.values()
            if any(row.parts[key].plain == who.plain for key in ("id", "name") if key in row.parts)
        ]
        if named and all(row is not culprit for row in named):
            self._diagnostics.append(
                Diagnostic(
                    "conflicting-solution",
                    f"the solution names {quoted(who.plain)}, but another suspect is the guilty one",
                    who.span,
                    "warning",
                    help="make them agree; `isGuilty` decides",
                    related=(Related(flag.span, "the culprit is marked here"),),
                )
            )

    def _action_points(self) -> list[tree.Item]:
        node = self._members.take("actionPoints")
        if node is None:
            return []
        keys = ("initial", "maximum", "emergency")
        if node.is_broken:
            return [section("ap", [field(key, tree.Broken(node.span)) for key in (*keys, "cost")], node.key)]
        points = self._members.open("actionPoints", node, schema.ACTION_POINTS)
        items: list[tree.Item] = [item for key in keys for item in points.field(key, as_number)]
        if costs := self._by_depth(points, "costs", schema.COSTS):
            items.append(field("cost", _per_depth(costs, as_number, node.parts["costs"].span)))
        return [section("ap", items, node.key)]

    def _by_depth(self, owner: Members, key: str, shape: JsonObject) -> dict[str, Located]:
        node = owner.take(key)
        if node is None or node.is_broken:
            return {} if node is None else dict.fromkeys(DEPTHS, node)
        members = owner.open(key, node, shape)
        return {depth: amount for depth in DEPTHS if (amount := members.take(depth)) is not None}

    def _suspect(self, suspect: Members) -> list[tree.Item]:
        suspect.take("isGuilty")
        return [*_prose(suspect), *self._children(suspect, "apTopics", "topic", schema.TOPIC, self._topic)]

    def _topic(self, topic: Members) -> list[tree.Item]:
        topic.take("triggered")  # a player's state, not content
        return [
            *topic.field("category", as_word),
            *topic.field("keywords", as_texts),
            *topic.field("reward", as_number, "apReward"),
            *topic.field("needs_quality", as_flag, "requiresQuality"),
            *topic.field("description", as_text),
            *topic.field("reply", as_text),
        ]

    def _location(self, location: Members) -> list[tree.Item]:
        self._nested_evidence += self._children(
            location,
            "evidenceItems",
            "evidence",
            schema.EVIDENCE,
            lambda item: self._evidence(item, location.peek("id")),
        )
        return _prose(location)

    def _evidence(self, item: Members, nested_in: Located | None = None) -> list[tree.Item]:
        chances = self._by_depth(item, "discoveryProbability", schema.CHANCES)
        span = (item.peek("discoveryProbability") or item.node.parts["id"]).span
        if nested_in is None:
            chances = {
                depth: chances.get(depth) or Located(usual, span, span)
                for depth, usual in _SERVER_CHANCES.items()
            }
        return [
            *self._places.of(item, nested_in),
            *item.field("type", as_word),
            *item.field("importance", _importance, "importance", "relevance"),
            *self._implicated(item),
            *([field("chance", _per_depth(chances, as_chance, span))] if chances else []),
            *_prose(item),
            *item.field("significance", as_text),
            *item.field("hint", as_text, "hint", "interpretationHint"),
        ]

    def _implicated(self, item: Members) -> list[tree.Field]:
        related = item.take("relatedSuspect")
        if related is not None and related.plain != "":
            return [field("implicates", converted(related, as_word))]
        return item.field("implicates", self._suspect_at, "pointsToSuspect")

    def _suspect_at(self, index: Located) -> tree.Value:
        suspects = self._suspects.parts
        if index.plain not in suspects and not self._suspects.is_broken:
            message = f"there is no suspect {index.plain}: the case has {counted(len(suspects), 'suspect')}"
            advice = "`pointsToSuspect` counts from 0; write `null` for nobody"
            self._diagnostics.append(Diagnostic("unknown-reference", message, index.span, help=advice))
        id = suspects[index.plain].parts.get("id") if index.plain in suspects else None
        return tree.Broken(index.span) if id is None or id.is_broken else word(str(id.plain), index.span)


def _misread(kind: str, node: Located) -> tree.Block:
    """It stands for any number of blocks, so nothing is said of what the case seems to lack."""
    return tree.Block((word(kind, node.span),), None, None, [], node.span, broken=True)
