"""How players who do not know where to look fare. They are sampled on real games, so these are estimates.

Each knows the keywords, asks well, earns no bonus, and accuses as soon as the proof is met.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from playproof_runtime import Refused
from playproof_runtime.detective.play.deals import deal_number
from playproof_runtime.detective.play.gates import holds
from playproof_runtime.detective.play.reach import usable_depths
from playproof_runtime.detective.play.rules import Rules
from playproof_runtime.detective.play.state import Progress
from playproof_runtime.detective.play.tables import DEPTHS
from playproof_runtime.detective.solver.dealing import DealTester
from playproof_runtime.detective.solver.moves import Ask, gains
from playproof_runtime.detective.solver.questions import questions_of
from playproof_runtime.rng import Random, derive

GAMES = 50
# Choosing fair deals for the sample may use this many states, after which the sample is smaller.
_DEALING_STATES = 20_000
# Under `rolls: each_search`, a player gives up after this many searches of every location.
_MOST_REPEATS = 30


@dataclass(frozen=True)
class Style:
    name: str
    habit: str
    talks_first: bool
    first_depth: int


STYLES = (
    Style("methodical", "searches exhaustively, and asks when short of AP", False, 2),
    Style("balanced", "searches everywhere thoroughly before going deeper", False, 1),
    Style("hasty", "searches everywhere quickly before going deeper", False, 0),
    Style("talkative", "asks everything first, then searches exhaustively", True, 2),
)


@dataclass(frozen=True)
class StyleResult:
    """`solved` and `used_emergency` count games; `spent` and `forfeited` are means."""

    style: Style
    games: int
    solved: int
    used_emergency: int
    spent: Fraction
    forfeited: Fraction


class _Setup(NamedTuple):
    """A deal, and the order in which a player thinks of questions and places."""

    seed: int
    deal: int
    questions: list[Ask]
    locations: list[str]


def simulate(rules: Rules, first_seed: int, games: int = GAMES) -> tuple[StyleResult, ...]:
    """Every style plays the same deals: those of the seeds from `first_seed` on."""
    setups: list[_Setup] = []
    tester = DealTester(rules, _DEALING_STATES)
    with suppress(Refused):
        for seed in range(first_seed, first_seed + games):
            setups.append(_setup(rules, seed, tester))
    if not setups:
        return ()
    return tuple(
        _summary(style, [_Player(rules, setup, style).play() for setup in setups]) for style in STYLES
    )


def _setup(rules: Rules, seed: int, tester: DealTester) -> _Setup:
    questions, locations = list(questions_of(rules).simple), list(rules.stock)
    random = Random(derive(seed, "player"))
    random.shuffle(questions)
    random.shuffle(locations)
    return _Setup(seed, deal_number(rules, seed, tester), questions, locations)


def _summary(style: Style, games: list[Progress]) -> StyleResult:
    return StyleResult(
        style=style,
        games=len(games),
        solved=sum(game.outcome == "solved" for game in games),
        used_emergency=sum(bool(game.facts & game.rules.emergency) for game in games),
        spent=Fraction(sum(game.spent for game in games), len(games)),
        forfeited=Fraction(sum(entry.forfeited for game in games for entry in game.acquisitions), len(games)),
    )


class _Player:
    def __init__(self, rules: Rules, setup: _Setup, style: Style) -> None:
        self._rules = rules
        self._style = style
        self._game = Progress(rules, setup.seed, setup.deal)
        self._depths = usable_depths(rules)
        self._questions = setup.questions
        self._locations = setup.locations
        self._deepest = dict.fromkeys(self._locations, -1)
        self._clues_when_searched = dict.fromkeys(self._locations, 0)

    def play(self) -> Progress:
        game = self._game
        while not holds(self._rules.proof, game.facts) and self._act():
            pass
        game.accuse(self._rules.case.culprit, None)
        return game

    def _act(self) -> bool:
        """False when nothing is left to try."""
        if self._style.talks_first and self._ask():
            return True
        plan = self._next_search()
        if plan is None:
            return self._ask()
        location, depth = plan
        if self._rules.costs[depth] > self._game.ap and self._ask():
            return True
        return self._search(location, depth) or self._spend_the_rest()

    def _next_question(self) -> Ask | None:
        rules, facts = self._rules, self._game.facts
        return next(
            (ask for ask in self._questions if ask.topics & ~facts and gains(rules, ask, facts)), None
        )

    def _ask(self) -> bool:
        ask = self._next_question()
        if ask is not None and ask.presented:
            self._game.present(ask.suspect, self._rules.item_ids(ask.presented), None)
        elif ask is not None:
            self._game.ask(ask.suspect, ask.topics, ask.score, (), None)
        return ask is not None

    def _open_locations(self) -> list[str]:
        gates, facts = self._rules.location_gates, self._game.facts
        return [location for location in self._locations if holds(gates[location], facts)]

    def _next_search(self) -> tuple[str, int] | None:
        """The least searched place; once all are done, one where something new might have been unlocked."""
        places = self._open_locations()
        if not places or not self._depths:
            return None
        location, deepest = min(places, key=self._deepest.__getitem__), self._depths[-1]
        if self._deepest[location] < deepest:
            return location, min(deepest, max(self._style.first_depth, self._deepest[location] + 1))
        if self._next_question() is not None:
            return None
        if self._rules.rolls_again:
            location = min(places, key=self._game.searches.__getitem__)
            is_worth_it = self._game.searches[location] < _MOST_REPEATS
            return (location, min(deepest, self._style.first_depth)) if is_worth_it else None
        stale = [place for place in places if self._clues_when_searched[place] < self._clues()]
        return (min(stale, key=self._clues_when_searched.__getitem__), deepest) if stale else None

    def _clues(self) -> int:
        return (self._game.facts & (self._rules.all_items | self._rules.all_topics)).bit_count()

    def _search(self, location: str, depth: int) -> bool:
        clues = self._clues()
        try:
            action = self._game.search(location, DEPTHS[depth], None)
        except Refused:
            return False
        if not action.emergency:
            self._deepest[location] = max(depth, self._deepest[location])
            self._clues_when_searched[location] = clues
        return True

    def _spend_the_rest(self) -> bool:
        depth = max(
            (depth for depth in self._depths if self._rules.costs[depth] <= self._game.ap), default=-1
        )
        places = [location for location in self._open_locations() if self._deepest[location] < depth]
        if self._rules.rolls_again and depth >= 0 and self._rules.costs[depth]:
            places = sorted(self._open_locations(), key=lambda place: self._game.searches.get(place, 0))
        return bool(places) and self._search(places[0], depth)
