// The answer to the draft, which follows each change as soon as the worker is free.

import { signal } from "@preact/signals";
import type { Draft } from "./draft.ts";
import type { Answered } from "./engine/answers.ts";
import { abandonSearch, type Done, work } from "./engine/client.ts";
import { draft } from "./store.ts";

/** Milliseconds after which a search is said to be slow, and is not finished for an old draft. */
const PATIENCE = 400;

export const answered = signal<(Done<Answered> & { draft: Draft }) | null>(null);
export const isSlow = signal(false);

let searching: Draft | null = null;

async function search(): Promise<void> {
  // Starting the worker again would not make its first answer come sooner.
  if (searching && isSlow.peek() && answered.peek()) abandonSearch();
  if (searching) return;
  const asked = (searching = draft.peek());
  const timer = setTimeout(() => (isSlow.value = true), PATIENCE);
  const done = await work("answer", { ...asked, source: undefined });
  clearTimeout(timer);
  [searching, isSlow.value] = [null, false];
  const isStale = asked !== draft.peek();
  if (isStale) void search();
  if (!isStale || done.value) answered.value = { ...done, draft: asked };
}

/** Gives a function that stops following. */
export function followDraft(): () => void {
  return draft.subscribe(() => void search());
}
