// The last argument of every function: checked, so that a slip is never ignored.

import { isCount, shown } from "./grids.ts";

/** What an option must be: in words, and as a test. */
export type Kind = readonly [wanted: string, fits: (value: unknown) => boolean];

export const FLAG: Kind = ["true or false", (value) => typeof value === "boolean"];
export const TEXT: Kind = ["a string", (value) => typeof value === "string"];
export const NUMBER: Kind = ["a number", (value) => typeof value === "number"];
export const FINITE: Kind = ["a finite number", Number.isFinite];
export const COUNT: Kind = ["a whole number from 0", (value) => isCount(value) && value < 2 ** 32];
export const AMOUNT: Kind = ["a finite number from 0", (value) => Number.isFinite(value) && (value as number) >= 0];
export const FUNCTION: Kind = ["a function", (value) => typeof value === "function"];
/** It is checked when it is copied. */
export const GRID: Kind = ["a map", () => true];

export function oneOf(...choices: (string | number)[]): Kind {
  return [`one of ${choices.map(shown).join(", ")}`, (value) => choices.includes(value as string)];
}

/** The options that are set. `null` and `undefined` leave an option at its default. */
export function checked<T extends object>(options: T, kinds: Record<keyof T, Kind>): T {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`the options must be an object, not ${shown(options)}`);
  }
  const given = Object.entries(options).filter(([name, value]) => {
    if (!Object.hasOwn(kinds, name)) throw new TypeError(`${name} is no option here: use ${Object.keys(kinds).join(", ")}`);
    if (value === undefined || value === null) return false;
    const [wanted, fits] = kinds[name as keyof T];
    if (!fits(value)) throw new TypeError(`${name} must be ${wanted}, not ${shown(value)}`);
    return true;
  });
  return Object.fromEntries(given) as T;
}
