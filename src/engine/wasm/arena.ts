import { KnightwiseError } from "../../error.js";
import type { Constant } from "./instantiate.js";

export interface ArenaExports {
  memory: WebAssembly.Memory;
  FREE: Constant;
  reserve(end: number): number;
}

/** An instance whose memory the caller lays out: tables that it keeps, and after them what each call needs. */
export class Arena<Exports extends ArenaExports> {
  readonly core: Exports;
  /** The first address that is not in use. Setting it back frees what lies beyond. */
  top: number;

  constructor(core: Exports) {
    this.core = core;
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

  /** Copies arrays in, puts each one's address in the kernel's global of the same name, and gives views of the copies. */
  install<Tables extends object>(tables: Tables): Tables {
    const arrays: [string, Int32Array][] = Object.entries(tables);
    // A view is lost whenever the memory grows, so it grows once.
    this.core.reserve(arrays.reduce((end, [, { byteLength }]) => end + byteLength + 128, this.top));
    const views = arrays.map(([name, array]) => {
      const address = this.copyIn(array);
      (this.core as unknown as Record<string, WebAssembly.Global>)[name].value = address;
      return [name, new (array.constructor as Int32ArrayConstructor)(this.core.memory.buffer, address, array.length)];
    });
    return Object.fromEntries(views);
  }
}
