// The scene's cells: unpacked, scaled down and coloured by the rules of `sheet.rs`.
// This file, `view.js` and `controls.js` are joined, in that order, into the page's one script.
/* exported loadMap, paintWindow, describeCell */

/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {"paper" | "ink" | "faint" | "route" | "mirror" | "wall" | "open" | "ice" | "water"
 *   | "start" | "goal" | "joined"} ColourName
 * @typedef {Record<ColourName, string> & Record<"lit" | "dry", string[]>} Palette
 *
 * @typedef {object} Scene What `page/mod.rs` writes.
 * @property {"beam" | "route" | "lake" | "flood"} kind
 * @property {number} rows
 * @property {number} cols
 * @property {number} scale The side, in cells, of the block that a packed value stands for.
 * @property {number} last The step of the answer.
 * @property {number} step The step to open at.
 * @property {string} stepName
 * @property {string[]} levels
 * @property {number} low
 * @property {number} high
 * @property {Cell[]} ends
 * @property {string[]} letters
 * @property {("up" | "down" | "left" | "right" | null)[]} headings
 * @property {Cell | null} pass
 * @property {boolean} searched Whether cells say when they are reached.
 * @property {{label: string, mark: string, light: string[], dark: string[]}[]} legend
 * @property {Palette} light
 * @property {Palette} dark
 * @property {Record<string, string | null>} packed
 *
 * @typedef {object} Sheet The map at one scale, as planes with a value for each block.
 * @property {number} scale
 * @property {number} rows
 * @property {number} cols
 * @property {number} leastInk
 * @property {Uint8Array} wall
 * @property {Uint32Array} firstOpen
 * @property {Uint32Array} lastOpen
 * @property {Uint32Array} reached
 * @property {Uint8Array} fromGoal
 * @property {Float32Array} height
 *
 * @typedef {object} LoadedMap
 * @property {Scene} scene
 * @property {Sheet[]} sheets Each half the size of the one before.
 * @property {Uint8Array} site For the first sheet.
 * @property {Cell[]} corners
 * @property {Int32Array} leeway For each leg, the cells that it may move down or right, off a wall.
 * @property {Uint32Array} rising For each mirror, whether it looks like `/`.
 */

const NEVER = 0xffffffff;
const LEEWAY_ZERO = 2 ** 30;

/**
 * Undoes `pack` of `page/mod.rs`.
 * @param {string | null} packed
 */
async function unpack(packed) {
  if (packed === null) return new Uint32Array();
  const text = atob(packed);
  const zipped = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const values = new Uint32Array(bytes.length);
  let count = 0;
  for (let at = 0, previous = 0; at < bytes.length; count++) {
    // Codes have up to 34 bits, too many for the bitwise operators.
    let code = 0;
    let weight = 1;
    for (; bytes[at] >= 128; weight *= 128) code += (bytes[at++] - 128) * weight;
    code += bytes[at++] * weight;
    if (code > 0) previous += code % 2 ? (code - 1) / 2 : -code / 2;
    values[count] = code > 0 ? previous : NEVER;
  }
  return values.subarray(0, count);
}

/**
 * How dark even one wall makes its block: the rarer such blocks, the darker.
 * @param {Uint8Array} wall
 */
function leastInk(wall) {
  let unmixed = 0;
  for (let at = 0; at < wall.length; at++) if (wall[at] === 0 || wall[at] === 255) unmixed++;
  return 30 + Math.floor((170 * unmixed) / wall.length);
}

/**
 * Joins blocks two by two, keeping the extremes that make thin walls and thin ice show.
 * @param {Sheet} fine
 * @returns {Sheet}
 */
