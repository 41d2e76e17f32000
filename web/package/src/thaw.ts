// Melting lakes.

import { endSet, pairs } from "./ends.ts";
import { call, Kept } from "./engine.ts";
import type { Located } from "./files.ts";
import { mask, optionalMask } from "./grids.ts";
import { checked, FLAG, GRID } from "./options.ts";
import { ask, field, type Path, type Reply, result } from "./results.ts";
import type { Cells, Ends, Field, Grid, PathOption } from "./types.ts";

export interface ThawOptions {
  /** True where there is land, which never melts and never passes. A map from `load` brings its own. */
  land?: Grid;
  /** Cells that touch at a corner are neighbours, for melting too. */
  diagonals?: boolean;
}

/** The first day on which water joins two ends, and a shortest swim on that day. */
export interface Thaw extends Path {
  readonly day: number;
}

const OPTIONS = { land: GRID, diagonals: FLAG };

function lake(ice: Grid, options: ThawOptions): { thaw: object } {
  const { land = (ice as Located | null)?.land, diagonals = false } = options;
  return { thaw: { ice: mask(ice, "ice"), land: optionalMask(land, "land"), diagonals } };
}

/**
 * The first day on which water joins `start` and `goal`, or `null` if it never does.
 * Each day, the ice that touches water melts.
 * @param ice True and nonzero cells are ice. An end under ice must melt first.
 */
export function thaw(ice: Grid, start: Ends, goal: Ends, options?: ThawOptions & { path?: true }): Thaw | null;
export function thaw(ice: Grid, start: Ends, goal: Ends, options: ThawOptions & PathOption): Pick<Thaw, "day"> | null;
export function thaw(ice: Grid, start: Ends, goal: Ends, options: ThawOptions & PathOption = {}): Thaw | null {
  const { path, ...rest } = checked(options, { ...OPTIONS, path: FLAG });
  const [map, question] = [lake(ice, rest), { from: endSet(start, "start"), to: endSet(goal, "goal"), path }];
  return result(ask(map, question).answer, map, question);
}

/** The first day on which water joins `start` to each cell. */
export function thawDays(ice: Grid, start: Ends, options: ThawOptions = {}): Field {
  return field(lake(ice, checked(options, OPTIONS)), { from: endSet(start, "start") });
}

/** The day on which each cell is water: 0 where it is at first. */
export function meltDays(ice: Grid, options: ThawOptions = {}): Field {
  return call("meltDays", lake(ice, checked(options, OPTIONS)).thaw);
}

/** A copy of a lake, prepared once, after which the day for any pair is a look-up. */
export class PreparedThaw {
  readonly #kept: Kept;

  constructor(ice: Grid, options: ThawOptions = {}) {
    this.#kept = new Kept(lake(ice, checked(options, OPTIONS)));
  }

  /** The same as `thaw` on this lake. */
  thaw(start: Ends, goal: Ends, options?: { path?: true }): Thaw | null;
  thaw(start: Ends, goal: Ends, options: PathOption): Pick<Thaw, "day"> | null;
  thaw(start: Ends, goal: Ends, options: PathOption = {}): Thaw | null {
    const question = { from: endSet(start, "start"), to: endSet(goal, "goal"), ...checked(options, { path: FLAG }) };
    return result(call<Reply>("askKept", { key: this.#kept.key(), question }).answer, this.#kept.map, question);
  }

  /** The day for each pair, with `NaN` where there is none. */
  days(starts: Cells, goals: Cells): Float64Array {
    return call("askPairs", { key: this.#kept.key(), pairs: pairs(starts, goals) });
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free(): void {
    this.#kept.free();
  }
}
