// Standard input may be slow, or may have been left open by a program that will never write to it.
import { once } from "node:events";
import { fstatSync } from "node:fs";
import { setTimeout as delay, setImmediate } from "node:timers/promises";
import { KnightwiseError } from "../index.js";

const PATIENCE_MS = 2000;

const late = new AbortController();
let isWatched = false;

/** Aborts if input comes after the command has gone on without any, since the answer would be to another question. */
export const lateInput: AbortSignal = late.signal;

/** The pause lets input be noticed that came while the work kept the thread busy. */
export async function refuseLateInput(): Promise<void> {
  if (isWatched) await setImmediate();
  lateInput.throwIfAborted();
}

/** Whether anything comes soon, if only the end. */
function speaksSoon(): Promise<unknown> {
  const silence = delay(PATIENCE_MS, undefined, { ref: false }).then(() => setImmediate(false));
  // An error is for the reader of the stream to report.
  return Promise.race([once(process.stdin, "readable").catch(() => true), silence]);
}

/**
 * Whether to read standard input, to its end. A pipe or a file is there because someone put it there. A socket is what
 * Node's `exec` gives every child, so an optional position is not waited for on a silent one.
 */
export async function shouldReadStdin(isOptional: boolean): Promise<boolean> {
  if (await speaksSoon()) return true;
  if (!isOptional || !fstatSync(0).isSocket()) {
    console.error(`Waiting for standard input.${isOptional ? " If no position is coming, add --no-input." : ""}`);
    return true;
  }
  const message =
    'input came after 2 s of silence, when the work had begun without it; give "-" as the position to wait';
  isWatched = true;
  process.stdin.unref().on("readable", () => {
    if (/\S/.test(process.stdin.read() ?? "")) late.abort(new KnightwiseError("bad-option", message));
  });
  return false;
}
