// The record of a count in parts: the counts of the parts that are finished, and the progress of the one at work. Each is
// known by its path, which has the names of the parts and methods that lead to it.

import { isTooLarge } from "../../error.js";
import type { Counts } from "../../solvers/sweep/counts.js";
import type { PartName } from "../../tours/count-store.js";
import { ALL_TOURS } from "../../tours/count-store.js";
import type { CountsData } from "./counts.js";
import { toCounts, toCountsData } from "./counts.js";
import type { Checkpoint } from "./directory.js";
import type { CheckpointStore, Saved } from "./record.js";
import { SHORTEST_MS } from "./saver.js";

export type Path = readonly (string | PartName)[];

/** What one sweep, or one visit to every tour, sees of the checkpoint. */
export type PartCheckpoint = CheckpointStore & Pick<Checkpoint, "tidy"> & { readonly isResumed: boolean };

/** Between parts, saving takes at most this share of the time. */
const SAVING_SHARE = 0.1;

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
const isWithin = (path: Path, outer: Path): boolean => isSame(path.slice(0, outer.length), outer);
/** Formats 1 and 2 had no parts. Their progress is that of the tours that were asked for. */
const isUndivided = (path: Path): boolean => path.every((name) => typeof name === "string" || isSame(name, ALL_TOURS));

export class Journal {
  private readonly checkpoint: Checkpoint;
  private readonly isResumed: boolean;
  /** By the JSON of their paths. */
  private readonly finished: Map<string, CountsData>;
  private atWork: { part?: Path; progress?: unknown };
  /** Why the part whose progress an earlier run saved could get no further in this run. */
  private shortage: unknown;
  private dueAt = performance.now() + SHORTEST_MS;

  constructor(checkpoint: Checkpoint) {
    const { part, progress, parts = [] } = checkpoint.latest;
    this.checkpoint = checkpoint;
    this.isResumed = checkpoint.hasProgress;
    this.atWork = { part: part as Path | undefined, progress };
    this.finished = new Map((parts as [Path, CountsData][]).map(([path, counts]) => [JSON.stringify(path), counts]));
  }

  methodAt(path: Path): string | undefined {
    const { part } = this.atWork;
    const method = part && isWithin(part, path) && part[path.length];
    return typeof method === "string" ? method : undefined;
  }

  /** Gives the part's saved counts, or else has them worked out. Its own parts are then forgotten. */
  async part(path: Path, count: () => Promise<Counts>): Promise<Counts> {
    const key = JSON.stringify(path);
    const saved = this.finished.get(key);
    if (saved) return toCounts(saved);
    const mayHaveParts = this.methodAt(path) !== undefined;
    const { size } = this.finished;
    const counts = await count();
    for (const inner of mayHaveParts || this.finished.size > size ? this.finished.keys() : [])
      if (inner.startsWith(`${key.slice(0, -1)},`)) this.finished.delete(inner);
    this.finished.set(key, toCountsData(counts));
    const { part, progress } = this.atWork;
    if (progress === undefined || (part ? isWithin(part, path) : isUndivided(path))) {
      this.atWork = { part: path.slice(0, -1) };
      this.shortage = undefined;
    }
    if (performance.now() >= this.dueAt) await this.save();
    return counts;
  }

  /**
   * Lends the checkpoint to a sweep or a visit, whose saves replace the progress of any other. But a run that merely has
   * too little memory to go on must not throw progress away, so then no other method gets the checkpoint.
   */
  async lend(path: Path, work: (checkpoint: PartCheckpoint) => Promise<Counts>): Promise<Counts> {
    if (this.shortage) throw this.shortage;
    const { checkpoint, atWork } = this;
    const saved = (atWork.part ? isSame(atWork.part, path) : isUndivided(path)) ? { progress: atWork.progress } : {};
    const save = async ({ progress }: Saved): Promise<void> => {
      this.atWork = { part: path, progress };
      // The files that the record names are about to be replaced, and files without a record would look like damage.
      const isStale = checkpoint.latest.progress !== undefined || checkpoint.latest.part === undefined;
      if (progress !== undefined || isStale || performance.now() >= this.dueAt) await this.save();
    };
    try {
      return await work({
        where: checkpoint.where,
        saved,
        isResumed: this.isResumed,
        save,
        tidy: (named) => checkpoint.tidy(named),
      });
    } catch (error) {
      if (isTooLarge(error) && saved.progress) this.shortage = error;
      throw error;
    }
  }

  /** Stores the answer, beside the parts that count drawings and classes. A run that worked nothing out changes nothing. */
  async close(answer: string): Promise<void> {
    const { checkpoint, atWork, finished } = this;
    const isUnfinished = atWork.progress !== undefined && atWork.part && !isUndivided(atWork.part);
    if (isUnfinished) return;
    finished.delete(JSON.stringify([ALL_TOURS]));
    const parts = this.parts().filter(([path]) => path.length === 1);
    const record = { answer, ...(parts.length > 0 && { parts }) };
    const { part, parts: before = [], answer: known } = checkpoint.latest;
    if (part || known === undefined || before.length !== parts.length) await checkpoint.save(record);
    await checkpoint.tidy();
  }

  private parts(): [Path, CountsData][] {
    return Array.from(this.finished, ([key, counts]) => [JSON.parse(key), counts]);
  }

  private async save(): Promise<void> {
    const started = performance.now();
    await this.checkpoint.save({ answer: this.checkpoint.latest.answer, parts: this.parts(), ...this.atWork });
    this.dueAt = performance.now() + Math.max(SHORTEST_MS, (performance.now() - started) / SAVING_SHARE);
  }
}
