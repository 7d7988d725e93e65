// The facet switch, the legend with its counts, and what the server has to say.

import { problemCard } from "./cards.js";
import { byId, element, fill, grouped, icon, more } from "./dom.js";

/** @import { Facet, Overview, Status } from "./api.js" */
/** @typedef {{ chooseFacet: (name: string) => void, showLayer: (layer: string, isShown: boolean) => void }} Actions */

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/**
 * @param {Overview} overview
 * @param {Facet} facet
 * @param {string[]} hidden
 * @param {Actions} actions
 */
export function showSidebar(overview, facet, hidden, actions) {
  const focused = document.activeElement?.id;
  document.title = `${facet.name} · ${overview.title} · shardwright`;
  fill(byId("title"), overview.title);
  fill(byId("facets"), ...overview.facets.map((it) => facetButton(it, it === facet, actions)));
  fill(byId("legend"), ...legend(overview, facet, hidden, actions));
  fill(byId("notices"), ...overview.notices.map((notice) => element("p", {}, notice)));

  const { unplaced } = overview;
  const problems = `${grouped(unplaced.total)} ${unplaced.total === 1 ? "problem" : "problems"}`;
  byId("unplaced").hidden = unplaced.total === 0;
  fill(byId("unplaced").children[0], `${problems} with no place`);
  fill(byId("unplaced-list"), ...unplaced.first.map(problemCard), more(unplaced));
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {Status | undefined} status */
export function showStatus(status) {
  const fault = status ? status.fault && `Out of date: ${status.fault}` : "The map's server has stopped";
  const [line, text] = [byId("status"), fault ?? "Following changes"];
  line.className = fault ? "fault" : "";
  if (line.textContent !== text) fill(line, text);
}

/**
 * @param {Facet} facet
 * @param {boolean} isCurrent
 * @param {Actions} actions
 */
function facetButton({ name, counts }, isCurrent, { chooseFacet }) {
  const properties = {
    id: `facet-${name}`,
    className: sum(counts) === 0 ? "empty" : "",
    title: `${grouped(sum(counts))} on ${name}`,
    ariaPressed: String(isCurrent),
    onclick: () => chooseFacet(name),
  };
  return element("button", properties, name);
}

/**
 * A switch for each layer. Under it come its other symbols, if the facet has any.
 * @param {Overview} overview
 * @param {Facet} facet
 * @param {string[]} hidden
 * @param {Actions} actions
 */
function legend(overview, facet, hidden, { showLayer }) {
  /** @type {(layer: string, ...children: Node[]) => HTMLElement} */
  const toggle = (layer, ...children) => {
    const box = element("input", { id: `layer-${layer}`, type: "checkbox", checked: !hidden.includes(layer) });
    box.onchange = () => showLayer(layer, box.checked);
    return element("label", { className: "layer" }, ...children, box);
  };
  /** @type {(symbol: string, caption: string, count: number) => Node[]} */
  const cells = (symbol, caption, count) => [
    icon(symbol),
    element("span", {}, caption),
    element("span", { className: "count" }, grouped(count)),
  ];
  const entries = overview.legend.map((entry, index) => ({ ...entry, count: facet.counts[index] }));
  const rows = entries.map((entry) => {
    const ofLayer = entries.filter((it) => it.layer === entry.layer);
    if (entry === ofLayer[0]) {
      return toggle(entry.layer, ...cells(entry.symbol, entry.caption, sum(ofLayer.map((it) => it.count))));
    }
    return (
      entry.count > 0 && element("div", { className: "variant" }, ...cells(entry.symbol, entry.caption, entry.count))
    );
  });
  const roofs = toggle("roofs", element("span", { className: "icon roof" }), element("span", {}, "Roofs"));
  const noTerrain = element(
    "p",
    { className: "muted" },
    "No client files show this facet's land. Name them with --client.",
  );
  return [...rows, facet.hasTerrain ? roofs : noTerrain];
}
