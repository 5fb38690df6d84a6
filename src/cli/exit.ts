import type { ErrorCode, KnightwiseError } from "../index.js";

export const EXIT = { answer: 0, no: 1, badInput: 2, unknown: 3 } as const;

export const EXIT_BY_STATUS = { found: EXIT.answer, impossible: EXIT.no, unknown: EXIT.unknown } as const;

const LIMITS: readonly ErrorCode[] = ["too-large", "unsupported", "timeout", "aborted", "disk-failed", "queue-failed"];

export function exitCodeOf({ code }: KnightwiseError): number {
  return LIMITS.includes(code) ? EXIT.unknown : EXIT.badInput;
}
