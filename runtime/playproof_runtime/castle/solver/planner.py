"""The planner: the same legal plan for the same tables, on any machine."""

from __future__ import annotations

from playproof_runtime.castle.classic import planner
from playproof_runtime.castle.classic.rules import classic_rules
from playproof_runtime.castle.play.plan import Plan
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.errors import Refused


def plan_castle(rules: Rules, *, missions: bool = True) -> Plan:
    """A fast plan, already replayed. Refuses with `unreachable` and a proof, or with `no_plan`."""
    if (classic := classic_rules(rules.economy, rules.castle)) is None:
        raise Refused("no_plan", "the planner cannot model this economy")
    return planner.plan_castle(classic, missions=missions)
