// Starts `shardwright lsp` for each folder of the workspace that holds a shard.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** The files that the server is told of. It passes over those that are no content. Braces cannot be nested. */
const CONTENT = "**/{*.cfg,*.cs,*.csv,*.dat,*.dfn,*.jsdata,*.json,*.lua,*.map,*.scp,*.toml,*.txt,*.xml,defines,dictionary.*}";

let clients: LanguageClient[] = [];

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  // What wakes the extension also tells a shard from the workspace's other folders.
  const { activationEvents } = context.extension.packageJSON as { activationEvents: [string] };
  const marks = activationEvents[0].replace("workspaceContains:", "");

  // One restart waits for the last, so that no server is left running unseen.
  let lastRestart = Promise.resolve();
  const restart = (): Promise<void> => {
    lastRestart = lastRestart.then(async () => {
      await deactivate();
      await startAll(marks);
    });
    return lastRestart;
  };
  context.subscriptions.push(
    vscode.commands.registerCommand("shardwright.restart", restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("shardwright")) await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const running = clients;
  clients = [];
  await Promise.allSettled(running.map((client) => client.dispose()));
}

async function startAll(marks: string): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  for (const folder of folders) {
    const isAlone = folders.length === 1;
    if (isAlone || (await vscode.workspace.findFiles(new vscode.RelativePattern(folder, marks), null, 1)).length > 0) {
      await start(folder, isAlone);
    }
  }
}

async function start(folder: vscode.WorkspaceFolder, isAlone: boolean): Promise<void> {
  const settings = vscode.workspace.getConfiguration("shardwright", folder);
  const command = settings.get("path", "shardwright");
  const args = ["lsp", "--map-port", String(settings.get("mapPort", 7468))];
  // A lone shard also gets the files outside its folder, since `shard.toml` can name sources there.
  const pattern = isAlone ? CONTENT : { baseUri: folder.uri.toString(), pattern: CONTENT };
  const client = new LanguageClient(
    "shardwright",
    "shardwright",
    // Windows looks for a program in the current folder first, so that must not be the shard's.
    { command, args, options: { cwd: __dirname } },
    { documentSelector: [{ scheme: "file", pattern }], workspaceFolder: folder },
  );
  clients.push(client);
  try {
    await client.start();
  } catch {
    void explainFailure(command);
  }
}

async function explainFailure(command: string): Promise<void> {
  const message = `Cannot start "${command}". Install shardwright, or name the program in the settings.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "shardwright.path");
  }
}
