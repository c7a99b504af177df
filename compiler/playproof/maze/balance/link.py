"""A match over a simulated network. Each role's bot is a client, or sits at the server."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from playproof_runtime.maze import (
    Correction,
    InputBuffer,
    Packet,
    Predictor,
    State,
    seeker_view,
    step,
    trapper_view,
)
from playproof_runtime.maze.bots.seats import Lineup, Seats, require_input
from playproof_runtime.maze.play.prediction import Input
from playproof_runtime.maze.play.tables import MILLION, ROLES, Milliseconds, PartsPerMillion, Role
from playproof_runtime.rng import Random, derive

Message = TypeVar("Message")

_VIEWS: dict[Role, Callable[[State], Any]] = {"seeker": seeker_view, "trapper": trapper_view}


@dataclass(frozen=True)
class Link:
    """Each way, a message takes its role's latency give or take up to `jitter`, or is lost."""

    latency: Milliseconds | None = 0  # the Seeker's; None for a role that sits at the server
    jitter: Milliseconds = 0
    loss: PartsPerMillion = 0
    trapper_latency: Milliseconds | None = None

    @property
    def latencies(self) -> dict[Role, Milliseconds]:
        both = zip(ROLES, (self.latency, self.trapper_latency), strict=True)
        return {role: latency for role, latency in both if latency is not None}


class _Channel(Generic[Message]):
    def __init__(self, link: Link, role: Role, way: str, state: State) -> None:
        self._link, self._latency, self._tick_rate = link, link.latencies[role], state.rules.match.tick
        self._random = Random(derive("link", way if role == "seeker" else f"{role} {way}", state.seed))
        self._due: defaultdict[int, list[Message]] = defaultdict(list)

    def ticks(self, milliseconds: int) -> int:
        return -(-max(0, milliseconds) * self._tick_rate // 1000)

    def send(self, now: int, message: Message) -> None:
        link = self._link
        if self._random.below(MILLION) >= link.loss:
            delay = self._latency - link.jitter + self._random.below(2 * link.jitter + 1)
            self._due[now + self.ticks(delay)].append(message)

    def receive(self, now: int) -> list[Message]:
        return self._due.pop(now, [])


class Line:
    """One role's client, its buffer at the server, and the channels between them."""

    def __init__(self, state: State, link: Link, role: Role) -> None:
        match = state.rules.match
        self.client: Predictor[Any] = Predictor(match, _VIEWS[role](state))
        self.server = InputBuffer(match, role)
        self.corrections: list[Correction] = []
        self._up: _Channel[Packet] = _Channel(link, role, "up", state)
        self._down: _Channel[Any] = _Channel(link, role, "down", state)
        # The client runs far enough ahead for the slowest packet, or for the one after a lost packet.
        self.lead = self._up.ticks(link.latencies[role] + link.jitter) + (link.loss > 0)

    def send_input(self, now: int, wish: Input) -> None:
        self._up.send(now, self.client.press(wish))
        for arrived in self._up.receive(now):
            self.server.receive(arrived)

    def send_snapshot(self, now: int, snapshot: Any) -> None:
        self._down.send(now, snapshot)
        for arrived in self._down.receive(now):
            if correction := self.client.reconcile(arrived):
                self.corrections.append(correction)


class Connection:
    """The server and its clients, on the server's clock. Each client starts `lead` ticks before the match."""

    def __init__(self, state: State, link: Link) -> None:
        self.state = state
        self.lines = {role: Line(state, link, role) for role in link.latencies}
        self._now = -max((line.lead for line in self.lines.values()), default=0)

    def tick(self, ask: Callable[[Role], Any]) -> None:
        """`ask` gives the next input of each role that plays on this tick."""
        self._now += 1
        for role, line in self.lines.items():
            if self._now + line.lead > 0:
                line.send_input(self._now, ask(role))
        if self._now > 0:
            step(
                self.state,
                *(self.lines[role].server.take() if role in self.lines else ask(role) for role in ROLES),
            )
            for role, line in self.lines.items():
                line.send_snapshot(self._now, _VIEWS[role](self.state))


def play_over(link: Link, state: State, lineup: Lineup) -> Connection:
    """Plays a match that has just been set up, to its end."""
    connection = Connection(state, link)
    bots = {role: lineup.bot(state.rules.match, role, state.seed) for role in ROLES}
    local = Seats(*(None if role in connection.lines else bots[role] for role in ROLES))

    def ask(role: Role) -> Input:
        if line := connection.lines.get(role):
            return require_input(role, bots[role].act(line.client.view()))
        return local.inputs(state)[0][ROLES.index(role)]

    while not state.outcome:
        connection.tick(ask)
    return connection
