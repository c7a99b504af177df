"""A castle's side of `tune`. Every candidate is compiled and checked as source."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from playproof.build.pipeline import Analysis
from playproof.castle.tuning import search, wording
from playproof.castle.tuning.parameters import parameter_of, read_parameters, read_target
from playproof.cli.printing import note
from playproof.cli.tuning import Request, with_edit
from playproof.contract.standing import Standing
from playproof_runtime.castle import Rules
from playproof_runtime.castle.play.tables import CastleTable
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables


def tune_castle(castle: CastleTable, request: Request) -> Standing | None:
    """None after a ranking, which aims at no band."""
    if request.source is None:
        raise Refused("bad_option", "compiled tables hold no constants: give `tune` the castle's source")
    if not (constants := _constants(request.source, castle.id)):
        advice = "name the numbers to tune in its economy, as in `constants { growth: 1.5 }`"
        raise Refused("bad_option", f"`{castle.id}` has no constants: {advice}")
    parameters, band = read_parameters(constants, request.params), read_target(castle, request.target)

    def report(trial: search.Trial) -> None:
        note(wording.trial_line(trial))

    evaluator = search.Evaluator(
        partial(_compiled, request.source, castle.id), request.seed, request.workers, report
    )
    if not parameters:
        if request.target is not None:
            note(
                "Without `--param`, nothing is tuned. Choose a constant from this ranking to reach the target."
            )
        finish, ranked = search.influences([parameter_of(*each) for each in constants.items()], evaluator)
        request.show(wording.ranking_text(finish, ranked), wording.ranking_json(castle.id, finish, ranked))
        return None
    if band is None:
        raise Refused("bad_option", f"`{castle.id}` has no `pace`, so give one to aim at: --target 2d..3d")
    tuning = search.tune(parameters, band, evaluator)
    request.show(wording.tuning_text(castle, tuning), wording.tuning_json(castle, tuning))
    return tuning.confirmed.standing


def _constants(source: Analysis, id: str) -> dict[str, str]:
    """The castle's own and its economy's, as they are written."""
    blocks = (each for each in source.binder.constants if each.scope.id == id)
    return {
        name: setting.value.span.text.strip() for each in blocks for name, setting in each.constants.items()
    }


def _compiled(source: Analysis, id: str, edit: Mapping[str, str]) -> Rules:
    analysis, error = with_edit(source, id, edit)
    if error:
        raise Refused("unreachable", error)
    return Rules.of(Tables(analysis.tables), id)
