import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // The type check finds undefined names, and knows the browser's.
      "no-undef": "off",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      eqeqeq: "error",
      "max-len": ["error", 120],
      // A file's name must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
