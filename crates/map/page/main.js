// Holds the view, and keeps the map, the panels and the address in step with it and with the server.

import { readAddress, writeAddress } from "./address.js";
import { ask } from "./api.js";
import { byId, copy, fill } from "./dom.js";
import { closeInspector, showInspector, spelt } from "./inspector.js";
import { showLabels } from "./labels.js";
import { boundsOf, fit, map, middleOf, showPictures, tileAt } from "./plane.js";
import { searchBox, showResults } from "./search.js";
import { showSidebar, showStatus } from "./sidebar.js";

/** @import { Facet, Overview, Spot } from "./api.js" */

const POLL_MS = 400;
/** How far from a mark a click may land, in pixels. */
const CLICK_REACH = 9;
/** A jump zooms in this far at least, and a facet's first view no further. */
const CLOSE_ZOOM = 3;

const cursor = byId("cursor");

let view = readAddress();
/** @type {number | undefined} */
let revision;
/** @type {Overview} */
let overview;
/** @type {Facet} */
let facet;

/** Brings everything into line with `view`, after dropping what the server does not know of it. */
function render(movesCamera = false) {
  /** @param {string} name */
  const named = (name) => overview.facets.find((it) => it.name.toLowerCase() === name.toLowerCase());
  facet = named(view.facet) ?? named(overview.firstFacet) ?? overview.facets[0];
  view.facet = facet.name;
  view.hidden = view.hidden.filter((layer) => layer === "roofs" || overview.legend.some((it) => it.layer === layer));
  // The pointer is over another tile now, which only its next move tells.
  cursor.hidden ||= movesCamera;
  if (movesCamera && view.camera) {
    map.setView(middleOf(view.camera), view.camera.zoom, { animate: false });
  } else if (movesCamera) {
    fit(facet.home, CLOSE_ZOOM);
  }

  showPictures({ facet: facet.name, hide: view.hidden.join(), revision: revision ?? 0 }, facet.bounds);
  showSidebar(overview, facet, view.hidden, { chooseFacet, showLayer });
  void showLabels(facet.name, !view.hidden.includes("locations"));
  if (view.tile) void inspect(middleOf(view.tile), 0);
  else closeInspector();
  writeAddress(view, false);
}

/** @param {Partial<typeof view>} change */
function jump(change) {
  view = { ...view, ...change };
  writeAddress(view, true);
  render(true);
}

/** @param {string} name */
function chooseFacet(name) {
  // Felucca and Trammel are compared at one spot; on another facet that spot means nothing.
  const next = overview.facets.find((it) => it.name === name);
  const isAlike = next && next !== facet && boundsOf(next.bounds).equals(boundsOf(facet.bounds));
  const staysPut = isAlike && boundsOf(next.home).contains(map.getCenter());
  jump({ facet: name, camera: staysPut ? view.camera : undefined, tile: undefined });
}

/** @param {Spot} spot */
function go({ facet: name, x, y }) {
  jump({ facet: name, camera: { x, y, zoom: Math.max(map.getZoom(), CLOSE_ZOOM) }, tile: { x, y } });
}

/**
 * @param {string} layer
 * @param {boolean} isShown
 */
function showLayer(layer, isShown) {
  view.hidden = isShown ? view.hidden.filter((it) => it !== layer) : [...view.hidden, layer];
  render();
}

/**
 * @param {L.LatLng} point
 * @param {number} reach In tiles.
 */
async function inspect({ lat, lng }, reach) {
  const tile = await ask("inspect", { facet: facet.name, x: lng, y: lat, reach, hide: view.hidden.join() });
  if (tile?.facet !== facet.name) return;
  view.tile = { x: tile.x, y: tile.y };
  writeAddress(view, false);
  showInspector(tile, { go, close });
}

function close() {
  view.tile = undefined;
  render();
}

function listen() {
  map.on("moveend", () => {
    view.camera = { ...tileAt(map.getCenter()), zoom: Math.round(map.getZoom()) };
    writeAddress(view, false);
    void showLabels(facet.name, !view.hidden.includes("locations"));
  });
  map.on("click", ({ latlng }) => void inspect(latlng, Math.max(0.5, CLICK_REACH / 2 ** map.getZoom())));
  map.on("mousemove", ({ latlng }) => {
    fill(cursor, spelt({ facet: facet.name, ...tileAt(latlng) })).hidden = false;
  });
  cursor.onclick = () => copy(cursor, cursor.textContent ?? "");
  searchBox.oninput = () => showResults(facet.name, go);
  searchBox.onkeydown = async ({ key }) => {
    const best = key === "Enter" && (await showResults(facet.name, go));
    if (best) go(best);
  };
  addEventListener("popstate", () => {
    view = readAddress();
    render(true);
  });
  addEventListener("keydown", (event) => {
    if (event.target === searchBox || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") close();
    if (event.key === "c" && !cursor.hidden) cursor.click();
    if (event.key === "/") {
      event.preventDefault();
      searchBox.select();
      searchBox.focus();
    }
  });
}

/** Asks again and again, where a stream would take up one of the few connections that all tabs share. */
async function follow() {
  try {
    const status = await ask("status");
    showStatus(status);
    const fresh = status && status.revision !== revision && (await ask("overview"));
    if (!fresh) return;
    const isFirst = revision === undefined;
    [revision, overview] = [status.revision, fresh];
    if (isFirst) listen();
    render(isFirst);
    if (searchBox.value) void showResults(facet.name, go);
  } finally {
    setTimeout(follow, POLL_MS);
  }
}

void follow();
