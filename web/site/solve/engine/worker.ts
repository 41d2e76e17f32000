// The worker that reads, generates and solves maps, so that the page never waits.

import { init } from "../../../package/src/engine.ts";
import { answer, everyCell, picture } from "./answers.ts";
import type { Problem } from "./client.ts";
import { generate, read, readCosts, shapes } from "./reading.ts";

const jobs = { answer, everyCell, picture, generate, read, readCosts, shapes };
export type Jobs = typeof jobs;

onmessage = async ({ data: { job, given } }: MessageEvent<{ job: keyof Jobs; given: never[] }>) => {
  try {
    await init(new URL(job === "picture" ? "package.wasm" : "editor.wasm", import.meta.url));
    const value = (jobs[job] as (...given: never[]) => unknown)(...given);
    const { view } = (value ?? {}) as { view?: Uint8Array };
    postMessage({ value }, { transfer: view ? [view.buffer] : [] });
  } catch (error) {
    const { message, line, column } = error as Problem;
    postMessage({ problem: { message, line, column } });
  }
};
