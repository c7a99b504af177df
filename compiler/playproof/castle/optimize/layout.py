"""The records that compiled code works on: each is one flat block, passed as a pointer and copied in one go.

Holdings and totals are numbered as in the rules. Of the *jobs*, missions come first, so a mission's number is
its job's; the last is the *goal*, which requires the targets and costs the targets of stock, and is never bought.
A *step* of an order is a job to buy, a mission to put first, `~mission` to call it off, SWITCH or PAUSE.
*Room* is the capacity for each resource, followed by housing. A *seat* is one kind of unit that may fill
one of a mission's places. Times and counts are whole numbers; amounts are floats.
"""

from typing import Any, TypeAlias

import numpy as np

NEVER = 1 << 61
LONGEST = 1 << 45  # no time or count is above this, so that MAX_STEPS of them can be added up
PLENTY = 1e200  # nor any amount above this
# Floats that differ by less than this share count as equal, so that exact ties fall as they do in the rules.
NEARLY = 1 - 2.0**-44
NO_JOB = -1

Fields: TypeAlias = dict[str, tuple[int, ...]]
Model: TypeAlias = Any
State: TypeAlias = Any
Order: TypeAlias = Any
Chain: TypeAlias = Any
Counts: TypeAlias = Any  # an array within one of the above
Records: TypeAlias = Any  # an array of one of the above, which is how Python hands them over
Log: TypeAlias = Any  # a row for each batch of finished runs: mission, first start, runs, the crew by unit

LOG_HEADER = 3


# Array lengths are part of the compiled types. There is one generous set, so that there is one compilation.
MAX_RESOURCES = 32
MAX_HOLDINGS = 400
MAX_UNITS = 100
MAX_QUEUES = 32
MAX_WORKING = 100  # jobs under way in all queues together; a further one waits
MAX_VISITS = 100
MAX_TOTALS = 400
MAX_MISSIONS = 100
MAX_SEATS = 400
MAX_JOBS = 10_000
MAX_NEEDS = 50_000
MAX_CHANGES = 100_000
MAX_STEPS = 30_000
_ROOMS = MAX_RESOURCES + 1

# Turns off, or on again, the preference for missions that give what the next purchase lacks.
SWITCH = ~MAX_MISSIONS
# The next purchase gives way to the missions once, and then waits until something ends.
PAUSE = SWITCH - 1

_FLOATS = {
    *("cost", "population", "room_gain", "change", "reward", "reward_rate", "seconds_at_speed_1"),
    *("stock", "rate", "totals", "room", "bought_room", "housed"),
}


def new_records(count: int, fields: Fields) -> Records:
    columns = [(name, np.float64 if name in _FLOATS else np.int64, shape) for name, shape in fields.items()]
    return np.zeros(count, np.dtype(columns, align=True)).view(np.recarray)


# The rules, which never change during a search.
MODEL_FIELDS: Fields = {
    "resources": (),
    "holdings": (),
    "missions": (),
    "first_unit": (),  # the holdings from here on are the units
    "queues": (),
    "goal": (),
    "most_steps": (),
    "most_ticks": (),  # an order that needs more ticks than this is given up
    "useful": (),  # how many holdings are worth trying to buy
    "useful_holding": (MAX_HOLDINGS,),
    "visits": (),
    "visit_first": (MAX_VISITS,),
    "visit_last": (MAX_VISITS,),
    # Where things are among the totals.
    "supply_slot": (),
    "draw_slot": (),
    "upkeep_slot": (MAX_RESOURCES,),
    "factor_slot": (MAX_RESOURCES,),
    "speed_slot": (MAX_QUEUES,),
    "sources": (),
    "source_slot": (MAX_TOTALS,),
    "source_resource": (MAX_TOTALS,),
    "source_factor": (MAX_TOTALS,),
    "source_draws": (MAX_TOTALS,),
    "slots": (MAX_QUEUES,),
    # By holding.
    "first_job": (MAX_HOLDINGS,),
    "top": (MAX_HOLDINGS,),
    "start": (MAX_HOLDINGS,),
    "first_copy": (MAX_HOLDINGS,),
    "copies": (MAX_HOLDINGS,),
    "gates_missions": (MAX_HOLDINGS,),
    "last_room_gain": (MAX_HOLDINGS, _ROOMS),  # the highest level that adds room
    # By job.
    "holding": (MAX_JOBS,),
    "queue": (MAX_JOBS,),
    "level": (MAX_JOBS,),  # the count that it brings its holding to; 0 for a unit
    "target": (MAX_JOBS,),  # how many copies at this level, or how many units, the targets name
    "needed": (MAX_JOBS,),  # the same, or more where other targets force it
    "seconds": (MAX_JOBS,),
    "seconds_at_speed_1": (MAX_JOBS,),
    "least_seconds": (MAX_JOBS,),
    "population": (MAX_JOBS,),
    "cost": (MAX_JOBS, _ROOMS),
    "room_gain": (MAX_JOBS, _ROOMS),
    "moves_rates": (MAX_JOBS,),
    "first_need": (MAX_JOBS + 1,),
    "first_change": (MAX_JOBS + 1,),
    "first_scale": (MAX_JOBS,),  # its changes add up to here, and multiply from here on
    # By mission.
    "reward": (MAX_MISSIONS, _ROOMS),
    "reward_rate": (MAX_MISSIONS, _ROOMS),  # a second of the period
    "gives": (MAX_MISSIONS,),  # the resources that it gains, as a mask
    "period": (MAX_MISSIONS,),  # its time and its cooldown
    "paid": (MAX_MISSIONS,),
    "headcount": (MAX_MISSIONS,),
    "first_seat": (MAX_MISSIONS + 1,),
    # By requirement, change and seat. A job's own run from its first up to the next job's first.
    "need_holding": (MAX_NEEDS,),  # the first copy
    "need_low": (MAX_NEEDS,),
    "need_high": (MAX_NEEDS,),
    "need_copies": (MAX_NEEDS,),
    "change_slot": (MAX_CHANGES,),
    "change": (MAX_CHANGES,),
    "seat_unit": (MAX_SEATS,),
    "seat_places": (MAX_SEATS,),  # 0 where the seat is another choice for the places before it
}


