"""The shapes that the Armchair Sleuths server and its generator use, rewritten as the case's own form."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal

from playproof.binding.model import Model
from playproof.detective.json_source.places import Places
from playproof.detective.json_source.server_objects import ServerObject
from playproof.detective.json_source.values import Context, is_by_language
from playproof.detective.models import Ap, Case, Evidence, Location, Suspect, Topic
from playproof_dsl.diagnostics import Diagnostic, Related, counted, misspelt, quoted
from playproof_dsl.located_json import Located
from playproof_runtime.detective.play.tables import DEPTHS

RELEVANCES = {"critical": "critical", "important": "supporting", "minor": "low"}

# Any other value of `extends` may be the server's own data.
_BASES = ("armchair_sleuths", "none")
# The server's chances for an item that has none.
_SERVER_CHANCES: dict[str, Decimal] = dict(zip(DEPTHS, map(Decimal, ("0.3", "0.6", "0.9")), strict=True))
# The kind of the rows under each key, and the keys that only the server's shape has in them.
_ROWS = {
    "suspects": ("suspect", {"isGuilty", "apTopics"}),
    "apTopics": ("topic", set[str]()),
    "topics": ("topic", set[str]()),
    "locations": ("location", {"evidenceItems"}),
    "evidenceItems": ("evidence", set[str]()),
    "evidence": ("evidence", {"relevance", "pointsToSuspect", "relatedSuspect", "foundAtLocationId"}),
}


def is_in_servers_shape(case: Located) -> bool:
    rows = [(key, row) for key in _ROWS if key in case.parts for row in case.parts[key].parts.values()]
    if any(not _ROWS[key][1].isdisjoint(row.parts) for key, row in rows):
        return True
    has_names = any("name" in row.parts for _, row in rows)
    is_own = "culprit" in case.parts or "extends" in case.parts
    return "actionPoints" in case.parts or "evidenceDistribution" in case.parts or (has_names and not is_own)


def in_own_form(case: Located, context: Context) -> Located:
    _note_ids(case, context)
    context.note_ids(Case, case)
    return _Rewriting(case, context).case()


def _note_ids(owner: Located, context: Context) -> None:
    for key, (kind, _) in _ROWS.items():
        for row in owner.parts[key].parts.values() if key in owner.parts else ():
            context.note_id(kind, row.parts.get("id"), row.parts.get("name"))
            _note_ids(row, context)


class _Rewriting:
    def __init__(self, node: Located, context: Context) -> None:
        self._context = context
        for key in ("suspects", "locations"):
            context.holds(context.required(node, key), "array")
        self._case = ServerObject(node, Case, context)
        self._suspects = node.parts["suspects"]
        self._nested_evidence: list[Located] = []
        self._places = Places(self._case, context)

    def case(self) -> Located:
        case = self._case
        case.keep("id", "description", "deal")
        case.put("title", case.take("title", "name"))
        if (base := case.peek("extends")) is not None and base.plain in _BASES:
            case.keep("extends")
        case.put("victim", self._victim())
        # It is not taken, so a host that reads it from `meta` still finds it there.
        case.put("language", case.peek("language") if self._context.language else None)
        case.put("ap", self._action_points())
        case.put("suspects", self._rows(case, "suspects", Suspect, self._suspect))
        case.put("culprit", self._culprit())
        case.put("locations", self._rows(case, "locations", Location, self._location))
        listed = self._rows(case, "evidence", Evidence, self._evidence)
        # A location that cannot be read may hold items.
        locations = case.node.parts["locations"]
        unseen = [node for node in (locations, *locations.parts.values()) if node.is_broken]
        case.put("evidence", (listed or locations).holding([*self._nested_evidence, *unseen, *_each(listed)]))
        return case.finished()

    def _rows(
        self, owner: ServerObject, key: str, shape: type[Model], fill: Callable[[ServerObject], None]
    ) -> Located | None:
        rows = owner.take(key)
        if rows is None or not self._context.holds(rows, "array"):
            return rows
        rewritten = []
        for row in rows.parts.values():
            if self._context.holds(row, "object"):
                self._context.holds(self._context.required(row, "id"), "string", "integer")
                members = ServerObject(row, shape, self._context)
                members.keep("id", "description", title="name")
                fill(members)
                row = members.finished()
            rewritten.append(row)
        return rows.holding(rewritten)

    def _victim(self) -> Located | None:
        victim = self._case.take("victim")
        is_object = victim is not None and isinstance(victim.plain, dict)
        # `{"age": 40, "job": "cook"}` has keys that look like languages too.
        if victim and is_by_language(victim) and all(tag[2:3] in "-_" for tag in victim.parts if tag[2:]):
            is_object = "id" in victim.parts and self._context.language != "id"
        return self._case.open("victim", victim).take("name") if victim and is_object else victim

    def _culprit(self) -> Located | None:
        flags = [(row, row.parts.get("isGuilty")) for row in self._suspects.parts.values()]
        guilty = [(row, flag) for row, flag in flags if flag is not None and flag.plain is True]
        if len(guilty) > 1:
            self._context.diagnostics.append(
                Diagnostic(
                    "several-culprits",
                    f"{len(guilty)} suspects are guilty, and a case has one culprit",
                    guilty[1][1].span,
                    help="set `isGuilty` to `false` for the others",
                    related=(Related(guilty[0][1].span, "this is the first"),),
                )
            )
        elif guilty and not self._suspects.is_broken and (id := _id_of(guilty[0][0])) is not None:
            self._compare_solution(*guilty[0])
            return guilty[0][1].holding(id)
        nodes = [self._suspects, *(node for pair in flags for node in pair if node is not None)]
        is_unknown = guilty or any(node.is_broken for node in nodes)
        return Located(None, self._suspects.key, self._suspects.key, is_broken=True) if is_unknown else None

    def _compare_solution(self, culprit: Located, flag: Located) -> None:
        solution = self._case.peek("solution")
        who = solution.parts.get("who") if solution else None
        if who is None or not isinstance(who.plain, str):
            return
        named = [
            row
            for row in self._suspects.parts.values()
            if any(row.parts[key].plain == who.plain for key in ("id", "name") if key in row.parts)
        ]
        if named and all(row is not culprit for row in named):
            self._context.diagnostics.append(
                Diagnostic(
                    "conflicting-solution",
                    f"the solution names {quoted(who.plain)}, but another suspect is the guilty one",
                    who.span,
                    "warning",
                    help="make them agree; `isGuilty` decides",
                    related=(Related(flag.span, "the culprit is marked here"),),
                )
            )

    def _action_points(self) -> Located | None:
        node = self._case.take("actionPoints")
        if node is None or not self._context.holds(node, "object"):
            return node
        points = self._case.open("actionPoints", node, Ap)
        points.keep("initial", "maximum", "emergency")
        points.put("cost", self._by_depth(points, "costs", {}))
        points.adopt_fields()
        return node.holding(points.own)

    def _by_depth(self, owner: ServerObject, key: str, usual: dict[str, Decimal]) -> Located | None:
        node = owner.take(key)
        if node is not None and not self._context.holds(node, "object"):
            return node
        amounts = owner.open(key, node) if node else None
        place = node or owner.node.parts.get("id") or owner.node
        found = {depth: place.holding(amount) for depth, amount in usual.items()}
        found |= {depth: amount for depth in DEPTHS if amounts and (amount := amounts.take(depth))}
        return place.holding(found) if found else None

    def _suspect(self, suspect: ServerObject) -> None:
        self._context.holds(suspect.take("isGuilty"), "boolean")
        suspect.keep("emoji")
        suspect.put("topics", self._rows(suspect, "apTopics", Topic, self._topic))

    def _topic(self, topic: ServerObject) -> None:
        topic.take("triggered")  # a player's state, not content
        topic.keep("category", "keywords", "reply", reward="apReward", needs_quality="requiresQuality")

    def _location(self, location: ServerObject) -> None:
        location.keep("emoji")
        place = location.node.parts["id"]
        items = self._rows(location, "evidenceItems", Evidence, lambda item: self._evidence(item, place))
        self._nested_evidence += _each(items)

    def _evidence(self, item: ServerObject, nested_in: Located | None = None) -> None:
        item.keep("emoji", "type", "significance")
        item.put("at", self._places.of(item, nested_in))
        item.put("importance", item.take("importance") or self._relevance(item.take("relevance")))
        item.put("implicates", self._implicated(item))
        is_placed_by_server = nested_in is None and "at" in item.own
        usual = _SERVER_CHANCES if is_placed_by_server and not item.peek("chance") else {}
        item.put("chance", self._by_depth(item, "discoveryProbability", usual))
        item.put("hint", item.take("hint", "interpretationHint"))

    def _relevance(self, node: Located | None) -> Located | None:
        if node is None or not self._context.holds(node, "string"):
            return node
        if node.plain.lower() in RELEVANCES:
            return node.holding(RELEVANCES[node.plain.lower()])
        message = f"{quoted(node.plain)} is not a choice for `relevance`"
        fault = misspelt("unknown-choice", message, node.plain, node.span, RELEVANCES, "the choices are")
        self._context.diagnostics.append(fault.diagnostic)
        return node.as_broken()

    def _implicated(self, item: ServerObject) -> Located | None:
        related = item.take("relatedSuspect")
        if related is not None and related.plain != "":
            return related.holding([related])
        index, suspects = item.take("pointsToSuspect"), self._suspects.parts
        if index is None or not self._context.holds(index, "integer"):
            return index
        if index.plain not in suspects and not self._suspects.is_broken:
            message = f"there is no suspect {index.plain}: the case has {counted(len(suspects), 'suspect')}"
            advice = "`pointsToSuspect` counts from 0; write `null` for nobody"
            self._context.diagnostics.append(
                Diagnostic("unknown-reference", message, index.span, help=advice)
            )
        id = _id_of(suspects[index.plain]) if index.plain in suspects else None
        return index.as_broken() if id is None else index.holding([index.holding(id)])


def _id_of(row: Located) -> str | None:
    id = row.parts.get("id")
    return None if id is None or id.is_broken or id.plain == "" else str(id.plain)


def _each(rows: Located | None) -> list[Located]:
    return [] if rows is None else [rows] if rows.is_broken else list(rows.parts.values())
