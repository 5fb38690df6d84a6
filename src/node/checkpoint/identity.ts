// What a job is, as checkpoints and queues record it.

import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { PlainProblem } from "../../problem/plain-problem.js";

declare const PACKAGE_VERSION: string;

export const VERSION = PACKAGE_VERSION;

/** A symbol, so that what it keys is never saved. */
export const OWN_FILE = Symbol("the digest of a module's own file");

/** Plain data that settles a job's answer. */
export interface Identity {
  readonly work: "count" | "starts" | "moves" | "heights" | "census";
  readonly problem: PlainProblem;
  readonly by?: string | object;
  readonly [OWN_FILE]?: string;
}

/** The order of their keys does not matter. */
export const isSameJob = (saved: Identity, job: Identity): boolean =>
  isDeepStrictEqual(saved, JSON.parse(JSON.stringify(job)));

export const sha256 = (bytes: string | Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export const digestOf = (data: unknown): string => sha256(JSON.stringify(data));
