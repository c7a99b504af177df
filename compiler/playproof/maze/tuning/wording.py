"""What `tune` found, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from playproof.maze.balance.judging import Measurement
from playproof.maze.balance.results import BOTS_ARE_NOT_PEOPLE
from playproof.maze.balance.wording import band_of, measured
from playproof.maze.quantities import written
from playproof.maze.tuning.parameters import Parameter
from playproof.maze.tuning.search import Trial, Tuning
from playproof.tuning import Edit
from playproof_runtime.json_codec import JsonObject
from playproof_runtime.maze.play.tables import MILLION
from playproof_runtime.maze.play.variants import value_at


def trial_line(parameters: Sequence[Parameter], trial: Trial) -> str:
    pairs = zip(parameters, trial.values, strict=True)
    settings = ", ".join(f"{each.path}: {written(value, each.measure)}" for each, value in pairs)
    return f"{trial.rate.share:6.1%} of {trial.rate.matches:,} with {settings}"


def _edit(tuning: Tuning) -> Edit:
    match = tuning.match
    changes = {
        parameter.path: (written(old, parameter.measure), written(new, parameter.measure))
        for parameter, new in zip(tuning.parameters, tuning.best.values, strict=True)
        if (old := value_at(match, parameter.path)) != new
    }
    band = tuple(round(end * MILLION) for end in tuning.target.band)
    line = f"balance.seeker_wins: {'..'.join(written(end, 'share') for end in band)}"
    return Edit(
        "match", match.id, changes, line if match.balance and match.balance.seeker_wins != band else None
    )


def tuning_text(tuning: Tuning) -> str:
    return "\n".join([*_findings(tuning), "", BOTS_ARE_NOT_PEOPLE])


def _findings(tuning: Tuning) -> Iterator[str]:
    band, is_edited = band_of(tuning.target.band), bool(_edit(tuning).changes)
    yield f"Target: the Seeker wins {band}"
    yield f"Before: {measured(Measurement(tuning.before, tuning.before.interval, None))}"
    attempt = f", at attempt {tuning.rounds}" if tuning.rounds > 1 else ""
    yield f"{'After:' if is_edited else 'Again:':7} {measured(tuning.confirmed)}, on fresh seeds{attempt}"
    yield ""
    if tuning.is_reached and not is_edited:
        yield "The match is inside the band already, and needs no edit."
    elif tuning.confirmed.standing == "outside":
        yield "The band was not reached: the win rate is outside it."
        yield from _reasons(tuning)
    elif not tuning.is_reached:
        yield "It is undecided: the win rate may be inside the band or outside it."
        if tuning.target.holds(tuning.confirmed.rate.share):
            yield "More matches or a wider band may decide it."
        else:
            yield from _reasons(tuning)
    if is_edited:
        yield "The band is reached: the win rate is inside it." if tuning.is_reached else "This came nearest."
        yield _edit(tuning).instructions(has_band=tuning.match.balance is not None)


def _reasons(tuning: Tuning) -> Iterator[str]:
    if tuning.target.holds(tuning.best.rate.share):
        yield "The search found it, and fresh seeds did not agree: play more --matches, or widen the band."
        return
    for parameter, value in zip(tuning.parameters, tuning.best.values, strict=True):
        low, high = (written(end, parameter.measure) for end in (parameter.low, parameter.high))
        if parameter.path in tuning.limits:
            yield f"- `{parameter.path}` is held back by fair play. Further on, {tuning.limits[parameter.path]}."
        else:
            verb = "did not help anywhere tried" if value == parameter.start else "helps too little"
            yield f"- `{parameter.path}` {verb} from {low} to {high}."
    yield "Name more numbers with --param, or wider ranges with --param NAME=LOW..HIGH."


def tuning_json(tuning: Tuning) -> JsonObject:
    return {
        "id": tuning.match.id,
        "band": list(tuning.target.band),
        "reached": tuning.is_reached,
        "verdict": tuning.confirmed.standing,
        "before": tuning.before.to_json(),
        "search": tuning.best.rate.to_json(),
        "confirmed": tuning.confirmed.to_json(),
        "attempts": tuning.rounds,
        **_edit(tuning).to_json(),
        "note": BOTS_ARE_NOT_PEOPLE,
    }
