// The names of locations, written beside their marks wherever there is room.

import { ask } from "./api.js";
import { element } from "./dom.js";
import { map, middleOf, tileAt } from "./plane.js";

const MOST = 80;
const [LETTER_WIDTH, LINE_HEIGHT] = [7, 20];

const labels = L.layerGroup().addTo(map);

/**
 * @param {string} facet
 * @param {boolean} isShown
 */
export async function showLabels(facet, isShown) {
  const [from, to] = [map.getBounds().getSouthWest(), map.getBounds().getNorthEast()].map(tileAt);
  const links = await ask("labels", { facet, area: [from.x, from.y, to.x, to.y].join(), far: map.getZoom() < 0 });
  if (!links) return;
  labels.clearLayers();
  /** @type {L.Bounds[]} */
  const written = [];
  for (const link of isShown ? links : []) {
    const point = map.latLngToContainerPoint(middleOf(link));
    const half = L.point((link.label.length * LETTER_WIDTH) / 2 + 6, LINE_HEIGHT / 2);
    const room = L.bounds(point.subtract(half), point.add(half));
    if (written.length === MOST || written.some((it) => it.overlaps(room))) continue;
    written.push(room);
    const icon = L.divIcon({ className: "label", html: element("span", {}, link.label), iconSize: [0, 0] });
    L.marker(middleOf(link), { icon, interactive: false, keyboard: false }).addTo(labels);
  }
}
