"""One role's abilities in play. A kit holds only what its role knows, so a client or a bot can work with one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from playproof_runtime.maze.play.grid import UNREACHED, Passage
from playproof_runtime.maze.play.released import WINDING_UP
from playproof_runtime.maze.play.rules import Power, Rules
from playproof_runtime.maze.play.tables import MILLION, EffectName, PartsPerMillion, Role

NEVER = UNREACHED


class Effect(NamedTuple):
    """One use of an ability."""

    ability: str
    target: int | None
    until: int  # the tick at whose start it ends; NEVER while it waits for the opponent


class Slow(NamedTuple):
    until: int
    strength: PartsPerMillion


class Force(NamedTuple):
    """A use whose effects apply now, and where. One that still waits for the opponent has none."""

    power: Power
    until: int
    cells: tuple[int, ...]  # none for `self`

    def is_on_user(self, cell: int) -> bool:
        return not self.cells or self.power.trigger == "entry" or cell in self.cells

    def is_on_opponent(self, cell: int, apart: int) -> bool:
        """`apart` is from the user, as `Grid.apart` gives it."""
        return self.is_on_user(cell) if self.cells else apart <= self.power.range


class Landmarks(NamedTuple):
    """What a role can aim at: all of the map for the Trapper, and for the Seeker what they have seen."""

    doors: tuple[Passage, ...] = ()  # a door's number is its place here
    nodes: tuple[int, ...] = ()
    exits: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Kit:
    """Never changed, and nor are its dictionaries: each method gives a new kit."""

    role: Role
    landmarks: Landmarks = field(default_factory=Landmarks)
    effects: tuple[Effect, ...] = ()
    sprung: tuple[Effect, ...] = ()  # those that the opponent has set off by entering
    ready_at: dict[str, int] = field(default_factory=dict)  # of the abilities that are cooling down
    # These follow from the rest.
    forces: dict[EffectName, list[Force]] = field(default_factory=dict, repr=False)
    next_timer: int = NEVER  # the next tick at which an effect or a cooldown ends

    def objection(self, rules: Rules, cell: int, held: int, ability: str, target: int | None) -> str | None:
        """Why a player in `cell` may not do this, or None. It never depends on what they cannot know."""
        if (power := rules.powers[self.role].get(ability)) is None:
            return "no_such_ability"
        if "jump" in self.forces:
            return WINDING_UP
        if held:
            return "held"
        if ability in self.ready_at:
            return "cooldown"
        if power.target == "self":
            return None
        target = aim(power, cell, target)
        if target is None or not (measured_to := self._range_marks(rules, power, cell, target)):
            return "bad_target"
        if any(effect.ability == ability and effect.target == target for effect in self.effects):
            return "already_there"
        if min(rules.apart(cell, mark) for mark in measured_to) > power.range:
            return "not_at_node" if power.links_nodes else "out_of_range"
        return None

    def _range_marks(self, rules: Rules, power: Power, cell: int, target: int) -> Sequence[int]:
        """The cells of which one must be in range; none if the ability cannot go there."""
        doors, nodes, exits = self.landmarks
        if power.target == "door":
            return doors[target] if 0 <= target < len(doors) else ()
        if (
            target not in (nodes if power.target == "node" else rules.cells)
            or (power.trigger == "entry" and target in exits)
            or (power.trigger == "use" and "jump" in power.effects and target == cell)
        ):
            return ()
        return [node for node in nodes if node != target] if power.links_nodes else (target,)

    def target_near(self, rules: Rules, power: Power, cell: int, pointed: int) -> int | None:
        """For a player in `cell` who points at a cell: the nearest door or node, or else that cell itself."""
        doors, nodes, _ = self.landmarks
        if power.target == "door":
            distances = [sum(rules.apart(pointed, side) for side in door) for door in doors]
            return distances.index(min(distances)) if distances else None
        if power.target == "node":
            others = [node for node in nodes if node != cell or not power.links_nodes]
            return min(others, key=lambda node: rules.apart(pointed, node), default=None)
        return pointed if power.target == "cell" else None

    def cells_of(self, power: Power, target: int | None) -> tuple[int, ...]:
        if target is None:
            return ()
        return self.landmarks.doors[target] if power.target == "door" else (target,)

    def after_use(self, rules: Rules, power: Power, target: int | None, tick: int) -> Kit:
        effects = list(self.effects)
        standing = [effect for effect in effects if effect.ability == power.id]
        if power.limit is not None and len(standing) >= power.limit:
            effects.remove(standing[0])
        effects.append(Effect(power.id, target, NEVER if power.trigger == "entry" else tick + power.duration))
        return self._with(rules, effects, self.sprung, {**self.ready_at, power.id: tick + power.cooldown})

    def after_spring(self, rules: Rules, effect: Effect, tick: int) -> Kit:
        sprung = effect._replace(until=tick + rules.powers[self.role][effect.ability].duration)
        others = [other for other in self.effects if other != effect]
        return self._with(rules, others, (*self.sprung, sprung), self.ready_at)

    def at(self, rules: Rules, tick: int) -> Kit:
        """Without the effects and cooldowns that are over."""
        return self._with(
            rules,
            [effect for effect in self.effects if effect.until > tick],
            [effect for effect in self.sprung if effect.until > tick],
            {ability: ready for ability, ready in self.ready_at.items() if ready > tick},
        )

    def _with(
        self, rules: Rules, effects: Sequence[Effect], sprung: Sequence[Effect], ready_at: dict[str, int]
    ) -> Kit:
        forces: dict[EffectName, list[Force]] = {}
        timers = [NEVER, *ready_at.values()]
        for ability, target, until in (*sprung, *effects):
            if until != NEVER:
                timers.append(until)
                power = rules.powers[self.role][ability]
                for name in power.effects:
                    forces.setdefault(name, []).append(Force(power, until, self.cells_of(power, target)))
        return Kit(self.role, self.landmarks, tuple(effects), tuple(sprung), ready_at, forces, min(timers))

    def knowing(self, doors: Sequence[Passage], nodes: Sequence[int]) -> Kit:
        known = self.landmarks
        grown = Landmarks(
            tuple(dict.fromkeys((*known.doors, *doors))), tuple(dict.fromkeys((*known.nodes, *nodes)))
        )
        return replace(self, landmarks=grown)

    def landing(self, tick: int) -> int | None:
        """The cell in which a jump lands at the start of this tick."""
        cells = [force.cells[0] for force in self.forces.get("jump", ()) if force.until <= tick]
        return cells[0] if cells else None

    def just_sprung(self, rules: Rules, tick: int) -> Power | None:
        """The ability that the opponent set off on this tick."""
        powers = ((rules.powers[self.role][ability], until) for ability, _, until in self.sprung)
        return next((power for power, until in powers if until - power.duration == tick), None)

    def hides(self, cell: int) -> bool:
        return "hide" in self.forces and any(force.is_on_user(cell) for force in self.forces["hide"])

    def pace(self, cell: int, slows: Sequence[Slow]) -> PartsPerMillion:
        """Of the usual speed. Only the strongest haste and the strongest slow count."""
        hastes = [force.power.strength for force in self.forces.get("haste", ()) if force.is_on_user(cell)]
        slow = max((slow.strength for slow in slows), default=0)
        return (MILLION - slow) * (MILLION + max(hastes, default=0)) // MILLION


def aim(power: Power, cell: int, target: int | None) -> int | None:
    """The target of a use. With none given, an ability for a cell goes in the user's own."""
    if power.target == "self":
        return None
    return cell if target is None and power.target == "cell" else target
