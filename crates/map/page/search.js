// The search box. While it holds text, its results take the place of the legend.

import { ask } from "./api.js";
import { byId, element, fill, grouped, linkRow, more } from "./dom.js";

/** @import { Spot } from "./api.js" */

export const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/**
 * Shows what the box's text finds, and returns the best of it.
 * @param {string} facet
 * @param {(spot: Spot) => void} go
 */
export async function showResults(facet, go) {
  const text = searchBox.value.trim();
  const found = await ask("search", { text, facet });
  if (!found) return undefined;
  byId("results").hidden = text === "";
  byId("controls").hidden = text !== "";
  const rows = found.first.map((link) => {
    return linkRow(link, go, [`${link.facet} ${link.x}, ${link.y}`, link.detail].filter(Boolean).join(" · "));
  });
  const heading = element("h2", {}, found.total === 0 ? "Nothing found" : `${grouped(found.total)} found`);
  fill(byId("results"), heading, ...rows, more(found));
  return found.first.at(0);
}
