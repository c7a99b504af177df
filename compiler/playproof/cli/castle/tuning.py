"""A castle's side of `tune`. Every candidate is compiled and checked as source."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from playproof.build.pipeline import Analysis, analyse
from playproof.castle.tuning import search, wording
from playproof.castle.tuning.parameters import parameter_of, read_parameters, read_target
from playproof.cli.options import TextOrJson
from playproof.cli.printing import note, say, say_json
from playproof.cli.sources import source_of
from playproof.contract.standing import Standing
from playproof.project.entries import Entry
from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables


def tune_castle(
    castle: CastleTable,
    paths: Sequence[Path],
    root: Path | None,
    params: list[str],
    target: str | None,
    seed: int,
    workers: int | None,
    format: TextOrJson,
) -> Standing | None:
    if (found := source_of(castle.id, paths, root)) is None:
        raise Refused("bad_option", "compiled tables hold no constants: give `tune` the castle's source")
    entry, analysis = found
    if not (constants := _constants(analysis, castle.id)):
        advice = "name the numbers to tune in its economy, as in `constants { growth: 1.5 }`"
        raise Refused("bad_option", f"`{castle.id}` has no constants: {advice}")
    parameters, band = read_parameters(constants, params), read_target(castle, target)
    bench = search.Bench(
        lambda edit: _compiled(entry, castle.id, edit),
        seed,
        workers,
        lambda trial: note(wording.trial_line(trial)),
    )
    if not parameters:
        if target is not None:
            note(
                "Without `--param`, nothing is tuned. Choose a constant from this ranking to reach the target."
            )
        finish, ranked = search.influences([parameter_of(*each) for each in constants.items()], bench)
        if format is TextOrJson.text:
            say(wording.ranking_text(finish, ranked))
        else:
            say_json(wording.ranking_json(castle.id, finish, ranked))
        return None
    if band is None:
        raise Refused("bad_option", f"`{castle.id}` has no `pace`, so give one to aim at: --target 2d..3d")
    tuning = search.tune(parameters, band, bench)
    if format is TextOrJson.text:
        say(wording.tuning_text(castle, tuning))
    else:
        say_json(wording.tuning_json(castle, tuning))
    return tuning.confirmed.standing


def _constants(analysis: Analysis, id: str) -> dict[str, str]:
    """The castle's own and its economy's, as they are written."""
    blocks = (each for each in analysis.binder.constants if each.scope.id == id)
    return {
        name: setting.value.span.text.strip() for each in blocks for name, setting in each.constants.items()
    }


def _compiled(entry: Entry, id: str, edit: Mapping[str, str]) -> Rules:
    analysis = analyse(entry, {id: "".join(f"{path}: {text}\n" for path, text in edit.items())})
    if error := next((each for each in analysis.diagnostics if each.severity == "error"), None):
        raise Refused("unreachable", error.message)
    return Rules.of(Tables(analysis.tables), id)
