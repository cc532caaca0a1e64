// Starts `rulewright lsp`, and says what to do when it cannot.
"use strict";

const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SETTING = "rulewright.command";

/** @type {LanguageClient | undefined} */
let client;
let pending = Promise.resolve(); // one start or stop at a time
/** @type {AbortController | undefined} */
let attempt; // aborted by the next one, so that a command that hangs holds nothing up

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const output = vscode.window.createOutputChannel("Rulewright");
  const restart = () => {
    attempt?.abort();
    const { signal } = (attempt = new AbortController());
    pending = pending
      .then(stop)
      .then(() => start(context.extensionPath, output, signal))
      .catch((fault) => output.appendLine(String(fault)));
  };
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("rulewright.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) restart();
    }),
  );
  restart();
}

/**
 * A downloaded pack must not choose what runs. So the setting has the scope "machine", which a
 * workspace cannot set, and `cwd` is never the workspace, where Windows would look first.
 * @param {string} cwd
 * @param {vscode.OutputChannel} output
 * @param {AbortSignal} signal
 */
async function start(cwd, output, signal) {
  const command = vscode.workspace.getConfiguration().get(SETTING, "").trim() || "rulewright";
  const obstacle = await obstacleTo(command, cwd, signal);
  if (signal.aborted) return;
  if (obstacle) {
    output.appendLine(obstacle);
    complain(obstacle);
    return;
  }
  client = new LanguageClient(
    "rulewright",
    "Rulewright",
    { command, args: ["lsp"], options: { cwd } },
    { documentSelector: [{ scheme: "file", language: "rulewright" }], outputChannel: output },
  );
  await client.start();
}

/**
 * A trial run, to see whether a server answers. If none does, the client itself would only report
 * a lost connection, several times over, and not what the command said.
 * @param {string} command
 * @param {string} cwd
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>}
 */
function obstacleTo(command, cwd, signal) {
  const params = { processId: null, rootUri: null, capabilities: {} };
  const greeting = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
  const silent = vscode.l10n.t(
    'Cannot run "{0}", so mistakes are not shown. Install Rulewright, or give the full path of its command in the settings.',
    command,
  );
  return new Promise((resolve) => {
    const trial = execFile(command, ["lsp"], { cwd, signal }, (_, answer, said) => {
      if (answer.includes('"result"')) resolve(undefined);
      else resolve(said.trim() ? `${command} lsp: ${said.trim()}` : silent);
    });
    trial.stdin?.on("error", () => {}); // it has ended without reading
    trial.stdin?.end(`Content-Length: ${greeting.length}\r\n\r\n${greeting}`);
  }).catch(() => silent);
}

/** @param {string} obstacle */
async function complain(obstacle) {
  const settings = vscode.l10n.t("Open settings");
  const again = vscode.l10n.t("Try again");
  const chosen = await vscode.window.showErrorMessage(obstacle, settings, again);
  if (chosen === settings) vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  if (chosen === again) vscode.commands.executeCommand("rulewright.restart");
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

function deactivate() {
  attempt?.abort();
  return stop();
}

module.exports = { activate, deactivate };
