// Starts `skywright lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const FILES = [
  "**/assets/*/shaders/**/*.{vsh,fsh,glsl,json}",
  "**/assets/*/{post_effect,atlases}/**/*.json",
  "**/*.mcmeta",
  "**/skywright.toml",
];

/** @param {vscode.ExtensionContext} context */
exports.activate = async function (context) {
  const settings = vscode.workspace.getConfiguration("skywright");
  /** @type {string[]} */
  const options = settings.get("arguments", []);
  const client = new LanguageClient(
    "skywright",
    "Skywright",
    { command: settings.get("path", "skywright"), args: ["lsp", ...options] },
    { documentSelector: FILES.map((pattern) => ({ scheme: "file", pattern })) },
  );
  context.subscriptions.push(client);
  await client.start();
};
