// The VS Code extension: it only starts `setsugekka lsp`.

import { type ExtensionContext, env, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  await deactivate();
  const settings = workspace.getConfiguration("setsugekka");
  const command = settings.get("path", "setsugekka");
  const rules = settings.get<string[]>("rules", []).map((file) => `--rules=${file}`);
  // Not the `git:` copies that a diff view opens.
  const documentSelector = ["setsugekka", "setsugekka-sheet"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("setsugekka", "Setsugekka", { command, args: ["lsp", ...rules] }, { documentSelector });
  await client.start().catch(() => {
    const english = `Cannot start "${command}". Install it, or give its place in the setting setsugekka.path.`;
    const japanese = `「${command}」を起動できません。インストールするか、設定の setsugekka.path で場所を指定してください。`;
    void window.showErrorMessage(env.language.startsWith("ja") ? japanese : english);
  });
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("setsugekka") && start()),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
