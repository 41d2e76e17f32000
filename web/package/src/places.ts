// Where a map lies.

import { call } from "./engine.ts";
import { AMOUNT, checked, FINITE } from "./options.ts";
import type { Cell } from "./types.ts";

/** What the module says of a place: `places.rs`. */
export interface Place {
  transform: number[];
  crs: string | null;
  isRos: boolean;
}

/** The place of a map's cells in the coordinates of its file. Nothing is ever reprojected. */
export interface Georeference {
  /** GDAL's six numbers. */
  readonly transform: readonly number[];
  /** The coordinate system if the file has one: "EPSG:4326", or else the file's own words. */
  readonly crs: string | null;
  /** The cell that holds a point. Off the map it throws, and gives the extent. */
  cellAt(x: number, y: number): Cell;
  /** The `[x, y]` of a cell's centre. */
  centre(cell: Cell): [x: number, y: number];
  /** A length in the map's units as a number of cells, as for `clearance`. */
  inCells(length: number): number;
}

export function georeference({ transform, crs, isRos }: Place, shape: [number, number]): Georeference {
  const place = { transform, isRos, shape };
  const along = (first: number, [row, col]: Cell): number =>
    transform[first] + (col + 0.5) * transform[first + 1] + (row + 0.5) * transform[first + 2];
  return {
    transform,
    crs,
    cellAt: (x, y) => call("cellAt", [place, Object.values(checked({ x, y }, { x: FINITE, y: FINITE }))]),
    centre: (cell) => [along(0, cell), along(3, cell)],
    inCells: (length) => call("inCells", [place, checked({ length }, { length: AMOUNT }).length]),
  };
}
