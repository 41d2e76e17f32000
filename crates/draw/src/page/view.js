// The canvas: which part of the map it shows, and the drawing of that part.
/* exported View */

/** The most CSS pixels to a cell: when the whole map shows, and when zoomed in. */
const LARGEST_FITTED_CELL = 56;
const LARGEST_CELL = 120;
const MARGIN = 12;
/** CSS pixels from the middle of the route to a wall beside it. */
const CLEARANCE = 4.5;
const FEW_MIRRORS = 40;
const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

class View {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {LoadedMap} map
   */
  constructor(canvas, map) {
    this.canvas = canvas;
    this.pen = contextOf(canvas);
    /** Holds the visible blocks at a pixel each, to be stretched onto the canvas. */
    this.scratch = contextOf(document.createElement("canvas"));
    this.map = map;
    this.palette = map.scene.light;
    /** CSS pixels to a cell, and where the map's top left corner is. */
    this.cell = 0;
    this.x = 0;
    this.y = 0;
    this.fitted = true;
  }

  /**
   * Scales the map by `factor` about a point of the canvas, then moves it, within bounds.
   * @param {number} factor 0 shows the whole map.
   */
  move(factor, [x, y] = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2], [dx, dy] = [0, 0]) {
    const { rows, cols } = this.map.scene;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const across = Math.max(width - 2 * MARGIN, 1) / cols;
    const whole = Math.min(across, Math.max(height - 2 * MARGIN, 1) / rows, LARGEST_FITTED_CELL);
    const cell = clamp(this.cell * factor, whole, LARGEST_CELL);
    const growth = this.cell ? cell / this.cell : 1;
    /** @type {(offset: number, length: number, room: number) => number} */
    const bound = (offset, length, room) =>
      length + 2 * MARGIN <= room ? (room - length) / 2 : clamp(offset, room - length - MARGIN, MARGIN);
    this.x = bound(x + (this.x - x) * growth + dx, cols * cell, width);
    this.y = bound(y + (this.y - y) * growth + dy, rows * cell, height);
    this.cell = cell;
    this.fitted = cell === whole;
  }

  /**
   * @param {number[]} point
   * @returns {Cell | null}
   */
  cellAt([x, y]) {
    const [row, col] = [y - this.y, x - this.x].map((length) => Math.floor(length / this.cell));
    const { rows, cols } = this.map.scene;
    return row >= 0 && row < rows && col >= 0 && col < cols ? [row, col] : null;
  }

  /** @param {Cell} cell */
  centre([row, col]) {
    return [this.x + (col + 0.5) * this.cell, this.y + (row + 0.5) * this.cell];
  }

  /**
   * @param {number} step
   * @param {Cell | null} pointed
   */
  draw(step, pointed) {
    const { canvas, pen, map, cell } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.lineCap = pen.lineJoin = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";

    // A block smaller than a pixel could be dropped, and with it a thin wall.
    const isCoarseEnough = (/** @type {Sheet} */ sheet) => sheet.scale * cell * Math.min(devicePixelRatio, 2) >= 1;
    const sheet = map.sheets.find(isCoarseEnough) ?? map.sheets[map.sheets.length - 1];
    const block = sheet.scale * cell;
    /** @type {(offset: number, room: number, count: number) => number[]} */
    const visible = (offset, room, count) => [
      clamp(Math.floor(-offset / block), 0, count - 1),
      clamp(Math.ceil((room - offset) / block), 1, count),
    ];
    const [top, bottom] = visible(this.y, height, sheet.rows);
    const [left, right] = visible(this.x, width, sheet.cols);
    const image = new ImageData(right - left, bottom - top);
    paintWindow(map, sheet, { top, left, step, palette: this.palette }, image);
    [this.scratch.canvas.width, this.scratch.canvas.height] = [image.width, image.height];
    this.scratch.putImageData(image, 0, 0);
    // Smoothing evens out the moiré of blocks that are a pixel or two wide.
    pen.imageSmoothingEnabled = block * devicePixelRatio < 3;
    const [x, y] = [this.x + left * block, this.y + top * block];
    pen.drawImage(this.scratch.canvas, x, y, image.width * block, image.height * block);

    if (sheet.scale === 1 && cell >= 7) this.drawDetails(step, [top, left], [bottom, right]);
    pen.beginPath();
    pen.rect(this.x - 0.5, this.y - 0.5, sheet.cols * block + 1, sheet.rows * block + 1);
    this.stroke(1, this.palette.faint);
    this.drawRoute(step);
    this.drawEnds(step);
    if (pointed && cell >= 4) {
      pen.beginPath();
      pen.rect(this.x + pointed[1] * cell, this.y + pointed[0] * cell, cell, cell);
      this.stroke(1.5, this.palette.ink, 1);
    }
  }

  /**
   * Strokes the current path, on a casing of the paper's colour if one is asked for.
   * @param {number} width
   * @param {string} colour
   */
  stroke(width, colour, casing = 0) {
    if (casing > 0) this.stroke(width + 2 * casing, this.palette.paper);
    this.pen.lineWidth = width;
    this.pen.strokeStyle = colour;
    this.pen.stroke();
  }

  /**
   * @param {number[]} centre
   * @param {number} radius
   * @param {string} colour
   */
  diamond([x, y], radius, colour) {
    this.pen.beginPath();
    for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) this.pen.lineTo(x + dx * radius, y + dy * radius);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  /**
   * Grid lines, sites and numbers, between two corners.
   * @param {number} step
   * @param {Cell} first
   * @param {Cell} past
   */
  drawDetails(step, [top, left], [bottom, right]) {
    const { pen, cell, palette } = this;
    const { scene, site, corners, sheets: [sheet] } = this.map;
    const [x, y] = [this.x + left * cell, this.y + top * cell];
    pen.fillStyle = `${scene.light.faint}48`;
    for (let row = top; row <= bottom; row++) pen.fillRect(x, this.y + row * cell - 0.4, (right - left) * cell, 0.8);
    for (let col = left; col <= right; col++) pen.fillRect(this.x + col * cell - 0.4, y, 0.8, (bottom - top) * cell);
    pen.font = `${clamp(cell * 0.26, 9, 16)}px system-ui, sans-serif`;
    // Ice is pale in both palettes.
    const numberColour = scene.kind === "lake" ? scene.light.faint : palette.ink;
    const isInView = (/** @type {Cell} */ [row, col]) => row >= top && row < bottom && col >= left && col < right;
    const marks = [...scene.ends, ...(scene.kind === "beam" ? corners.slice(1, step + 1) : [])];
    const marked = new Set(marks.filter(isInView).map(([row, col]) => row * sheet.cols + col));
    const numbered = cell >= (scene.kind === "lake" ? 18 : 28);
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        const at = row * sheet.cols + col;
        if (marked.has(at)) continue;
        const [midX, midY] = this.centre([row, col]);
        if (site[at]) this.diamond([midX, midY], cell * 0.14, palette.mirror);
        const number = numbered && sheet.wall[at] === 0 ? numberIn(scene, sheet, at, step) : null;
        if (number === null) continue;
        // Where a beam may run through the middle, the number keeps to a corner.
        const shift = scene.kind === "lake" ? 0 : cell * 0.27;
        pen.fillStyle = numberColour;
        if (number.length <= 2) pen.fillText(number, midX + shift, midY + shift);
        else pen.fillText(number, midX, midY + shift, cell * 0.9);
      }
    }
  }

  /** @param {number} step */
  drawRoute(step) {
    const { pen, cell, palette } = this;
    const { scene, corners, leeway, rising } = this.map;
    const partial = { beam: step + 2, route: step + 1, lake: 0, flood: 0 }[scene.kind];
    const shown = step >= scene.last ? corners.length : Math.min(partial, corners.length);
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    // A line that is wider than a cell keeps off the walls that it hugs, as in `leeway.rs`.
    const clearance = Math.max(CLEARANCE - cell, 0) / cell;
    const moved = (/** @type {number} */ at) => {
      let [row, col] = corners[at];
      for (let leg = Math.max(at - 1, 0); leg <= at && leg < leeway.length; leg++) {
        const offset = clamp(leeway[leg], -clearance, clearance);
        if (corners[leg][0] === corners[leg + 1][0]) row += offset;
        else col += offset;
      }
      return this.centre([row, col]);
    };
    // Far-off points are drawn just outside the canvas, and near-equal ones only once.
    const near = (/** @type {number} */ at) => {
      const [x, y] = moved(at);
      return [clamp(x, -cell - 9, width + cell + 9), clamp(y, -cell - 9, height + cell + 9)];
    };
    pen.beginPath();
    let [lastX, lastY, length] = [NaN, NaN, 0];
    for (let at = 0; at < shown; at++) {
      const [x, y] = near(at);
      const gap = Math.abs(x - lastX) + Math.abs(y - lastY);
      if (gap < Math.max(cell / 2, 2) && cell < 2 && at + 1 < shown) continue;
      if (gap !== 0) pen.lineTo(x, y);
      [lastX, lastY, length] = [x, y, length + (gap || 0)];
    }
    // A bold line all over a maze would hide the maze.
    if (cell < 5 && length > (width * height) / 60) this.stroke(1 / devicePixelRatio, palette.route);
    else this.stroke(Math.max(cell * 0.11, 2.2), palette.route, 1);

    if (cell < 7 && rising.length > FEW_MIRRORS) return;
    const side = Math.max(cell, 12);
    pen.beginPath();
    for (let mirror = 0; mirror < Math.min(step, rising.length); mirror++) {
      const [x, y] = near(mirror + 1);
      if (x < -cell || x > width + cell || y < -cell || y > height + cell) continue;
      const rise = side * (rising[mirror] ? 0.32 : -0.32);
      pen.moveTo(x - side * 0.32, y + rise);
      pen.lineTo(x + side * 0.32, y - rise);
    }
    this.stroke(Math.max(side * 0.11, 2), palette.mirror, 1);
  }

  /** @param {number} step */
  drawEnds(step) {
    const { pen, palette } = this;
    const { ends, letters, headings, pass, last } = this.map.scene;
    const radius = Math.max(this.cell * 0.36, 8);
    pen.font = `600 ${radius * 1.25}px system-ui, sans-serif`;
    for (const end of [1, 0]) {
      const [x, y] = this.centre(ends[end]);
      const heading = headings[end];
      pen.beginPath();
      if (heading) {
        const [dx, dy] = DIRECTIONS[heading];
        const angle = Math.atan2(dy, dx);
        pen.arc(x, y, radius, angle + 0.95, angle - 0.95);
        pen.lineTo(x + dx * radius * 1.75, y + dy * radius * 1.75);
      } else {
        pen.arc(x, y, radius, 0, 2 * Math.PI);
      }
      pen.closePath();
      this.stroke(2.4, palette.paper);
      pen.fillStyle = palette.ink;
      pen.fill();
      pen.fillStyle = palette.paper;
      pen.fillText(letters[end], x, y + radius * 0.08);
    }
    if (!pass || step < last) return;
    const [x, y] = this.centre(pass);
    const aside = ends.some((end) => end.join() === pass.join()) ? radius : 0;
    const centre = [x + aside, y - aside];
    this.diamond(centre, radius * 0.75 + 1.8, palette.paper);
    this.diamond(centre, radius * 0.75, palette.ink);
    this.diamond(centre, radius * 0.34, palette.paper);
  }
}

/**
 * The number written in a cell: its turns, its day of melting or its height.
 * @param {Scene} scene
 * @param {Sheet} sheet
 * @param {number} at
 * @param {number} step
 */
function numberIn(scene, sheet, at, step) {
  if (scene.kind === "flood") return `${Number(sheet.height[at].toPrecision(6))}`;
  const opens = sheet.firstOpen[at];
  if (scene.kind === "lake") return step < opens && opens !== NEVER ? `${opens}` : null;
  return sheet.reached[at] <= step ? `${sheet.reached[at]}` : null;
}
