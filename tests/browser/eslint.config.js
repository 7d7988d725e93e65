// Paths are from the repository's root, where `npm run lint` runs eslint.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["crates/map/page/leaflet"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|bindPopup|bindTooltip)$/]",
          message: "This parses HTML, and text from a shard must stay text. Use dom.js.",
        },
      ],
    },
  },
  { files: ["crates/map/page/*.js"], languageOptions: { globals: { ...globals.browser, L: "readonly" } } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
