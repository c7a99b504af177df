"""Where a JSON item lies: by its nesting, else by `evidenceDistribution`, else by `foundAtLocationId`."""

from __future__ import annotations

from dataclasses import replace

from playproof.detective.json_source.server_objects import ServerObject
from playproof.detective.json_source.values import Context, safe_fix
from playproof_dsl.diagnostics import Diagnostic, Related, listed, misspelt, quoted
from playproof_dsl.located_json import Located


class Places:
    def __init__(self, case: ServerObject, context: Context) -> None:
        self._context, self._diagnostics = context, context.diagnostics
        # For each item's id: a location's id, and the mention of the item under it.
        self._listed: dict[str, list[tuple[Located, Located]]] = {}
        self._rows: Located | None = None
        rows = case.node.parts["locations"].parts.values()
        self._locations = {str(row.parts["id"].plain) for row in rows if "id" in row.parts}
        node = case.take("evidenceDistribution")
        self._is_whole = node is None or self._is_well_formed(node)
        if node is not None and self._is_whole:
            self._read(case.open("evidenceDistribution", node))
            self._report_unknown_items(case.peek("evidence"))

    def _is_well_formed(self, distribution: Located) -> bool:
        holds, required = self._context.holds, self._context.required
        rows = distribution.parts.get("locations") if holds(distribution, "object") else None
        for row in rows.parts.values() if rows and rows.plain is not None and holds(rows, "array") else ():
            if holds(row, "object"):
                holds(required(row, "locationId"), "string", "integer")
                ids = required(row, "evidenceIds")
                for id in ids.parts.values() if holds(ids, "array") else ():
                    holds(id, "string", "integer")
        return not _has_broken_part(distribution)

    def _read(self, distribution: ServerObject) -> None:
        """Without `locations` it holds only counts, and places nothing."""
        self._rows = distribution.take("locations")
        for index, row in self._rows.parts.items() if self._rows else ():
            placement = distribution.open(f"locations_{index}", row)
            location, ids = placement.take("locationId"), placement.take("evidenceIds")
            assert location is not None and ids is not None
            for mention in ids.parts.values():
                self._listed.setdefault(str(mention.plain), []).append((location, mention))

    def of(self, item: ServerObject, nested_in: Located | None) -> Located | None:
        id = item.node.parts["id"]
        claimed = item.peek("foundAtLocationId")
        if nested_in is not None:
            places = [(nested_in, id)]
        elif self._rows is None and self._is_whole:
            item.take("foundAtLocationId")
            return claimed and claimed.holding([claimed])
        elif not id.is_broken and (self._is_whole or str(id.plain) in self._listed):
            places = self._listed.get(str(id.plain), [])
        else:
            return id.as_broken()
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
                    fix=safe_fix(claimed.span, places[0][0].plain) if len(names) == 1 else None,
                    related=(Related(places[0][1].span, f"this puts it in {quoted(names[0])}"),),
                )
            )
        return places[0][0].holding([location for location, _ in places]) if places else None

    def _report_unknown_items(self, items: Located | None) -> None:
        """An unknown id may be a misspelling of any item that is not listed, so those are then excused."""
        if items is None or _has_broken_id(items):
            return
        known = dict.fromkeys(str(row.parts["id"].plain) for row in items.parts.values())
        for id in [id for id in self._listed if id not in known]:
            message, span = f"there is no evidence called {quoted(id)}", self._listed[id][0][1].span
            fault = misspelt("unknown-reference", message, id, span, known, "it can be one of")
            meant = self._context.meant_by(id, ["evidence"])
            fix = safe_fix(span, meant) if meant and meant not in self._listed else None
            self._diagnostics.append(replace(fault.diagnostic, fix=fix))
            self._is_whole = False


def _has_broken_part(node: Located) -> bool:
    return node.is_broken or any(map(_has_broken_part, node.parts.values()))


def _has_broken_id(rows: Located) -> bool:
    ids = [row.parts.get("id") for row in rows.parts.values()]
    is_list = isinstance(rows.plain, list) and not rows.is_broken
    return not is_list or any(id is None or id.is_broken or type(id.plain) not in (str, int) for id in ids)
