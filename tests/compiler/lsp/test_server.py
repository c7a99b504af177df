"""The server as an editor meets it: another process, over standard input and output."""

import asyncio
import json
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from tests.compiling import fair_case, playproof, write_files

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Two of these characters take two UTF-16 units each.
STUDY = '  location study "서재 📚🕯" { requires: key }'
CASE = fair_case().replace("  location study {}", STUDY).replace("deal: fair", "deal: fair\n  proof: poison")
TYPO = CASE.replace("requires: key", "requires: kye")


@pytest_lsp.fixture(
    config=ClientServerConfig(server_command=[sys.executable, "-m", "playproof", "lsp"]),
    scope="module",
    loop_scope="module",
)
async def client(lsp_client: LanguageClient):
    lsp_client.registered = []

    @lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)
    def register(params):
        lsp_client.registered += params.registrations

    await lsp_client.initialize_session(types.InitializeParams(client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()
    assert lsp_client._server.returncode == 0
    assert not lsp_client.messages


class Editor:
    """One open file. Positions and edits are worked out in UTF-16, without the server's help."""

    def __init__(self, client, path):
        self.client, self.path, self.text, self.version = client, path, None, 0
        self.document = types.TextDocumentIdentifier(path.as_uri())

    async def show(self, text, listen_to=None):
        uri, heard = self.document.uri, (listen_to or self.path).as_uri()
        self.client.diagnostics.pop(heard, None)
        self.version += 1
        if self.text is None:
            item = types.TextDocumentItem(uri, "playproof", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(uri=uri, version=self.version)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        self.text = text
        async with asyncio.timeout(60):
            while heard not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        return list(self.client.diagnostics[heard])

    def after(self, words):
        lines = self.text[: self.text.index(words) + len(words)].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def offset(self, position):
        lines = self.text.split("\n")
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(line) + 1 for line in lines[: position.line]) + len(before)

    def within(self, range):
        return self.text[self.offset(range.start) : self.offset(range.end)]

    def applied(self, edit):
        return (
            self.text[: self.offset(edit.range.start)]
            + edit.new_text
            + self.text[self.offset(edit.range.end) :]
        )


@pytest.fixture
def editor(client, tmp_path):
    editor = Editor(client, tmp_path / "사건 1.play")
    yield editor
    client.text_document_did_close(types.DidCloseTextDocumentParams(editor.document))


async def test_the_diagnostics_are_those_of_check(editor):
    text = TYPO.replace("deal: fair", "deal fair").replace("| wages  | motive ", "| wages  | motiv  ")
    shown = await editor.show(text)
    editor.path.write_text(text, encoding="utf-8")
    checked = json.loads(playproof("check", editor.path, "--format", "json").out)["diagnostics"]
    assert [(each.code, each.range.start.line + 1, each.message.split("\n")[0]) for each in shown] == [
        (each["code"], each["line"], each["message"]) for each in checked
    ]
    assert [editor.within(each.range) for each in shown[1:]] == ["motiv", "kye"]
    assert await editor.show(CASE) == []


async def test_a_quick_fix_mends_the_file(editor):
    (found,) = await editor.show(TYPO)
    params = types.CodeActionParams(editor.document, found.range, types.CodeActionContext([found]))
    (action,) = await editor.client.text_document_code_action_async(params)
    (edit,) = action.edit.changes[editor.document.uri]
    assert editor.applied(edit) == CASE


async def test_completion_after_korean_and_emoji_in_a_half_typed_block(editor):
    await editor.show(CASE.replace("requires: key }", "requires: poi"))
    params = types.CompletionParams(editor.document, editor.after("requires: poi"))
    offered = {
        item.label: item for item in (await editor.client.text_document_completion_async(params)).items
    }
    assert '"서재 📚🕯" { requires: poison\n' in editor.applied(offered["poison"].text_edit)


async def test_hover_and_definition_of_an_id(editor):
    await editor.show(CASE)
    place = editor.after("requires: k")
    hover = await editor.client.text_document_hover_async(types.HoverParams(editor.document, place))
    assert hover.contents.value.startswith("**evidence key**")
    target = await editor.client.text_document_definition_async(
        types.DefinitionParams(editor.document, place)
    )
    assert (editor.within(target.range), target.range.start.line) == ("key", editor.after("| key ").line)


async def test_formatting_is_that_of_fmt_and_keeps_line_ends(editor):
    untidy = CASE.replace("  culprit: cook", "culprit :cook").replace("\n", "\r\n")
    await editor.show(untidy)
    params = types.DocumentFormattingParams(editor.document, types.FormattingOptions(4, True))
    (edit,) = await editor.client.text_document_formatting_async(params)
    editor.path.write_bytes(untidy.encode())
    playproof("fmt", editor.path)
    assert editor.applied(edit).encode() == editor.path.read_bytes() != untidy.encode()
    await editor.show("case x {")
    assert not await editor.client.text_document_formatting_async(params)


async def test_an_unsaved_fragment_is_checked_where_it_is_used(editor):
    user = CASE.replace("deal: fair", f'deal: fair\n  use "{editor.path.name}"')
    write_files(editor.path.parent, {"case.play": user, editor.path.name: "ap.initial: 3"})
    assert await editor.show("ap.initial: 4") == []
    assert [each.code for each in await editor.show("ap.inital: 4")] == ["unknown-field"]


async def test_a_fault_in_a_sheet_is_shown_in_the_sheet(editor):
    sheet = write_files(editor.path.parent, {"more.csv": "evidence,at\nsoot,atic"}) / "more.csv"
    (found,) = await editor.show(CASE.replace("deal: fair", 'deal: fair\n  use "more.csv"'), listen_to=sheet)
    assert (found.code, found.range.start) == ("unknown-reference", types.Position(1, 5))


async def test_the_server_asks_to_hear_of_sheets_and_checks_again_when_one_changes(editor):
    sheet = write_files(editor.path.parent, {"more.csv": "evidence,at\nsoot,atic"}) / "more.csv"
    assert await editor.show(CASE.replace("deal: fair", 'deal: fair\n  use "more.csv"'), listen_to=sheet)
    (watching,) = editor.client.registered
    assert watching.method == types.WORKSPACE_DID_CHANGE_WATCHED_FILES
    assert watching.register_options["watchers"][0]["globPattern"].startswith("**/*.{play,json,csv,")

    sheet.write_text("evidence,at\nsoot,study")
    event = types.FileEvent(sheet.as_uri(), types.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    async with asyncio.timeout(60):
        while "unknown-reference" in [each.code for each in editor.client.diagnostics[sheet.as_uri()]]:
            await asyncio.sleep(0.01)
