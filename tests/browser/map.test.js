// The map's page in a real browser, against the real command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";

import { binary, drawn, launchBrowser, serve } from "./support.js";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

/** A test of a page that must log no error and ask no other host for anything. */
function pageTest(name, { flags = ["--sample"], hash = "", prepare = () => {} }, steps) {
  test(name, async () => {
    const folder = mkdtempSync(path.join(tmpdir(), "shardwright-"));
    const run = (args, input) => execFileSync(binary, args, { cwd: folder, input, stdio: "pipe" });
    prepare({ folder, run });
    const server = await serve(folder, ...flags);
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, permissions });
    try {
      const faults = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "request",
        (request) => /^http/.test(request.url()) && !request.url().startsWith(server.url) && faults.push(request.url()),
      );
      await page.goto(server.url + hash);
      await drawn(page);
      await steps(page, { folder, run });
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
      await server.stop();
      rmSync(folder, { recursive: true });
    }
  });
}

const sees = (page, within, text) => page.locator(within).getByText(text).first().waitFor();
const address = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

/** Where a tile is on the screen. */
async function pointOf(page, x, y) {
  const [box, view] = [await page.locator("#map").boundingBox(), address(page)];
  const scale = 2 ** view.zoom;
  return [box.x + box.width / 2 + (x - view.x) * scale, box.y + box.height / 2 + (y - view.y) * scale];
}

const click = async (page, x, y) => page.mouse.click(...(await pointOf(page, x, y)));

async function pictureOf(page, x, y) {
  await drawn(page);
  const [left, top] = await pointOf(page, x, y);
  return page.screenshot({ clip: { x: left - 3, y: top - 3, width: 6, height: 6 } });
}

const VILLAGE = "#facet=Felucca&x=470&y=955&zoom=3";

pageTest("a layer switches off and on, and the address holds it", { hash: VILLAGE }, async (page) => {
  await sees(page, "#map", "Village Square");
  const withSpawner = await pictureOf(page, 485, 974);
  await page.getByLabel("Spawners").uncheck();
  assert.equal(address(page).hide, "spawners");
  assert.notDeepEqual(await pictureOf(page, 485, 974), withSpawner);
  await page.reload();
  assert.equal(await page.getByLabel("Spawners").isChecked(), false);
  await page.getByLabel("Spawners").check();
  assert.deepEqual(await pictureOf(page, 485, 974), withSpawner);
});

pageTest("search finds creatures, locations and coordinates", {}, async (page) => {
  const search = page.getByRole("searchbox");
  await search.fill("where do dragons spawn?");
  await page.getByRole("button", { name: /dragon.*1 of 1 alive/ }).click();
  await sees(page, "#inspector", "Felucca 515 933");
  await search.fill("village square");
  await search.press("Enter");
  await sees(page, "#inspector", "Towns / Larkhaven");
  await search.fill("trammel 470, 947");
  await search.press("Enter");
  await sees(page, "#inspector", "Moonwell");
});

pageTest("a spawner shows its entries, what is alive and its line", { hash: VILLAGE }, async (page) => {
  await click(page, 485, 974);
  for (const text of ["Pasture", "up to 4, weight 70", "5 of 5 alive", "a sheep", /felucca\/Village\.json:\d+/]) {
    await sees(page, "#inspector", text);
  }
  assert.equal(await page.locator("#map .range").count(), 1);
});

pageTest("a teleporter leads to its other end, and back returns", { hash: VILLAGE }, async (page) => {
  await click(page, 458, 930);
  await page.getByRole("button", { name: "Go to the other end" }).click();
  await sees(page, "#inspector header", "Trammel 470 964");
  assert.equal(await page.getByRole("button", { pressed: true }).textContent(), "Trammel");
  await page.goBack();
  await sees(page, "#inspector header", "Felucca 458 930");
});

pageTest("markup in a sign's name stays text", { hash: VILLAGE }, async (page) => {
  await click(page, 446, 967);
  await sees(page, "#inspector", "<b>Fresh</b> Bread & Pies");
  await page.getByRole("searchbox").fill("fresh");
  await sees(page, "#results", "<b>Fresh</b> Bread & Pies");
  assert.equal(await page.locator("b").count(), 0);
});

pageTest("the cursor's position shows and is copied", { hash: VILLAGE }, async (page) => {
  await page.mouse.move(...(await pointOf(page, 458, 964)));
  await sees(page, "main", "Felucca 458 964");
  await page.keyboard.press("c");
  await page.locator("#cursor[data-flash]").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Felucca 458 964");
});

pageTest(
  "a broken address shows the first view",
  { hash: "#facet=Nowhere&x=1e99&hide=%00,signs&tile=," },
  async (page) => {
    await sees(page, "#map", "Village Square");
    assert.equal(address(page).hide, "signs");
  },
);

const generated = ({ run }) => run(["generate", "--sample"]);

pageTest(
  "the page follows the console",
  { hash: `${VILLAGE}&tile=447,957`, prepare: generated },
  async (page, { run }) => {
    run(["console", "--world", "sample.db"], "lock_door Felucca 447 957\n");
    await sees(page, "#legend", "locked");
    await sees(page, "#inspector", "door_lock_id");
  },
);

function writeSigns({ folder }, text = "1 3026 100 100 0 Old name\n") {
  mkdirSync(path.join(folder, "Data"), { recursive: true });
  writeFileSync(path.join(folder, "Data/signs.cfg"), text);
}

const ONE_SIGN = { flags: ["Data"], hash: "#x=100&y=100&tile=100,100", prepare: writeSigns };

pageTest("the page follows an edited source", ONE_SIGN, async (page, scratch) => {
  await sees(page, "#inspector", "Old name");
  writeSigns(scratch, "1 3026 100 100 0 First\n1 3026 100 100 0 New name\nno sign\n");
  await sees(page, "#inspector", "New name");
  await sees(page, "#inspector", "duplicate");
  await sees(page, "#unplaced", "1 problem with no place");
});
