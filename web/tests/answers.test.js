// The package's answers are the command's, on random maps with random options.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { BUILT, example, ROOT, scratch, seeded, thawbeam, written } from "./support.js";

const web = await import(join(BUILT, "package/index.js"));
await web.init();

const below = seeded(15);
const pick = (...choices) => choices[below(choices.length)];
const table = (rows, cols, value) => Array.from({ length: rows }, () => Array.from({ length: cols }, value));
const csv = (name, rows) => written(name, rows.map((row) => row.join()).join("\n"));
const flags = (options) => Object.entries(options).flatMap(([name, value]) => {
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  return value === undefined || value === false ? [] : value === true ? [flag] : [flag, value];
});
const someEnds = (rows, cols) => table(1, pick(1, 1, 2), () => (below(6) ? [below(rows), below(cols)] : pick("top", "right", "edge")))[0];
const endFlags = (flag, ends) => ends.flatMap((end) => [flag, end]);

/** Gives whether there was a route. */
function agree(ask, words, keys) {
  const { status, stdout, stderr } = thawbeam(...words, "--labels", "none", "--json");
  const context = `${words.join(" ")}\n${stdout}${stderr}`;
  if (status === 2) assert.throws(ask, Error, context);
  if (status === 1) assert.equal(ask(), null, context);
  if (status !== 0) return false;
  const [ours, theirs] = [ask(), JSON.parse(stdout)];
  for (const key of keys) assert.deepEqual(ours[key === "pass" ? "passCell" : key], theirs[key], `${key} of ${context}`);
  return true;
}

function agreeOnField(field, words) {
  assert.equal(thawbeam(...words, "--labels", "none", "--output", "field.npy").status, 0, words.join(" "));
  const theirs = web.load(readFileSync(join(scratch, "field.npy")), { heights: true, nodata: 999, onWarning() {} });
  const plain = (value) => (value < 0 || value === Infinity || value === 2 ** 32 - 1 ? NaN : value);
  assert.deepEqual([...field.data], [...theirs.data].map(plain), words.join(" "));
}

it("solves each puzzle as the command does", () => {
  for (const puzzle of ["laser", "mirrors", "swans"]) {
    for (const shape of ["blocks", "maze", "spiral", "walled"]) {
      const { stdout: text } = thawbeam("gen", puzzle, "--shape", shape, "--rows", 20 + below(30), "--seed", below(99));
      const [ours, theirs] = [web.solve(text), JSON.parse(thawbeam("solve", written("map.txt", text), "--json").stdout)];
      assert.deepEqual([ours?.answer ?? null, ours?.corners ?? null], [theirs.answer, theirs.corners ?? null]);
      if (ours && puzzle !== "swans") assert.equal(ours.mirrors.length, ours.answer);
    }
  }
});

it("routes as the command does, with any mix of options", () => {
  let routes = 0;
  for (let round = 0; round < 100; round++) {
    const [rows, cols] = [4 + below(16), 4 + below(16)];
    const walls = table(rows, cols, () => Number(below(12) === 0));
    const costs = below(3) ? undefined : table(rows, cols, () => (1 + below(40)) / 4);
    const sometimes = (...choices) => (below(5) ? undefined : pick(...choices));
    const diagonals = pick(false, true);
    const options = {
      ...pick({}, { minimize: "turns" }, { minimize: "length" }, { turnCost: pick(0, 2, 1.5) }, { ignoreTurns: true }),
      diagonals,
      cutCorners: diagonals && pick(false, true),
      clearance: sometimes(0.5, 1, "max"),
      minStraight: sometimes(2, 3),
      maxStraight: sometimes(3, 5),
      startHeading: sometimes("up", "right", "down-left"),
      endHeading: sometimes("left", "down"),
    };
    const [from, to] = [someEnds(rows, cols), someEnds(rows, cols)];
    const words = ["route", csv("walls.csv", walls), ...endFlags("--from", from), ...flags({ ...options, costs: costs && csv("costs.csv", costs) })];
    const keys = ["turns", "length", "cost", "corners"];
    if (!agree(() => web.route(walls, from, to, { ...options, costs }), [...words, ...endFlags("--to", to)], keys)) continue;
    routes++;
    const router = new web.Router(walls, { costs });
    assert.deepEqual(router.route(from, to, options), web.route(walls, from, to, { ...options, costs }));
    if (options.clearance !== "max" && round % 3 === 0) agreeOnField(router.routeCosts(from, options), words);
  }
  assert.ok(routes > 35, `only ${routes} had a route`);
});

it("thaws as the command does", () => {
  let thaws = 0;
  for (let round = 0; round < 40; round++) {
    const [rows, cols, diagonals] = [2 + below(30), 2 + below(30), pick(false, true)];
    const ice = table(rows, cols, () => Number(below(20) > 0));
    const [from, to] = [someEnds(rows, cols), someEnds(rows, cols)];
    const words = ["thaw", csv("ice.csv", ice), ...endFlags("--from", from), ...flags({ diagonals })];
    if (!agree(() => web.thaw(ice, from, to, { diagonals }), [...words, ...endFlags("--to", to)], ["day", "corners"])) continue;
    thaws++;
    const { day } = web.thaw(ice, from, to, { diagonals, path: false });
    assert.equal(new web.PreparedThaw(ice, { diagonals }).thaw(from, to).day, day);
    agreeOnField(web.thawDays(ice, from, { diagonals }), words);
  }
  assert.ok(thaws > 30);
});

it("floods as the command does, in both kinds of float", () => {
  let floods = 0;
  for (let round = 0; round < 60; round++) {
    const [rows, cols] = [2 + below(30), 2 + below(30)];
    const numbers = table(rows, cols, () => (below(15) ? below(900) : 999));
    const heights = pick(numbers, { rows, cols, data: pick(Int16Array, Float32Array, Uint32Array).from(numbers.flat()) });
    const options = { diagonals: pick(false, true), highest: pick(false, true), nodata: 999 };
    const [from, to] = [someEnds(rows, cols), someEnds(rows, cols)];
    const words = ["flood", csv("heights.csv", numbers), ...endFlags("--from", from), ...flags(options)];
    if (!agree(() => web.flood(heights, from, to, options), [...words, ...endFlags("--to", to)], ["level", "pass", "corners"])) continue;
    floods++;
    const { level } = web.flood(heights, from, to, options);
    assert.deepEqual(new web.PreparedFlood(heights, options).flood(from, to, { path: false }), { level });
    agreeOnField(web.floodLevels(heights, from, options), words);
  }
  assert.ok(floods > 40);
});

it("draws the command's very pictures", () => {
  const file = join(ROOT, "examples/beam.txt");
  assert.equal(thawbeam("solve", file, "--picture", "beam.svg").status, 0);
  const drawing = (svg) => svg.toString().split("\n").filter((line) => line.startsWith("<path")).length;
  const ours = Buffer.from(web.solve(example("beam.txt")).picture());
  assert.ok(drawing(ours) > 0 && ours.includes("8 mirrors"));
  assert.equal(drawing(ours), drawing(readFileSync(join(scratch, "beam.svg"))));
});
