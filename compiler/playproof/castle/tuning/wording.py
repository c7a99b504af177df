"""What `tune` found for a castle, as text and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from playproof.binding.spelling import duration
from playproof.castle.tuning.search import NUDGE, Influence, Trial, Tuning
from playproof.castle.wording import roughly
from playproof.display.columns import columns
from playproof.display.escaping import one_line
from playproof.tuning import Edit
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.json_codec import Json, JsonObject


def trial_line(trial: Trial) -> str:
    edit = ", ".join(f"{path}: {text}" for path, text in trial.edit.items())
    if trial.finish is None:
        return one_line(f"an error with {edit or 'no edit'}: {trial.error}")
    return one_line(f"{roughly(trial.finish):>10} {f'with {edit}' if edit else 'as it is'}")


def _edit(castle: CastleTable, tuning: Tuning) -> Edit:
    edited = (each for each in tuning.parameters if each.path in tuning.edit)
    changes = {each.path: (each.written, tuning.edit[each.path]) for each in edited}
    band = tuning.confirmed.band
    line = None if castle.pace in (None, band) else f"pace: {'..'.join(map(duration, band))}"
    return Edit("castle", castle.id, changes, line)


def tuning_text(castle: CastleTable, tuning: Tuning) -> str:
    return "\n".join(_findings(castle, tuning))


def _findings(castle: CastleTable, tuning: Tuning) -> Iterator[str]:
    pace = tuning.confirmed
    yield f"Target: the best play takes {pace.wanted}"
    yield f"Before: a plan takes {roughly(tuning.before)}"
    yield f"{'After:' if tuning.edit else 'Again:':7} {pace}"
    yield ""
    if pace.side != "inside":
        yield "The pace was not reached." + (
            "" if tuning.edit else " No other value that was tried came nearer."
        )
        for each in tuning.parameters:
            low, high = (each.text(each.rounded(end)) for end in (each.low, each.high))
            yield f"- `{each.path}` may lie from {low} to {high}."
        if tuning.limit:
            yield one_line(f"- Some values are an error: {tuning.limit}.")
        yield "Name more constants with --param, or other ranges with --param NAME=LOW..HIGH."
    elif pace.standing == "undecided":
        yield "The best plan found is inside the pace, but the bound does not prove that none is too fast."
    elif not tuning.edit:
        yield "The castle is inside the pace already, and needs no edit."
    if tuning.edit:
        if pace.standing == "inside":
            yield "The pace is reached."
        elif pace.side != "inside":
            yield "This came nearest."
        yield _edit(castle, tuning).instructions(has_band=castle.pace is not None)


def tuning_json(castle: CastleTable, tuning: Tuning) -> JsonObject:
    pace = tuning.confirmed
    return {
        "id": castle.id,
        "band": list(pace.band),
        "reached": pace.standing == "inside",
        "verdict": pace.standing,
        "before": {"finish": tuning.before},
        "confirmed": {"finish": pace.finish, "lower_bound": pace.bound, "side": pace.side},
        "attempts": tuning.rounds,
        **_edit(castle, tuning).to_json(),
    }


def ranking_text(finish: int, ranked: Sequence[Influence]) -> str:
    def cells(trial: Trial | None) -> tuple[str, str]:
        if trial is None:
            return "", ""
        (text,) = trial.edit.values()
        if trial.finish is None:
            return one_line(text), "an error"
        return one_line(text), f"{roughly(trial.finish)} ({trial.finish / (finish or 1) - 1:+.0%})"

    rows = [
        (each.parameter.path, one_line(each.parameter.written), *cells(each.lower), *cells(each.higher))
        for each in ranked
    ]
    zeros = (each.parameter.path for each in ranked if not each.parameter.figure)
    return "\n".join(
        [
            f"A plan takes {roughly(finish)}. The constants, by how much a change of about {NUDGE:.0%} moves that:",
            "",
            *columns([("constant", "now", "lower", "finish", "higher", "finish"), *rows], indent="  "),
            "",
            "Each time is that of a short search, so 1% or 2% may be luck.",
            *(f"`{path}` is 0, so it was not tried. To tune it, give it a range." for path in zeros),
            f"To aim at a pace: --param {ranked[0].parameter.path} --target LOW..HIGH",
        ]
    )


def ranking_json(id: str, finish: int, ranked: Sequence[Influence]) -> JsonObject:
    def described(trial: Trial | None) -> Json:
        return trial and {
            "value": next(iter(trial.edit.values())),
            "finish": trial.finish,
            "error": trial.error,
        }

    constants = [
        {
            "path": each.parameter.path,
            "value": each.parameter.written,
            "lower": described(each.lower),
            "higher": described(each.higher),
        }
        for each in ranked
    ]
    return {"id": id, "finish": finish, "constants": constants}
