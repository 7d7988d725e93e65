// Building elements. Text only ever becomes text nodes, so markup in a shard's content is shown and never run.

import { urlOf } from "./api.js";

/**
 * @typedef {object} Properties
 * @property {string} [id]
 * @property {string} [className]
 * @property {string} [title]
 * @property {string} [type]
 * @property {string} [src]
 * @property {string} [alt]
 * @property {string} [ariaLabel]
 * @property {string} [ariaPressed]
 * @property {boolean} [checked]
 * @property {() => unknown} [onclick]
 */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {Child[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  return fill(made, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} symbol */
export function icon(symbol) {
  return element("img", { className: "icon", src: urlOf("icon.png", { symbol }), alt: "" });
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}

/** @param {import("./api.js").Listed<unknown>} list */
export function more({ total, first }) {
  return total > first.length && element("p", { className: "muted" }, `and ${grouped(total - first.length)} more`);
}

/**
 * A row that goes to a place.
 * @param {import("./api.js").Link} link
 * @param {(spot: import("./api.js").Spot) => void} go
 * @param {string} detail
 */
export function linkRow(link, go, detail) {
  const text = element("span", {}, element("span", {}, link.label), element("small", {}, detail));
  return element("button", { className: "link", type: "button", onclick: () => go(link) }, icon(link.symbol), text);
}

/**
 * Copies a text, and says so on the button for a moment.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  button.dataset.flash = await navigator.clipboard.writeText(text).then(
    () => "Copied",
    () => "Not allowed to copy",
  );
  setTimeout(() => delete button.dataset.flash, 1200);
}