function halve(fine) {
  const [rows, cols] = [Math.ceil(fine.rows / 2), Math.ceil(fine.cols / 2)];
  const count = rows * cols;
  const wall = new Uint8Array(count);
  const firstOpen = new Uint32Array(count).fill(NEVER);
  const lastOpen = new Uint32Array(count);
  const reached = new Uint32Array(count).fill(NEVER);
  const fromGoal = new Uint8Array(count);
  const height = new Float32Array(fine.height.length ? count : 0).fill(-Infinity);
  for (let at = 0; at < count; at++) {
    let walls = 0;
    for (let part = 0; part < 4; part++) {
      const row = Math.min(2 * Math.floor(at / cols) + (part >> 1), fine.rows - 1);
      const from = row * fine.cols + Math.min(2 * (at % cols) + (part & 1), fine.cols - 1);
      walls += fine.wall[from];
      if (fine.wall[from] === 255) continue;
      firstOpen[at] = Math.min(firstOpen[at], fine.firstOpen[from]);
      lastOpen[at] = Math.max(lastOpen[at], fine.lastOpen[from]);
      if (height.length) height[at] = Math.max(height[at], fine.height[from]);
      if (fine.reached[from] < reached[at]) {
        reached[at] = fine.reached[from];
        fromGoal[at] = fine.fromGoal[from];
      }
    }
    wall[at] = walls === 4 * 255 ? 255 : Math.min(Math.ceil(walls / 4), 254);
  }
  const planes = { wall, firstOpen, lastOpen, reached, fromGoal, height };
  return { scale: fine.scale * 2, rows, cols, leastInk: leastInk(wall), ...planes };
}

/**
 * @param {Scene} scene
 * @returns {Promise<LoadedMap>}
 */
async function loadMap(scene) {
  const plane = (/** @type {string} */ name) => unpack(scene.packed[name]);
  const wall = new Uint8Array(await plane("wall"));
  const firstOpen = await plane("firstOpen");
  const heightBits = await plane("height");
  /** @type {Sheet} */
  let sheet = {
    scale: scene.scale,
    rows: Math.ceil(scene.rows / scene.scale),
    cols: Math.ceil(scene.cols / scene.scale),
    leastInk: leastInk(wall),
    wall,
    firstOpen,
    lastOpen: scene.scale > 1 ? await plane("lastOpen") : firstOpen,
    reached: await plane("reached"),
    fromGoal: new Uint8Array(await plane("fromGoal")),
    height: new Float32Array(heightBits.buffer, 0, heightBits.length),
  };
  const sheets = [sheet];
  while (Math.max(sheet.rows, sheet.cols) > 128) sheets.push((sheet = halve(sheet)));
  const cornerCols = await plane("cornerCols");
  return {
    scene,
    sheets,
    site: new Uint8Array(await plane("site")),
    corners: Array.from(await plane("cornerRows"), (row, at) => [row, cornerCols[at]]),
    leeway: Int32Array.from(await plane("leeway"), (cells) => cells - LEEWAY_ZERO),
    rising: await plane("rising"),
  };
}

/**
 * `#rrggbb` as the word that `ImageData` holds for it on a little-endian machine.
 * @param {string} colour
 */
function pixel(colour) {
  const code = parseInt(colour.slice(1), 16);
  return 0xff000000 | ((code & 255) << 16) | (code & 0xff00) | (code >> 16);
}

/**
 * The pixel `ours` with `share` 255ths of `theirs` in it.
 * @param {number} ours
 * @param {number} theirs
 * @param {number} share
 */
function mix(ours, theirs, share) {
  if (share === 255) return theirs;
  let mixed = 0xff000000 | 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = ((ours >> shift) & 255) * (255 - share) + ((theirs >> shift) & 255) * share;
    mixed |= (sum / 255) << shift;
  }
  return mixed;
}

/**
 * Colours the blocks of `sheet` from (`top`, `left`) on into `image`, a pixel each.
 * @param {LoadedMap} map
 * @param {Sheet} sheet
 * @param {{top: number, left: number, step: number, palette: Palette}} view
 * @param {ImageData} image
 */
