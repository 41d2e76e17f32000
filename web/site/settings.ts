// The reader's choices, which outlast a reload.

import { computed, effect, type Signal, signal } from "@preact/signals";

export type Language = "en" | "ko";

/** Something said in both languages, as the judge says it. */
export interface Message {
  english: string;
  korean: string;
}

/** A signal that is kept in the browser's storage, where that is allowed and has room. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const key = `thawbeam.${name}`;
  const value = signal(initial);
  try {
    value.value = (JSON.parse(localStorage.getItem(key) ?? "null") as T | null) ?? initial;
  } catch {
    return value;
  }
  effect(() => {
    try {
      localStorage.setItem(key, JSON.stringify(value.value));
    } catch {
      localStorage.removeItem(key);
    }
  });
  return value;
}

export const language = remembered<Language>("language", navigator.language.startsWith("ko") ? "ko" : "en");

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(systemDark.matches);
systemDark.addEventListener("change", () => (isSystemDark.value = systemDark.matches));
const chosenTheme = remembered<"light" | "dark" | null>("theme", null);

export const theme = computed(() => chosenTheme.value ?? (isSystemDark.value ? "dark" : "light"));

/** Choosing the system's own theme goes back to following it. */
export function switchTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  chosenTheme.value = (next === "dark") === isSystemDark.value ? null : next;
}

/** One of the two. A component that calls this is drawn again when the language changes. */
export function say<T = string>(english: T, korean: T): T {
  return language.value === "ko" ? korean : english;
}

export function tell({ english, korean }: Message): string {
  return say(english, korean);
}
