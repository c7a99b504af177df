"""The records that compiled code works on: each is one flat block, passed as a pointer and copied in one go.

A *holding* is a building, tech or unit, and its count is a level, 0 or 1, or a head count. A *job* is a
mission or the purchase of one more of a holding; missions come first, so a mission's number is its job's.
A *step* of an order is a job to buy, a mission to put first, or `~mission` to call that mission off.
*Room* is the capacity for each resource, followed by housing. A *seat* is one kind of unit that may fill
one of a mission's places.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

NEVER = 1 << 61
NO_JOB = -1
QUEUES = 4
MASK_BITS = 32  # in a mask of resources; any further ones share a bit, which only blurs a preference

Model: TypeAlias = Any
State: TypeAlias = Any
Order: TypeAlias = Any
Chain: TypeAlias = Any
Counts: TypeAlias = Any  # an array within one of the above
Records: TypeAlias = Any  # an array of one of the above, which is how Python hands them over
Log: TypeAlias = Any  # a row for each batch of finished runs: mission, first start, runs, the crew by unit

LOG_HEADER = 3


class Sizes(NamedTuple):
    """Array lengths. They are part of the compiled types, so they come in few and generous sizes."""

    rooms: int = 8
    holdings: int = 64
    jobs: int = 2000
    missions: int = 32
    units: int = 16
    needs: int = 8
    seats: int = 16
    steps: int = 10_000

    @classmethod
    def fitting(cls, wanted: "Sizes") -> "Sizes":
        def grown(size: int, least: int) -> int:
            return size if size >= least else grown(size * 4, least)

        return cls(*map(grown, cls(), wanted))


def new_records(count: int, fields: dict[str, tuple[int, ...]]) -> Records:
    layout = np.dtype([(name, np.int64, shape) for name, shape in fields.items()], align=True)
    return np.zeros(count, layout).view(np.recarray)


def model_fields(sizes: Sizes) -> dict[str, tuple[int, ...]]:
    """The rules, which never change during a search."""
    jobs, holdings, missions = sizes.jobs, sizes.holdings, sizes.missions
    return {
        "resources": (),
        "holdings": (),
        "missions": (),
        "units": (),  # the first holdings are the units
        "training_scale": (),
        "shares": (9,),
        "most_steps": (),
        "most_ticks": (),  # an order that needs more ticks than this is given up
        "useful": (),  # how many holdings are worth trying to buy
        "useful_holding": (holdings,),
        # By holding.
        "first_job": (holdings,),
        "top": (holdings,),
        "start": (holdings,),
        "target": (holdings,),
        "needed": (holdings,),  # the target, or more where other targets force it
        "gates_missions": (holdings,),
        "last_room_gain": (holdings, sizes.rooms),  # the highest level that adds room
        # By job.
        "holding": (jobs,),
        "queue": (jobs,),
        "level": (jobs,),  # the count that it brings its holding to; 0 for a unit
        "seconds": (jobs,),
        "least_seconds": (jobs,),
        "population": (jobs,),
        "cost": (jobs, sizes.rooms),
        "needs": (jobs,),
        "need_holding": (jobs, sizes.needs),
        "need_low": (jobs, sizes.needs),
        "need_high": (jobs, sizes.needs),
        "rate_gain": (jobs, sizes.rooms),
        "room_gain": (jobs, sizes.rooms),
        "bonus_gain": (jobs,),
        "training_gain": (jobs,),
        # By mission.
        "reward": (missions, sizes.rooms),
        "reward_rate": (missions, sizes.rooms),  # a second of the period, rounded up
        "gives": (missions,),  # the resources that it gains, as a mask
        "period": (missions,),  # its time and its cooldown
        "paid": (missions,),
        "headcount": (missions,),
        "seats": (missions,),
        "seat_unit": (missions, sizes.seats),
        "seat_places": (missions, sizes.seats),  # 0 where the seat is another choice for the places before it
    }


def state_fields(sizes: Sizes) -> dict[str, tuple[int, ...]]:
    """A castle part of the way through an order."""
    return {
        "now": (),
        "ticks": (),  # a measure of the work done, the same on any machine
        "position": (),  # in the order that is being followed
        "played": (),  # steps taken
        "logged": (),
        "targets_left": (),  # purchases
        "finish": (),  # the end of the last target bought
        "population": (),
        "headcount": (),
        "bonus": (),  # production is `base_rate` times this
        "training_bonus": (),
        "stock": (sizes.rooms,),
        "base_rate": (sizes.rooms,),
        "room": (sizes.rooms,),
        "bought_room": (sizes.rooms,),  # once all that is under way is complete
        "owned": (sizes.holdings,),
        "bought": (sizes.holdings,),
        "working": (QUEUES,),
        "working_until": (QUEUES,),
        "work_left": (QUEUES,),  # seconds of needed purchases not yet started
        "review": (),  # when the missions must next be looked at
        "held_back": (),  # whether a paid mission waits for stocks
        "contested": (),  # whether a mission waits for units that others have
        "wanted": (),  # the mask of resources that units were last dealt out for
        "stale": (),  # whether the shortlist must be drawn up again
        "listed": (),
        "shortlist": (sizes.missions,),
        "eligible": (sizes.missions,),
        "running": (),
        "running_mission": (sizes.missions,),
        "priority": (sizes.missions,),
        "allowed": (sizes.missions,),
        "ends": (sizes.missions,),
        "repeats": (sizes.missions,),
        "ready_at": (sizes.missions,),
        "idle": (sizes.units,),
        "unassigned": (sizes.units,),
        "picked": (sizes.seats,),
        "crew": (sizes.missions, sizes.seats),
    }


def order_fields(sizes: Sizes) -> dict[str, tuple[int, ...]]:
    """Steps and, once they are played, what came of them."""
    return {
        "length": (),
        "finish": (),
        "steps": (sizes.steps,),
        "starts": (sizes.steps,),
        "ends": (sizes.steps,),
        "outlook": (sizes.steps,),  # the soonest finish that was still possible after each step
    }


CHAIN_FIELDS: dict[str, tuple[int, ...]] = {
    "random": (),
    "temperature": (),
    "evaluations": (),  # still to do in this call
    "ticks": (),  # likewise
    "horizon": (),  # no order is followed past this second
    "focus": (),  # the steps from here on lose no time
    "stride": (),  # steps between checkpoints
    "checkpoints": (),  # how many hold for the current order
}
