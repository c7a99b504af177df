"""The commands for cases: `import`, and a case's side of `play` and `run`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playproof.cli.options import Root
from playproof.cli.printing import note, note_diagnostic, note_errors, say
from playproof_runtime.errors import Refused
from playproof_runtime.json_codec import JsonObject

if TYPE_CHECKING:
    from playproof.detective.model_judge import ModelJudge
    from playproof_runtime import Tables
    from playproof_runtime.detective import Case

Judge = Annotated[
    str | None,
    typer.Option(
        "--judge",
        metavar="URL",
        help="Cases: score questions with a model at this OpenAI-compatible address. "
        "The key is read from PLAYPROOF_JUDGE_KEY.",
    ),
]
JudgeModel = Annotated[str | None, typer.Option("--judge-model", metavar="NAME", help="The judge's model.")]
JudgeTimeout = Annotated[
    float | None,
    typer.Option("--judge-timeout", metavar="SECONDS", help="How long to wait for a score. Default: 10."),
]
Save = Annotated[
    Path | None,
    typer.Option(
        "--save", metavar="FILE", help="Cases: save here after every move, and go on from it if it exists."
    ),
]
Resume = Annotated[
    Path | None, typer.Option("--resume", "--load", metavar="FILE", help="Cases: go on from this save.")
]
Language = Annotated[
    str | None,
    typer.Option(
        "--language", metavar="TAG", help="Cases: the language to play in. Default: the case's own."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is already there.")]
Html = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help="Cases: write one web page in which anyone can play."),
]


def cases_asked_for(tables: Tables, id: str | None) -> list[Case]:
    """Without an id, all. There is at least one."""
    from playproof_runtime.detective import Case

    return (tables.all(Case) if id is None else []) or [tables.get(Case, id)]


def in_language(cases: list[Case], language: str | None) -> list[Case]:
    """Those that have the language. The others are named, and if none has it the call is refused."""
    found, refusals = [], []
    for case in cases:
        try:
            case.in_language(language)
            found.append(case)
        except Refused as refusal:
            refusals.append(refusal)
    if refusals and not found:
        raise refusals[0]
    for each in refusals:
        note(f"Passed over: {each.detail}.")
    return found


def judge_of(url: str | None, model: str | None, timeout: float | None) -> ModelJudge | None:
    if url is None and model is None and timeout is None:
        return None
    if url is None or not model:
        raise Refused("bad_option", "a model judge needs both --judge URL and --judge-model NAME")
    from playproof.detective.model_judge import DEFAULT_TIMEOUT, ModelJudge

    return ModelJudge(url, model, DEFAULT_TIMEOUT if timeout is None else timeout)


def play(
    tables: Tables,
    case: Case,
    paths: list[Path],
    root: Path | None,
    *,
    seed: int,
    save: Path | None,
    resume: Path | None,
    save_test: Path | None,
    judge: ModelJudge | None,
    language: str | None,
) -> None:
    from playproof.cli.detective.terminal.play_loop import PlayLoop
    from playproof.cli.detective.terminal.saves import read_save, read_transcript, write_save
    from playproof_runtime.detective import Investigation

    earlier = resume or (save if save and os.path.isfile(save) and os.path.getsize(save) else None)
    if save_test is not None:
        from playproof.testing import saving

        saving.check_destination(save_test)
    messages: list[JsonObject] = []
    if earlier is None:
        game = Investigation.start(case, seed, language=language)
        messages = [{"do": "start", "seed": seed, **({"language": language} if language else {})}]
    elif save_test is None:
        game = read_save(earlier, case, language)
    else:
        game, messages = read_transcript(earlier, case, language)
    if earlier is not None:
        note(f"Going on from {earlier}." + (" A saved game keeps its own seed." if seed else ""))
    if save is not None:
        write_save(save, game)
    loop = PlayLoop(case, game, judge, save or resume, save is not None, save_test is not None)
    loop.run()
    if save_test is not None:
        messages += loop.messages
        say(saving.save_test(save_test, tables, case, messages, content=paths, root=root))


def write_page(case: Case, path: Path, seed: int, language: str | None) -> None:
    from playproof.detective.page.rendering import render_page
    from playproof.output.writing import write_file
    from playproof.project.files import display_name

    page = render_page(case, seed, language)
    if path == Path("-"):
        sys.stdout.write(page)
    else:
        write_file(path, page.encode())
        say(f"Wrote {display_name(path)}. Players open it in a browser, and need nothing else.")
    note(
        "warning: the file holds the solution. The page never shows it early, but anyone who decodes "
        "the file can read it, so send it only to players whom you trust."
    )


def import_json(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A case as JSON.", show_default=False)],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The .play file to write. Default: print it."),
    ] = None,
    force: Force = False,
    root: Root = None,
) -> None:
    """Turn a JSON case into .play source."""
    from playproof.cli.detective.importing import import_case, write_source

    imported = import_case(path, root)
    note_errors(imported.checked)
    for warning in imported.json_warnings:
        note_diagnostic(warning)
    if imported.source is None:
        raise typer.Exit(1)
    if output is not None:
        note(write_source(output, imported.source, force))
    elif sys.stdout.isatty():
        say(imported.source.removesuffix("\n"))
    else:
        sys.stdout.write(imported.source)
    raise typer.Exit(0 if imported.checked.ok else 1)
