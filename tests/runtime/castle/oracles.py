"""Answers worked out without the planner: a second reading of the rules, and a search of every state."""

from collections import Counter
from fractions import Fraction
from math import ceil

from playproof_runtime.castle.play.jobs import MISSION, TRAIN
from playproof_runtime.castle.play.state import Castle

_ORDER = ["mission", "build", "research", "train"]


class Audit:
    """Replays a plan straight from the tables, in fractions, asserting every rule on the way."""

    def __init__(self, rules):
        self.economy, self.goal = rules.economy, rules.castle
        self.buildings = {row.id: row for row in self.economy.buildings}
        self.levels = {id: self.goal.start.levels.get(id, 1) for id in self.buildings}
        self.techs = set(self.goal.start.techs)
        self.army, self.away = Counter(self.goal.start.units), Counter()
        self.population, self.now, self.finish = self.goal.population_used, 0, None
        self.stock = {name: Fraction(self.goal.stock.get(name, 0)) for name in self.economy.resources}
        self.running, self.rested = [], {}
        self.settle()

    def play(self, actions):
        for action in actions:
            assert action.start >= self.now
            self.wait(action.start)
            self.start(action)
        self.wait(max([self.now, *(action.end for action, _ in self.running)]))
        return self.finish

    def standing(self):
        return [self.buildings[id].levels[level - 1] for id, level in self.levels.items() if level]

    def settle(self):
        every_level = [level for row in self.economy.buildings for level in row.levels]
        for name in self.stock:
            if any(name in level.capacities for level in every_level):
                self.stock[name] = min(
                    self.stock[name], sum(row.capacities.get(name, 0) for row in self.standing())
                )
        targets = self.goal.targets
        met = all(self.levels[id] >= level for id, level in targets.levels.items())
        if (
            self.finish is None
            and met
            and self.techs >= set(targets.techs)
            and self.army >= Counter(targets.units)
        ):
            self.finish = self.now

    def produce(self, until):
        bonus = 1 + sum(Fraction(*row.production_bonus) for row in self.economy.techs if row.id in self.techs)
        for level in self.standing():
            for name, rate in level.hourly_rates.items():
                self.stock[name] += Fraction(*rate) * bonus * (until - self.now) / 3600
        self.now = until
        self.settle()

    def wait(self, until):
        self.running.sort(key=lambda pair: (pair[0].end, _ORDER.index(pair[0].kind)))
        while self.running and self.running[0][0].end <= until:
            action, crew = self.running.pop(0)
            self.produce(action.end)
            if action.kind == "mission":
                self.away -= crew
                for name, (least, most) in self.row(action).reward.items():
                    self.stock[name] += least if self.goal.rewards == "minimum" else Fraction(least + most, 2)
            elif action.kind == "build":
                self.levels[action.id] = action.level
            elif action.kind == "research":
                self.techs.add(action.id)
            else:
                self.army[action.id] += 1
            self.settle()
        self.produce(until)

    def row(self, action):
        if action.kind == "build":
            return self.buildings[action.id].levels[action.level - 1]
        rows = {"research": self.economy.techs, "train": self.economy.units, "mission": self.economy.missions}
        return next(row for row in rows[action.kind] if row.id == action.id)

    def start(self, action):
        row = self.row(action)
        price, crew = row.price, Counter()
        speed = (
            sum(Fraction(*level.training_bonus) for level in self.standing()) if action.kind == "train" else 0
        )
        assert action.end - action.start == ceil(Fraction(price.seconds) / (1 + speed))
        assert self.techs >= set(price.techs)
        for needed in price.levels:
            assert needed.low <= self.levels[needed.building] <= (needed.high or 1000)
        if action.kind == "mission":
            assert self.now >= self.rested.get(action.id, 0)
            self.rested[action.id] = action.end + row.cooldown
            crew = Counter(action.units or {place.units[0]: place.count for place in row.crews})
            assert crew.total() == sum(place.count for place in row.crews)
            assert all(sum(crew[unit] for unit in place.units) >= place.count for place in row.crews)
            self.away += crew
            assert self.away <= self.army
        else:
            assert all(other.kind != action.kind for other, _ in self.running)
            assert action.kind != "build" or self.levels[action.id] == action.level - 1
            assert action.kind != "research" or action.id not in self.techs
        self.population += price.population
        assert not price.population or self.population <= sum(level.housing for level in self.standing())
        for name, amount in price.cost.items():
            self.stock[name] -= amount
            assert self.stock[name] >= 0
        self.running.append((action, crew))


def fastest_finish(rules, most_units=4):
    """The optimum, by trying everything second by second; None if the targets cannot be met."""
    seen, layer = set(), [Castle(rules)]
    while layer:
        later = []
        for castle in layer:  # grows as the choices of this second are made
            if castle.finish is not None:
                return castle.finish
            timers = [(run.end - castle.now, run.job) for run in sorted(castle.pending)]
            rests = [max(0, time - castle.now) for time in castle.ready_at]
            state = (*castle.owned, *castle.stock, castle.population, *timers, *rests)
            if state in seen:
                continue
            seen.add(state)
            castle.runs.clear()
            rows = zip(rules.holdings, castle.owned, strict=True)
            for job in (*(each.job_from(at) for each, at in rows if at < each.top), *rules.missions):
                if castle.obstacle(job) is None and (job.kind != TRAIN or sum(castle.army) < most_units):
                    layer.append(twin := castle.copy())
                    twin.start(job, twin.crew_for(job) if job.kind == MISSION else ())
            castle.advance(castle.now + 1)
            later.append(castle)
        layer = later
    return None
