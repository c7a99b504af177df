"""A series over the line protocol: a match's own messages, and `next` and `series`."""

from __future__ import annotations

from dataclasses import dataclass

from playproof_runtime.errors import Refused
from playproof_runtime.formats import Format, only_additions
from playproof_runtime.json_codec import Json, JsonObject, decode, encode, since
from playproof_runtime.maze.play.saves import Recording, StoredBot, play_back
from playproof_runtime.maze.play.series import Rotation, Series
from playproof_runtime.maze.play.session import MatchSession
from playproof_runtime.maze.play.state import Outcome
from playproof_runtime.maze.play.tables import Match, Role
from playproof_runtime.protocol import read

SERIES_FORMAT = Format("playproof-series-save", (only_additions,))


@dataclass(frozen=True)
class StoredSeries:
    """Earlier matches are kept as outcomes only; each one's replay is the host's to keep."""

    id: str
    seed: int
    players: tuple[str, ...]
    rotation: Rotation
    outcomes: tuple[Outcome, ...]
    match: JsonObject  # the save of the match being played
    bots: tuple[StoredBot, ...] = since(2, ())


class SeriesSession:
    def __init__(self, series: Series, recording: Recording) -> None:
        self._series, self.recording = series, recording

    @classmethod
    def start(cls, match: Match, message: JsonObject) -> SeriesSession:
        if message.get("buffs"):
            raise Refused("bad_message", 'a series gives the buffs itself; leave out "buffs" or "players"')
        players = read(message, "players", list[str])
        rotation = read(message, "rotation", Rotation, "alternate")
        series = Series(match, read(message, "seed", int, 0), players, rotation)
        return cls(series, series.start())

    @classmethod
    def load(cls, match: Match, document: Json) -> SeriesSession:
        stored = decode(StoredSeries, SERIES_FORMAT.open(document, "the save"), "the save")
        recording = play_back(match, stored.match)
        series = Series(match, stored.seed, stored.players, stored.rotation)
        for outcome in stored.outcomes:
            series.record(outcome)
        now = series.round
        if (recording.state.seed, recording.buffs) != (now.seed, now.buffs):
            raise Refused(
                "replay_mismatch", f"the saved match is not match {now.number} of its series", step=0
            )
        return cls(series, recording)

    @property
    def holders(self) -> dict[Role, str]:
        now = self._series.round
        return {"seeker": now.seeker, "trapper": now.trapper}

    def opening(self) -> JsonObject:
        return {**MatchSession(self.recording).opening(), "series": self._status()}

    def handle(self, message: JsonObject) -> JsonObject:
        match message.get("do"):
            case "next":
                series = self._with_this_match()
                self._series, self.recording = series, series.start()
                return self.opening()
            case "series":
                return {"ok": True, "series": self._status()}
            case "save":
                return {"ok": True, "save": self._save()}
        return MatchSession(self.recording).handle(message)

    def _with_this_match(self) -> Series:
        series = self._series.copy()
        series.record(self.recording.state.outcome)
        return series

    def _status(self) -> JsonObject:
        """A match counts in the standings as soon as it ends."""
        series = self._with_this_match() if self.recording.state.outcome else self._series
        standings = [encode(standing) for standing in series.standings.values()]
        return {**encode(self._series.round), "outcomes": list(series.outcomes), "standings": standings}

    def _save(self) -> JsonObject:
        series = self._series
        stored = StoredSeries(
            series.match.id,
            series.seed,
            tuple(series.standings),
            series.rotation,
            tuple(series.outcomes),
            self.recording.save(),
        )
        return SERIES_FORMAT.stamp(encode(stored), stored.match["version"])
