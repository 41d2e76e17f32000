// Water rising over heights.

import { endSet, pairs } from "./ends.ts";
import { call, Kept } from "./engine.ts";
import { warn } from "./errors.ts";
import { numbers } from "./grids.ts";
import { checked, FLAG, NUMBER } from "./options.ts";
import { ask, field, type Path, type Reply, result } from "./results.ts";
import type { Cell, Cells, Ends, Field, Grid, PathOption } from "./types.ts";

export interface FloodOptions {
  /** A value that marks cells that never pass, as `NaN` and `null` do. */
  nodata?: number;
  /** Cells that touch at a corner are neighbours. */
  diagonals?: boolean;
  /** The highest level at which cells no lower join the ends: a peak's key col. */
  highest?: boolean;
}

/** The level at which two ends are joined, and a shortest route at that level. */
export interface Flood extends Path {
  /** One of the map's own heights, exactly. */
  readonly level: number;
  /** The cell at that level by which the route leaves the start's water. */
  readonly passCell: Cell;
}

const OPTIONS = { nodata: NUMBER, diagonals: FLAG, highest: FLAG };

function relief(heights: Grid, { nodata, diagonals = false, highest = false }: FloodOptions): object {
  const table = numbers(heights, "heights", nodata);
  const unmarked = firstVoid(table.data);
  if (unmarked) warn([`${unmarked} is read as a height: if it marks missing cells, pass \`nodata: ${unmarked}\``]);
  return { flood: { heights: table, diagonals, highest } };
}

/** A value that programs write for a missing height. */
function firstVoid(heights: Float32Array | Float64Array): number | undefined {
  for (let cell = 0; cell < heights.length; cell++) {
    const [height, size] = [heights[cell], Math.abs(heights[cell])];
    if (height === -9999 || height === -32768 || (size >= 3.39e38 && size <= 3.41e38)) return height;
  }
  return undefined;
}

/** The lowest level at which cells no higher join `start` and `goal`, or `null` if none does. */
export function flood(heights: Grid, start: Ends, goal: Ends, options?: FloodOptions & { path?: true }): Flood | null;
export function flood(heights: Grid, start: Ends, goal: Ends, options: FloodOptions & PathOption): Pick<Flood, "level"> | null;
export function flood(heights: Grid, start: Ends, goal: Ends, options: FloodOptions & PathOption = {}): Flood | null {
  const { path, ...rest } = checked(options, { ...OPTIONS, path: FLAG });
  const [map, question] = [relief(heights, rest), { from: endSet(start, "start"), to: endSet(goal, "goal"), path }];
  return result(ask(map, question).answer, map, question);
}

/** The level at which each cell is joined to `start`. */
export function floodLevels(heights: Grid, start: Ends, options: FloodOptions = {}): Field {
  return field(relief(heights, checked(options, OPTIONS)), { from: endSet(start, "start") });
}

/** The heights with every depression filled to its outlet. Here `diagonals` is true by default. */
export function fillDepressions(heights: Grid, options: Omit<FloodOptions, "highest"> = {}): Field {
  return floodLevels(heights, "edge", { diagonals: true, ...checked(options, { nodata: NUMBER, diagonals: FLAG }) });
}

/** A copy of a height map, prepared once, after which the level for any pair is a look-up. */
export class PreparedFlood {
  readonly #kept: Kept;

  constructor(heights: Grid, options: FloodOptions = {}) {
    this.#kept = new Kept(relief(heights, checked(options, OPTIONS)));
  }

  /** The same as `flood` on this map. */
  flood(start: Ends, goal: Ends, options?: { path?: true }): Flood | null;
  flood(start: Ends, goal: Ends, options: PathOption): Pick<Flood, "level"> | null;
  flood(start: Ends, goal: Ends, options: PathOption = {}): Flood | null {
    const question = { from: endSet(start, "start"), to: endSet(goal, "goal"), ...checked(options, { path: FLAG }) };
    return result(call<Reply>("askKept", { key: this.#kept.key(), question }).answer, this.#kept.map, question);
  }

  /** The level for each pair, with `NaN` where there is none. */
  levels(starts: Cells, goals: Cells): Float64Array {
    return call("askPairs", { key: this.#kept.key(), pairs: pairs(starts, goals) });
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free(): void {
    this.#kept.free();
  }
}
