"""Makes `--help` plainer than typer's."""

import re
from collections.abc import Callable
from inspect import getdoc
from typing import Any

from typer.core import TyperArgument, TyperCommand

# Such as `[1<=x<=256]`. A number outside the range gets an error that gives the range.
_RANGE = re.compile(r"; [\d.<=>]*x[\d.<=>]+(?=\]$)|\s*\[[\d.<=>]*x[\d.<=>]+\]$")


def first_sentence(command: Callable[..., None]) -> str:
    """For the list of commands, where typer would cut it off at the end of the line."""
    return re.split(r"(?<=\.)\s", getdoc(command) or "")[0]


class PlainHelp(TyperCommand):
    """Shows `PATH...`, where typer would show `{PATH...}...` and Python's `<list[Path]>`."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [each for each in self.params if isinstance(each, TyperArgument)]
        return ["[OPTIONS]", *(_name(each) if each.required else f"[{_name(each)}]" for each in arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if (record := parameter.get_help_record(ctx)) is None:
                continue
            if isinstance(parameter, TyperArgument):
                sections["Arguments"].append((_name(parameter), record[1]))
            else:
                sections["Options"].append((record[0], _RANGE.sub("", record[1])))
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def _name(argument: TyperArgument) -> str:
    return argument.metavar or str(argument.name).upper()
