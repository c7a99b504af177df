"""The protocol's requests, answered from the compiler."""

from __future__ import annotations

import asyncio
import gc
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from playproof.lsp import navigation
from playproof.lsp.buffers import Buffers
from playproof.lsp.completion import suggestions
from playproof.lsp.cursor import Cursor, cursor_at
from playproof.lsp.positions import Positions
from playproof.output.machine import full_message
from playproof.project.documents import USABLE_SUFFIXES
from playproof.project.files import display_name
from playproof.project.named_files import NAMED_SUFFIXES
from playproof.vocabulary import top_level_models
from playproof_dsl.diagnostics import Diagnostic, Fault, quoted
from playproof_dsl.encoding import decode
from playproof_dsl.formatter import format_source
from playproof_dsl.source import Span

# Long enough for queued keystrokes to arrive, so that only the last is checked.
_SETTLE_SECONDS = 0.01
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_ITEM_KINDS = {
    "field": types.CompletionItemKind.Field,
    "block": types.CompletionItemKind.Struct,
    "choice": types.CompletionItemKind.EnumMember,
    "id": types.CompletionItemKind.Reference,
    "function": types.CompletionItemKind.Function,
    "file": types.CompletionItemKind.File,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__(
            "playproof", version("playproof"), text_document_sync_kind=types.TextDocumentSyncKind.Full
        )
        self.buffers = Buffers()
        self._uris: dict[Path, str] = {}
        self._published: dict[Path, list[Diagnostic]] = {}
        self._timer: asyncio.TimerHandle | None = None

    @property
    def positions(self) -> Positions:
        return Positions(self.workspace.position_codec.client_num_units)

    def path(self, uri: str) -> Path:
        """Remembers the editor's own spelling, since it will match replies by it."""
        name = to_fs_path(uri) if uri.startswith("file:") else None
        path = Path(name or f"{uri.rpartition(':')[2].removesuffix('.play')}.play").resolve()
        self._uris[path] = uri
        return path

    def cursor(self, document: types.TextDocumentIdentifier, position: types.Position) -> Cursor | None:
        path = self.path(document.uri)
        analysis = self.buffers.analysis(path)
        if analysis is None or (syntax := analysis.outline.documents.get((path, ""))) is None:
            return None
        return cursor_at(analysis, path, self.positions.offset(syntax.source, position))

    def publish_soon(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._publish)

    def _publish(self) -> None:
        current = self.buffers.diagnostics()
        for path in {**self._published, **current}:
            shown = [self.described(diagnostic) for diagnostic in current.get(path, ())]
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(self._uris.get(path) or path.as_uri(), shown)
            )
        self._published = current

    def described(self, diagnostic: Diagnostic) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(self.positions.location(place.span), place.message)
            for place in diagnostic.related
        ]
        return types.Diagnostic(
            self.positions.range(diagnostic.span),
            full_message(diagnostic),
            severity=_SEVERITIES[diagnostic.severity],
            code=diagnostic.code,
            source="playproof",
            related_information=related or None,
        )


server = Server()


@server.feature(types.INITIALIZED)
def _get_ready(_: types.InitializedParams) -> None:
    # Sheets and maps are edited elsewhere, so the server must hear of changes on disk.
    workspace = server.client_capabilities.workspace
    if workspace and (watched := workspace.did_change_watched_files) and watched.dynamic_registration:
        endings = ",".join(
            spell(suffix[1:])
            for spell in (str.lower, str.upper)
            for suffix in (*USABLE_SUFFIXES, *NAMED_SUFFIXES)
        )
        options = types.DidChangeWatchedFilesRegistrationOptions(
            [types.FileSystemWatcher(f"**/*.{{{endings}}}")]
        )
        watching = types.Registration("content", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watching]))
    top_level_models()
    # Or every few edits would wait while the collector walks through all that was imported.
    gc.freeze()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _edited(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.buffers.put(server.path(uri), server.workspace.get_text_document(uri).source)
    server.publish_soon()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.buffers.close(server.path(params.text_document.uri))
    server.publish_soon()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(_: types.DidSaveTextDocumentParams | types.DidChangeWatchedFilesParams) -> None:
    server.buffers.touch()
    server.publish_soon()


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", ":", ",", '"', "/"])
)
def _complete(params: types.CompletionParams) -> types.CompletionList:
    items = []
    if (cursor := server.cursor(params.text_document, params.position)) is not None:
        gap = " " if cursor.before.endswith((":", ",", "|")) else ""
        for order, found in enumerate(suggestions(cursor)):
            replaced = Span(cursor.document.source, cursor.offset - found.replaces, cursor.offset)
            item = types.CompletionItem(
                found.label,
                kind=_ITEM_KINDS[found.role],
                detail=found.detail or None,
                documentation=found.description or None,
                sort_text=f"{order:05}",
                text_edit=types.TextEdit(server.positions.range(replaced), gap + found.text),
            )
            items.append(item)
    return types.CompletionList(is_incomplete=False, items=items)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    cursor = server.cursor(params.text_document, params.position)
    text = navigation.hover(cursor) if cursor else None
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(params: types.DefinitionParams) -> types.Location | None:
    cursor = server.cursor(params.text_document, params.position)
    target = navigation.definition(cursor) if cursor else None
    if isinstance(target, Path):
        start = types.Position(0, 0)
        return types.Location(target.as_uri(), types.Range(start, start)) if target.is_file() else None
    return server.positions.location(target) if target else None


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def _format(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    uri = params.text_document.uri
    path, text = server.path(uri), server.workspace.get_text_document(uri).source
    if path.suffix.lower() != ".play":
        return None
    try:
        source = decode(display_name(path), text.encode())
        formatted = format_source(source)
    except (Fault, UnicodeError):
        return None
    whole = server.positions.range(Span(source, 0, len(source.text)))
    return (
        [] if formatted == source.text else [types.TextEdit(whole, formatted.replace("\n", source.newline))]
    )


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
)
def _quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, actions = params.text_document.uri, []
    for diagnostic in server.buffers.diagnostics().get(server.path(uri), ()):
        place, fix = server.positions.range(diagnostic.span), diagnostic.fix
        is_near = place.start.line <= params.range.end.line and params.range.start.line <= place.end.line
        if fix is not None and is_near and fix.span.source == diagnostic.span.source:
            verb = "Change to" if fix.span.text else "Insert"
            action = types.CodeAction(
                f"{verb} {quoted(fix.replacement)}" if fix.replacement else f"Remove {quoted(fix.span.text)}",
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[server.described(diagnostic)],
                is_preferred=True,
                edit=types.WorkspaceEdit(
                    changes={uri: [types.TextEdit(server.positions.range(fix.span), fix.replacement)]}
                ),
            )
            actions.append(action)
    return actions