# A castle part of the way through an order.
STATE_FIELDS: Fields = {
    "now": (),
    "ticks": (),  # a measure of the work done, the same on any machine
    "position": (),  # in the order that is being followed
    "played": (),  # steps taken
    "pauses": (),  # still to take before the next purchase
    "paused_until": (),
    "logged": (),
    "targets_left": (),  # purchases
    "finish": (),  # the end of the last target bought
    "starved": (),
    "falling": (),  # the resources whose stocks fall, as a mask
    "housed": (),
    "headcount": (),
    "stock": (_ROOMS,),
    "rate": (_ROOMS,),
    "room": (_ROOMS,),
    "bought_room": (_ROOMS,),  # once all that is under way is complete
    "totals": (MAX_TOTALS,),
    "owned": (MAX_HOLDINGS,),
    "bought": (MAX_HOLDINGS,),
    "under_way": (),
    "working": (MAX_WORKING + 1,),  # from 1 up to `under_way`, and the last ends first
    "working_until": (MAX_WORKING + 1,),  # the one at 0 is NEVER
    "busy": (MAX_QUEUES,),
    "last_end": (MAX_QUEUES,),
    "work_left": (MAX_QUEUES,),  # seconds of needed purchases not yet started
    "review": (),  # when the missions must next be looked at
    "held_back": (),  # whether a paid mission waits for stocks
    "contested": (),  # whether a mission waits for units that others have
    "by_priority": (),  # whether units are dealt out without regard to what the next purchase lacks
    "wanted": (),  # the mask of resources that units were last dealt out for
    "stale": (),  # whether the shortlist must be drawn up again
    "listed": (),
    "shortlist": (MAX_MISSIONS,),
    "eligible": (MAX_MISSIONS,),
    "running": (),
    "running_mission": (MAX_MISSIONS,),
    "priority": (MAX_MISSIONS,),
    "allowed": (MAX_MISSIONS,),
    "ends": (MAX_MISSIONS,),
    "repeats": (MAX_MISSIONS,),
    "inherited": (MAX_MISSIONS,),  # whether the run was out before second 0
    "ready_at": (MAX_MISSIONS,),
    "idle": (MAX_UNITS,),
    "unassigned": (MAX_UNITS,),
    "picked": (MAX_SEATS,),
    "crew": (MAX_SEATS,),
}


# Steps and, once they are played, what came of them.
ORDER_FIELDS: Fields = {
    "length": (),
    "finish": (),
    "steps": (MAX_STEPS,),
    "starts": (MAX_STEPS,),
    "ends": (MAX_STEPS,),
    "outlook": (MAX_STEPS,),  # the soonest finish that was still possible after each step
}


CHAIN_FIELDS: Fields = {
    "random": (),
    "temperature": (),
    "evaluations": (),  # still to do in this call
    "ticks": (),  # likewise
    "horizon": (),  # no order is followed past this second
    "focus": (),  # the steps from here on lose no time
    "stride": (),  # steps between checkpoints
    "checkpoints": (),  # how many hold for the current order
}
