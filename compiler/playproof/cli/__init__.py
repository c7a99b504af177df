"""The command line: thin front ends, each of which imports only what it uses."""

from __future__ import annotations

import atexit
import gc
import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from playproof.cli import commands
from playproof.cli.common import report_refusal
from playproof.games import games_with
from playproof_runtime.errors import Refused

# The order of `--help`: write, check, play, analyse, ship.
_ORDER = """
    new check fmt test explain play prove solve maze simulate tune report diff
    compile run verify import schema lsp
"""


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

    Exit status: 0 fine, 1 the content has errors, 2 a wrong call or an unreadable path.
    """


def make_app(wanted: str | None = None) -> typer.Typer:
    """Every module in `commands/`, and every game's `commands` part, exports `COMMANDS`.

    If `wanted` is one of them, the time to set up the others is saved.
    """
    app = typer.Typer(
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    modules = [
        import_module(f"{commands.__name__}.{found.name}")
        for found in pkgutil.iter_modules(commands.__path__)
    ]
    modules += [game.part("commands") for game in games_with("commands")]
    functions = {name: function for module in modules for name, function in module.COMMANDS.items()}
    ordered = dict.fromkeys([*(name for name in _ORDER.split() if name in functions), *functions])
    for name in [wanted] if wanted in functions else ordered:
        app.command(name)(functions[name])
    return app


def main(arguments: list[str] | None = None) -> None:
    words = sys.argv[1:] if arguments is None else arguments
    if arguments is None:
        # The process is ours, and mostly imports: collect garbage less often, and not on the way out.
        # Any rarer, and an entry's garbage would have left the processor's cache by then.
        gc.set_threshold(3000)
        atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            make_app(words[0] if words else None)(arguments, prog_name="playproof")
        finally:
            sys.stdout.flush()
    except Refused as refusal:
        sys.exit(report_refusal(refusal))
    except OSError as error:
        # Python flushes once more on its way out, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"error: {error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        sys.exit(2)
