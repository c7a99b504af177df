"""The commands for matches: `maze`, `simulate`, and a match's side of `play`."""

from __future__ import annotations

import json
import os
import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    link_of,
    players_of,
    style_of,
)
from playproof.cli.maze.choices import Drawing, Generator, Role, Rotation, Skill
from playproof.cli.options import Content, Format, Id, Root, Seed, StrictBand, TextOrJson, Workers
from playproof.cli.printing import note, say, say_json
from playproof.contract.standing import any_fails
from playproof.workers import core_count
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof_runtime import Tables
    from playproof_runtime.maze import Match

Side = Annotated[Role, typer.Option("--role", "--as", help="Matches: your side.")]
BotSkill = Annotated[Skill, typer.Option("--skill", help="Matches: the bot's skill.")]
BotStyle = Annotated[
    str | None,
    typer.Option("--style", metavar="NAME", help="Matches: the bot's style. Default: by the seed."),
]
Turns = Annotated[
    bool, typer.Option("--turns", help="Matches: type commands, as in a pipe, with no real time.")
]
Replay = Annotated[
    Path | None, typer.Option("--replay", metavar="FILE", help="Matches: write the replay here.")
]


def play(
    tables: Tables,
    match: Match,
    paths: list[Path],
    root: Path | None,
    *,
    seed: int,
    role: Role,
    skill: Skill,
    style: str | None,
    turns: bool,
    replay: Path | None,
    save_test: Path | None,
) -> None:
    from playproof.cli.maze.terminal.bot_match import BotMatch
    from playproof.cli.maze.terminal.screen import ending
    from playproof.output.writing import check_destination, write_file
    from playproof.testing import saving

    game = BotMatch(match, seed, role.value, style, skill.value)
    if save_test is not None:
        saving.check_destination(save_test)
    if replay is not None:
        check_destination(replay)
    is_live = not turns and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    with suppress(KeyboardInterrupt):
        if is_live:
            from playproof.cli.maze.terminal.live import play_live

            play_live(game)
        else:
            from playproof.cli.maze.terminal.typed import play_typed

            play_typed(game)
    say("\n".join(ending(game)))
    if replay is not None:
        write_file(replay, json.dumps(game.replay(), ensure_ascii=False).encode() + b"\n")
        say(f"Saved the replay in {replay}.")
    if save_test is not None:
        say(saving.save_test(save_test, tables, match, game.messages(), content=paths, root=root))