function paintWindow({ scene, corners }, sheet, { top, left, step, palette }, image) {
  const pixels = new Int32Array(image.data.buffer);
  const { width, height } = image;
  const wet = scene.kind === "lake" || scene.kind === "flood";
  const flood = scene.kind === "flood";
  const meeting = corners.length ? scene.last : NEVER;
  const [lit, dry] = [palette.lit.map(pixel), palette.dry.map(pixel)];
  const { wall, ice, start, goal, joined } = palette;
  const [wallPixel, icePixel, startPixel, goalPixel, joinedPixel, unreached] =
    [wall, ice, start, goal, joined, wet ? palette.water : palette.open].map(pixel);
  const topBand = lit.length - 1;
  const mostTurns = Math.max(scene.last, 3);
  const bandsAUnit = dry.length / (scene.high - scene.low) || 0;
  for (let row = 0, out = 0; row < height; row++) {
    for (let at = (top + row) * sheet.cols + left, end = at + width; at < end; at++) {
      const reached = sheet.reached[at];
      let colour = unreached;
      if (reached <= step) {
        if (!wet) colour = lit[Math.min(Math.floor((reached * topBand) / mostTurns), topBand)];
        else if (reached >= meeting) colour = joinedPixel;
        else colour = sheet.fromGoal[at] ? goalPixel : startPixel;
      }
      if (step < sheet.lastOpen[at]) {
        const band = flood ? Math.min((sheet.height[at] - scene.low) * bandsAUnit, topBand) : 0;
        const cover = flood ? dry[Math.max(band, 0) | 0] : icePixel;
        colour = mix(colour, cover, step < sheet.firstOpen[at] ? 255 : 160);
      }
      if (sheet.wall[at] > 0) {
        const ink = sheet.leastInk + ((255 - sheet.leastInk) * sheet.wall[at]) / 255;
        colour = mix(colour, wallPixel, ink | 0);
      }
      pixels[out++] = colour;
    }
  }
}

/**
 * The read-out for a cell at a step.
 * @param {LoadedMap} map
 * @param {Cell} cell
 * @param {number} step
 */
function describeCell({ scene, sheets: [sheet], site, corners }, cell, step) {
  const [row, col] = cell.map((index) => Math.floor(index / sheet.scale));
  const at = row * sheet.cols + col;
  const span = (/** @type {number} */ block, /** @type {number} */ side) =>
    `${block * sheet.scale}–${Math.min((block + 1) * sheet.scale, side) - 1}`;
  const place =
    sheet.scale === 1
      ? `Row ${row}, column ${col}`
      : `Rows ${span(row, scene.rows)}, columns ${span(col, scene.cols)}`;
  const wall = { beam: "wall", route: "wall", lake: "land", flood: "no data" }[scene.kind];
  if (sheet.wall[at] === 255) return `${place}: ${wall}`;

  const [opens, reached] = [sheet.lastOpen[at], sheet.reached[at]];
  const met = corners.length > 0 && reached >= scene.last;
  const who = met ? "A and B reach" : sheet.fromGoal[at] ? "B reaches" : "A reaches";
  const facts = sheet.wall[at] > 0 ? [`some ${wall}`] : [];
  if (scene.kind === "lake") {
    if (opens === NEVER) facts.push("ice that never melts");
    else if (opens === 0) facts.push("water");
    else facts.push(`${step < opens ? "ice, melts" : "water, melted"} on day ${opens}`);
    if (reached !== NEVER) facts.push(`${who} it on day ${reached}`);
  } else if (scene.kind === "flood") {
    const height = Number(sheet.height[at].toPrecision(7));
    facts.push(`height ${height}, ${step < opens ? "dry" : "under water"}`);
    if (reached !== NEVER) facts.push(`${who} it by level ${scene.levels[reached]}`);
  } else {
    const [verb, turn] = scene.kind === "beam" ? ["lit", "mirror"] : ["reached", "turn"];
    if (reached !== NEVER) facts.push(`${verb} with ${reached} ${turn}${reached === 1 ? "" : "s"}`);
    else facts.push(scene.searched ? `never ${verb}` : "open");
    if (site[at]) facts.push(scene.kind === "beam" ? "may hold a mirror" : "may turn here");
  }
  return `${place}: ${facts.join("; ")}`;
}
