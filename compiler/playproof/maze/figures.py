"""What `diff` says of a match."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from itertools import cycle, islice
from typing import Any, NamedTuple

from playproof.contract.figures import Effort, Figure, Impact, Spelt, Value, Version, impact_on
from playproof.maze import models
from playproof.maze.balance import Players, Shift, WinRate
from playproof.maze.balance.contest import Batch, Contest
from playproof.maze.balance.judging import Measurement, Schedule
from playproof.maze.balance.pools import open_pool
from playproof.maze.balance.simulation import play_until_decided, shift_in
from playproof.maze.balance.wording import band_of, measured
from playproof.maze.forms import measure_of
from playproof.maze.quantities import Measure, written
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze import Match, Recording
from playproof_runtime.maze.play.released import RELEASED, abilities_of
from playproof_runtime.maze.play.saves import rules_hash
from playproof_runtime.maze.play.tables import ROLES, Ability, Buff, Comeback, Role, Seeker, Trapper

_SAMPLES = 12
_NAME, _LABEL = "seeker_wins", "Seeker's win rate (bots)"
# By the names that the tables give to their units.
_MEASURES: dict[str, Measure] = {
    "Milliseconds": "duration",
    "MillimetresPerSecond": "speed",
    "Millimetres": "distance",
    "PartsPerMillion": "share",
}


class _Played(NamedTuple):
    first: WinRate  # of the matches that both versions play
    shift: Shift | None
    measurement: Measurement


def figures(old: Version | None, new: Version, effort: Effort) -> Iterator[Figure]:
    """Both versions play the same seeds with the same bots, so that little of the change is luck."""
    schedule = Schedule.of(new.table, effort.matches)
    is_paired = old is not None and rules_hash(old.table) != rules_hash(new.table)
    played = _played(new.table, old.table if old and is_paired else None, schedule, effort)
    if played is None:
        before = _rate(_played(old.table, None, Schedule(schedule.stops[:1], None), effort)) if old else None
        played = _played(new.table, None, schedule, effort)
        yield Figure(_NAME, _LABEL, before, _rate(played))
    elif shift := played.shift:
        yield Figure(_NAME, _LABEL, _value(shift.without), _rate(played), _change(shift), shift.interval)
    else:
        yield Figure(_NAME, _LABEL, _rate(played) if old else None, _rate(played), "same" if old else "")
    if played and schedule.band:
        standing, label = played.measurement.standing, f"The band of {band_of(schedule.band)}"
        after = Value(played.measurement.rate.share, str(standing))
        yield Figure("balance", label, None, after, measured(played.measurement), standing=standing)


def _played(match: Match, old: Match | None, schedule: Schedule, effort: Effort) -> _Played | None:
    """None if a seed of either cannot be set up."""
    count = schedule.stops[0]
    batch = Batch(Contest(match), {"old": Contest(old)} if old else {}, Players(), effort.seed, range(count))
    try:
        with open_pool(effort.workers) as pool:
            first = pool.total(batch)
            _, measurement = play_until_decided(pool, batch, first, schedule)
    except Refused as refusal:
        if refusal.code != "setup_failed":
            raise
        return None
    shift = shift_in(first, "old", count) if old else None
    return _Played(WinRate(first["outcome", "exit"], count), shift, measurement)


def _rate(played: _Played | None) -> Value:
    return _value(played.first) if played else Value(None, "cannot be set up")


def _value(rate: WinRate) -> Value:
    return Value(rate.share, f"{rate.share:.1%}")


def _change(shift: Shift) -> str:
    low, high = shift.interval
    spread = f"95% interval {100 * low:+.1f} to {100 * high:+.1f}, {shift.without.matches:,} paired matches"
    return f"{100 * shift.change:+.1f} points ({spread}){'' if shift.is_clear else ': may be chance'}"


def spelling(row: Any) -> dict[str, Any]:
    spelt = {each.name: _spelt(getattr(row, each.name), str(each.type)) for each in fields(row)}
    if isinstance(row, Comeback):
        spelt |= {buff.path: _buff(buff) for buff in spelt.pop("buffs")}
    elif isinstance(row, (Seeker, Trapper)):
        spelt = {key: value for key, value in spelt.items() if key not in ("abilities", *RELEASED)}
        spelt |= {ability.id: ability for ability in abilities_of(row)}
    elif isinstance(row, Ability):
        spelt["effect"] = spelt.pop("effects")
    return spelt


def _spelt(value: Any, annotation: str) -> Any:
    measure = next((measure for unit, measure in _MEASURES.items() if unit in annotation), None)
    if measure is None or value is None:
        return value
    return Spelt("..".join(written(end, measure) for end in (value if isinstance(value, tuple) else [value])))


def _buff(buff: Buff) -> Spelt:
    parts: list[tuple[int, Measure]] = [
        (buff.share, "share"),
        (buff.amount, measure_of(models.form_at(buff.path))),
    ]
    changes = [written(number, measure) for number, measure in parts if number]
    return Spelt(" ".join(text if text[0] == "-" else f"+{text}" for text in changes) or "+0%")


def impacts(old: Version, new: Version, effort: Effort) -> Iterator[Impact]:
    def samples() -> Iterator[JsonObject]:
        buffs = cycle([(), (), *((role,) for role in ROLES)])
        return (
            _replay(old.table, seed, roles) for seed, roles in enumerate(islice(buffs, _SAMPLES), effort.seed)
        )

    yield impact_on("saves and replays", rules_hash(old.table) == rules_hash(new.table), samples, new)


def _replay(match: Match, seed: int, buffs: tuple[Role, ...]) -> JsonObject:
    """Of a match between bots."""
    recording = Recording(match, seed, buffs)
    seats = Players().lineup(seed).seats(recording.state.rules.match, seed)
    while not recording.state.outcome:
        seats.advance(recording)
    return recording.replay()
