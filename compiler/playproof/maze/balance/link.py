"""A match over a simulated network. The Seeker's bot is the client, and the Trapper's sits at the server."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Generic, TypeVar

from playproof.maze.bots import Lineup, SeekerBot, TrapperBot
from playproof_runtime.maze import (
    SeekerInput,
    SeekerView,
    State,
    TrapperInput,
    seeker_view,
    step,
    trapper_view,
)
from playproof_runtime.maze.play.prediction import Correction, InputBuffer, Packet, Predictor
from playproof_runtime.maze.play.tables import MILLION, Milliseconds, PartsPerMillion
from playproof_runtime.rng import Random, derive

Message = TypeVar("Message")


@dataclass(frozen=True)
class Link:
    """Each way, a message takes `latency` give or take up to `jitter`, or is lost."""

    latency: Milliseconds = 0
    jitter: Milliseconds = 0
    loss: PartsPerMillion = 0


class _Channel(Generic[Message]):
    def __init__(self, link: Link, tick_rate: int, seed: int) -> None:
        self._link, self._tick_rate, self._random = link, tick_rate, Random(seed)
        self._due: defaultdict[int, list[Message]] = defaultdict(list)

    def ticks(self, milliseconds: int) -> int:
        return -(-max(0, milliseconds) * self._tick_rate // 1000)

    def send(self, now: int, message: Message) -> None:
        link = self._link
        if self._random.below(MILLION) >= link.loss:
            delay = link.latency - link.jitter + self._random.below(2 * link.jitter + 1)
            self._due[now + self.ticks(delay)].append(message)

    def receive(self, now: int) -> list[Message]:
        return self._due.pop(now, [])


class Connection:
    """A client, a server and the wire between them, on one clock."""

    def __init__(self, state: State, link: Link) -> None:
        match = state.rules.match
        self.state = state
        self.client, self.server = Predictor(match, seeker_view(state)), InputBuffer(match)
        self.corrections: list[Correction] = []
        self._up: _Channel[Packet] = _Channel(link, match.tick, derive("link", "up", state.seed))
        self._down: _Channel[SeekerView] = _Channel(link, match.tick, derive("link", "down", state.seed))
        # The client runs far enough ahead for the slowest packet, or for the one after a lost packet.
        self.lead = self._up.ticks(link.latency + link.jitter) + (link.loss > 0)

    def tick(self, seeker: SeekerInput, trapper: TrapperInput) -> None:
        """The client plays one tick, and so does the server once the client is `lead` ticks ahead."""
        packet = self.client.press(seeker)
        now = self.client.tick - self.lead
        self._up.send(now, packet)
        for arrived in self._up.receive(now):
            self.server.receive(arrived)
        if now > 0:
            step(self.state, self.server.take(), trapper)
            self._down.send(now, seeker_view(self.state))
        for snapshot in self._down.receive(now):
            if correction := self.client.reconcile(snapshot):
                self.corrections.append(correction)


def play_over(link: Link, state: State, lineup: Lineup) -> Connection:
    """Plays a match that has just been set up, to its end."""
    connection = Connection(state, link)
    seeker = SeekerBot(state.rules, lineup.seeker_style, lineup.seeker_skill, state.seed)
    trapper = TrapperBot(state.rules, lineup.trapper_style, lineup.trapper_skill, state.seed)
    while not state.outcome:
        is_playing = connection.client.tick >= connection.lead
        if is_playing and (state.events or state.tick >= trapper.wake_at):
            trapper.act(trapper_view(state))
        connection.tick(seeker.act(connection.client.view()), trapper.input)
    return connection
