// Drafts from files, and from the command's generator.

import { call } from "../../../package/src/engine.ts";
import type { Loaded } from "../../../package/src/files.ts";
import type { Mask, Numbers } from "../../../package/src/grids.ts";
import type { Cell, Puzzle } from "../../../package/src/index.ts";
import { type Draft, isPuzzle, type Mode, MOST_CELLS, SITE, type Source, withEndsSettled } from "../draft.ts";
import { hills } from "../hills.ts";

export interface Read {
  draft: Draft;
  warnings: string[];
}

/** The ends and options of each mode, which a new map keeps where it has none of its own. */
export type Kept = Record<Mode, Pick<Draft, "rows" | "cols" | "ends" | "options">>;

/**
 * Reads a file for `mode`. If that fails and `mayChoose`, it reads it for the first mode that can,
 * and the page then shows which.
 */
export function read(source: Source, mode: Mode, kept: Kept, mayChoose: boolean): Read {
  try {
    return readFor(source, mode, kept);
  } catch (error) {
    const tries = (other: Mode): Read | null => {
      try {
        return readFor(source, other, kept);
      } catch {
        return null;
      }
    };
    if (!mayChoose) throw error;
    const found = tries("laser") ?? tries("flood");
    // A table or a picture of very few values is more likely a plan than a landscape.
    const isPlan = !found || (found.draft.values && countsAtMost(3, found.draft.values));
    const chosen = (isPlan && tries("route")) || found;
    if (!chosen) throw error;
    return chosen;
  }
}

function countsAtMost(most: number, values: Iterable<number>): boolean {
  const seen = new Set<number>();
  for (const value of values) if (seen.add(value).size > most) return false;
  return true;
}

function readFor(source: Source, mode: Mode, kept: Kept): Read {
  const { bytes, image } = source;
  if (isPuzzle(mode)) {
    const loaded = call<Loaded<Mask> & { puzzle: Puzzle }>("readPuzzle", { bytes });
    return { draft: { ...draftOf(loaded, loaded.puzzle, kept), source: { ...source, settings: {} } }, warnings: loaded.warnings };
  }
  const { start, goal, nodata, cost, ...settings } = source.settings;
  const prices = cost?.trim().split(/\s+/).map((each) => {
    const [, symbol, price] = /^(.)=(.+)$/u.exec(each) ?? [];
    if (!Number.isFinite(Number(price))) throw new Error(`${each} is no price: write SYMBOL=N, such as ~=5`);
    return [symbol, Number(price)];
  });
  const heights = mode === "flood";
  const file = { ...settings, bytes, image, heights, ends: [start, goal], prices, nodata: nodata?.toString(), maxCells: MOST_CELLS };
  const loaded = call<Loaded>("load", file);
  const land = (mode === "thaw" && loaded.land) || undefined;
  if (land) loaded.warnings.push("no-data is land here, but becomes ice once the map is edited, saved or linked");
  return { draft: { ...draftOf(loaded, mode, kept), source, land }, warnings: loaded.warnings };
}

function draftOf({ map, marks, costs, ends: found, place }: Loaded, mode: Mode, kept: Kept): Draft {
  const { rows, cols, data } = map;
  if (rows * cols > MOST_CELLS) throw new Error(`a map of ${rows} x ${cols} cells is too large to edit: the limit is ${MOST_CELLS} cells`);
  const cells = data instanceof Uint8Array ? data : new Uint8Array(data.length);
  if (mode === "route" || mode === "mirrors") marks?.data.forEach((isMarked, at) => isMarked && (cells[at] = SITE));
  const old = kept[mode];
  const [start, goal] = [0, 1].map((side) => {
    const share = side === 0 ? 0.25 : 0.75;
    const usual: Cell = [Math.floor(rows * share), Math.floor(cols * share)];
    if (found[side]?.length) return { cells: found[side] };
    return old.rows === rows && old.cols === cols ? old.ends[side] : { ...old.ends[side], cells: [usual] };
  });
  const values = data instanceof Uint8Array ? (mode === "route" ? costs?.data : undefined) : data;
  const draft: Draft = { mode, rows, cols, cells, values, ends: [start, goal], options: old.options, transform: place?.transform };
  return found[0]?.length && found[1]?.length ? draft : withEndsSettled(draft);
}

export function readCosts(bytes: Uint8Array, rows: number, cols: number): { costs: Numbers["data"]; warnings: string[] } {
  const { map, warnings } = call<Loaded<Numbers>>("load", { bytes, heights: true, maxCells: MOST_CELLS });
  if (map.rows === rows && map.cols === cols) return { costs: map.data, warnings };
  throw new Error(`the costs have ${map.rows} x ${map.cols} cells, but the map has ${rows} x ${cols}`);
}

const puzzleLike = (mode: Mode): Mode => (mode === "route" ? "laser" : mode === "thaw" ? "swans" : mode);

export function shapes(mode: Mode): string[] {
  return mode === "flood" ? ["hills"] : call("shapes", puzzleLike(mode));
}

export function generate(mode: Mode, shape: string, [rows, cols]: number[], seed: number, kept: Kept): Draft {
  if (mode === "flood") return { ...hills(rows, cols, seed), options: kept.flood.options };
  return draftOf(call("generate", { puzzle: puzzleLike(mode), shape, rows, cols, seed }), mode, kept);
}
