// What the page and the judge's worker say to each other.

import type { Puzzle } from "../../package/src/index.ts";
import type { Message } from "../settings.ts";
import type { Run } from "./runtime/run.ts";

export interface Submission {
  puzzle: Puzzle;
  language: "python" | "javascript";
  source: string;
}

export interface Order extends Submission {
  /** What an earlier worker has seen of this check, before it had to be ended. */
  record: Recording;
}

/** The judge is deterministic: given these again, it asks for the same runs in the same order. */
export interface Recording {
  slowdown?: number;
  runs: Run[];
}

/** `report.rs` writes it. */
export interface Report {
  verdict: string;
  title: Message;
  summary: Message[];
  warnings: Message[];
  /** What the compiler said. */
  complaint: string | null;
  failure: Failure | null;
}

export interface Failure {
  input: Uint8Array;
  expected: number;
  stdout: string;
  stderr: string;
  /** For the viewer: the right solution, or the program's answers beside the right ones. */
  picture: Uint8Array | null;
  findings: (Explanation & { evidence: Message })[];
}

export interface Explanation {
  id: string;
  title: Message;
  why: Message;
  cure: Message;
  /** It names no cause, but only what was seen. */
  isObservation: boolean;
}

export type News =
  | { kind: "progress"; stage: Message; done: number; total: number }
  | { kind: "ready"; slowdown: number }
  | { kind: "running"; seconds: number }
  | { kind: "ran"; run: Run }
  /** `found` comes before the diagnosis. */
  | { kind: "found" | "done"; report: Report }
  | { kind: "unsupported" | "broken"; message: string };
