"""A second reading of the rules, straight from the tables and in fractions. It shares no code with the runtime."""

from collections import Counter
from copy import copy
from fractions import Fraction
from math import ceil

_ORDER = ["mission", "build", "research", "train"]
_DAY = 86_400
_LONG = 100  # seconds, above which a stretch without events is crossed in one step


class Referee:
    """`levels` are by (kind, id, copy). A running job is (end, kind, id, copy, crew)."""

    def __init__(self, economy, castle):
        self.economy, self.castle, start = economy, castle, castle.start
        kinds = zip(_ORDER, (economy.missions, economy.buildings, economy.techs, economy.units), strict=True)
        self.rows = {(kind, row.id): row for kind, rows in kinds for row in rows}
        self.levels = {
            ("build", row.id, number): start.levels.get(row.id, 1)
            for row in economy.buildings
            for number in range(1, row.copies + 1)
        }
        self.levels |= {
            ("research", row.id, 1): start.tech_levels.get(row.id, int(row.id in start.techs))
            for row in economy.techs
        }
        self.levels |= {("train", row.id, 1): start.units.get(row.id, 0) for row in economy.units}
        every = [each for row in economy.buildings for each in (row.unbuilt, *row.levels) if each]
        every += [each for row in economy.techs for each in row.levels]
        self.stored = {name for level in every for name in level.capacities}
        self.stock = {name: Fraction(castle.stock.get(name, 0)) for name in economy.resources}
        self.population, self.now, self.finish, self.is_starved = castle.population_used, 0, None, False
        self.running, self.rested, self.known = [], {}, {}
        for job in castle.running:
            number = 1 + (job.kind == "build") * sum(each[1:3] == (job.kind, job.id) for each in self.running)
            self.occupy(job.kind, job.id, number, job.seconds_left, None)
        self.settle()

    def twin(self):
        other = copy(self)
        other.levels, other.stock, other.rested = dict(self.levels), dict(self.stock), dict(self.rested)
        other.running = list(self.running)
        return other

    def standing(self):
        for (kind, id, _), level in self.levels.items():
            row = self.rows[kind, id]
            if kind != "train" and (given := (getattr(row, "unbuilt", None), *row.levels, None)[level]):
                yield kind, id, given

    def factor(self, on, id):
        factors = [
            each for *_, level in self.standing() for each in level.factors if (each.on, each.id) == (on, id)
        ]
        factor = 1 + sum(Fraction(*each.boost) for each in factors)
        if on == "resource":
            known = (row for row in self.economy.techs if self.levels["research", row.id, 1])
            factor += sum(Fraction(*row.production_bonus) for row in known)
        if (on, id) == ("queue", "train"):
            factor += sum(Fraction(*level.training_bonus) for *_, level in self.standing())
        for each in factors:
            factor *= Fraction(*each.scale)
        return factor

    def flows(self):
        """Rates a second, and caps."""
        if (key := tuple(self.levels.values())) not in self.known:
            standing = list(self.standing())
            supply, draw = (
                sum(getattr(each[2], name) for each in standing) for name in ("supplies", "draws")
            )
            made, taken = Counter(), Counter()
            for kind, id, level in standing:
                share = Fraction(supply, draw) if level.draws and draw > supply else 1
                share *= self.factor("building", id) if kind == "build" else 1
                made.update({name: Fraction(*rate) * share for name, rate in level.hourly_rates.items()})
                taken.update({name: Fraction(*rate) for name, rate in level.hourly_upkeep.items()})
            for row in self.economy.units:
                count = self.levels["train", row.id, 1]
                taken.update({name: Fraction(*rate) * count for name, rate in row.hourly_upkeep.items()})
            self.known[key] = (
                {
                    name: Fraction(made[name] * self.factor("resource", name) - taken[name], 3600)
                    for name in self.stock
                },
                {name: sum(each[2].capacities.get(name, 0) for each in standing) for name in self.stored},
            )
        return self.known[key]

    def count(self, kind, id, low, high=None):
        levels = (level for key, level in self.levels.items() if key[:2] == (kind, id))
        return sum(low <= level and (high is None or level <= high) for level in levels)

    def is_done(self):
        targets = self.castle.targets
        techs = dict.fromkeys(targets.techs, 1) | targets.tech_levels
        wanted = zip(_ORDER[1:], (targets.levels, techs, targets.units), strict=True)
        return (
            all(self.count(kind, id, low) for kind, lows in wanted for id, low in lows.items())
            and all(
                self.count("build", each.building, each.low) >= each.copies
                for each in self.castle.target_copies
            )
            and all(self.stock[name] >= amount for name, amount in self.castle.target_stock.items())
        )

    def settle(self):
        for name, cap in self.flows()[1].items():
            self.stock[name] = min(self.stock[name], cap)
        if self.finish is None and self.is_done():
            self.finish = self.now

    def produce(self, until):
        """A long stretch is halved for as long as the finish lies inside it."""
        while self.now < until:
            step = until - self.now if until - self.now > _LONG or not self.castle.target_stock else 1
            while step > 1 and self.finish is None and self.castle.target_stock:
                (ahead := self.twin()).flow(step)
                if ahead.finish is None:
                    break
                step //= 2
            self.flow(step)

    def flow(self, seconds):
        for name, rate in self.flows()[0].items():
            amount = self.stock[name] + rate * seconds
            self.is_starved |= amount < 0 and self.finish is None
            self.stock[name] = max(0, amount)
        self.now += seconds
        self.settle()

    def wait(self, until):
        places = {key: place for place, key in enumerate(self.rows)}
        self.running.sort(key=lambda job: (job[0], places[job[1:3]], job[3]))
        while self.running and self.running[0][0] <= until:
            end, kind, id, number, _ = self.running.pop(0)
            self.produce(end)
            if kind == "mission":
                for name, (least, most) in self.rows[kind, id].reward.items():
                    self.stock[name] += (
                        least if self.castle.rewards == "minimum" else Fraction(least + most, 2)
                    )
            else:
                self.levels[kind, id, number] += 1
            self.settle()
        self.produce(until)

    def price(self, kind, id, number):
        row = self.rows[kind, id]
        if kind in ("train", "mission"):
            return row.price
        prices = [level.price for level in row.levels] or [row.price]
        return [*prices, None][self.levels[kind, id, number]]

    def crew(self, row, units):
        return Counter(units or {place.units[0]: place.count for place in row.crews})

    def is_online(self):
        visits = self.castle.visits
        at = (self.now + visits[0][0]) % _DAY if visits else 0
        return not visits or any(
            start <= at <= end or at + _DAY == end if start <= end else at >= start or at <= end
            for start, end in visits
        )

    def allows(self, kind, id, number=1, units=None):
        row, price = self.rows[kind, id], self.price(kind, id, number)
        if price is None or not self.is_online():
            return False
        if kind == "mission":
            crew = self.crew(row, units)
            away = sum((job[4] for job in self.running), crew)
            is_free = (
                self.now >= self.rested.get(id, 0)
                and crew.total() == sum(place.count for place in row.crews)
                and all(sum(crew[unit] for unit in place.units) >= place.count for place in row.crews)
                and all(self.levels["train", unit, 1] >= count for unit, count in away.items())
            )
        else:
            slots = {queue.id: queue.slots for queue in self.economy.queues}.get(row.queue, 1)
            jobs = [job[1:4] for job in self.running if job[1] != "mission"]
            is_free = sum(self.rows[job[:2]].queue == row.queue for job in jobs) < slots
            is_free &= kind == "train" or (kind, id, number) not in jobs
        gates = [price, *(gate for gate in getattr(row, "copy_requirements", ()) if gate.number == number)]
        housing = sum(level.housing for *_, level in self.standing()) if price.population else 0
        return (
            is_free
            and all(
                self.count("build", n.building, n.low, n.high) >= n.copies for g in gates for n in g.levels
            )
            and all(self.count("research", tech, 1) for gate in gates for tech in gate.techs)
            and all(self.count("research", n.tech, n.low, n.high) for gate in gates for n in gate.tech_levels)
            and (not price.population or self.population + price.population <= housing)
            and all(self.stock[name] >= amount for name, amount in price.cost.items())
        )

    def start(self, kind, id, number=1, units=None):
        """Says when it ends."""
        price = self.price(kind, id, number)
        self.population += price.population
        for name, amount in price.cost.items():
            self.stock[name] -= amount
        speed = 1 if kind == "mission" else self.factor("queue", self.rows[kind, id].queue)
        end = self.occupy(kind, id, number, ceil(Fraction(price.seconds) / speed), units)
        self.wait(self.now)
        return end

    def occupy(self, kind, id, number, seconds, units):
        row, end = self.rows[kind, id], self.now + seconds
        self.running.append(
            (end, kind, id, number, self.crew(row, units) if kind == "mission" else Counter())
        )
        if kind == "mission":
            self.rested[id] = end + row.cooldown
        return end

    def choices(self):
        """Every job of the economy, whether or not it can start."""
        return [*self.levels, *((kind, id, 1) for kind, id in self.rows if kind == "mission")]

    def play(self, actions, patience=10**9):
        """The finish of a plan, asserting every rule on the way."""
        for action in actions:
            assert action.start >= self.now
            self.wait(action.start)
            job = action.kind, action.id, action.copy or 1
            assert action.level in (None, self.levels.get(job, 0) + 1)
            assert self.allows(*job, action.units), action
            assert self.start(*job, action.units) == action.end
        while self.finish is None and self.running:
            self.wait(min(job[0] for job in self.running))
        stride = 1
        while self.finish is None and stride < patience:
            self.wait(self.now + stride)
            stride *= 2
        assert not self.is_starved
        return self.finish


def refereed(rules, actions):
    return Referee(rules.economy, rules.castle).play(actions)


def fastest_finish(rules, most_units=4, most_seconds=60):
    """The optimum, by trying everything second by second; None if the targets cannot be met in that time."""
    seen, layer = set(), [Referee(rules.economy, rules.castle)]
    while layer and layer[0].now <= most_seconds:
        later = []
        for state in layer:  # grows as the choices of this second are made
            if state.is_starved:
                continue
            if state.finish is not None:
                return state.finish
            key = (
                state.now * bool(rules.castle.visits and state.now <= rules.castle.visits[-1][1]),
                *state.levels.values(),
                *state.stock.values(),
                state.population,
                *sorted((job[0] - state.now, *job[1:4]) for job in state.running),
                *sorted((id, time - state.now) for id, time in state.rested.items() if time > state.now),
            )
            if key in seen:
                continue
            seen.add(key)
            for job in state.choices():
                if (job[0] != "train" or state.levels[job] < most_units) and state.allows(*job):
                    layer.append(twin := state.twin())
                    twin.start(*job)
            state.wait(state.now + 1)
            later.append(state)
        layer = later
    return None
