// Takes a picture of the page: `node screenshot.js FILE HASH FLAG…`. Without arguments, the manual's.

import path from "node:path";

import { drawn, launchBrowser, root, serve } from "./support.js";

const MANUAL = [path.join(root, "docs/images/map.png"), "#x=487&y=956&zoom=3&tile=485,974", "--sample"];
const [file, hash, ...flags] = process.argv.length > 2 ? process.argv.slice(2) : MANUAL;

const browser = await launchBrowser();
const server = await serve(".", ...flags);
try {
  const page = await browser.newPage({ viewport: { width: 1500, height: 880 }, deviceScaleFactor: 1.5 });
  await page.goto(server.url + hash);
  await drawn(page);
  await page.mouse.move(700, 500);
  await page.screenshot({ path: file });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
