// A small draft in a link: JSON, deflated, in Base64. Links are shared, so old ones must go on working.

import { BORDERS, type Draft, type End, isPuzzle, MODES, SITE } from "./draft.ts";

/** Chat programs and servers cut longer ones. */
const LONGEST_LINK = 8000;
const MOST_CELLS = 250_000;

/** `null` if the map is too large for one. */
export async function linkTo({ mode, rows, cols, cells, values, ends, options }: Draft): Promise<string | null> {
  if (cells.length > MOST_CELLS) return null;
  const json = JSON.stringify({ mode, rows, cols, cells: cells.join(""), values: values?.join(), ends, options });
  const packed = await through(new CompressionStream("deflate"), new TextEncoder().encode(json));
  if (packed.length > LONGEST_LINK) return null;
  const code = btoa(String.fromCharCode(...packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = new URL(`#solve/${code}`, location.href).href;
  return link.length <= LONGEST_LINK ? link : null;
}

/** Throws unless `code` is the whole of what `linkTo` put after the slash. */
export async function draftIn(code: string): Promise<Draft> {
  if (code.length > LONGEST_LINK) throw new Error("the link is too long");
  const packed = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const json = new TextDecoder().decode(await through(new DecompressionStream("deflate"), packed));
  const linked = JSON.parse(json) as Omit<Draft, "cells" | "values"> & { cells: string; values?: string };
  const { mode, rows, cols, ends, options } = linked;
  const cells = Uint8Array.from(linked.cells, Number);
  const values = linked.values === undefined ? undefined : Float64Array.from(linked.values.split(","), Number);
  const isBelow = (most: number, value: number): boolean => Number.isInteger(value) && value >= 0 && value < most;
  const isEnd = (end: End, index: number): boolean =>
    (isPuzzle(mode) ? end.cells.length === 1 : end.cells.length > 0) &&
    end.cells.every(([row, col]) => isBelow(rows, row) && isBelow(cols, col)) &&
    [undefined, ...BORDERS, index === 1 && "everywhere"].includes(end.place);
  const isWhole =
    MODES.includes(mode) && isBelow(MOST_CELLS, rows) && isBelow(MOST_CELLS, cols) &&
    cells.length === rows * cols && cells.every((cell) => cell <= SITE) &&
    (values ? values.length === cells.length : mode !== "flood") &&
    ends.length === 2 && ends.every(isEnd) &&
    Object.entries(options).every(([name, value]) => /^[a-z]+$/i.test(name) && typeof value !== "object");
  if (!isWhole) throw new Error("the link holds no map");
  return { mode, rows, cols, cells, values, ends, options };
}

async function through(stream: GenericTransformStream, bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}
