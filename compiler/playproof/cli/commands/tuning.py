"""`tune`, for a match or a castle."""

from typing import Annotated

import typer

from playproof.cli.loading import load_with_findings
from playproof.cli.maze.bot_options import (
    BothSkills,
    Matches,
    OneSeekerStyle,
    OneSkill,
    OneTrapperStyle,
    OwnBot,
    Scheduler,
    players_of,
    style_of,
)
from playproof.cli.maze.choices import Skill
from playproof.cli.options import Content, Format, Id, Root, Seed, StrictBand, TextOrJson, Workers
from playproof.contract.standing import any_fails
from playproof_runtime.errors import Refused


def tune(
    paths: Content,
    param: Annotated[
        list[str] | None,
        typer.Option(
            "--param",
            "-p",
            metavar="NAME[=LOW..HIGH]",
            help="A number to change, such as seeker.stamina=2s..10s or constants.growth. Repeatable. "
            "Default: a match's trapper.speed and timer; a castle's constants are ranked.",
        ),
    ] = None,
    target: Annotated[
        str | None,
        typer.Option(
            metavar="SHARE|TIME",
            help="The Seeker's wins, such as 40%..50%, or a castle's pace, such as 2d..3d. "
            "Default: the balance band or the pace; for a match with none, 45%..55%.",
        ),
    ] = None,
    matches: Matches = None,
    seed: Seed = 0,
    skill: BothSkills = Skill.regular,
    seeker_skill: OneSkill = None,
    trapper_skill: OneSkill = None,
    seeker_style: OneSeekerStyle = None,
    trapper_style: OneTrapperStyle = None,
    seeker_bot: OwnBot = None,
    trapper_bot: OwnBot = None,
    strict: StrictBand = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    format: Format = TextOrJson.text,
    id: Id = None,
    root: Root = None,
) -> None:
    """Search a match's numbers for a win rate, or a castle's for a pace, and print the edit.

    Exits with 1 if it stays outside the band.
    """
    from playproof.cli.tuning import Request
    from playproof_runtime.castle.play.tables import CastleTable
    from playproof_runtime.maze.play.tables import Match

    # A match with a fair-play error is taken, since the search may fix it.
    tables, built = load_with_findings(paths, root, keep_analyses=True)
    kinds = [Match.kind] if id is None and tables.all(Match) else [Match.kind, CastleTable.kind]
    table = tables.pick(id, kinds)
    request = Request(built.analyses.get(table.id), param or [], target, seed, workers, format)
    if isinstance(table, CastleTable):
        from playproof.cli.castle.tuning import tune_castle

        bots = seeker_skill, trapper_skill, seeker_style, trapper_style, seeker_bot, trapper_bot
        if matches or scheduler or any(bots) or skill is not Skill.regular:
            raise Refused(
                "bad_option", f"the options for matches and bots do not apply to the castle `{table.id}`"
            )
        if not built.ok:
            raise typer.Exit(1)
        standing = tune_castle(table, request)
    else:
        from playproof.cli.maze.tuning import tune_match

        assert isinstance(table, Match)
        styles = style_of(seeker_style, seeker_bot), style_of(trapper_style, trapper_bot)
        players = players_of(seeker_skill or skill, trapper_skill or skill, *styles)
        standing = tune_match(table, request, players, matches, scheduler)
    raise typer.Exit(1 if any_fails([standing], strict) else 0)
