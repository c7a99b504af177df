"""Measuring a match's balance with bots."""

from __future__ import annotations

from dataclasses import replace

from playproof.maze.balance.contest import Batch, Contest, Counts, Players
from playproof.maze.balance.judging import Measurement, Schedule
from playproof.maze.balance.link import Link
from playproof.maze.balance.pools import Pool, Progress, open_pool
from playproof.maze.balance.results import NetworkEffect, Simulation
from playproof.maze.balance.shares import Shift, WinRate
from playproof.maze.balance.streaks import SeriesBatch, SeriesStudy
from playproof.maze.balance.survey import survey
from playproof_runtime.maze.bots import SEEKER_STYLES, TRAPPER_STYLES
from playproof_runtime.maze.play.prediction import CAUSES
from playproof_runtime.maze.play.series import Rotation
from playproof_runtime.maze.play.state import OUTCOMES
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.variants import removable, without

_REGULARS = Players()
_NO_LINK = "network.link"  # which no ability can be called


def simulate(
    match: Match,
    *,
    matches: int | None = None,
    seed: int = 0,
    players: Players = _REGULARS,
    abilities: bool = False,
    link: Link | None = None,
    series: int = 0,
    rotation: Rotation = "alternate",
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """The result depends on neither `workers` nor `scheduler`.

    Without `matches`, a match that has a band is played until that is decided, or up to its cap.
    `abilities` plays the first matches again without each ability, and `link` again without the link.
    `series` is a length: about as many matches again are played as series of that length.
    """
    schedule, contest = Schedule.of(match, matches), Contest(match, link)
    count = schedule.stops[0]
    removed = list(removable(match)) if abilities else []
    others = {name: Contest(without(match, name), link) for name in removed}
    if link:
        others[_NO_LINK] = Contest(match)
    batch = Batch(contest, others, players, seed, range(count))
    sets = SeriesBatch(contest, players, seed, series, rotation, range(-(-count // series) if series else 0))

    def report(done: int) -> None:
        if progress:
            progress(done, batch.size + sets.size)

    with open_pool(workers, scheduler) as pool:
        first = pool.total(batch, lambda done, _: report(done))
        streaks = pool.total(sets, lambda done, _: report(batch.size + done))
        counts, measurement = play_until_decided(pool, batch, first, schedule, progress)
        mazes = survey(match, seed, count, pool)
    return Simulation(
        match,
        seed,
        players,
        measurement,
        outcomes={outcome: counts["outcome", outcome] for outcome in OUTCOMES},
        ticks=counts["ticks",],
        matchups=_matchups(players, counts),
        uses={key[1]: times for key, times in counts.items() if key[0] == "uses"},
        worth={name: shift_in(first, name, count) for name in removed},
        network=_network(link, shift_in(first, _NO_LINK, count), counts) if link else None,
        series=SeriesStudy.of(sets, streaks) if series else None,
        mazes=mazes,
    )


def play_until_decided(
    pool: Pool, batch: Batch, first: Counts, schedule: Schedule, progress: Progress | None = None
) -> tuple[Counts, Measurement]:
    """Goes on from the schedule's first stop, which is `batch` and gave `first`. Nothing more is compared."""
    counts, played = first.copy(), len(batch.numbers)
    for stop in schedule.stops:
        counts.update(pool.total(replace(batch, others={}, numbers=range(played, stop)), progress))
        measurement, played = schedule.measurement(WinRate(counts["outcome", "exit"], stop)), stop
        if measurement.standing != "undecided":
            break
    return counts, measurement


def _matchups(players: Players, counts: Counts) -> dict[tuple[str, str], WinRate]:
    return {
        (seeker, trapper): WinRate(counts["won", seeker, trapper], played)
        for seeker in ([players.seeker_style] if players.seeker_style else SEEKER_STYLES)
        for trapper in ([players.trapper_style] if players.trapper_style else TRAPPER_STYLES)
        if (played := counts["played", seeker, trapper])
    }


def shift_in(counts: Counts, name: str, matches: int) -> Shift:
    gained, lost = counts["gained", name], counts["lost", name]
    return Shift(WinRate(counts["outcome", "exit"] - gained + lost, matches), gained, lost)


def _network(link: Link, shift: Shift, counts: Counts) -> NetworkEffect:
    return NetworkEffect(
        link,
        shift,
        {cause: counts["corrections", cause] for cause in CAUSES},
        {role: counts["corrected", role] for role in link.latencies},
        counts["corrected_distance",],
        counts["missed_inputs",],
    )
