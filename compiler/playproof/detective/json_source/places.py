"""Where a JSON item lies: by its nesting, else by `evidenceDistribution`, else by `foundAtLocationId`."""

from __future__ import annotations

from playproof.detective.json_source import schema
from playproof.detective.json_source.located import Located
from playproof.detective.json_source.members import Members, as_word, converted, field
from playproof_dsl import tree
from playproof_dsl.diagnostics import Diagnostic, Related, listed, misspelt, quoted


class Places:
    def __init__(self, case: Members, diagnostics: list[Diagnostic]) -> None:
        self._diagnostics = diagnostics
        # For each item's id: a location's id, and the mention of the item under it.
        self._listed: dict[str, list[tuple[Located, Located]]] = {}
        self._rows: Located | None = None
        rows = case.node.parts["locations"].parts.values()
        self._locations = {str(row.parts["id"].plain) for row in rows if "id" in row.parts}
        node = case.take("evidenceDistribution")
        self._is_whole = node is None or not _has_broken_part(node)
        if node is not None and self._is_whole:
            self._read(case.open("evidenceDistribution", node, schema.DISTRIBUTION))
            self._report_unknown_items(case.peek("evidence"))

    def _read(self, distribution: Members) -> None:
        """Without `locations` it holds only counts, and places nothing."""
        self._rows = distribution.take("locations")
        for index, row in self._rows.parts.items() if self._rows else ():
            placement = distribution.open(f"locations_{index}", row, schema.PLACEMENT)
            location, ids = placement.take("locationId"), placement.take("evidenceIds")
            assert location is not None and ids is not None
            for mention in ids.parts.values():
                self._listed.setdefault(str(mention.plain), []).append((location, mention))

    def of(self, item: Members, nested_in: Located | None) -> list[tree.Field]:
        id = item.node.parts["id"]
        claimed = item.peek("foundAtLocationId")
        if nested_in is not None:
            places = [(nested_in, id)]
        elif self._rows is None and self._is_whole:
            return item.field("at", as_word, "foundAtLocationId")
        elif not id.is_broken and (self._is_whole or str(id.plain) in self._listed):
            places = self._listed.get(str(id.plain), [])
        else:
            return [field("at", tree.Broken(id.span))]
        names = [str(location.plain) for location, _ in places]
        if claimed is None or claimed.is_broken or str(claimed.plain) in ("", *names):
            item.take("foundAtLocationId")
        elif places and self._locations.issuperset(names):
            self._diagnostics.append(
                Diagnostic(
                    "conflicting-location",
                    f"{quoted(str(id.plain))} is placed in {listed(names)}, "
                    f"but its `foundAtLocationId` is {quoted(str(claimed.plain))}",
                    claimed.span,
                    "warning",
                    help="make them agree; `foundAtLocationId` is the one that is ignored",
                    related=(Related(places[0][1].span, f"this puts it in {quoted(names[0])}"),),
                )
            )
        words = tuple(converted(location, as_word) for location, _ in places)
        return [field("at", tree.Items(words, words[0].span) if words[1:] else words[0])] if words else []

    def _report_unknown_items(self, items: Located | None) -> None:
        """An unknown id may be a slip for any item that is not listed, so those are then excused."""
        if items is None or _has_broken_id(items):
            return
        known = dict.fromkeys(str(row.parts["id"].plain) for row in items.parts.values())
        for id in [id for id in self._listed if id not in known]:
            message, span = f"there is no evidence called {quoted(id)}", self._listed[id][0][1].span
            fault = misspelt("unknown-reference", message, id, span, known, "it can be one of")
            self._diagnostics.append(fault.diagnostic)
            self._is_whole = False


def _has_broken_part(node: Located) -> bool:
    return node.is_broken or any(map(_has_broken_part, node.parts.values()))


def _has_broken_id(rows: Located) -> bool:
    return rows.is_broken or any(row.is_broken or row.parts["id"].is_broken for row in rows.parts.values())
