import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "max-len": ["error", 130] } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["src/*.ts"] })),
  { files: ["src/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
