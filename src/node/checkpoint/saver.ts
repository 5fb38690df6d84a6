import type { Job } from "../../runtime/job.js";

export const LONGEST_STEP_MS = 90_000;
/**
 * A crash loses the work since the last save that ended, which is at most two steps. A step is this share of the job. Progress
 * is only a forecast, so a step also ends after the same share of the time that the job has taken, within these bounds.
 */
const STEP = { share: 0.04, shortestMs: 250, longestMs: LONGEST_STEP_MS };
/** Saving more often would cost a short job more than it could lose. */
export const SHORTEST_MS = 50;
/** Saves that only the clock asks for leave at least this many times their own length between them. */
const REST = 3;

/** Saves a job's progress at steps, in the background. */
export class Saver {
  private readonly job: Pick<Job, "started" | "ofWhole">;
  private lastSaveMs = 0;
  private readonly save: () => Promise<void>;
  private last: { fraction: number; at: number };
  private saving: Promise<void> = Promise.resolve();
  private hasFailed = false;
  /** Saves what was reached, even if nothing more is for a long time. */
  private timer: NodeJS.Timeout | undefined;

  /** `save` may be called whenever the job awaits, and must take its snapshot before its own first `await`. */
  constructor(job: Saver["job"], fraction: number, save: () => Promise<void>) {
    this.job = job;
    this.last = { fraction, at: performance.now() };
    this.save = save;
  }

  /** Starts a save if one is due. It waits only for the save before, and throws if that failed. */
  async reach(fraction: number): Promise<void> {
    if (this.hasFailed) await this.saving;
    clearTimeout(this.timer);
    const { job, last } = this;
    const stepMs = Math.max(STEP.share * (last.at - job.started), STEP.shortestMs, REST * this.lastSaveMs);
    const hasStepped = job.ofWhole(fraction) - job.ofWhole(last.fraction) >= STEP.share;
    const gapMs = hasStepped ? SHORTEST_MS : Math.min(stepMs, STEP.longestMs);
    const dueInMs = this.last.at + gapMs - performance.now();
    if (dueInMs > 0) {
      this.timer = setTimeout(() => this.start(fraction), dueInMs);
      return;
    }
    const before = this.saving;
    this.start(fraction);
    await before;
  }

  /** Runs the work, and waits for its saves. If it is cut short, what it has done is saved where that can be. */
  async guard<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      const result = await work().finally(() => clearTimeout(this.timer));
      await this.saving;
      return result;
    } catch (error) {
      // The last checkpoint is whole either way, and the first error is the one to tell.
      await this.saving.then(this.save).catch(() => {});
      throw error;
    }
  }

  private start(fraction: number): void {
    this.last = { fraction, at: performance.now() };
    this.saving = this.saving.then(async () => {
      const started = performance.now();
      await this.save();
      this.lastSaveMs = performance.now() - started;
    });
    this.saving.catch(() => {
      this.hasFailed = true;
    });
  }
}
