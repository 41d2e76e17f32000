// Cells and sets of cells as users give them, checked.

import { warn } from "./errors.ts";
import { isCount, isList, type Mask, mask, shown } from "./grids.ts";
import type { Cell, Cells, Ends, Grid } from "./types.ts";

/** Ends as the module takes them. */
export interface EndSet {
  /** Rows and columns in turn. */
  cells: Uint32Array;
  borders: readonly string[];
  mask?: Mask;
}

/** A user's ends, with a warning if there are none. */
export function endSet(ends: Ends, name: string): EndSet {
  const set = packEnds(ends, name);
  if (set.cells.length + set.borders.length === 0 && !set.mask?.data.some(Boolean)) warn([`${name} holds no cell`]);
  return set;
}

export function packEnds(ends: Ends, name: string): EndSet {
  const isMask = Array.isArray(ends) ? typeof ends[0]?.[0] === "boolean" : "data" in Object(ends);
  if (isMask) return { cells: new Uint32Array(), borders: [], mask: mask(ends as Grid, name) };
  const listed = listOf(ends);
  const borders = listed.filter((each) => typeof each === "string");
  const cells = listed.filter((each) => typeof each !== "string").flatMap((each) => cell(each, name));
  return { cells: Uint32Array.from(cells), borders };
}

/** Four numbers a pair: the start's row and column, then the goal's. */
export function pairs(starts: Cells, goals: Cells): Uint32Array {
  const [from, to] = [listOf(starts), listOf(goals)];
  const count = from.length === 1 ? to.length : from.length;
  if (to.length !== count && to.length !== 1) throw new RangeError(`there are ${from.length} starts, but ${to.length} goals`);
  const packed = new Uint32Array(4 * count);
  for (let pair = 0; pair < count; pair++) {
    packed.set(cell(from[pair % from.length], "starts"), 4 * pair);
    packed.set(cell(to[pair % to.length], "goals"), 4 * pair + 2);
  }
  return packed;
}

/** The ends of one of `pairs`. */
export function pairAt(packed: Uint32Array, pair: number): { from: EndSet; to: EndSet } {
  const [from, to] = [0, 2].map((at) => ({ cells: packed.slice(4 * pair + at, 4 * pair + at + 2), borders: [] }));
  return { from, to };
}

export function unpack(cells: Uint32Array): Cell[] {
  return Array.from({ length: cells.length / 2 }, (_, at) => [cells[2 * at], cells[2 * at + 1]]);
}

function listOf(ends: unknown): readonly unknown[] {
  return Array.isArray(ends) && typeof ends[0] !== "number" ? ends : [ends];
}

function cell(value: unknown, name: string): [number, number] {
  const fits = (part: unknown): part is number => isCount(part) && part < 2 ** 32;
  if (isList(value) && value.length === 2 && fits(value[0]) && fits(value[1])) return [value[0], value[1]];
  throw new TypeError(`${name} must be [row, col] in whole numbers from 0, not ${shown(value)}`);
}
