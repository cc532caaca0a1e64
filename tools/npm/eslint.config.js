// Paths start at the checkout's root, where tools/lint-js runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["interpreter/rulewright/web/assets/codemirror.js"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: "error", "no-eval": "error", "no-implied-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["interpreter/**/*.js", "tools/site/*.js"],
    ignores: ["tools/site/*worker.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tools/site/*worker.js"], languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } } },
  { files: ["tools/vscode/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
