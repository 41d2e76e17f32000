// A draft's answer and pictures.

import { packEnds } from "../../../package/src/ends.ts";
import { call } from "../../../package/src/engine.ts";
import type { Mask } from "../../../package/src/grids.ts";
import type { Field, PictureFormat } from "../../../package/src/index.ts";
import { ask, type Picture, type Reply } from "../../../package/src/results.ts";
import { BLOCKED, type Draft, isPuzzle, SITE } from "../draft.ts";
import { mapText } from "../text.ts";

export interface Answered {
  /** For the viewer. */
  view: Uint8Array;
  isJoined: boolean;
  /** Why there is no answer, in which case the view is of the map alone. */
  refusal?: string;
}

export function answer(draft: Draft): Answered {
  const wanted = { format: "viewer", transform: draft.transform } as const;
  try {
    const reply = askAbout(draft, wanted);
    return { view: reply.picture as Uint8Array, isJoined: reply.answer !== null };
  } catch (error) {
    return { view: call("draw", { map: mapOf(draft), picture: wanted }), isJoined: false, refusal: (error as Error).message };
  }
}

export function picture(draft: Draft, format: PictureFormat): Uint8Array {
  return askAbout(draft, { format, transform: draft.transform }).picture as Uint8Array;
}

export function everyCell(draft: Draft): Float64Array {
  return (askAbout(draft).answer as Field).data;
}

function askAbout(draft: Draft, wanted?: Picture): Reply<unknown> {
  if (isPuzzle(draft.mode)) {
    return call("solve", { bytes: new TextEncoder().encode(mapText(draft)), puzzle: draft.mode, picture: wanted });
  }
  const [from, to] = draft.ends.map(({ place, cells }) => (place === "everywhere" ? undefined : packEnds(place ?? cells, "an end")));
  return ask(mapOf(draft), { from: from ?? packEnds([], "an end"), to, rules: draft.options, picture: wanted });
}

function mapOf({ mode, rows, cols, cells, values, land, options: { diagonals = false, highest = false } }: Draft): object {
  const layer = (kind: number): Mask => ({ rows, cols, data: cells.map((cell) => Number(cell === kind)) });
  const numbers = values && { rows, cols, data: values };
  if (mode === "flood") return { flood: { heights: numbers, diagonals, highest } };
  if (mode === "thaw") return { thaw: { ice: layer(BLOCKED), land, diagonals } };
  return { route: { walls: layer(BLOCKED), turnAt: cells.includes(SITE) ? layer(SITE) : undefined, costs: numbers } };
}
