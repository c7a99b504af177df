"""`run` and `verify`: the runtime, for hosts in any language."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from playproof.cli.detective import commands as cases
from playproof.cli.loading import STANDARD_INPUT, load_content, standard_input
from playproof.cli.options import Content, Format, Id, Root, TextOrJson
from playproof.cli.printing import note_errors, say, say_json
from playproof_runtime.errors import Refused
from playproof_runtime.tables import Tables


def run(
    paths: Content,
    id: Id = None,
    root: Root = None,
    judge: cases.Judge = None,
    judge_model: cases.JudgeModel = None,
    judge_timeout: cases.JudgeTimeout = None,
) -> None:
    """Play over JSON lines on standard input and output."""
    from playproof_runtime.protocol import Host

    tables = load_content(paths, root)
    if id is not None:
        tables.pick(id)
    host = Host(tables, id)
    if scorer := cases.judge_of(judge, judge_model, judge_timeout):
        from playproof.cli.detective.judged_host import JudgedHost

        host = JudgedHost(tables, id, scorer)
    host.source = partial(_reloaded, paths, root)
    host.serve(sys.stdin.buffer, sys.stdout.buffer)


def _reloaded(paths: list[Path], root: Path | None) -> Tables:
    from playproof.build.loading import load_any
    from playproof.build.results import ContentError

    result = load_any(paths, root)
    if not result.ok or result.tables is None:
        note_errors(result)
        raise ContentError(result)
    return result.tables


def verify(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="Source or tables, and any saves, replays or plans, in any order. `-` is standard input.",
            show_default=False,
        ),
    ],
    id: Id = None,
    format: Format = TextOrJson.text,
    root: Root = None,
) -> None:
    """Check tables, a save, a replay or a plan from elsewhere."""
    from playproof.verifying import verify as verified
    from playproof_runtime.json_codec import parse_json

    content, documents = _content_and_documents(paths)
    if not content:
        for name, text in documents.items():
            parse_json(text, name)
        raise Refused("no_content", "name the source or the tables too: playproof verify CONTENT FILE")
    tables = load_content(content, root)
    results: list[dict[str, object]] = []
    for name, text in documents.items():
        try:
            results.append({"file": name, "ok": True, "detail": verified(tables, parse_json(text, name), id)})
        except Refused as refusal:
            if refusal.code == "id_needed" or (refusal.code == "unknown_id" and id is not None):
                raise
            results.append({"file": name, **refusal.reply()})
    if not documents:
        detail = "the tables are whole: " + ", ".join(f"{table.kind} {table.id}" for table in tables)
        results.append({"file": " ".join(map(str, content)), "ok": True, "detail": detail})
    is_ok = all(result["ok"] for result in results)
    if format is TextOrJson.json:
        say_json({"ok": is_ok, "results": results})
    else:
        for result in results:
            verdict = "ok" if result["ok"] else f"refused ({result['error']})"
            say(f"{result['file']}: {verdict}: {result['detail']}")
    raise typer.Exit(0 if is_ok else 1)


def _content_and_documents(paths: list[Path]) -> tuple[list[Path], dict[str, str]]:
    """The paths that are content, and the texts of those that are to be verified against it."""
    from playproof.games import json_importer
    from playproof.project.files import display_name
    from playproof.project.stored import MAX_STORED_BYTES, is_compiled, is_stored, stored_text, text_of

    content, documents = [], {}
    for path in paths:
        if path == STANDARD_INPUT:
            documents["standard input"] = text_of(standard_input(MAX_STORED_BYTES), "standard input")
        elif (
            (text := stored_text(path)) is None
            or is_compiled(text)
            or (not is_stored(text) and json_importer(text) is not None)
        ):
            content.append(path)
        else:
            documents[display_name(path)] = text
    return content, documents
