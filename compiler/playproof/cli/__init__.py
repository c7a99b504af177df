"""The command line: thin front ends, each of which imports only what it uses."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from playproof.cli import streams
from playproof.cli.castle.commands import solve
from playproof.cli.commands import (
    checking,
    comparing,
    editing,
    formatting,
    hosting,
    playing,
    reference,
    reporting,
    starting,
    testing,
    tuning,
)
from playproof.cli.detective.commands import import_json
from playproof.cli.detective.exporting import export
from playproof.cli.detective.prove import prove
from playproof.cli.detective.translating import translate
from playproof.cli.help import PlainHelp, first_sentence
from playproof.cli.maze import commands as maze_commands
from playproof.cli.printing import report_refusal
from playproof.project.inputs import own_inputs
from playproof_runtime.errors import Refused

# In the order of `--help`: write, check, play, analyse, ship.
COMMANDS: dict[str, Callable[..., None]] = {
    "new": starting.new,
    "check": checking.check,
    "fmt": formatting.fmt,
    "translate": translate,
    "test": testing.run_tests,
    "explain": reference.explain,
    "play": playing.play,
    "prove": prove,
    "solve": solve,
    "maze": maze_commands.maze,
    "simulate": maze_commands.simulate,
    "tune": tuning.tune,
    "report": reporting.report,
    "diff": comparing.diff,
    "compile": checking.compile,
    "run": hosting.run,
    "verify": hosting.verify,
    "import": import_json,
    "export": export,
    "schema": reference.schema,
    "lsp": editing.lsp,
}


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"playproof {version('playproof')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Check that game content can be played and won, and see why not.

    The exit status is 0 if all is well, 1 if the content has errors or fails a test, and 2 if the command
    is wrong or a path cannot be read.
    """


def make_app(wanted: str | None = None) -> typer.Typer:
    """If `wanted` is a command, the time to set up the others is saved."""
    app = typer.Typer(
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name, cls=PlainHelp, short_help=first_sentence(COMMANDS[name]))(COMMANDS[name])
    return app


def main(arguments: list[str] | None = None) -> None:
    words = sys.argv[1:] if arguments is None else arguments
    if arguments is None:
        # The process is ours. Looking for garbage less often, and not on the way out, saves an eighth of a run.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
    streams.prepare()
    try:
        _run(words)
    except OSError as error:
        streams.give_up(error)
        sys.exit(2)


@own_inputs()
def _run(words: list[str]) -> None:
    try:
        make_app(words[0] if words else None)(words, prog_name="playproof")
    except Refused as refusal:
        sys.exit(report_refusal(refusal))
    finally:
        sys.stdout.flush()
