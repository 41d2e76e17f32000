// Opens pages in headless Chromium, to use them as a reader would.
// THAWBEAM and CHROMIUM name the two programs, and PAGES the folder of the pages that a Rust test wrote.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const LASER = "C....\n****.\nC....\n";
export const LAKE = "L.XXXXX.L\n..XXXXX..\n";
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const folder = mkdtempSync(join(tmpdir(), "thawbeam-page-"));
/** @type {import("playwright-core").Browser} */
let browser;

export async function openBrowser() {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
}

export async function closeBrowser() {
  await browser?.close();
  rmSync(folder, { recursive: true });
}

/**
 * Runs the command on a map, and gives the picture's path.
 * @param {string | Buffer} map
 * @param {{name?: string, command?: string[], extension?: string}} how
 */
export function draw(map, { name = "map.txt", command = ["solve"], extension = "html" } = {}) {
  const [input, picture] = [join(folder, name), join(folder, `picture.${extension}`)];
  writeFileSync(input, map);
  const run = spawnSync(process.env.THAWBEAM ?? "thawbeam", [...command, input, "--picture", picture]);
  assert.ok(run.status === 0 || run.status === 1, `${run.error ?? run.stderr}`);
  return picture;
}

/**
 * Runs `use` on the loaded page, which must log no error and ask for nothing but itself.
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} device
 * @param {(page: Page) => Promise<void>} use
 */
export async function visit(file, device, use) {
  const usual = { viewport: { width: 900, height: 700 }, offline: true, locale: "en-US" };
  const page = await browser.newPage({ ...usual, ...device });
  const url = pathToFileURL(file).href;
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url() !== url && problems.push(request.url()));
  await page.goto(url);
  await page.locator(".tb-readout").filter({ hasText: /./ }).first().waitFor();
  await use(page);
  await page.close();
  assert.deepEqual(problems, []);
}

/**
 * What the page shows once it has drawn.
 * @param {Page} page
 */
export function look(page) {
  return page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const text = (/** @type {string} */ id) => document.querySelector(`.tb-${id}`)?.textContent;
    const canvas = document.querySelector("canvas")?.toDataURL();
    return { canvas, caption: text("caption"), readout: text("readout"), play: text("play") };
  });
}

/**
 * The point `right` and `down` of the middle of the canvas. Small maps have 56 pixels a cell.
 * @param {Page} page
 * @returns {Promise<[number, number]>}
 */
export async function middle(page, right = 0, down = 0) {
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  return [box.x + box.width / 2 + right, box.y + box.height / 2 + down];
}

/**
 * @param {Page} page
 * @param {[number, number]} point
 */
export async function read(page, point) {
  await page.mouse.move(...point);
  return (await look(page)).readout;
}

/**
 * The canvas's colours as `#rrggbb`, with the pixels that each has.
 * @param {Page} page
 */
export function colours(page) {
  return page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    /** @type {Record<string, number>} */
    const counts = {};
    for (let at = 0; at < data.length; at += 4) {
      const code = (1 << 24) | (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      const colour = `#${code.toString(16).slice(1)}`;
      if (data[at + 3] === 255) counts[colour] = (counts[colour] ?? 0) + 1;
    }
    return counts;
  });
}

/**
 * The commonest colour inside a cell of a small map, so many cells from the middle, and its other colours.
 * @param {Page} page
 * @param {number} right
 * @param {number} down
 */
export async function cellColours(page, right, down) {
  const bytes = await page.locator("canvas").evaluate(
    (/** @type {HTMLCanvasElement} */ canvas, [right, down]) => {
      const [cell, inner] = [56 * devicePixelRatio, 52 * devicePixelRatio];
      const [x, y] = [(canvas.width - inner) / 2 + right * cell, (canvas.height - inner) / 2 + down * cell];
      const pixels = new Uint32Array(canvas.getContext("2d")?.getImageData(x, y, inner, inner).data.buffer ?? []);
      /** @type {Map<number, number>} */
      const counts = new Map();
      for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
      return [...counts].sort((a, b) => b[1] - a[1]).map(([pixel]) => pixel);
    },
    [right, down],
  );
  const [ground, ...others] = bytes.map((pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255));
  return { ground, others };
}

/**
 * WCAG's ratio of contrast between two colours.
 * @param {number[][]} pair
 */
export function contrast(...pair) {
  const linear = (/** @type {number} */ share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  const [a, b] = pair.map((colour) => {
    const [red, green, blue] = colour.map((channel) => linear(channel / 255));
    return 0.05 + 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  });
  return Math.max(a / b, b / a);
}
