// A checkpoint is a directory: a lock, a record that is replaced atomically, and any files that the record names.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { KnightwiseError } from "../../error.js";
import { onDisk, syncDirectory } from "../disk.js";
import type { Identity } from "./identity.js";
import { loadLocker } from "./lock.js";
import type { CheckpointStore, Saved } from "./record.js";
import { badCheckpoint, formatRecord, parseRecord, tellingIfSaved } from "./record.js";

const RECORD = "checkpoint.json";
const NEXT_RECORD = "checkpoint.json.next";
const LOCK = "checkpoint.lock";
/** These and the next record are the only files ever removed: the directory may hold a user's own. */
const DATA_FILE = /^(states|futures|patterns)-\d+-\d+\.parcels$/;

export class Checkpoint implements CheckpointStore {
  readonly where: string;
  readonly saved: Saved;
  /** What is there now. */
  latest: Saved;
  private readonly job: Identity;

  constructor(directory: string, job: Identity, saved: Saved) {
    this.where = directory;
    this.job = job;
    this.saved = this.latest = saved;
  }

  /** Whether the same job would go on from work that is done, and has more to do. */
  get hasProgress(): boolean {
    const { progress, part, parts = [], answer } = this.latest;
    return progress !== undefined || (part !== undefined && (parts.length > 0 || answer !== undefined));
  }

  /** The files that it names must have been synced. */
  save(saved: Saved): Promise<void> {
    const text = formatRecord(this.job, saved);
    return onDisk(this.where, async () => {
      await syncDirectory(this.where);
      await writeFile(join(this.where, NEXT_RECORD), text, { flush: true });
      await rename(join(this.where, NEXT_RECORD), join(this.where, RECORD));
      this.latest = saved;
      await syncDirectory(this.where);
    });
  }

  /** Removes what an earlier run left that the record does not name. */
  tidy(named: readonly string[] = []): Promise<void> {
    const kept = new Set(named);
    return onDisk(this.where, async () => {
      const ours = (await readdir(this.where)).filter((name) => DATA_FILE.test(name) || name === NEXT_RECORD);
      await Promise.all(ours.filter((name) => !kept.has(name)).map((name) => rm(join(this.where, name))));
    });
  }
}

async function read(directory: string, job: Identity): Promise<Saved> {
  const names = await readdir(directory);
  if (names.includes(RECORD)) return parseRecord(await readFile(join(directory, RECORD), "utf8"), job, directory);
  if (names.some((name) => DATA_FILE.test(name))) throw badCheckpoint(directory, `is damaged: ${RECORD} is missing`);
  return {};
}

/** Lends the checkpoint in `path`, if there is a path, and keeps other processes out of it meanwhile. */
export async function holdCheckpoint<Result>(
  path: string | undefined,
  job: Identity,
  work: (checkpoint?: Checkpoint) => Promise<Result>,
): Promise<Result> {
  if (path === undefined) return work();
  const locker = await loadLocker();
  const directory = resolve(path);
  const lock = await onDisk(directory, async () => {
    await mkdir(directory, { recursive: true });
    return locker(join(directory, LOCK));
  });
  if (!lock) throw new KnightwiseError("checkpoint-in-use", `the checkpoint in ${directory} is in use by another job`);
  try {
    const checkpoint = new Checkpoint(directory, job, await onDisk(directory, () => read(directory, job)));
    return await tellingIfSaved(
      () => checkpoint.hasProgress,
      () => work(checkpoint),
    );
  } finally {
    await lock.close();
  }
}

/** Gives the answer that a checkpoint holds, or else has it worked out and stores it. It must be JSON. */
export async function answerOf<Answer>(
  checkpoint: Checkpoint | undefined,
  work: () => Promise<Answer>,
): Promise<Answer> {
  let answer = checkpoint?.saved.answer as Answer | undefined;
  if (answer === undefined) {
    answer = await work();
    await checkpoint?.save({ answer });
  }
  await checkpoint?.tidy();
  return answer;
}
