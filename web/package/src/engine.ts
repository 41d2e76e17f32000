// The one instance of the WebAssembly module, and the maps that it keeps.

import { Bridge } from "./bridge.ts";

let bridge: Bridge | null = null;
let loading: Promise<void> | null = null;

/**
 * Loads the WebAssembly module. Await it once, before any other function.
 * @param source The address or the bytes of `thawbeam.wasm`, if it does not lie beside this script.
 */
export function init(source?: string | URL | ArrayBuffer | Uint8Array): Promise<void> {
  loading ??= compile(source ?? new URL("thawbeam.wasm", import.meta.url)).then(
    (module) => void (bridge = new Bridge(module)),
    (error: unknown) => {
      loading = null;
      throw error;
    },
  );
  return loading;
}

async function compile(source: string | URL | ArrayBuffer | Uint8Array): Promise<WebAssembly.Module> {
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source as BufferSource);
  // Not an import, which a bundler for browsers would try to follow.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(source).startsWith("file:")) return compile(await files.readFile(new URL(source)));
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${String(source)}: status ${response.status}`);
  return compile(await response.arrayBuffer());
}

function loaded(): Bridge {
  if (!bridge) throw new Error("thawbeam is not loaded yet: `await init()` first");
  return bridge;
}

export function call<T>(operation: string, argument: unknown): T {
  return loaded().call(operation, argument);
}

interface Handle {
  key: number;
  generation: number;
}

let keys = 0;

function release({ key, generation }: Handle): void {
  if (generation === loaded().generation) call("forget", key);
}

const abandoned = new FinalizationRegistry(release);

/** A map that is prepared inside the module. If it is freed or lost, its next use prepares it again. */
export class Kept {
  private handle: Handle | null = null;

  constructor(readonly map: object) {
    this.key();
  }

  key(): number {
    const { generation } = loaded();
    if (this.handle?.generation !== generation) {
      call("keep", { key: ++keys, map: this.map });
      this.handle = { key: keys, generation };
      abandoned.register(this, this.handle, this);
    }
    return this.handle.key;
  }

  free(): void {
    abandoned.unregister(this);
    if (this.handle) release(this.handle);
    this.handle = null;
  }
}
