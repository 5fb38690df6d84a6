// What a job is, as checkpoints and queues record it.
import { createHash } from "node:crypto";

declare const PACKAGE_VERSION: string;

export const VERSION = PACKAGE_VERSION;

/** Plain data that settles a job's answer. Two jobs are the same if their JSON is, so its keys must keep their order. */
export interface Identity {
  readonly work: "count" | "starts" | "moves" | "heights" | "census";
  readonly problem: object;
}

export const sha256 = (bytes: string | Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

export const digestOf = (data: unknown): string => sha256(JSON.stringify(data));
