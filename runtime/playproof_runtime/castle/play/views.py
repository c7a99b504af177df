"""What a host is told of a castle."""

from __future__ import annotations

from collections.abc import Iterable

from playproof_runtime.castle.play.effects import HOUR, Exact
from playproof_runtime.castle.play.jobs import BUILD, RESEARCH
from playproof_runtime.castle.play.plan import action_of
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.castle.play.wording import missing_targets
from playproof_runtime.json_codec import JsonObject


def view_of(castle: Castle) -> JsonObject:
    """Amounts are rounded down; the castle keeps the remainders. A building's level is that of its highest copy."""
    rules, economy = castle.rules, castle.rules.economy

    def by_resource(grains: Iterable[Exact | None]) -> JsonObject:
        rows = zip(rules.resources, grains, strict=True)
        return {name: None if amount is None else amount // rules.grains for name, amount in rows}

    copies = {row.id: _owned(castle, BUILD, row.id) for row in economy.buildings}
    techs = {row.id: _owned(castle, RESEARCH, row.id)[0] for row in economy.techs}
    view = {
        "ok": True,
        "time": castle.now,
        "stock": by_resource(castle.stock),
        "capacity": by_resource(castle.caps),
        "hourly": by_resource(rate * HOUR for rate in castle.rates),
        "population": castle.population,
        "housing": castle.housing,
        "levels": {id: max(levels) for id, levels in copies.items()},
        "techs": [id for id, level in techs.items() if level],
        "army": {row.id: count for row, count in zip(economy.units, castle.army, strict=True)},
        "idle": {row.id: count for row, count in zip(economy.units, castle.idle, strict=True)},
        "running": [action_of(rules, run).to_json() for run in sorted(castle.pending)],
        "missing": list(missing_targets(castle)),
        "done": castle.finish is not None,
        "finish": castle.finish,
    }
    # The keys of a mechanic are there only where the content uses it.
    if any(row.copies > 1 for row in economy.buildings):
        view["copies"] = {id: levels for id, levels in copies.items() if len(levels) > 1}
    if any(row.top > 1 for row in economy.techs):
        view["tech_levels"] = techs
    if economy.power is not None:
        view["supply"], view["draw"] = (
            int(castle.totals[rules.effects.supply]),
            castle.totals[rules.effects.draw],
        )
    if rules.has_upkeep:
        rows = zip(rules.resources, castle.stock, castle.rates, strict=True)
        view["starving"] = [name for name, stock, rate in rows if rate < 0 and not stock]
    if rules.visits.windows:
        view["next_visit"] = rules.visits.next_online(castle.now)
        view["online"] = view["next_visit"] == castle.now
    return view


def _owned(castle: Castle, kind: int, id: str) -> list[int]:
    return [castle.owned[holding] for holding in castle.rules.holdings_of(kind, id)]
