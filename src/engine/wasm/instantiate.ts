/** An address or a size that a kernel exports. */
export interface Constant {
  readonly value: number;
}

export function compile(base64: string): WebAssembly.Module {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}

/** AssemblyScript calls this where an assertion fails. */
function abort(_message: number, _file: number, line: number): never {
  throw new Error(`a kernel failed its assertion on line ${line}`);
}

export function instantiate<Exports>(module: WebAssembly.Module): Exports & { memory: WebAssembly.Memory } {
  return new WebAssembly.Instance(module, { env: { abort } }).exports as Exports & { memory: WebAssembly.Memory };
}
