// What `build.js` lets the source import, and what it defines.

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.css";

/** The size of Pyodide's files, for the progress bar. */
declare const PYODIDE_BYTES: number;
