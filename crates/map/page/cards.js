// One card for each thing on a tile.

import { element, grouped, icon, linkRow, more } from "./dom.js";

/** @import { Entity, Ground, NamedLocation, Problem, Spawner, Spot } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {(spot: Spot) => void} Go */

/** Keys of a record that a card shows in its own way. */
const SHOWN_APART = new Set(
  "kind name facet x y source file line props destination spawner pools area count min_delay max_delay".split(" "),
);
const IN_HEX = new Set(["graphic", "body"]);

/** @param {number} number */
const hex = (number) => `0x${number.toString(16).toUpperCase().padStart(4, "0")}`;

/** @param {number} seconds */
function duration(seconds) {
  if (seconds === 0 || seconds % 60 !== 0) return `${seconds} s`;
  return seconds % 3600 === 0 ? `${seconds / 3600} h` : `${seconds / 60} min`;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function readable(key, value) {
  if (typeof value === "number" && IN_HEX.has(key)) return hex(value);
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** @param {[string, string][]} pairs */
function table(pairs) {
  return element("dl", {}, ...pairs.flatMap(([key, value]) => [element("dt", {}, key), element("dd", {}, value)]));
}

/** @type {(symbol: string | null, title: string, kind: string, ...children: Child[]) => HTMLElement} */
function card(symbol, title, kind, ...children) {
  const heading = element("h3", {}, symbol && icon(symbol), element("span", {}, title), element("small", {}, kind));
  return element("article", { className: "card" }, heading, ...children);
}

/**
 * A file and line, which wraps between folders.
 * @param {string | null} text
 * @param {string | null} [title]
 */
function source(text, title) {
  const parts = text?.split(/(?<=\/)/).flatMap((part) => [part, element("wbr", {})]);
  return parts && element("p", { className: "source", title: title ?? "" }, ...parts);
}

/** @param {string} text */
const subheading = (text) => element("h4", {}, text);

/**
 * @param {Entity} entity
 * @param {Go} go
 */
export function entityCard({ symbol, label, record, destination, spawnedBy, carries, spawner, ...origin }, go) {
  const fields = Object.entries({ ...record.props, ...record });
  const own = fields.filter(([key, value]) => !SHOWN_APART.has(key) && !(key === "hue" && value === 0));
  own.sort(([one], [other]) => Number(other in record) - Number(one in record));
  const properties = table(own.map(([key, value]) => [key, readable(key, value)]));
  return card(
    symbol,
    label,
    record.kind,
    source(origin.source, origin.path),
    destination && linkRow(destination, go, "Go to the other end"),
    spawnedBy && linkRow(spawnedBy, go, "Go to its spawner"),
    ...(spawner ? spawnerParts(spawner, go) : []),
    ...(carries.total > 0 ? [subheading("Carries"), element("p", {}, carries.first.join(", ")), more(carries)] : []),
    spawner ? element("details", {}, element("summary", {}, "Properties"), properties) : properties,
  );
}

/**
 * @param {Spawner} spawner
 * @param {Go} go
 */
function spawnerParts({ capacity, delay, entries, alive }, go) {
  /** @type {(entry: Spawner["entries"]["first"][number]) => [string, string]} */
  const row = ({ name, weight, cap }) => {
    const facts = [cap !== null && `up to ${cap}`, weight !== null && `weight ${weight}`];
    return [name, facts.filter(Boolean).join(", ")];
  };
  return [
    subheading(`Spawns every ${duration(delay[0])} to ${duration(delay[1])}`),
    Object.assign(table(entries.first.map(row)), { className: "entries" }),
    more(entries),
    subheading(`${grouped(alive.total)} of ${grouped(capacity)} alive`),
    element("div", { className: "alive" }, ...alive.first.map((it) => linkRow(it, go, `${it.x}, ${it.y}, ${it.z}`))),
    more(alive),
  ];
}

/** @param {Problem} problem */
export function problemCard({ symbol, code, message, hint, source: where }) {
  return card(
    symbol,
    code,
    symbol,
    source(where),
    element("p", {}, message),
    element("p", { className: "muted" }, hint),
  );
}

/** @param {NamedLocation} location */
export function locationCard({ name, path, z, source: where }) {
  return card(
    "location",
    name,
    "location",
    source(where),
    table([
      ["in", path],
      ["z", String(z)],
    ]),
  );
}

/** @param {Ground} ground */
export function groundCard({ land, z, footings, statics }) {
  /** @type {[string, string][]} */
  const rows = statics.first.map((it) => [it.name || "static", `${hex(it.graphic)} at z ${it.z}`]);
  const standing = footings.length > 0 ? `at z ${footings.join(", ")}` : "none";
  return card(null, land || "land", `ground at z ${z}`, table([["footing", standing], ...rows]), more(statics));
}
