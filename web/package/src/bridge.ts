// Calls into a WebAssembly module. `rust/src/bridge.rs` is the other half.
//
// A request and its reply are JSON. Typed arrays travel beside it, as numbered buffers.

import { InputError } from "./errors.ts";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  serve(): void;
  buffer_start(index: number): number;
  buffer_length(index: number): number;
  clear(): void;
}

type Reply = { Ok: unknown } | { Err: { message: string; place: [number | null, number | null] | null } };

const ARRAYS = { u8: Uint8Array, u32: Uint32Array, f32: Float32Array, f64: Float64Array };

export class Bridge {
  /** Counts the fresh starts, each of which loses whatever the module had kept. */
  generation = 0;
  private exports: Exports | null = null;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly imports: WebAssembly.Imports = {},
  ) {}

  call<T>(operation: string, argument: unknown): T {
    let reply: Reply;
    try {
      this.send({ [operation]: argument });
      this.instance().serve();
      reply = this.receive() as Reply;
    } catch (error) {
      // It was stopped halfway, so its memory cannot be trusted.
      this.exports = null;
      this.generation++;
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      throw new Error("thawbeam was stopped, most likely for lack of memory", { cause: error });
    }
    if ("Ok" in reply) return reply.Ok as T;
    const { message, place } = reply.Err;
    throw place ? new InputError(message, ...place) : new Error(message);
  }

  /** The other way round: answers the request that the module has made during a call. */
  answer(operations: Record<string, (argument: never) => unknown>): void {
    const [[operation, argument]] = Object.entries(this.receive() as object);
    this.send(operations[operation](argument as never) ?? null);
  }

  private instance(): Exports {
    return (this.exports ??= new WebAssembly.Instance(this.module, this.imports).exports as unknown as Exports);
  }

  private bytesAt(start: number, length: number): Uint8Array {
    return new Uint8Array(this.instance().memory.buffer, start >>> 0, length >>> 0);
  }

  private send(message: unknown): void {
    const buffers: Uint8Array[] = [];
    const json = JSON.stringify(message, (_, value: unknown) =>
      ArrayBuffer.isView(value) ? buffers.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1 : value);
    for (const bytes of [...buffers, new TextEncoder().encode(json)]) {
      const start = bytes.length < 2 ** 31 ? this.instance().reserve(bytes.length) : 0;
      if (start === 0) throw new RangeError(`out of memory: WebAssembly has no room for ${bytes.length} more bytes`);
      this.bytesAt(start, bytes.length).set(bytes);
    }
  }

  private receive(): unknown {
    const exports = this.instance();
    const buffer = (index: number): Uint8Array => this.bytesAt(exports.buffer_start(index), exports.buffer_length(index));
    const revive = (_: string, value: { buffer?: number; of: keyof typeof ARRAYS; float?: string } | null): unknown => {
      if (value?.buffer !== undefined) return new ARRAYS[value.of](buffer(value.buffer).slice().buffer);
      return value?.float === undefined ? value : Number(value.float);
    };
    const message: unknown = JSON.parse(new TextDecoder().decode(buffer(0)), revive);
    exports.clear();
    return message;
  }
}
