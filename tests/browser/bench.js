// Times the first view, then pans and zooms over the first facet: `node bench.js FLAG…`, with the flags of `map`.

import { drawn, launchBrowser, serve } from "./support.js";

/** Britain, Trinsic, the dungeons and Ocllo. */
const SPOTS = [
  [1450, 1650],
  [1900, 2750],
  [5600, 800],
  [3650, 2550],
];
const ZOOMS = [-3, -2, -1, 0, 1, 2, 3, 4, 5];

/** Runs in the page. From the change of view until every picture of the new view has arrived, in milliseconds. */
async function timeView([x, y, zoom, isPan]) {
  const { map } = await import("/plane.js");
  const start = performance.now();
  if (isPan) map.panBy([512, 0], { animate: false });
  else map.setView([y, x], zoom, { animate: false });
  const loading = [...document.querySelectorAll(".leaflet-tile:not(.leaflet-tile-loaded)")];
  await Promise.all(loading.map((image) => new Promise((done) => image.addEventListener("load", done))));
  return performance.now() - start;
}

async function timePictures(url) {
  // The first request also loads Node's HTTP client.
  await (await fetch(url)).text();
  const times = [];
  for (const spot of SPOTS) {
    for (const zoom of ZOOMS) {
      const [x, y] = spot.map((tile) => Math.floor((tile * 2 ** zoom) / 512));
      const start = performance.now();
      await (await fetch(`${url}api/tile.png?facet=Felucca&zoom=${zoom}&x=${x}&y=${y}`)).arrayBuffer();
      times.push(performance.now() - start);
    }
  }
  return times;
}

function report(name, times) {
  times.sort((one, other) => one - other);
  console.log(`${name}: median ${times[times.length >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
}

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const start = performance.now();
const server = await serve(".", ...process.argv.slice(2));
try {
  const serving = performance.now() - start;
  await page.goto(server.url);
  await drawn(page);
  console.log(
    `from the command: serving in ${serving.toFixed(0)} ms, drawn in ${(performance.now() - start).toFixed(0)} ms`,
  );

  const [zooms, pans] = [[], []];
  for (const [x, y] of SPOTS) {
    for (const zoom of ZOOMS) {
      for (const times of [zooms, pans]) {
        // A person pauses between moves, and the browser paints the last one meanwhile.
        await page.waitForTimeout(150);
        times.push(await page.evaluate(timeView, [x, y, zoom, times === pans]));
      }
    }
  }
  report("zoom", zooms);
  report("pan", pans);
  report("one picture, without the browser", await timePictures(server.url));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
