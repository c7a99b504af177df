"""The most ground that a role can cover in so many ticks, whatever they do."""

from __future__ import annotations

from bisect import bisect_left

from playproof_runtime.maze.play.rules import Power, Rules
from playproof_runtime.maze.play.tables import MILLION, Role


def uptime(ticks: int, duration: int, cooldown: int) -> int:
    """The most of the first `ticks` in which something is active."""
    rounds, rest = divmod(ticks, cooldown)
    return rounds * min(duration, cooldown) + min(rest, duration)


def uses_within(ticks: int, power: Power) -> int:
    return -(-ticks // power.cooldown)


def ticks_active(ticks: int, power: Power) -> int:
    """`entry` abilities can all be set off late, one after another."""
    if power.trigger == "entry":
        return uses_within(ticks, power) * power.duration
    return uptime(ticks, power.duration, power.cooldown)


class Pace:
    """Stamina, dashes and hastes are each used to the full, as if none of them got in another's way."""

    def __init__(self, rules: Rules, role: Role) -> None:
        self._rules, self._role = rules, role
        self._hastes = [power for power in rules.powers[role].values() if "haste" in power.effects]
        self._strength = max((power.strength for power in self._hastes), default=0)
        self._known: dict[tuple[int, int], int] = {}
        self.usual = (
            max(rules.speeds["walk"], rules.speeds["sneak"]) if role == "seeker" else rules.trapper_speed
        )
        self.top = max(speed for speed, _ in self._bursts(1)) * (MILLION + self._strength) // MILLION
        self.is_steady = self.top == self.usual

    def ticks_for(self, distance: int, idle: int = 0) -> int:
        """The fewest ticks in which to cover a distance, if `idle` of them are spent standing still."""
        if (distance, idle) not in self._known:
            span = range(idle, idle + max(0, -(-distance // self.usual)) + 1)
            place = bisect_left(span, distance, key=lambda ticks: self._most_distance(ticks, ticks - idle))
            self._known[distance, idle] = span[place]
        return self._known[distance, idle]

    def _bursts(self, ticks: int) -> list[tuple[int, int]]:
        """Each speed, fastest first, and for how many of these ticks it can last."""
        rules, bursts = self._rules, [(self.usual, ticks)]
        if self._role == "seeker":
            gain = rules.stamina_gain
            bursts.append(
                (rules.speeds["sprint"], (rules.full_stamina + ticks * gain) // (rules.stamina_drain + gain))
            )
            if rules.dash_distance:
                length = -(-rules.dash_distance // rules.dash_speed)
                bursts.append((rules.dash_speed, uptime(ticks, length, rules.dash_cooldown)))
        return sorted(bursts, reverse=True)

    def _most_distance(self, ticks: int, moving: int) -> int:
        hasted = sum(ticks_active(ticks, power) for power in self._hastes)
        distance = extra = 0
        for speed, most in self._bursts(ticks):
            used = min(most, moving)
            distance += speed * used
            extra += speed * min(used, hasted)
            moving, hasted = moving - used, max(0, hasted - used)
        return distance + extra * self._strength // MILLION
