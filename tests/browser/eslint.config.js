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
  {
    // UOX3's engine is old, and calls the functions at the top level by their names. tsc knows its globals.
    files: ["crates/formats/src/uox3/print/*.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
