"""The options that say which bots play, how often and over what link."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.maze.choices import SeekerStyle, Skill, TrapperStyle
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.maze.balance import Link, Players

Matches = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=1,
        max=10**8,
        help="Play exactly this many. Default: until the band is decided, or 400 without one.",
    ),
]
BothSkills = Annotated[Skill, typer.Option("--skill", help="Of both bots.")]
OneSkill = Annotated[Skill | None, typer.Option(help="Of that bot alone.")]
OneSeekerStyle = Annotated[SeekerStyle | None, typer.Option(help="Default: each in turn.")]
OneTrapperStyle = Annotated[TrapperStyle | None, typer.Option(help="Default: each in turn.")]
OwnBot = Annotated[
    str | None,
    typer.Option(metavar="FILE.py:CLASS", help="Your own bot for that role. MODULE:CLASS works too."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster. Needs the extra `cluster`.")
]


def players_of(seeker_skill: Skill, trapper_skill: Skill, *styles: str | None) -> "Players":
    from playproof.maze.balance import Players

    return Players(seeker_skill.value, trapper_skill.value, *styles)


def style_of(style: StrEnum | None, bot: str | None) -> str | None:
    if bot is None:
        return style and style.value
    if style is not None:
        raise Refused("bad_option", f"`{bot}` is your own bot, so it cannot have the style `{style}`")
    from playproof.maze.balance.own_bots import bot_class

    bot_class(bot, Path.cwd())  # so that a wrong name is refused before any match is played
    return bot


def link_of(seeker: str | None, trapper: str | None, jitter: str | None, loss: str | None) -> "Link | None":
    if (seeker, trapper, jitter, loss) == (None, None, None, None):
        return None
    from playproof.cli.maze.quantities import read_delay, read_share
    from playproof.maze.balance import Link

    return Link(
        None if seeker is None and trapper is not None else read_delay("--latency", seeker),
        read_delay("--jitter", jitter),
        read_share("--loss", loss),
        None if trapper is None else read_delay("--trapper-latency", trapper),
    )
