"""A match's side of `play`. Importing it costs only typer."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from playproof.cli.common import SaveTest, Seed, say
from playproof.cli.maze.choices import Role, Skill
from playproof_runtime.errors import Refused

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
    tables: Any,
    match: Any,
    paths: list[Path],
    root: Path | None,
    *,
    seed: Seed = 0,
    role: Side = Role.seeker,
    skill: BotSkill = Skill.regular,
    style: BotStyle = None,
    turns: Turns = False,
    replay: Replay = None,
    save_test: SaveTest = None,
) -> None:
    from playproof.cli.maze.terminal.bot_match import Sitting
    from playproof.cli.maze.terminal.screen import ending
    from playproof.project.files import write_atomically
    from playproof.testing import saving

    sitting = Sitting(match, seed, role.value, style, skill.value)
    if save_test is not None:
        saving.check_destination(save_test)
    if replay is not None:
        _check_replay_destination(replay)
    is_live = not turns and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    with suppress(KeyboardInterrupt):
        if is_live:
            from playproof.cli.maze.terminal.live import play_live

            play_live(sitting)
        else:
            from playproof.cli.maze.terminal.typed import play_typed

            play_typed(sitting)
    say("\n".join(ending(sitting)))
    if replay is not None:
        write_atomically(replay, json.dumps(sitting.replay(), ensure_ascii=False).encode() + b"\n")
        say(f"Saved the replay in {replay}.")
    if save_test is not None:
        say(saving.save_test(save_test, tables, match, sitting.messages(), content=paths, root=root))


def _check_replay_destination(path: Path) -> None:
    """Refuses before the match is played rather than after."""
    folder = next(folder for folder in path.absolute().parents if os.path.exists(folder))
    if (
        os.path.isdir(path)
        or not folder.is_dir()
        or not os.access(path if os.path.exists(path) else folder, os.W_OK)
    ):
        raise Refused("unwritable", f"cannot write the replay to {path}")
    if path.suffix.lower() == ".play":
        raise Refused(
            "bad_option", f"a replay is JSON, and {path} is a name for source; did you mean --save-test?"
        )
