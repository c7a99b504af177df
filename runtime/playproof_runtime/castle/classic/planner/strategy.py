"""The choices that one run of the planner makes differently from another."""

from __future__ import annotations

from typing import Any, NamedTuple


class Strategy(NamedTuple):
    """Shares are in percent."""

    # The share of the time that is left in which something that no target needs must pay for itself.
    upgrade_payback: int = 85
    mission_payback: int = 70
    # How much the resource that is slowest to earn counts in that judgement; at 0, all count the same.
    focus: int = 2
    # What the best mission's return counts for against a producer's.
    mission_bias: int = 170
    # What the wait for an investment counts for in its rank, beside its cost.
    impatience: int = 100
    # A lesser job may go first if it delays a better one by at most this share of its own duration.
    tolerance: int = 40
    # How needed jobs that earn nothing are ordered: a key of `agenda.ORDERS`.
    order: str = "cheapest"
    # Research or training goes before investments when it needs this share of the time that is left.
    urgency: int = 100
    # Whether a mission that lies on the way to a better one is opened first.
    in_stages: bool = True
    # Whether a producer goes before a mission that it would let be paid for sooner.
    shortcuts: bool = True
    # Whether research and training go before upgrades that earn nothing.
    side_queues_first: bool = True
    # Whether an upgrade that closes a paying mission waits until nothing else is left to build.
    keep_missions_open: bool = True
    # Whether missions that cost something run when they pay, or only when nothing else gives a resource.
    paid_missions: bool = True


# Buys nothing that the targets do not force, and so cannot run out of anything by its own fault.
FRUGAL = Strategy(upgrade_payback=0, mission_payback=0, tolerance=0, paid_missions=False)

# What the portfolio changes, in turn; the changes that most often help come first.
CHANGES: tuple[dict[str, Any], ...] = (
    {"mission_payback": 35, "upgrade_payback": 40},
    {"mission_payback": 120, "focus": 0},
    {"mission_bias": 60},
    {"upgrade_payback": 150},
    {"mission_payback": 120, "upgrade_payback": 40},
    {"upgrade_payback": 0},
    {"tolerance": 200, "order": "most_work_left"},
    {"side_queues_first": False},
    {"tolerance": 75, "order": "slowest_for_its_cost"},
    {"mission_payback": 200},
    {"tolerance": 0},
    {"focus": 4},
    {"shortcuts": False},
    {"mission_payback": 0},
    {"in_stages": False},
    {"impatience": 300},
    {"focus": 1},
    {"impatience": 30},
    {"mission_bias": 100},
    {"order": "longest"},
    {"keep_missions_open": False},
    {"paid_missions": False},
    {"urgency": 60},
    {"mission_bias": 400},
    {"urgency": 1000},
    {"tolerance": 500},
    {"order": "cheapest"},
    {"upgrade_payback": 250},
    {"impatience": 0},
)
ABOUT_MISSIONS = frozenset(
    {"mission_payback", "mission_bias", "keep_missions_open", "paid_missions", "in_stages", "shortcuts"}
)
