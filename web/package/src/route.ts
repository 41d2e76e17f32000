// Routes between walls.

import { endSet, pairAt, pairs } from "./ends.ts";
import { call, Kept } from "./engine.ts";
import { numbers, optionalMask } from "./grids.ts";
import { AMOUNT, checked, COUNT, FLAG, GRID, type Kind, oneOf } from "./options.ts";
import { type Answer, ask, field, type Path, type Question, type Reply, result } from "./results.ts";
import type { Cells, Direction, Ends, Field, Grid } from "./types.ts";

/** What lies on the map beside its walls. */
export interface RouteLayers {
  /** True where turning is allowed. By default it is everywhere. */
  turnAt?: Grid;
  /** A step costs its length times the mean of its two cells. No-data and infinity block. */
  costs?: Grid;
}

export interface RouteOptions extends RouteRules {
  /** What comes first; the other breaks ties. By default turns, but with `costs` the cost. */
  minimize?: "turns" | "length";
  /** Minimise the distance, or cost, + `turnCost` x turns instead. */
  turnCost?: number;
  /** Any shortest or cheapest route will do, which is fastest. */
  ignoreTurns?: boolean;
}

/** Which routes are allowed. */
export interface RouteRules {
  /** Eight directions. A diagonal step is √2 long, and needs both cells beside it open. */
  diagonals?: boolean;
  /** A diagonal step may pass between walls. */
  cutCorners?: boolean;
  /** Keep more than so many cells from every wall's centre, or as far as a route can. */
  clearance?: number | "max";
  /** The fewest steps of a leg. */
  minStraight?: number;
  /** The most steps of a leg. */
  maxStraight?: number;
  /** The way the traveller faces at first. Turning from it counts. */
  startHeading?: Direction;
  /** The way it must face at last. */
  endHeading?: Direction;
}

/** A best route. */
export interface Route extends Path {
  readonly turns: number;
  /** Steps from cell to cell. */
  readonly length: number;
  /** The same, with a diagonal step as √2. */
  readonly distance: number;
  /** With `costs` or a `turnCost`. */
  readonly cost?: number;
  /** How far it keeps from the walls, if a `clearance` was asked for. */
  readonly clearance?: number;
}

const HEADING = oneOf("up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right");
const LAYERS = { turnAt: GRID, costs: GRID };
const RULES: Record<keyof RouteRules, Kind> = {
  diagonals: FLAG,
  cutCorners: FLAG,
  clearance: [`${AMOUNT[0]} or "max"`, (value) => value === "max" || AMOUNT[1](value)],
  minStraight: COUNT,
  maxStraight: COUNT,
  startHeading: HEADING,
  endHeading: HEADING,
};
const OPTIONS: Record<keyof RouteOptions, Kind> = { minimize: oneOf("turns", "length"), turnCost: AMOUNT, ignoreTurns: FLAG, ...RULES };

function floor(walls: Grid | null, layers: RouteLayers): object {
  const costs = layers.costs && numbers(layers.costs, "costs");
  const open = costs && { ...costs, data: new Uint8Array(costs.data.length) };
  const blocked = optionalMask(walls, "walls") ?? open;
  if (!blocked) throw new TypeError("walls may be null only if costs are given");
  return { route: { walls: blocked, turnAt: optionalMask(layers.turnAt, "turnAt"), costs } };
}

/**
 * A best route from `start` to `goal`, or `null` if there is none.
 * @param walls True and nonzero cells block. It may be `null` if there are `costs`.
 */
export function route(walls: Grid | null, start: Ends, goal: Ends, options: RouteLayers & RouteOptions = {}): Route | null {
  const { turnAt, costs, ...rules } = checked(options, { ...LAYERS, ...OPTIONS });
  const map = floor(walls, { turnAt, costs });
  const question = { from: endSet(start, "start"), to: endSet(goal, "goal"), rules };
  return result(ask(map, question).answer, map, question);
}

/** Every cell's best value under the objective: its turns, its distance or its cost from `start`. */
export function routeCosts(walls: Grid | null, start: Ends, options: RouteLayers & RouteOptions = {}): Field {
  const { turnAt, costs, ...rules } = checked(options, { ...LAYERS, ...OPTIONS });
  return field(floor(walls, { turnAt, costs }), { from: endSet(start, "start"), rules });
}

/** The fewest turns from `start` to `goal`, or `null` if there is no route. */
export function fewestTurns(walls: Grid, start: Ends, goal: Ends, options: Pick<RouteLayers, "turnAt"> & RouteRules = {}): number | null {
  return route(walls, start, goal, checked(options, { turnAt: GRID, ...RULES }))?.turns ?? null;
}

/** The fewest turns from `start` to every cell. */
export function turnCounts(walls: Grid, start: Ends, options: Pick<RouteLayers, "turnAt"> & RouteRules = {}): Field {
  return routeCosts(walls, start, checked(options, { turnAt: GRID, ...RULES }));
}

/** A copy of a map, packed once for many routes, each of which costs only what it searches. */
export class Router {
  readonly #kept: Kept;

  constructor(walls: Grid | null, layers: RouteLayers = {}) {
    this.#kept = new Kept(floor(walls, checked(layers, LAYERS)));
  }

  /** The same as `route` on this map. */
  route(start: Ends, goal: Ends, options: RouteOptions = {}): Route | null {
    const question = { from: endSet(start, "start"), to: endSet(goal, "goal"), rules: checked(options, OPTIONS) };
    return result(this.#ask(question).answer, this.#kept.map, question);
  }

  /** A route for each pair. */
  routes(starts: Cells, goals: Cells, options: RouteOptions = {}): (Route | null)[] {
    const [packed, rules] = [pairs(starts, goals), checked(options, OPTIONS)];
    const answers = call<(Answer | null)[]>("askPairs", { key: this.#kept.key(), pairs: packed, rules });
    return answers.map((answer, pair) => result(answer, this.#kept.map, { ...pairAt(packed, pair), rules }));
  }

  /** The same as `routeCosts` on this map. */
  routeCosts(start: Ends, options: RouteOptions = {}): Field {
    return this.#ask<Field>({ from: endSet(start, "start"), rules: checked(options, OPTIONS) }).answer;
  }

  /** Gives its memory back now, without waiting for the garbage collector. */
  free(): void {
    this.#kept.free();
  }

  #ask<T = Answer | null>(question: Question): Reply<T> {
    return call("askKept", { key: this.#kept.key(), question });
  }
}
