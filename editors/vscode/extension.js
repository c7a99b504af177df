const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function activate() {
  const command = vscode.workspace.getConfiguration("playproof").get("command");
  client = new LanguageClient(
    "playproof",
    "Playproof",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "playproof" }] },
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
