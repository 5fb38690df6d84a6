// The text that holds a job's progress or answer, in a checkpoint or on Redis.
// docs/methods/long-jobs.md gives the format.

import { KnightwiseError, quote } from "../../error.js";
import { format1IdentityOf, mayBeCountedTwice } from "../format-1/records.js";
import type { Identity } from "./identity.js";
import { digestOf, isSameJob, VERSION } from "./identity.js";

/** Every later release must read every format that was ever written. */
const FORMAT = 3;

/** What a job has saved: how far it has come, or else its answer. The job itself gives them their shape. */
export interface Saved {
  readonly progress?: unknown;
  readonly answer?: unknown;
  /** Of a count: the path to the part whose progress this is, and the parts that are finished. See journal.ts. */
  readonly part?: readonly unknown[];
  readonly parts?: readonly unknown[];
}

export function formatRecord(job: Identity, saved: Saved): string {
  const content = { writtenBy: VERSION, job, ...saved };
  return `${JSON.stringify({ format: FORMAT, sha256: digestOf(content), content })}\n`;
}

/** `where` names the record's place, and `fault` goes on from it. */
export function badCheckpoint(
  where: string,
  fault: string,
  advice = "to start afresh, use another or remove it",
): KnightwiseError {
  return new KnightwiseError("bad-checkpoint", `the checkpoint in ${where} ${fault}. It is left as it is; ${advice}`);
}

/** Ours nest a few levels deep. Checking one that nests thousands deep would overflow the stack. */
const MOST_NESTED = 50;

const nestsWithin = (data: unknown, levels: number): boolean =>
  typeof data !== "object" ||
  data === null ||
  (levels > 0 && Object.values(data).every((inner) => nestsWithin(inner, levels - 1)));

export function parseRecord(text: string, job: Identity, where: string): Saved {
  let record: { format?: unknown; sha256?: string; content?: Saved & { job: Identity } } | null;
  try {
    record = JSON.parse(text);
  } catch {
    throw badCheckpoint(where, "is damaged: its record is not JSON");
  }
  const { format, sha256, content } = record ?? {};
  if (format === undefined || !content)
    throw badCheckpoint(where, "is damaged, or is not knightwise's", "use another directory");
  if (![1, 2, FORMAT].includes(format as number))
    throw badCheckpoint(where, `has format ${quote(format)}, which knightwise ${VERSION} cannot read`);
  if (!content.job || !nestsWithin(content, MOST_NESTED))
    throw badCheckpoint(where, "is damaged: it is no job's record");
  if (sha256 !== digestOf(content)) throw badCheckpoint(where, "is damaged: its record fails its checksum");
  if (!isSameJob(content.job, format === 1 ? format1IdentityOf(job) : job)) {
    throw badCheckpoint(where, `belongs to another job: ${JSON.stringify(content.job)}`);
  }
  return format === 1 && mayBeCountedTwice(content.job) ? {} : content;
}

/** A directory or a key on Redis, which keeps a job's progress. */
export interface CheckpointStore {
  readonly where: string;
  /** What was there at the start. */
  readonly saved: Saved;
  save(saved: Saved): Promise<void>;
}

/** Progress means something only under the division of the work that made it. */
export function dividedOtherwise({ where }: CheckpointStore): KnightwiseError {
  const advice = "to go on, use Redis if and only if the run that made it did";
  return badCheckpoint(where, "divides the work in a way that this run does not", advice);
}

/** Runs a job. If the job is stopped while `isSaved` holds, its error has `resumable: true`. */
export async function tellingIfSaved<Result>(isSaved: () => boolean, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof KnightwiseError && isSaved() ? Object.assign(error, { resumable: true }) : error;
  }
}
