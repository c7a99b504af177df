"""Measuring a match's balance with bots."""

from __future__ import annotations

from playproof.maze.balance.contest import Batch, Contest, Counts, Players
from playproof.maze.balance.link import Link
from playproof.maze.balance.pools import Progress, open_pool
from playproof.maze.balance.results import NetworkEffect, Simulation
from playproof.maze.balance.shares import Shift, WinRate
from playproof.maze.balance.streaks import SeriesBatch, SeriesStudy
from playproof.maze.bots import SEEKER_STYLES, TRAPPER_STYLES
from playproof_runtime.errors import Refused
from playproof_runtime.maze.play.prediction import CAUSES
from playproof_runtime.maze.play.series import Rotation
from playproof_runtime.maze.play.state import OUTCOMES
from playproof_runtime.maze.play.tables import Match
from playproof_runtime.maze.play.variants import ABILITIES, value_at, without

DEFAULT_MATCHES = 400
_REGULARS = Players()


def match_count(match: Match, asked: int | None) -> int:
    if asked is None:
        return match.balance.matches if match.balance else DEFAULT_MATCHES
    if asked < 1:
        raise Refused("bad_option", "a simulation needs 1 match or more")
    return asked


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

    `abilities` plays every match again without each ability, and `link` again without the link.
    `series` is a length: about as many matches again are played as series of that length.
    """
    count, contest = match_count(match, matches), Contest(match, link)
    removed = [name for name, path in ABILITIES.items() if abilities and value_at(match, path)]
    others = {name: Contest(without(match, name), link) for name in removed}
    if link:
        others["link"] = Contest(match)
    batch = Batch(contest, others, players, seed, range(count))
    sets = SeriesBatch(contest, players, seed, series, rotation, range(-(-count // series) if series else 0))

    def report(done: int) -> None:
        if progress:
            progress(done, batch.size + sets.size)

    with open_pool(workers, scheduler) as pool:
        counts = pool.total(batch, lambda done, _: report(done))
        streaks = pool.total(sets, lambda done, _: report(batch.size + done))
    return Simulation(
        match,
        seed,
        players,
        outcomes={outcome: counts["outcome", outcome] for outcome in OUTCOMES},
        ticks=counts["ticks",],
        matchups=_matchups(counts),
        uses={name: counts["uses", name] for name in ABILITIES if ("uses", name) in counts},
        worth={name: _shift(counts, name, count) for name in removed},
        network=_network(link, counts, count) if link else None,
        series=SeriesStudy.of(sets, streaks) if series else None,
    )


def _matchups(counts: Counts) -> dict[tuple[str, str], WinRate]:
    return {
        (seeker, trapper): WinRate(counts["won", seeker, trapper], played)
        for seeker in SEEKER_STYLES
        for trapper in TRAPPER_STYLES
        if (played := counts["played", seeker, trapper])
    }


def _shift(counts: Counts, name: str, matches: int) -> Shift:
    gained, lost = counts["gained", name], counts["lost", name]
    return Shift(WinRate(counts["outcome", "exit"] - gained + lost, matches), gained, lost)


def _network(link: Link, counts: Counts, matches: int) -> NetworkEffect:
    return NetworkEffect(
        link,
        _shift(counts, "link", matches),
        {cause: counts["corrections", cause] for cause in CAUSES},
        counts["corrected_distance",],
        counts["missed_inputs",],
    )
