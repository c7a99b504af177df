"""`solve`: plan a castle."""

from __future__ import annotations

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.loading import load_content
from playproof.cli.options import Content, Id, Root, Seed, Workers
from playproof.cli.printing import note, say, say_json
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.castle.plans.solving import Solution

_INTERRUPTED = "Stopped early: this is the best plan so far."


class PlanFormat(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


def _weight(queue: str, default: str) -> object:
    about = f"What an hour of the {queue} queue counts for. Default: the castle's, or {default}."
    return typer.Option(metavar="NUMBER", help=about)


def solve(
    paths: Content,
    id: Id = None,
    format: Annotated[PlanFormat, typer.Option("--format", help="How to print the plan.")] = PlanFormat.text,
    only_next: Annotated[
        bool, typer.Option("--next", help="Show only what each queue starts first.")
    ] = False,
    no_missions: Annotated[
        bool, typer.Option("--no-missions", help="Plan without missions, to see what they are worth.")
    ] = False,
    optimize: Annotated[
        bool, typer.Option("--optimize", help="Search for a faster plan. Ctrl-C keeps the best so far.")
    ] = False,
    effort: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Plans that --optimize evaluates. Default: by the plan's size."
        ),
    ] = None,
    seed: Seed = 0,
    workers: Workers = None,
    build_weight: Annotated[float | None, _weight("building", "1")] = None,
    research_weight: Annotated[float | None, _weight("research", "0.3")] = None,
    train_weight: Annotated[float | None, _weight("training", "0.1")] = None,
    horizon: Annotated[
        str | None,
        typer.Option(
            metavar="DURATION",
            help="How long an investment has to pay for itself, such as 100h. Default: the time that is left.",
        ),
    ] = None,
    online: Annotated[
        str | None,
        typer.Option(
            metavar="VISITS",
            help='The daily visits, such as "08:00..08:15, 19:00..21:00", or "always". Default: the castle\'s.',
        ),
    ] = None,
    root: Root = None,
) -> None:
    """Plan a castle: a build order, and a time that no plan can beat."""
    from playproof.castle.plans.solving import optimized, planned, rules_with
    from playproof.cli.castle.progress import progress_notes

    if effort is not None and not optimize:
        raise Refused("bad_option", "--effort is the effort of the search, so it needs --optimize")
    seconds = None if horizon is None else _seconds(horizon)
    weights = build_weight, research_weight, train_weight
    rules = rules_with(load_content(paths, root), id, weights, seconds, online)
    solution = planned(rules, not no_missions)
    if optimize:
        with progress_notes() as progress:
            solution = optimized(solution, effort, seed, workers, progress)
        if solution.interrupted:
            note(_INTERRUPTED)
        if solution.note:
            note(solution.note)
    _show(solution, format, only_next)


def _show(solution: Solution, format: PlanFormat, only_next: bool) -> None:
    from playproof.castle.plans import as_csv, as_json, as_text, build_order

    rules, plan = solution.rules, solution.plan
    if format is PlanFormat.json:
        say_json(as_json.next_json(rules, plan) if only_next else as_json.plan_json(solution))
    elif format is PlanFormat.csv:
        actions = build_order.first_actions(rules, plan) if only_next else plan.actions
        sys.stdout.write(as_csv.actions_csv(rules, actions))
    else:
        say(as_text.next_text(solution) if only_next else as_text.plan_text(solution))


def _seconds(text: str) -> int:
    from playproof.binding.forms.numbers import Quantity
    from playproof.binding.options import read_option
    from playproof.castle.lowering import seconds
    from playproof_dsl.units import TIME

    return seconds(read_option("--horizon", text, Quantity(TIME, example="100h")))
