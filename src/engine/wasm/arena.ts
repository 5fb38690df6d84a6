import { KnightwiseError } from "../../error.js";
import type { Constant } from "./instantiate.js";
import { compile, instantiate } from "./instantiate.js";

interface Exports {
  FREE: Constant;
  reserve(end: number): number;
}

/** An instance whose memory the caller lays out: tables that it keeps, and after them what each call needs. */
export class Arena<Calls> {
  readonly core: Calls & Exports & { memory: WebAssembly.Memory };
  /** The first address that is not in use. Setting it back frees what lies beyond. */
  top: number;

  constructor(module: WebAssembly.Module) {
    this.core = instantiate<Calls & Exports>(module);
    this.top = this.core.FREE.value;
  }

  /** Room for this many bytes, with 64 to spare for a wide store. It is zero the first time that it is given. */
  allocate(bytes: number): number {
    const address = this.top;
    this.top += 64 * Math.ceil(bytes / 64 + 1);
    if (this.top < 2 ** 31 && this.core.reserve(this.top)) return address;
    throw new KnightwiseError("too-large", "the work does not fit in WebAssembly's memory");
  }

  copyIn({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.allocate(byteLength);
    new Uint8Array(this.core.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }
}

/** Only trying tells whether there is room for a memory, so one is made and dropped. */
export function compileAndTry(base64: string): WebAssembly.Module {
  const module = compile(base64);
  instantiate(module);
  return module;
}
