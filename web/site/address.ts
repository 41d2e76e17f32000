// The part of the address after the #: a page, and perhaps something on it.

import { signal } from "@preact/signals";

export const PAGES = ["solve", "check", "learn"] as const;

export interface Address {
  page: (typeof PAGES)[number];
  detail: string;
}

function read(): Address {
  const [name, detail = ""] = location.hash.slice(1).split("/");
  return { page: PAGES.find((page) => page === name) ?? "solve", detail };
}

export const address = signal(read());
addEventListener("hashchange", () => (address.value = read()));

/** Drops the detail once it has been used, so that a reload does not use it again. */
export function forgetDetail(): void {
  history.replaceState(null, "", `#${address.peek().page}`);
  address.value = read();
}
