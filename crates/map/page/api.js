// The server's questions and the shapes of its answers.

/** @typedef {{ x1: number, y1: number, x2: number, y2: number }} Rect */
/** @typedef {{ facet: string, x: number, y: number }} Spot */
/** @typedef {Spot & { symbol: string, label: string, detail?: string, z: number }} Link */
/**
 * The start of a list that may be long.
 * @template T
 * @typedef {{ total: number, first: T[] }} Listed
 */
/** @typedef {{ symbol: string, code: string, message: string, hint: string, source: string }} Problem */
/** @typedef {{ name: string, bounds: Rect, home: Rect, hasTerrain: boolean, counts: number[] }} Facet */
/**
 * @typedef {object} Overview
 * @property {string} title
 * @property {string[]} notices
 * @property {string} firstFacet
 * @property {Facet[]} facets Their counts are in the order of the legend.
 * @property {{ symbol: string, layer: string, caption: string }[]} legend
 * @property {Listed<Problem>} unplaced
 */
/**
 * @typedef {object} Spawner
 * @property {number} capacity
 * @property {[number, number]} delay In seconds.
 * @property {Rect[]} ranges
 * @property {Listed<{ name: string, weight: number | null, cap: number | null }>} entries
 * @property {Listed<Link>} alive
 */
/**
 * @typedef {object} Entity
 * @property {string} symbol
 * @property {string} label
 * @property {{ kind: string, props: Record<string, unknown>, [key: string]: unknown }} record
 * @property {string | null} source
 * @property {string | null} path
 * @property {Link | null} destination
 * @property {Link | null} spawnedBy
 * @property {Listed<string>} carries
 * @property {Spawner | null} spawner
 */
/** @typedef {{ name: string, path: string, z: number, source: string }} NamedLocation */
/** @typedef {{ entity?: Entity, problem?: Problem, location?: NamedLocation }} Thing */
/**
 * @typedef {object} Ground
 * @property {string} land
 * @property {number} z
 * @property {number[]} footings
 * @property {Listed<{ name: string, graphic: number, z: number }>} statics
 */
/** @typedef {Spot & { ground: Ground | null, things: Listed<Thing> }} Tile */
/** @typedef {{ revision: number, fault: string | null }} Status */
/** @typedef {{ status: Status, overview: Overview, labels: Link[], inspect: Tile, search: Listed<Link> }} Answers */
/** @typedef {Record<string, string | number | boolean>} Question */

/**
 * @param {string} name
 * @param {Question} question
 */
export function urlOf(name, question) {
  return `api/${name}?${new URLSearchParams(Object.entries(question).map(([key, value]) => [key, String(value)]))}`;
}

/** @type {Map<string, number>} */
const asked = new Map();

/**
 * Asks the server. There is no answer if the same kind of question was asked again meanwhile, or the server is gone.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Question} question
 * @returns {Promise<Answers[Name] | undefined>}
 */
export async function ask(name, question = {}) {
  const turn = (asked.get(name) ?? 0) + 1;
  asked.set(name, turn);
  const response = await fetch(urlOf(name, question)).catch(() => undefined);
  if (!response) return undefined;
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  return asked.get(name) === turn ? answer : undefined;
}
