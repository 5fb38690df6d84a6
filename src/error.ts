export type ErrorCode =
  | "bad-board"
  | "bad-square"
  | "bad-position"
  | "bad-option"
  | "bad-notation"
  | "illegal-move"
  | "too-large"
  | "unsupported"
  | "wasm-unavailable"
  | "timeout"
  | "aborted"
  | "bad-checkpoint"
  | "checkpoint-in-use"
  | "disk-failed"
  | "bad-module"
  | "missing-package"
  | "queue-failed";

/** The one error class: bad input or an exceeded limit. `code` is stable; the message is for people. */
export class KnightwiseError extends Error {
  override readonly name = "KnightwiseError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  /** Each of the package's entries holds a copy of this class, and an error of one is an instance of all. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "KnightwiseError";
  }
}

export const isTooLarge = (error: unknown): boolean => error instanceof KnightwiseError && error.code === "too-large";

/** The result of some work, or undefined if it is past a limit. */
export function unlessTooLarge<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (isTooLarge(error)) return undefined;
    throw error;
  }
}

const LONGEST_QUOTE = 40;

/** A value as an error message shows it: short, and with control characters escaped. */
export function quote(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Throws "`name` must be `allowed`, not `value`". */
export function refuse(code: ErrorCode, name: string, allowed: string, value: unknown): never {
  throw new KnightwiseError(code, `${name} must be ${allowed}, not ${quote(value)}`);
}

/** A Map or a promise has no keys of its own, and so would pass for an empty object. */
export function requireObject(code: ErrorCode, name: string, value: unknown): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(code, name, "an object", value);
  if (value instanceof Promise) throw new KnightwiseError(code, `${name} must be an object, not a promise; await it`);
  if (Symbol.iterator in value)
    throw new KnightwiseError(code, `${name} must be a plain object; convert a Map with Object.fromEntries`);
}
