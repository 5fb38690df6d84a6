// What a browser can count. The library refuses a count only once it is sure, which may take a minute and gigabytes. So
// a count that is not known to fit gets a short trial, and goes on only if its end is then in sight.
import { type JobOptions, KnightwiseError } from "../index.js";
import type { Scene } from "./scene.js";
import { hasClues, squareCountOf } from "./scene.js";

/** The library's default for a browser is a little too low for closed 8x8, which uses about 2 GB. */
const MEMORY_LIMIT_MB = 3072;
const TRIAL_MS = 3000;
/** A sweep fills memory at a steady rate, and one that has longer to go than this may well run out. */
const LONGEST_REST_MS = 30_000;

const WHAT_FITS =
  "a browser can count the knight's tours on boards 6 across or 7x8, from every start up to 7x7, and closed tours " +
  "up to 8x8. The command line can use the disk, and goes further";

export function isKnownToFit(scene: Scene, isEveryStart: boolean): boolean {
  const { width, height, leaper, surface, links, closed, symmetry } = scene;
  if (leaper !== "knight" || surface !== "plane" || links.length > 0 || symmetry || hasClues(scene)) return false;
  if (scene.magic || scene.through.length + scene.oneWay.length > 0) return false;
  const [across, squares] = [Math.min(width, height), squareCountOf(scene)];
  if (across > 8) return false;
  if (isEveryStart && !(closed && scene.end === undefined)) return across <= 7 && squares <= 49;
  return across <= 6 || (closed ? squares <= 64 : across === 7 && squares <= 56);
}

/** Throws `aborted` if a trial fails, and `too-large` if the library is sure. */
export async function countWithin<Result>(
  count: (options: JobOptions) => Promise<Result>,
  isTrial: boolean,
  report: (fraction: number) => void,
): Promise<Result> {
  const trial = new AbortController();
  let restMs = Infinity;
  const judge = (): void => (restMs > LONGEST_REST_MS ? trial.abort() : undefined);
  const timer = isTrial ? setTimeout(judge, TRIAL_MS) : undefined;
  try {
    return await count({
      memoryLimitMb: MEMORY_LIMIT_MB,
      signal: trial.signal,
      onProgress({ fraction, remainingMs = Infinity }) {
        restMs = remainingMs;
        report(fraction);
      },
    });
  } catch (error) {
    const { code } = error as KnightwiseError;
    if (code !== "aborted" && code !== "too-large") throw error;
    throw new KnightwiseError(code, `this count ${code === "aborted" ? "looks" : "is"} too large: ${WHAT_FITS}`);
  } finally {
    clearTimeout(timer);
  }
}
