"""A simulation as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from playproof.display.columns import columns
from playproof.display.escaping import one_line
from playproof.maze.balance.judging import Measurement
from playproof.maze.balance.results import BOTS_ARE_NOT_PEOPLE, NetworkEffect, Simulation
from playproof.maze.balance.shares import Shift, WinRate
from playproof.maze.balance.streaks import SeriesStudy
from playproof.maze.balance.survey import Survey
from playproof.maze.proof.wording import SUMMARIES
from playproof.maze.quantities import metres, written
from playproof_dsl.diagnostics import counted
from playproof_runtime.maze.play.prediction import CAUSES
from playproof_runtime.maze.play.variants import removable

_CAUSES = dict(
    zip(CAUSES, ("the opponent's abilities", "unknown ground or blocks", "late inputs"), strict=True)
)
_ROTATIONS = {"alternate": "roles alternate", "fixed": "roles are fixed", "random": "roles are drawn"}


def span_of(shares: tuple[float, float]) -> str:
    return f"{shares[0]:.1%} to {shares[1]:.1%}"


def band_of(shares: tuple[float, float]) -> str:
    return f"{100 * shares[0]:g}% to {100 * shares[1]:g}%"


def measured(measurement: Measurement) -> str:
    rate = measurement.rate
    matches = counted(rate.matches, "match", "matches")
    return f"{rate.share:.1%} of {matches} (95% interval {span_of(measurement.interval)})"


def verdict(measurement: Measurement) -> str:
    """One sentence on the win rate and the `balance` band."""
    wins, band = f"The Seeker wins {measured(measurement)}", measurement.band
    if band is None:
        return f"{wins}."
    if measurement.standing == "undecided":
        low, high = measurement.interval
        if high - low > band[1] - band[0]:
            return f"{wins}: undecided, too few matches to tell if it is inside the band of {band_of(band)}."
        return f"{wins}: undecided, too close to an edge of the band of {band_of(band)} to tell."
    if measurement.standing == "inside":
        return f"{wins}: inside the band of {band_of(band)}."
    side = "above" if measurement.rate.share > band[1] else "below"
    return f"{wins}: outside, {side} the band of {band_of(band)}."


def simulation_text(simulation: Simulation) -> str:
    parts = [_summary(simulation), _matchups(simulation), _worth(simulation)]
    if simulation.mazes:
        parts.append(_mazes(simulation.mazes))
    if simulation.network:
        parts.append(_network(simulation.network, simulation.matches))
    if simulation.series:
        parts.append(_series(simulation.series, simulation.match.comeback is not None))
    return "\n\n".join([*("\n".join(lines) for lines in parts), BOTS_ARE_NOT_PEOPLE])


def _summary(simulation: Simulation) -> Iterator[str]:
    match, players, count = simulation.match, simulation.players, simulation.matches
    seeker, trapper = (
        one_line(style) if style and ":" in style else skill
        for style, skill in (
            (players.seeker_style, players.seeker_skill),
            (players.trapper_style, players.trapper_skill),
        )
    )
    bots = f"{seeker} Seeker against {trapper} Trapper"
    yield f"{one_line(match.title or match.id)}: {bots}, seed {simulation.seed}"
    yield verdict(simulation.measurement)
    if simulation.measurement.standing == "outside":
        yield "`playproof tune` can look for an edit."
    elif simulation.measurement.standing == "undecided":
        yield "More matches or a wider band may decide it."
    yield ""
    yield from table(
        ("Ending", "Matches", "Share"),
        *((name, f"{times:,}", f"{times / count:.1%}") for name, times in simulation.outcomes.items()),
    )
    yield f"A match lasts {simulation.ticks / count / match.tick:.1f}s on average."


def _matchups(simulation: Simulation) -> Iterator[str]:
    rates = simulation.matchups
    seekers, trappers = (list(dict.fromkeys(styles)) for styles in zip(*rates, strict=True))
    rows = [(seeker, *(_rate(rates.get((seeker, trapper))) for trapper in trappers)) for seeker in seekers]
    yield from table(("Seeker wins", *(f"against {trapper}" for trapper in trappers)), *rows)


def _mazes(survey: Survey) -> Iterator[str]:
    rows = [
        (SUMMARIES[kind], _rate(survey.rate(kind)), str(seeds[0]) if seeds else "-")
        for kind, seeds in survey.faulty.items()
    ]
    yield from table(
        (f"Mazes of seeds {survey.seeds[0]} to {survey.seeds[-1]}", "Share", "First seed"), *rows
    )
    if any(survey.faulty.values()):
        yield "Pin one with `maze.seed`, and `playproof check` draws its fault."


def _rate(rate: WinRate | None) -> str:
    if rate is None or not rate.matches:
        return "-"
    return f"{rate.share:.0%} ({100 * rate.interval[0]:.0f} to {100 * rate.interval[1]:.0f})"


def _points(shift: Shift) -> str:
    low, high = shift.interval
    return f"{100 * shift.change:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"


def _worth(simulation: Simulation) -> Iterator[str]:
    if not simulation.worth:
        again = len(removable(simulation.match))
        yield f"Add --abilities to see what each ability is worth. It plays the matches {counted(again, 'more time')}."
        return
    rows = [
        (
            one_line(removable(simulation.match)[name]),
            f"{simulation.uses[name] / simulation.matches:.1f}" if name in simulation.uses else "-",
            f"{shift.without.share:.1%}",
            _points(shift) + (" " if shift.is_clear else "?"),
        )
        for name, shift in simulation.worth.items()
    ]
    yield from table(("Ability", "Uses a match", "Seeker wins without", "Points to the Seeker "), *rows)
    yield from _compared_on(next(iter(simulation.worth.values())), simulation.matches)
    if not all(shift.is_clear for shift in simulation.worth.values()):
        yield "?: too small to tell from chance in this many matches."


def _compared_on(shift: Shift, matches: int) -> Iterator[str]:
    if shift.without.matches < matches:
        yield f"Compared on the first {counted(shift.without.matches, 'match', 'matches')}."


def _network(network: NetworkEffect, matches: int) -> Iterator[str]:
    link, total = network.link, sum(network.corrections.values())
    delays = [
        f"{written(latency, 'duration')} each way"
        + ("" if link.trapper_latency is None else f" for the {role.title()}")
        for role, latency in link.latencies.items()
    ]
    faults = f"{written(link.jitter, 'duration')} of jitter, {written(link.loss, 'share')} loss"
    yield f"Network: {', '.join(delays)}, {faults}"
    yield f"  Seeker wins without it: {network.shift.without.share:.1%}"
    yield f"  Shift in points: {_points(network.shift)}"
    yield from (f"  {line}" for line in _compared_on(network.shift, matches))
    yield f"  Corrections: {total:,}, or {total / matches:.1f} a match, of {metres(network.mean_distance)} on average"
    yield "  Causes: " + ", ".join(
        f"{_CAUSES[cause]} {times:,}" for cause, times in network.corrections.items()
    )
    yield f"  Inputs that missed their tick: {network.missed_inputs:,}"


def _series(study: SeriesStudy, has_buff: bool) -> Iterator[str]:
    length = counted(study.length, "match", "matches")
    yield f"{study.count:,} series of {length}, in which {_ROTATIONS[study.rotation]}"
    sides = (study.without_buff, study.with_buff)
    rows = [
        ("Losing streaks", "Without the buff", "With the buff"),
        ("mean length", *(f"{side.mean:.2f}" for side in sides)),
        ("longest in a series", *(f"{side.longest:.2f}" for side in sides)),
        ("wins when due the buff", *(_rate(side.comebacks) for side in sides)),
    ]
    yield from table(*rows) if has_buff else table(*(row[:2] for row in rows[:3]))
    if not has_buff:
        yield "This match has no `comeback` block."
    elif effect := study.effect:
        yield f"Points to the player who has the buff: {_points(effect)}"
        if not effect.is_clear:
            yield "That is too small to tell from chance: play more --matches, or strengthen the buff."


def table(*rows: Sequence[str]) -> list[str]:
    """The first column to the left, and figures to the right."""
    return columns(rows, right=range(1, len(rows[0])))
