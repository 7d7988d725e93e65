// The Leaflet map, in game coordinates: x grows east, y south, and zoom 0 is one pixel a tile.

import { urlOf } from "./api.js";

/** @import { Rect, Question } from "./api.js" */

const ZOOMS = { minZoom: -5, maxZoom: 5 };
const TILE_SIZE = 512;

export const map = L.map("map", {
  ...ZOOMS,
  crs: L.Util.extend({}, L.CRS.Simple, { transformation: new L.Transformation(1, 0, 1, 0) }),
  attributionControl: false,
  // Pictures arrive at once, so fading would only delay them.
  fadeAnimation: false,
  wheelPxPerZoomLevel: 120,
});

/** @param {{ x: number, y: number }} tile */
export function middleOf({ x, y }) {
  return L.latLng(y + 0.5, x + 0.5);
}

/** @param {L.LatLng} point */
export function tileAt({ lat, lng }) {
  return { x: Math.floor(lng), y: Math.floor(lat) };
}

/** @param {Rect} rect */
export function boundsOf({ x1, y1, x2, y2 }) {
  return L.latLngBounds([y1, x1], [y2 + 1, x2 + 1]);
}

/**
 * Shows a rectangle. A far view may stop between two zooms, so that a whole facet fills the window.
 * @param {Rect} rect
 * @param {number} maxZoom
 */
export function fit(rect, maxZoom) {
  map.options.zoomSnap = map.getBoundsZoom(boundsOf(rect)) < 0 ? 0.125 : 1;
  map.fitBounds(boundsOf(rect), { maxZoom, padding: [16, 16], animate: false });
  map.options.zoomSnap = 1;
}

/** @type {L.TileLayer[]} */
const layers = [];
let shownUrl = "";

/**
 * Shows the server's pictures of a facet. The old ones stay until the new have loaded, so nothing flashes.
 * @param {Question} question
 * @param {Rect} facet
 */
export function showPictures(question, facet) {
  const url = `${urlOf("tile.png", { ...question, dense: devicePixelRatio > 1.25 })}&zoom={z}&x={x}&y={y}`;
  if (url === shownUrl) return;
  shownUrl = url;
  const layer = L.tileLayer(url, { ...ZOOMS, tileSize: TILE_SIZE, bounds: boundsOf(facet) });
  const dropOlder = () => layers.splice(0, layers.indexOf(layer)).forEach((old) => old.remove());
  layers.push(layer);
  layer.once("load", dropOlder).addTo(map);
  if (!layer.isLoading()) dropOlder();
}
