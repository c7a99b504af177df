const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function activate(context) {
  const command = vscode.workspace.getConfiguration("playproof").get("command");
  // Sheets are usually edited elsewhere, so the server must hear of changes on disk.
  const content = vscode.workspace.createFileSystemWatcher("**/*.{play,csv,tsv,xlsx,json}");
  context.subscriptions.push(content);
  client = new LanguageClient(
    "playproof",
    "Playproof",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "playproof" }], synchronize: { fileEvents: content } },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Playproof could not start "${command} lsp". Install Playproof, or set playproof.command to its path.`,
    );
  }
}

function deactivate() {
  return client?.isRunning() ? client.stop() : undefined;
}

module.exports = { activate, deactivate };
