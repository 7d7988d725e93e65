// Uses the packaged VS Code extension in code-server, on the sample shard, and takes the manual's picture of it.
// It needs code-server on PATH, and `npm run package` in editors/vscode.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import { binary, launchBrowser, root } from "./support.js";

const scratch = mkdtempSync(path.join(tmpdir(), "shardwright-"));
const shard = path.join(scratch, "larkhaven");
cpSync(path.join(root, "sample"), shard, { recursive: true });

function writeSettings(owner, settings) {
  mkdirSync(path.join(scratch, "data", owner), { recursive: true });
  writeFileSync(path.join(scratch, "data", owner, "settings.json"), JSON.stringify(settings));
}

writeSettings("Machine", { "shardwright.path": binary });
writeSettings("User", {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "extensions.autoCheckUpdates": false,
});

const flags = ["--user-data-dir", path.join(scratch, "data"), "--config", path.join(scratch, "config.yaml")];
flags.push("--extensions-dir", path.join(scratch, "extensions"));
execFileSync("code-server", [...flags, "--install-extension", path.join(root, "editors/vscode/dist/shardwright.vsix")]);
flags.push("--bind-addr", "127.0.0.1:0", "--auth", "none");
flags.push("--disable-telemetry", "--disable-update-check", "--disable-workspace-trust");
const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
const server = spawn("code-server", flags, { env, stdio: ["ignore", "pipe", "inherit"], detached: true });
const browser = await launchBrowser();

async function addressOfServer() {
  for await (const line of createInterface(server.stdout)) {
    if (line.includes("listening on http")) return line.match(/http:\S+/)[0];
  }
  throw new Error("code-server ended without serving");
}

/** Runs a line of the quick input, such as a file's name or `:3:7` for a place. */
async function go(page, line) {
  await page.keyboard.press("Control+p");
  await page.locator(".quick-input-box input").fill(line);
  const hasText = line.replace(/^>|:.*/, "");
  await page.locator(".quick-input-list .monaco-list-row.focused", { hasText }).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
}

/** Opens a file with the cursor at the end of the first `piece` in it. */
async function openAt(page, file, piece) {
  const text = readFileSync(path.join(shard, "moongate_data", file), "utf8");
  const lines = text.slice(0, text.indexOf(piece) + piece.length).split("\n");
  await go(page, `${path.basename(file)}:${lines.length}:${lines.at(-1).length + 1}`);
  await page.locator(".tab.active", { hasText: path.basename(file) }).first().waitFor();
  await page.getByText(`Ln ${lines.length}, Col`).waitFor();
}

const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
page.setDefaultTimeout(90_000);
try {
  await page.goto(`${await addressOfServer()}?folder=${encodeURIComponent(shard)}`);
  await page.getByText("moongate_data").first().waitFor();

  await openAt(page, "data/decoration/Felucca/village.cfg", "(Facing=");
  await page.getByText("UO Decorations and Signs").waitFor();
  await page.keyboard.press("Control+Delete");
  await page.keyboard.type("Est");
  await page.locator(".squiggly-error").first().waitFor();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-widget", { hasText: "EastCCW" }).waitFor();
  await page.keyboard.press("Escape");
  await go(page, ">File: Revert File");
  await page.locator(".squiggly-error").waitFor({ state: "detached" });

  await openAt(page, "data/spawns/shared/felucca/Barrow.json", '"name": "skele');
  await page.keyboard.type("e");
  await page.keyboard.press("Escape");
  await page.locator(".squiggly-warning, .squiggly-error").first().waitFor();
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget", { hasText: "skeleton" }).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-warning, .squiggly-error").waitFor({ state: "detached" });
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F12");
  await page.locator(".tab.active", { hasText: "monsters.json" }).waitFor();

  await openAt(page, "data/decoration/Felucca/village.cfg", "(Facin");
  await page.keyboard.type("n");
  await page.keyboard.press("Escape");
  await go(page, ">View: Toggle Primary Side Bar Visibility");
  await openAt(page, "data/spawns/shared/felucca/Barrow.json", '"name": "skele');
  await go(page, ">View: Move Editor into Next Group");
  await go(page, ">View: Toggle Problems");
  await page.keyboard.press("Control+2");
  await go(page, ">Show or Focus Hover");
  const hover = page.locator(".monaco-hover", { hasText: "Drops" });
  assert.match(await hover.innerText(), /mobile\sskeleton/);
  await page.screenshot({ path: path.join(root, "docs/images/editor.png") });
} catch (error) {
  await page.screenshot({ path: path.join(root, "target/editor-failure.png") });
  throw error;
} finally {
  await browser.close();
  // With the processes that it has started.
  process.kill(-server.pid);
  await once(server, "exit");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
