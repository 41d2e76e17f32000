// The worker in which the judge runs a program. It serves one check, and is then ended.

import { Bridge } from "../../package/src/bridge.ts";
import type { News, Order, Report } from "./protocol.ts";
import { stripGlobals } from "./runtime/globals.ts";
import { loadPython, preparePython } from "./runtime/python.ts";
import { CompileError, type Program, type Run, Unsupported } from "./runtime/run.ts";

const post = postMessage.bind(globalThis) as (news: News) => void;

onmessage = ({ data }: MessageEvent<Order>) => {
  check(data).then(
    (report) => post({ kind: "done", report }),
    (error: Error) => post({ kind: error instanceof Unsupported ? "unsupported" : "broken", message: error.message }),
  );
};

async function check({ puzzle, language, source, record }: Order): Promise<Report> {
  const [judge, prepare] = await Promise.all([loadJudge(), loadLanguage(language)]);
  stripGlobals();

  let program: Program | null = null;
  let built = "";
  const build = (text: string): string | null => {
    try {
      if (text !== built || !program) [program, built] = [prepare(text), text];
      return null;
    } catch (error) {
      if (error instanceof CompileError) return error.message;
      throw error;
    }
  };
  build(source);
  const slowdown = record.slowdown ?? (program as Program | null)?.slowdown ?? 1;
  post({ kind: "ready", slowdown });

  const run = ({ source: text, input, seconds }: { source: string; input: Uint8Array; seconds: number }): Run => {
    const recorded = record.runs.shift();
    if (recorded) return recorded;
    build(text);
    post({ kind: "running", seconds });
    const fresh = (program as Program).run(input, seconds);
    post({ kind: "ran", run: fresh });
    return fresh;
  };
  const bridge: Bridge = new Bridge(judge, { host: { ask: () => bridge.answer({ build, run, tell: post }) } });
  return bridge.call("check", { puzzle, language, source, slowdown });
}

async function loadJudge(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await fetch(new URL("judge.wasm", import.meta.url))).arrayBuffer());
}

async function loadLanguage(language: Order["language"]): Promise<(source: string) => Program> {
  const progress = (done: number, total: number): void => {
    const stage = language === "python" ? { english: "Loading Python", korean: "파이썬 불러오는 중" } : { english: "Loading", korean: "불러오는 중" };
    post({ kind: "progress", stage, done, total });
  };
  progress(0, 0);
  if (language === "javascript") return (await import("./runtime/javascript.ts")).prepareJavaScript;
  return preparePython(await loadPython(new URL("pyodide/", import.meta.url), progress));
}
