// The panel that shows one tile, and that tile's highlights on the map.

import { entityCard, groundCard, locationCard, problemCard } from "./cards.js";
import { byId, copy, element, fill, more } from "./dom.js";
import { boundsOf, map, middleOf } from "./plane.js";

/** @import { Spot, Tile } from "./api.js" */

const panel = byId("inspector");
const highlights = L.layerGroup().addTo(map);

/**
 * A position as the console and the search take it.
 * @param {Spot} spot
 */
export const spelt = ({ facet, x, y }) => `${facet} ${x} ${y}`;

export function closeInspector() {
  panel.hidden = true;
  highlights.clearLayers();
}

/**
 * @param {Tile} tile
 * @param {{ go: (spot: Spot) => void, close: () => void }} actions
 */
export function showInspector(tile, { go, close }) {
  const position = element("button", { className: "position", title: "Copy this position" }, spelt(tile));
  position.onclick = () => copy(position, spelt(tile));
  const cards = tile.things.first.map(({ entity, problem, location }) => {
    return (
      (entity && entityCard(entity, go)) ?? (problem && problemCard(problem)) ?? (location && locationCard(location))
    );
  });
  fill(
    panel,
    element("header", {}, position, element("button", { className: "close", ariaLabel: "Close", onclick: close }, "×")),
    ...cards,
    more(tile.things),
    tile.ground && groundCard(tile.ground),
    cards.length === 0 && !tile.ground && element("p", { className: "card muted" }, "Nothing is on this tile."),
  );
  panel.hidden = false;
  highlight(tile);
}

/** @param {Tile} tile */
function highlight(tile) {
  /** @param {string} className */
  const style = (className) => ({ className, interactive: false });
  highlights.clearLayers();
  for (const { entity } of tile.things.first) {
    const { spawner, destination } = entity ?? {};
    spawner?.ranges.forEach((range) => L.rectangle(boundsOf(range), style("range")).addTo(highlights));
    spawner?.alive.first
      .filter((it) => it.facet === tile.facet)
      .forEach((it) => L.polyline([middleOf(tile), middleOf(it)], style("leash")).addTo(highlights));
    if (destination?.facet === tile.facet) {
      L.polyline([middleOf(tile), middleOf(destination)], style("route")).addTo(highlights);
    }
  }
  L.circleMarker(middleOf(tile), { ...style("chosen"), radius: 13 }).addTo(highlights);
}
