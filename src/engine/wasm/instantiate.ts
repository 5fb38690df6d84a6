// The only file that knows AssemblyScript's loader.
/*! Includes @assemblyscript/loader, under Apache-2.0: see LICENSE.assemblyscript */
import { instantiateSync } from "@assemblyscript/loader";
import { once } from "../../runtime/remember.js";

/** An address or a size that a kernel exports. */
export interface Constant {
  readonly value: number;
}

function compile(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}

/** Gives a function that makes instances of a kernel, and compiles the kernel for the first of them. */
export function loaderOf<Exports>(base64: string): () => Exports & { memory: WebAssembly.Memory } {
  const module = once(() => compile(base64));
  // The loader turns a failed assertion into a readable error. Its wrappers of the exports would cost more than a short
  // call does, so the instance's own are used.
  return () => instantiateSync(module()).instance.exports as Exports & { memory: WebAssembly.Memory };
}
