// Starts `shardwright map` and Chromium. SHARDWRIGHT_BIN and CHROMIUM name other programs than the defaults.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = path.resolve(process.env.SHARDWRIGHT_BIN ?? path.join(root, "target/debug/shardwright"));

export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "chromium.exe"];
  const onPath = process.env.PATH.split(path.delimiter).flatMap((dir) => names.map((name) => path.join(dir, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("found no chromium on PATH; install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Runs `map` in a folder, on a free port. */
export async function serve(cwd, ...flags) {
  const server = spawn(binary, ["map", ...flags, "--port", "0"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  await once(server, "spawn");
  const exited = once(server, "exit");
  for await (const line of createInterface(server.stdout)) {
    return { url: line.match(/http:\S+/)[0], stop: () => (server.kill(), exited) };
  }
  throw new Error("`shardwright map` ended without serving");
}

/** Waits until the pictures of the present view have loaded. */
export function drawn(page) {
  return page.waitForFunction(() => {
    const isLoading = document.querySelector(".leaflet-tile:not(.leaflet-tile-loaded), .leaflet-zoom-anim");
    return !isLoading && document.querySelectorAll(".leaflet-layer:has(.leaflet-tile)").length === 1;
  });
}
