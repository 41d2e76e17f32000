// Puzzles' texts and map files.

import { call } from "./engine.ts";
import { warn } from "./errors.ts";
import { type Mask, type Numbers, shown } from "./grids.ts";
import { AMOUNT, checked, FLAG, FUNCTION, type Kind, NUMBER, oneOf, TEXT } from "./options.ts";
import { type Georeference, georeference, type Place } from "./places.ts";
import { type Path, type Picture, type Reply, withPath } from "./results.ts";
import type { Cell, Puzzle } from "./types.ts";

/** A file's text, or its bytes in any encoding that the command reads. */
export type Contents = string | Uint8Array | ArrayBuffer;

export interface WarningOption {
  /** Hears of whatever was odd in a file that was read all the same. By default `console.warn` does. */
  onWarning?: (message: string) => void;
}

export interface SolveOptions extends WarningOption {
  /** Its name or its number. By default the symbols tell. */
  puzzle?: Puzzle | 6087 | 2151 | 3197;
}

/** A beam that goes right leaves `/` upwards, and `\` downwards. */
export interface Mirror {
  readonly row: number;
  readonly col: number;
  readonly tilt: "/" | "\\";
}

/** The answer to a puzzle. Its route starts at the end that comes first in reading order. */
export interface Solution extends Path {
  readonly puzzle: Puzzle;
  /** The number of mirrors, or the day on which the swans meet. */
  readonly answer: number;
  /** In the order in which the beam meets them. Swans have none. */
  readonly mirrors: Mirror[];
}

export interface LoadOptions extends WarningOption {
  /** Read numbers, for `flood` or `costs`, instead of walls. */
  heights?: boolean;
  /** In a text map, the symbols that block. All others are then open. */
  walls?: string;
  /** In a text map, more symbols that are open. `loadMarks` finds them. */
  marks?: string;
  /** In a picture, the brightness of 255 under which a pixel blocks: 210 by default. */
  threshold?: number;
  /** Swap open and blocked. */
  invert?: boolean;
  /** In a number table, whether a header row or an index column holds labels. */
  labels?: "none" | "header" | "index" | "both";
  /** In heights, one more value that is no-data. */
  nodata?: number;
  /** In a text map, prices for symbols, such as `{ "~": 5 }`. The result is then costs, with walls as no-data. */
  cost?: Record<string, number>;
  /** Each digit of a row is a cell. */
  digits?: boolean;
  /** For a ROS `map.yaml`, the bytes of the picture that it names. */
  image?: Uint8Array | ArrayBuffer;
}

export interface Located {
  /** If the file says where it lies. */
  georeference?: Georeference;
  /** A GeoTIFF's no-data, which `thaw` takes as land. */
  land?: Mask;
}

/** What the module says of a file: `files.rs`. */
export interface Loaded<T = Mask | Numbers> {
  map: T;
  marks: Mask | null;
  land?: Mask | null;
  costs?: Numbers | null;
  /** The cells of the start's symbol, and of the goal's. */
  ends: Cell[][];
  place?: Place | null;
  warnings: string[];
}

const BYTES: Kind = ["a Uint8Array or an ArrayBuffer", (value) => value instanceof Uint8Array || value instanceof ArrayBuffer];
const LOAD: Record<keyof LoadOptions, Kind> = {
  heights: FLAG,
  walls: TEXT,
  marks: TEXT,
  threshold: ["a whole number from 0 to 255", (value) => typeof value === "number" && value === (value & 255)],
  invert: FLAG,
  labels: oneOf("none", "header", "index", "both"),
  nodata: NUMBER,
  cost: ["an object of single symbols and their prices", arePrices],
  digits: FLAG,
  image: BYTES,
  onWarning: FUNCTION,
};

/** Solves a laser, mirrors or swans puzzle, with or without its first line. `null` if no beam can arrive. */
export function solve(text: Contents, options: SolveOptions = {}): Solution | null {
  const puzzles = oneOf("laser", "mirrors", "swans", 6087, 2151, 3197);
  const { puzzle, onWarning } = checked(options, { puzzle: puzzles, onWarning: FUNCTION });
  const bytes = new Uint8Array(bytesOf(text));
  const ask = (picture?: Picture): Reply & { warnings: string[] } => call("solve", { bytes, puzzle: puzzle?.toString(), picture });
  const { answer, warnings } = ask();
  warn(warnings, onWarning);
  if (!answer) return null;
  const { tilts, corners = [], ...facts } = answer;
  const mirrors = [...(tilts as string)].map((tilt, at) => ({ row: corners[2 * at + 2], col: corners[2 * at + 3], tilt }));
  return withPath({ ...facts, mirrors, corners: answer.corners }, ask);
}

/** Reads a map in any of the command's formats: 1 where it is blocked, or heights with `NaN` for no-data. */
export function load(file: Contents, options: LoadOptions & ({ heights: true } | { cost: object })): Numbers & Located;
export function load(file: Contents, options?: LoadOptions & { heights?: false }): Mask & Located;
export function load(file: Contents, options: LoadOptions = {}): (Mask | Numbers) & Located {
  const { onWarning, image, nodata, cost = {}, ...settings } = checked(options, LOAD);
  // `nodata` goes as text, since JSON has no infinity.
  const extras = { image: image && bytesOf(image), nodata: nodata?.toString(), prices: Object.entries(cost) };
  const { map, land, costs, place, warnings } = call<Loaded>("load", { ...settings, ...extras, bytes: bytesOf(file) });
  warn(warnings, onWarning);
  if (costs) map.data.forEach((isWall: number, at: number) => isWall && (costs.data[at] = NaN));
  return { ...(costs ?? map), ...(land && { land }), ...(place && { georeference: georeference(place, [map.rows, map.cols]) }) };
}

/** Where a text map has one of the symbols in `marks`: for `turnAt`, or as ends. */
export function loadMarks(file: Contents, marks: string): Mask {
  checked({ marks }, { marks: TEXT });
  const loaded = call<Loaded<Mask>>("load", { bytes: bytesOf(file), marks, walls: marks.includes("#") ? "" : "#" });
  return loaded.marks ?? { ...loaded.map, data: loaded.map.data.fill(0) };
}

function arePrices(value: unknown): boolean {
  const prices = Object.entries(value as object);
  return prices.length > 0 && prices.every(([symbol, price]) => [...symbol].length === 1 && AMOUNT[1](price));
}

function bytesOf(contents: Contents): Uint8Array {
  if (typeof contents === "string" && /^[^\n]+\w\.[a-z]{3,4}$/.test(contents)) {
    throw new TypeError(`${shown(contents)} looks like a file's name: read the file, and give its contents`);
  }
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  // Not Node's `Buffer` itself, which would turn itself into JSON.
  if (contents instanceof Uint8Array) return new Uint8Array(contents.buffer, contents.byteOffset, contents.length);
  throw new TypeError(`a map's file must be a string or bytes, not ${shown(contents)}`);
}
