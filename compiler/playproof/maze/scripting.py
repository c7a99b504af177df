"""A match's messages and replies, as `test` blocks write them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, get_args

from playproof.binding.forms import words
from playproof.binding.forms.collections import ListOf
from playproof.binding.forms.numbers import Whole
from playproof.binding.forms.references import Ref, Reference
from playproof.binding.forms.words import Choice
from playproof.binding.model import Flag, Model, field
from playproof.binding.types import ANY, FLAG, NUMBER, TEXT, WORD, Type, list_of, one_of, record
from playproof.contract.scripting import (
    MILLIMETRES,
    MILLISECONDS,
    Action,
    Ids,
    Reply,
    Scripting,
    by_id,
    type_of,
)
from playproof.contract.verdicts import Failure, Verdict
from playproof.maze.models.abilities import DEFAULT_ABILITIES, Ability
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.grid import DIRECTIONS
from playproof_runtime.maze.play.kit import Effect, Slow
from playproof_runtime.maze.play.series import ROTATIONS, Round, Standing
from playproof_runtime.maze.play.state import Event, Ignored, Outcome, Sighting
from playproof_runtime.maze.play.summary import Statistics
from playproof_runtime.maze.play.tables import GAITS, ROLES, SENSES, Match
from playproof_runtime.maze.play.views import Heat
from playproof_runtime.tables import Tables

Direction = Annotated[str | None, Choice(DIRECTIONS)]


class _Use(Model):
    ability: Annotated[Reference | None, Ref(Ability.kind, also=tuple(DEFAULT_ABILITIES), within="on")] = (
        field("The ability to use.", None)
    )
    target: Annotated[int | None, Whole()] = field("A door's number or a cell, as the ability needs.", None)


class SeekerMove(_Use):
    """What the Seeker does on each tick of a step."""

    move: Direction = field("Which way to go. By default the Seeker stands still.", None)
    gait: Annotated[str, Choice(GAITS)] = field("How to go.", "walk")
    light: Flag = field("Whether the flashlight is on.", "no")
    face: Direction = field("Which way to look, if not the way of `move`.", None)
    dash: Flag = field("Whether to dash.", "no")


class TrapperMove(_Use):
    """What the Trapper does on each tick of a step."""

    move: Direction = field("Which way to go. By default the Trapper stands still.", None)


class MatchStep(Model):
    ticks: Annotated[int | None, Whole(minimum=1)] = field(
        "For `step`: how many ticks, by default one. For `advance`: the most, if no event comes first.", None
    )
    seeker: SeekerMove | None = field("For `step` and `advance`: the Seeker's input.", None)
    trapper: TrapperMove | None = field("For `step` and `advance`: the Trapper's input.", None)
    role: Annotated[str | None, Choice(ROLES)] = field("For `view`: whose view alone.", None)
    buffs: Annotated[tuple[str, ...], ListOf(Choice(ROLES))] = field(
        "For `start`: the roles whose comeback buff is on.", ""
    )
    players: Annotated[tuple[str, ...], ListOf(words.Text())] = field(
        "For `start`: two names, which begin a series.", ""
    )
    rotation: Annotated[str, Choice(ROTATIONS)] = field(
        "For `start`: how a series gives out the roles.", "alternate"
    )


def _numbers(names: str) -> dict[str, Type]:
    return dict.fromkeys(names.split(), NUMBER)


_WAY, _ROLE, _OUTCOME = one_of(DIRECTIONS), one_of(ROLES), one_of(get_args(Outcome))
_PLACE = {**_numbers("cell offset"), "side": _WAY, "x": MILLIMETRES, "y": MILLIMETRES}
_HAPPENINGS = {
    "events": list_of(type_of(Event, tick=NUMBER)),
    "ignored": list_of(type_of(Ignored, tick=NUMBER)),
}
_EITHER_ROLE = {
    "role": _ROLE,
    **_numbers("tick ticks_left held pace"),
    "outcome": _OUTCOME,
    **_PLACE,
    **_HAPPENINGS,
    **dict.fromkeys(("effects", "sprung"), list_of(type_of(Effect))),
    "slows": list_of(type_of(Slow)),
    "hidden": FLAG,
}
_SEEKER = {
    **_EITHER_ROLE,
    **_numbers("stamina stamina_share landing dash_left dash_wait loudest"),
    "facing": _WAY,
    "light": FLAG,
    "winded": FLAG,
    "seen": list_of(
        record({"cell": NUMBER, "open": list_of(_WAY), "barriers": by_id(DIRECTIONS, WORD), "exit": FLAG})
    ),
    "sounds": list_of(NUMBER),
    "doors": list_of(list_of(NUMBER)),
    "nodes": list_of(NUMBER),
    "trapper": record(_PLACE),
}
_TRAPPER = {
    **_EITHER_ROLE,
    "shut": list_of(list_of(NUMBER)),
    "heat": list_of(type_of(Heat)),
    "seeker": record(_PLACE),
    "map": ANY,
}


def _replies(ids: Ids) -> Mapping[str, Reply]:
    abilities = (*DEFAULT_ABILITIES, *ids(Ability.kind))
    cooldowns, sense = {"cooldowns": by_id(abilities, NUMBER)}, one_of((*SENSES, *abilities))
    seeker = {**_SEEKER, **cooldowns}
    trapper = {**_TRAPPER, **cooldowns, "tracked_by": sense, "last_seen": type_of(Sighting, by=sense)}
    statistics = type_of(
        Statistics,
        duration=MILLISECONDS,
        distances=by_id((*GAITS, "dash", "trapper"), MILLIMETRES),
        uses=by_id(("dash", "vault", "slide", *abilities), NUMBER),
    )
    ending = {"outcome": _OUTCOME, "winner": _ROLE, "statistics": statistics}
    status = {
        "tick": NUMBER,
        "checksum": TEXT,
        "seeker": record(seeker),
        "trapper": record(trapper),
        **ending,
    }
    played = {**status, "ticks": NUMBER, **_HAPPENINGS}
    setting = {"id": WORD, "buffs": list_of(_ROLE), "cell_size": MILLIMETRES}
    series = {"series": type_of(Round, outcomes=list_of(_OUTCOME), standings=list_of(type_of(Standing)))}
    opening = {**status, **setting, **_numbers("seed tick_rate width height"), **series}
    return {
        "start": opening,
        "next": opening,
        "series": series,
        "step": played,
        "advance": played,
        "view": {**seeker, **trapper, **status},
        "statistics": {"statistics": statistics},
        "replay": {"replay": ANY},
    }


def _balance(tables: Tables, match: Match, workers: int) -> Iterator[Verdict]:
    if match.balance is None:
        return
    # Imported here because `check` reads this module too, and plays no bots.
    from playproof.maze.balance import simulate
    from playproof.maze.balance.wording import band_of, measured, verdict

    try:
        simulation = simulate(match, workers=workers)
    except Refused as refusal:
        yield Verdict(
            "balance", match.id, "not measured", Failure("the matches can be played", refusal.detail)
        )
        return
    assert simulation.band is not None
    measurement = simulation.measurement
    failure = Failure(f"the Seeker wins {band_of(simulation.band)}", verdict(measurement))
    detail = f"{measurement.standing}: the Seeker wins {measured(measurement)}"
    is_inside = measurement.standing == "inside"
    yield Verdict("balance", match.id, detail, None if is_inside else failure, standing=measurement.standing)


_PLAY = Action(takes=("ticks", "seeker", "trapper"), pins=("tick", "seeker.cell", "trapper.cell", "outcome"))

SCRIPTING = Scripting(
    step=MatchStep,
    actions={
        "start": Action(takes=("seed", "buffs", "players", "rotation"), pins=_PLAY.pins),
        "step": _PLAY,
        "advance": _PLAY,
        "view": Action(takes=("role",)),
        "statistics": Action(),
        "replay": Action(),
        "next": Action(pins=("series.seeker", "buffs")),
        "series": Action(),
    },
    replies=_replies,
    errors=("match_over", "setup_failed", "match_not_over", "bad_players", "unknown_action"),
    standards=_balance,
)
