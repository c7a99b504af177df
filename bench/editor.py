"""From an edit leaving the editor to its diagnostics arriving, through a real `playproof lsp` process."""

import asyncio
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from bench.harness import CASES, PLAYPROOF, Row, example

EDITS = 20
FILES = ("detective/skerry_point.play", "matches/lantern_fen.play", "castles/travian/economy.play")
OUTSIDE_FILES = ("lords_and_knights/economy.play", "lords_and_knights/goals.play")


async def delays(path: Path) -> list[float]:
    """Every other edit leaves the file whole, so that all of its checks and proofs run."""
    client, uri, text = LanguageClient("bench", "1"), path.as_uri(), path.read_text(encoding="utf-8")
    arrivals: asyncio.Queue[float] = asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def arrived(params: types.PublishDiagnosticsParams) -> None:
        if params.uri == uri:
            arrivals.put_nowait(time.perf_counter())

    await client.start_io(*PLAYPROOF, "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    client.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "playproof", 0, text))
    )
    await arrivals.get()
    found = []
    for version in range(1, EDITS + 1):
        edited = text + (f"# edit {version}\n" if version % 2 else "case half_typed {\n  cul")
        document = types.VersionedTextDocumentIdentifier(uri=uri, version=version)
        sent = time.perf_counter()
        client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                document, [types.TextDocumentContentChangeWholeDocument(edited)]
            )
        )
        found.append(await arrivals.get() - sent)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]
    return found


def editing(what: str, path: Path) -> Row:
    found = [1000 * delay for delay in asyncio.run(delays(path))]
    measured = f"{statistics.median(found):.0f} ms (slowest of {EDITS}: {max(found):.0f} ms)"
    return Row(f"Diagnostics after an edit to {what}", measured, "within 200 ms", max(found) < 200)


def measure() -> Iterator[Row]:
    yield from (editing(f"`{name}`", CASES / name) for name in FILES)
    yield from (editing(f"`{name}` †", example(name)) for name in OUTSIDE_FILES)
