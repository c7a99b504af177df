"""A save is the actions taken and the time. Loading replays them, so no illegal state can be loaded."""

from __future__ import annotations

from dataclasses import dataclass

from playproof_runtime.castle.play.plan import action_of, read_actions, steps, version_of
from playproof_runtime.castle.play.rules import Rules
from playproof_runtime.castle.play.state import Castle
from playproof_runtime.errors import Refused
from playproof_runtime.formats import Format, only_additions
from playproof_runtime.json_codec import Json, JsonObject, decode, digest, encode

SAVE_FORMAT = Format("playproof-castle-save", (only_additions,))


@dataclass(frozen=True)
class SavedState:
    """A digest of the stocks, and the population in use."""

    stock: str
    population: int


@dataclass(frozen=True)
class Save:
    """The actions taken up to `time`, under the rules with that hash. Their replay must lead to `state`."""

    id: str
    rules: str
    time: int
    actions: tuple[JsonObject, ...]
    state: SavedState


def save_of(castle: Castle) -> JsonObject:
    rules = castle.rules
    actions = [action_of(rules, run) for run in castle.runs]
    written = tuple(action.to_json() for action in actions)
    save = Save(rules.castle.id, rules_hash(rules), castle.now, written, _state(castle))
    return SAVE_FORMAT.stamp(encode(save), version_of(actions))


def restore(rules: Rules, document: Json) -> Castle:
    """Under changed rules a save still loads, if its replay comes to the same state."""
    save = SAVE_FORMAT.open(document, "the save")
    time = decode(int, save.get("time"), 'the save\'s "time"')
    actions = read_actions(decode(list[Json], save.get("actions"), 'the save\'s "actions"'), "the save")
    changed = decode(str, save.get("rules"), 'the save\'s "rules"') != rules_hash(rules)
    castle = Castle(rules)
    try:
        for _ in steps(castle, actions, may_starve=True):
            pass
        if time < castle.now:
            raise Refused(
                "malformed", f'the save\'s "time" is before {castle.now:,} s, where its actions end'
            )
        castle.advance(time)
        if save.get("state") != encode(_state(castle)):
            raise Refused(
                "bad_save", "its actions do not lead to the state that was saved", step=len(actions)
            )
    except Refused as refusal:
        if not changed or refusal.code == "malformed":
            raise
        detail = f"the content has changed since this save: {refusal.detail}"
        raise Refused("content_changed", detail, **refusal.facts) from None
    return castle


def rules_hash(rules: Rules) -> str:
    """Of all that bears on play: not titles, host data, the pace or the planner's settings."""
    castle = {key: value for key, value in encode(rules.castle).items() if key not in ("planner", "pace")}
    return digest([_without_prose(encode(rules.economy)), _without_prose(castle)])


def _without_prose(value: Json) -> Json:
    if isinstance(value, list):
        return [_without_prose(item) for item in value]
    if isinstance(value, dict) and isinstance(value.get("meta"), dict):
        return {key: _without_prose(item) for key, item in value.items() if key not in ("title", "meta")}
    return value


def _state(castle: Castle) -> SavedState:
    """What the actions do not spell out themselves."""
    rows = zip(castle.rules.resources, castle.stock, strict=True)
    stock = {name: grains // castle.rules.grains for name, grains in rows if grains >= castle.rules.grains}
    return SavedState(digest(stock), castle.population)
