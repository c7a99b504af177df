"""What a simulation found."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from playproof.maze.balance.contest import Players
from playproof.maze.balance.judging import Measurement
from playproof.maze.balance.link import Link
from playproof.maze.balance.shares import Shift, WinRate
from playproof.maze.balance.streaks import SeriesStudy
from playproof.maze.balance.survey import Survey
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze.play.tables import MILLION, Match, Millimetres

BOTS_ARE_NOT_PEOPLE = (
    "Bots are not people: trust the direction of a change more than the figure, and playtest."
)


@dataclass(frozen=True)
class NetworkEffect:
    link: Link
    shift: Shift
    corrections: dict[str, int]  # by cause
    by_role: dict[str, int]
    distance: Millimetres  # of all corrections together
    missed_inputs: int

    @property
    def mean_distance(self) -> Millimetres:
        return self.distance // max(1, sum(self.corrections.values()))

    def to_json(self) -> JsonObject:
        return {
            "latency_ms": self.link.latency or 0,
            "trapper_latency_ms": self.link.trapper_latency or 0,
            "jitter_ms": self.link.jitter,
            "loss": self.link.loss / MILLION,
            "corrections": sum(self.corrections.values()),
            "corrections_by_cause": self.corrections,
            "corrections_by_role": self.by_role,
            "mean_correction_mm": self.mean_distance,
            "missed_inputs": self.missed_inputs,
            **self.shift.to_json(),
        }


@dataclass(frozen=True)
class Simulation:
    """Every share is the Seeker's. With a link, all figures are of play over that link."""

    match: Match
    seed: int
    players: Players
    measurement: Measurement
    outcomes: dict[str, int]
    ticks: int  # of all matches together
    matchups: dict[tuple[str, str], WinRate]  # by the Seeker's style and the Trapper's
    uses: dict[str, int]
    worth: dict[str, Shift]  # by ability; empty unless asked for
    network: NetworkEffect | None
    series: SeriesStudy | None
    mazes: Survey | None = None  # None for a fixed map

    @property
    def matches(self) -> int:
        return sum(self.outcomes.values())

    @property
    def rate(self) -> WinRate:
        return self.measurement.rate

    @property
    def seeker_wins(self) -> float:
        return self.rate.share

    @property
    def interval(self) -> tuple[float, float]:
        return self.measurement.interval

    @property
    def band(self) -> tuple[float, float] | None:
        return self.measurement.band

    @property
    def in_band(self) -> bool:
        """Of the measured share, which may be chance. The verdict is `measurement.standing`."""
        return self.band is None or self.band[0] <= self.seeker_wins <= self.band[1]

    def to_json(self) -> JsonObject:
        matchups = [
            {"seeker": seeker, "trapper": trapper, **rate.to_json()}
            for (seeker, trapper), rate in self.matchups.items()
        ]
        optional = {
            "balance": self.band
            and {"band": list(self.band), "inside": self.in_band, "verdict": self.measurement.standing},
            "abilities": {name: shift.to_json() for name, shift in self.worth.items()},
            "network": self.network and self.network.to_json(),
            "series": self.series and self.series.to_json(),
            "mazes": self.mazes and self.mazes.to_json(),
        }
        return {
            "id": self.match.id,
            "seed": self.seed,
            **self.measurement.to_json(),
            "outcomes": self.outcomes,
            "ticks": self.ticks,
            "players": asdict(self.players),
            "matchups": matchups,
            "uses": self.uses,
            **{key: value for key, value in optional.items() if value},
            "note": BOTS_ARE_NOT_PEOPLE,
        }
