import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["assets/vendor/", "assets/built/", ".venv/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, Plotly: "readonly" } } },
  { files: ["assets/build.mjs"], languageOptions: { globals: globals.node } },
];