def maze(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH...]", help="A match. Without one, the maze is bare.")
    ] = None,
    generator: Annotated[Generator | None, typer.Option(help="Default: the match's, or wilson.")] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Default: the match's, or 15x15.")] = None,
    loops: Annotated[
        str | None, typer.Option(metavar="SHARE", help="Inner walls to open. Default: the match's, or 0%.")
    ] = None,
    seed: Seed = 0,
    count: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**7, help="Draw this many seeds in a row.")
    ] = 1,
    format: Annotated[Drawing | None, typer.Option(help="Default: by the output's name, or text.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    id: Id = None,
    root: Root = None,
) -> None:
    """Draw a match's maze, or a bare one."""
    from playproof.maze.drawing.export import as_files, rendered
    from playproof.maze.drawing.picture import Picture
    from playproof.output.writing import check_destination, write_file
    from playproof_runtime.maze.play.tables import Match

    width, height = _size(size) if size is not None else (None, None)
    share = None
    if loops is not None:
        from playproof.cli.maze.quantities import read_share

        share = read_share("--loops", loops)
    is_fair = True
    if paths:
        tables, checked = load_with_findings(paths, root)
        is_fair = checked.ok
        changes = {
            "generator": generator and generator.value,
            "width": width,
            "height": height,
            "loops": share,
        }
        picture_of = partial(Picture.of_match, tables.get(Match, id), changes)
    elif id is not None:
        raise Refused("bad_option", "--id needs a path to the match")
    else:
        picture_of = partial(Picture.bare, generator or "wilson", width or 15, height or 15, share or 0)
    suffix = output.suffix.lower().lstrip(".").replace("jsonl", "json") if output else ""
    chosen = format or (suffix if suffix in list(Drawing) else "text")
    seeds = range(seed, seed + count)
    if output is None:
        for part in rendered(picture_of, seeds, chosen):
            print(part)
    else:
        files = as_files(picture_of, seeds, chosen, output)
        for path in (output, *files):
            check_destination(path)
        for path, data in files.items():
            write_file(path, data)
            note(f"Wrote {path}")
    raise typer.Exit(0 if is_fair else 1)


def _size(text: str) -> tuple[int, int]:
    from playproof_runtime.maze.play.limits import MAX_CELLS

    found = re.fullmatch(r"([0-9]{1,20}) *[xX×] *([0-9]{1,20})", text.strip())
    if not found:
        raise Refused("bad_option", f"--size takes a width and a height, such as 15x15, and this is `{text}`")
    width, height = int(found[1]), int(found[2])
    if not 1 <= width * height <= MAX_CELLS:
        raise Refused(
            "bad_option", f"--size {text} has {width * height:,} cells; a maze has 1 to {MAX_CELLS:,}"
        )
    return width, height


def simulate(
    paths: Content,
    matches: Matches = None,
    seed: Seed = 0,
    skill: BothSkills = Skill.regular,
    seeker_skill: OneSkill = None,
    trapper_skill: OneSkill = None,
    seeker_style: OneSeekerStyle = None,
    trapper_style: OneTrapperStyle = None,
    seeker_bot: OwnBot = None,
    trapper_bot: OwnBot = None,
    abilities: Annotated[
        bool, typer.Option("--abilities", help="Play again without each ability, to see what it is worth.")
    ] = False,
    series: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=1000, help="Also play series of N, with the comeback buff and without."
        ),
    ] = None,
    rotation: Annotated[
        Rotation, typer.Option(help="How a series gives out the roles.")
    ] = Rotation.alternate,
    latency: Annotated[
        str | None,
        typer.Option(
            "--latency", "--seeker-latency", metavar="TIME", help="The Seeker's delay each way: 150ms."
        ),
    ] = None,
    trapper_latency: Annotated[
        str | None, typer.Option(metavar="TIME", help="The Trapper's delay each way.")
    ] = None,
    jitter: Annotated[
        str | None, typer.Option(metavar="TIME", help="How far each delay varies: 50ms.")
    ] = None,
    loss: Annotated[str | None, typer.Option(metavar="SHARE", help="Packets lost each way: 5%.")] = None,
    strict: StrictBand = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    format: Format = TextOrJson.text,
    id: Id = None,
    root: Root = None,
) -> None:
    """Measure a match's balance with bots. Exits with 1 outside its `balance` band."""
    from playproof.cli.maze.progress import progress_bar
    from playproof.maze import balance
    from playproof.maze.balance.wording import simulation_text, verdict
    from playproof_runtime.maze.play.tables import Match

    link = link_of(latency, trapper_latency, jitter, loss)
    tables, checked = load_with_findings(paths, root)
    match = tables.get(Match, id)
    with progress_bar("Simulating") as progress:
        result = balance.simulate(
            match,
            matches=matches,
            seed=seed,
            players=players_of(
                seeker_skill or skill,
                trapper_skill or skill,
                style_of(seeker_style, seeker_bot),
                style_of(trapper_style, trapper_bot),
            ),
            abilities=abilities,
            link=link,
            series=series or 0,
            rotation=rotation.value,  # type: ignore[arg-type]
            workers=workers or core_count(),
            scheduler=scheduler,
            progress=progress,
        )
    if format is TextOrJson.text:
        say(simulation_text(result))
    else:
        say_json(result.to_json())
        if result.measurement.standing in ("outside", "undecided"):
            note(verdict(result.measurement))
    raise typer.Exit(0 if checked.ok and not any_fails([result.measurement.standing], strict) else 1)
