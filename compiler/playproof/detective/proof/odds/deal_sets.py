"""Sets of deals, as events: the rules of gates and finds, applied to every deal at once."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from playproof.detective.proof.odds.diagram import ALWAYS, NEVER, Diagram
from playproof_runtime.detective.play.gates import Gate, each, holds
from playproof_runtime.detective.play.rules import Deal
from playproof_runtime.detective.play.tables import DEPTHS, MILLION, FairDeals, RollTest
from playproof_runtime.detective.solver import Move
from playproof_runtime.detective.solver.moves import Ask, Emergency, Search, after
from playproof_runtime.detective.solver.puzzle import Puzzle, Quota

# For each fact, the deals in which it is held.
_Held = dict[int, int]


class DealSets:
    """An item's roll is three coins: found by the deepest search; if so, by the next too; and so on."""

    def __init__(self, luckiest: Puzzle, diagram: Diagram) -> None:
        self._puzzle = luckiest
        self._rules = luckiest.rules
        self.diagram = diagram
        start = luckiest.start.facts
        self._order = _in_dependency_order(luckiest, luckiest.for_income(start))
        searched = [
            fact for fact in self._order if any(way.location is not None for way in luckiest.ways[fact])
        ]
        # Counting by location makes small diagrams only if each location's coins stand together.
        counted = sum(searched if luckiest.quota is not None else luckiest.unavoidable_finds.values())
        places = {place: number for number, place in enumerate(self._rules.stock)}
        searched.sort(
            key=lambda fact: places[self._rules.items[fact].at[0]] if fact & counted else len(places)
        )
        self._ranks = {fact: place * len(self._rules.costs) for place, fact in enumerate(searched)}
        self._findable: dict[tuple[int, int], int] = {}

    def reachable(self) -> int:
        """The deals whose proof could be gathered with AP to spare."""
        puzzle = self._puzzle
        wanted = puzzle.for_proof(puzzle.start.facts)
        sources = [
            (fact, gate, ALWAYS if location is None else self._found(fact, puzzle.depths[-1]))
            for fact in self._order
            for gate, location in puzzle.ways[fact]
            if fact & wanted
        ]
        held: _Held = {}
        self._settle(sources, held)
        return self._holds(puzzle.proof, held)

    def won_by(self, line: list[Move], deal: Deal) -> int:
        """The deals in which this line pays the same topics as it does in `deal`, and meets the proof."""
        rules, diagram, position = self._rules, self.diagram, self._puzzle.start
        held = dict.fromkeys(each(position.facts), ALWAYS)
        gifts = [(fact, rules.gifts[fact], ALWAYS) for fact in self._order if fact in rules.gifts]
        deals = ALWAYS
        for move in line:
            if isinstance(move, Search):
                deals = diagram.both(deals, self._holds(rules.location_gates[move.location], held))
                held.update(self._after_search(move, held))
            elif isinstance(move, Emergency):
                deals = diagram.both(deals, self._holds(rules.location_gates[move.search.location], held))
            elif isinstance(move, Ask):
                deals = diagram.both(deals, self._holds(Gate(True, move.presented, ()), held))
                for topic in each(move.topics & rules.gated_topics & ~position.facts):
                    gate = rules.topics[topic].gate
                    narrow = diagram.both if holds(gate, position.facts) else diagram.without
                    deals = narrow(deals, self._holds(gate, held))
            following = after(rules, deal, position, move)
            assert following is not None
            held.update(dict.fromkeys(each(following.facts & ~position.facts & rules.all_topics), ALWAYS))
            self._settle(gifts, held)
            position = following
        return diagram.both(deals, self._holds(rules.proof, held))

    def brought_for(self, finds: list[int], funds: int) -> int:
        """The deals in which one search for each set of items can bring it, for at most these AP in all."""
        return self._affordable([(items, 0) for items in finds], 0, funds)

    def quota_for(self, quota: Quota, funds: int) -> int:
        """The deals in which these AP pay for the quota and the required items, if no gate stood in the way."""
        required = self._puzzle.unavoidable_finds
        places = [(required.get(place, 0), stock & quota.items) for place, stock in self._rules.stock.items()]
        return self._affordable([place for place in places if any(place)], quota.size, funds)

    def _affordable(self, searches: list[tuple[int, int]], size: int, funds: int) -> int:
        """Each search has items that it must bring, and items that count toward `size`."""
        diagram, costs = self.diagram, self._rules.costs
        plenty = sum(costs[depth] for depth in self._puzzle.depths[-1:])
        choices = [list(self._choices(*search)) for search in searches]
        # Before each search: the items that are still lacked, and the AP left, cut to what could be spent.
        layers = [{(size, min(funds, plenty * len(searches)))}]

        def following(place: int, lacked: int, left: int) -> Iterator[tuple[int, tuple[int, int]]]:
            most = plenty * (len(searches) - place - 1)
            for event, more, cost in choices[place]:
                if cost <= left and more <= lacked:
                    yield event, (lacked - more, min(left - cost, most))

        for place in range(len(searches)):
            layers.append({rest for state in layers[-1] for _, rest in following(place, *state)})
        deals = {state: NEVER if state[0] else ALWAYS for state in layers.pop()}
        for place in reversed(range(len(searches))):
            deals = {
                state: reduce(
                    diagram.either,
                    (diagram.both(event, deals[rest]) for event, rest in following(place, *state)),
                    NEVER,
                )
                for state in layers[place]
            }
        return deals.popitem()[1]

    def _choices(self, required: int, counted: int) -> Iterator[tuple[int, int, int]]:
        """For one location: the deals in which a choice works, the items that it counts, and its cost."""
        diagram = self.diagram
        if not required:
            yield ALWAYS, 0, 0
        for depth in self._puzzle.depths:
            brought = reduce(diagram.both, (self._found(item, depth) for item in each(required)), ALWAYS)
            finds = [self._found(item, depth) for item in each(counted)]
            for more in range(0 if required else 1, len(finds) + 1):
                yield diagram.both(brought, diagram.at_least(more, finds)), more, self._rules.costs[depth]

    def no_luckier_than(self, deal: Deal) -> int:
        misses = [[depth for depth in self._puzzle.depths if not deal[depth] & item] for item in self._ranks]
        finds = (
            self._found(item, depths[-1]) for item, depths in zip(self._ranks, misses, strict=True) if depths
        )
        return reduce(self.diagram.without, reversed(list(finds)), ALWAYS)

    def just(self, deal: Deal) -> int:
        """The deals that agree with this one on every item that matters."""
        finds = (
            self._found(item, depth)
            for item in self._ranks
            for depth in self._puzzle.depths
            if deal[depth] & item
        )
        return reduce(self.diagram.both, finds, self.no_luckier_than(deal))

    def luckiest_of(self, deals: int) -> Deal:
        """A deal of the set such that no other is luckier in every item."""
        tails, deal = self.diagram.fewest_tails(deals), list(self._puzzle.deal)
        for item in self._ranks:
            hidden = False
            for depth in reversed(self._puzzle.depths):
                hidden |= self._rank(item, depth) in tails
                deal[depth] &= ~item if hidden else ~0
        return tuple(deal)

    def items_deciding(self, deals: int) -> int:
        """The items whose being hidden for good can take a deal out of the set."""
        coins = self.diagram.coins_of(deals)
        return sum(item for item, deepest_coin in self._ranks.items() if deepest_coin in coins)

    def as_tests(self, deals: int) -> FairDeals:
        """The set in the form that tables hold."""
        coins = {
            self._rank(item, depth): (self._rules.items[item].id, DEPTHS[depth])
            for item in self._ranks
            for depth in self._puzzle.depths
        }
        start, nodes = self.diagram.listed(deals)
        return FairDeals(start, tuple(RollTest(*coins[rank], heads, tails) for rank, tails, heads in nodes))

    def _rank(self, item: int, depth: int) -> int:
        return self._ranks[item] + self._puzzle.depths[-1] - depth

    def _found(self, item: int, depth: int) -> int:
        if (item, depth) not in self._findable:
            chances = self._rules.items[item].chance.values()
            deepest = depth == self._puzzle.depths[-1]
            deeper, out_of = (
                (ALWAYS, MILLION) if deepest else (self._found(item, depth + 1), chances[depth + 1])
            )
            coin = self.diagram.coin(self._rank(item, depth), Fraction(chances[depth], out_of or 1))
            self._findable[item, depth] = self.diagram.both(deeper, coin)
        return self._findable[item, depth]

    def _holds(self, gate: Gate, held: _Held) -> int:
        parts = [held.get(fact, NEVER) for fact in each(gate.facts)]
        parts += [self._holds(inner, held) for inner in gate.nested]
        diagram = self.diagram
        return (
            reduce(diagram.both, parts, ALWAYS) if gate.needs_all else diagram.at_least(gate.at_least, parts)
        )

    def _gained(self, fact: int, gate: Gate, luck: int, held: _Held) -> int:
        return self.diagram.either(held.get(fact, NEVER), self.diagram.both(luck, self._holds(gate, held)))

    def _after_search(self, search: Search, held: _Held) -> _Held:
        rules = self._rules
        return {
            item: self._gained(item, rules.item_gates[item], self._found(item, search.depth), held)
            for item in each(rules.stock[search.location])
            if item in self._ranks
        }

    def _settle(self, sources: list[tuple[int, Gate, int]], held: _Held) -> None:
        before = None
        while held != before:
            before = dict(held)
            for fact, gate, luck in sources:
                held[fact] = self._gained(fact, gate, luck, held)


def _in_dependency_order(puzzle: Puzzle, others: int) -> list[int]:
    """Each fact just after those that it waits on. Keeping related coins together keeps diagrams small."""
    pending = [(fact, False) for fact in reversed([*_in_reading_order(puzzle.proof), *each(others)])]
    order, seen = [], 0
    while pending:
        fact, expanded = pending.pop()
        if expanded:
            order.append(fact)
        elif not seen & fact:
            seen |= fact
            pending.append((fact, True))
            pending += [(other, False) for way in puzzle.ways[fact] for other in _in_reading_order(way.gate)]
    return order


def _in_reading_order(gate: Gate) -> list[int]:
    return [*each(gate.facts), *(fact for inner in gate.nested for fact in _in_reading_order(inner))]
