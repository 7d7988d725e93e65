// The view as the address holds it: `#facet=Felucca&x=458&y=964&zoom=3&hide=signs,roofs&tile=459,965`.

/**
 * @typedef {object} View
 * @property {string} facet
 * @property {{ x: number, y: number, zoom: number } | undefined} camera
 * @property {string[]} hidden
 * @property {{ x: number, y: number } | undefined} tile The tile that is inspected.
 */

/** @returns {View} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string | null | undefined} text */
  const number = (text) => (/^-?\d{1,6}$/.test(text ?? "") ? Number(text) : NaN);
  const [x, y] = [number(fields.get("x")), number(fields.get("y"))];
  const zoom = number(fields.get("zoom") ?? "2");
  const [tileX = NaN, tileY = NaN] = (fields.get("tile") ?? "").split(",").map(number);
  return {
    facet: fields.get("facet") ?? "",
    camera: Number.isNaN(x + y + zoom) ? undefined : { x, y, zoom },
    hidden: fields.get("hide")?.split(",") ?? [],
    tile: Number.isNaN(tileX + tileY) ? undefined : { x: tileX, y: tileY },
  };
}

/**
 * @param {View} view
 * @param {boolean} isStep Whether the browser's back button should return to the view before.
 */
export function writeAddress({ facet, camera, hidden, tile }, isStep) {
  const fields = [
    `facet=${encodeURIComponent(facet)}`,
    camera && `x=${camera.x}&y=${camera.y}&zoom=${camera.zoom}`,
    hidden.length > 0 && `hide=${hidden.join(",")}`,
    tile && `tile=${tile.x},${tile.y}`,
  ];
  history[isStep ? "pushState" : "replaceState"](null, "", `#${fields.filter(Boolean).join("&")}`);
}
