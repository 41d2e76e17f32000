// What the searches return: values that own their data, and need no freeing.

import { type EndSet, unpack } from "./ends.ts";
import { call } from "./engine.ts";
import { checked, COUNT, oneOf } from "./options.ts";
import type { Cell, Field, PictureFormat } from "./types.ts";

/** A route, and its picture. */
export interface Path {
  /** Of several ends, the two that it joins. */
  readonly start: Cell;
  readonly goal: Cell;
  /** The start, each bend and the goal. */
  readonly corners: Cell[];
  /** Every cell in order. */
  cells(): Cell[];
  /** The contents of a picture file, SVG by default. For a lake, `day` picks the day to show. */
  picture(format?: PictureFormat, options?: { day?: number }): Uint8Array;
}

/** What the module is asked about a map: `Question` in `question.rs`. */
export interface Question {
  from: EndSet;
  /** Without it, the answer is for every cell. */
  to?: EndSet;
  path?: boolean;
  rules?: object;
  picture?: Picture;
}

export interface Picture {
  format: PictureFormat | "viewer";
  day?: number;
  name?: string;
  transform?: readonly number[];
}

/** Facts by name, and the corners packed. */
export type Answer = Record<string, unknown> & { corners?: Uint32Array };

export interface Reply<T = Answer | null> {
  answer: T;
  picture: Uint8Array | null;
}

export function ask<T = Answer | null>(map: object, question: Question): Reply<T> {
  return call("ask", { map, question });
}

export function field(map: object, question: Question): Field {
  return ask<Field>(map, question).answer;
}

/** The result for an answer. Its picture asks the same question again, so `map` must be a private copy. */
export function result<T>(answer: Answer | null, map: object, question: Question): T | null {
  return answer && withPath(answer, (picture) => ask(map, { ...question, picture }));
}

export function withPath<T>({ corners, ...facts }: Answer, draw: (picture: Picture) => Reply): T {
  if (!corners) return facts as T;
  const methods: Pick<Path, "cells" | "picture"> = {
    cells: () => walk(unpack(corners)),
    picture(format = "svg", options = {}) {
      checked({ format }, { format: oneOf("svg", "png", "gif", "html") });
      return draw({ format, ...checked(options, { day: COUNT }) }).picture as Uint8Array;
    },
  };
  // Not enumerable, so that a result prints, compares and clones as plain data.
  const hidden = { cells: { value: methods.cells }, picture: { value: methods.picture } };
  const listed = unpack(corners);
  return Object.defineProperties({ ...facts, start: listed[0], goal: listed.at(-1), corners: listed }, hidden) as T;
}

function walk(corners: Cell[]): Cell[] {
  let [row, col] = corners[0];
  const cells: Cell[] = [[row, col]];
  for (const [toRow, toCol] of corners) {
    while (row !== toRow || col !== toCol) cells.push([(row += Math.sign(toRow - row)), (col += Math.sign(toCol - col))]);
  }
  return cells;
}
