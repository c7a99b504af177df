"""`explain` and `schema`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.printing import say, say_json
from playproof_runtime.errors import Refused

if TYPE_CHECKING:
    from playproof.checking.checks import Code, Example


def explain(
    code: Annotated[
        str | None,
        typer.Argument(
            help="A diagnostic's code, or `policy` for the default policy. Default: list all codes."
        ),
    ] = None,
) -> None:
    """Explain a diagnostic, with a bad and a good example."""
    from playproof.codes import all_codes, codes_by_owner
    from playproof.games import all_games
    from playproof_dsl.diagnostics import nearest

    if code is None:
        width = max(map(len, all_codes()))
        for owner, codes in codes_by_owner().items():
            say(f"{owner.capitalize()}:")
            say("".join(f"  {each.name:{width}}  {each.severity:7}  {each.summary}\n" for each in codes))
    elif code == "policy":
        say("\n".join(game.text("policy") for game in all_games()).rstrip())
    elif code in all_codes():
        say("\n\n".join(_paragraphs(all_codes()[code])))
    else:
        meant = nearest(code, all_codes())
        advice = f"did you mean `{meant}`?" if meant else "`playproof explain` lists them"
        raise Refused("bad_option", f"there is no diagnostic called `{code}`; {advice}")


def _paragraphs(code: Code) -> Iterator[str]:
    yield f"{code.severity}[{code.name}]: {code.summary}"
    yield textwrap.fill(code.reason, 90)
    yield f"This has the fault:\n\n{_shown(code.bad)}"
    yield f"This does not:\n\n{_shown(code.good)}"
    if not code.is_integrity:
        yield (
            f"To accept one finding, write `# allow {code.name}: your reason` above its line.\n"
            f"To change all of them: `policy {{ severity.{code.name}: off }}` (or `warning`, `error`)."
        )


def _shown(example: Example) -> str:
    from playproof.checking.checks import example_files

    files = example_files(example)
    parts = []
    for name, content in files.items():
        text = content if isinstance(content, str) else content.decode(errors="backslashreplace")
        parts.append(f"# {name}\n{text}" if len(files) > 1 or not name.endswith(".play") else text)
    return textwrap.indent("\n".join(parts).rstrip(), "    ")


def schema(
    name: Annotated[str, typer.Argument(help="Which schema. A wrong name lists them all.")] = "tables",
) -> None:
    """Print the JSON Schema of the tables, or of another format."""
    from playproof.api import schema as schema_named

    say_json(schema_named(name), indent=2)
