import { KnightwiseError } from "../error.js";
import type { JobOptions } from "../input/options.js";
import { Budget, startClock } from "./budget.js";

/** How long a job may hold the event loop, and how often it reports. */
const TURN_MS = 30;
/** The first hundredth of a job says little about its pace. */
const WARM_UP_SHARE = 0.01;

/** The longest delay that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A rival gets as much time as the main work for this long, and after that only this share of it. */
const RIVAL = { equalMs: 500, share: 1 / 8 };

/** The budget of long work, which also shares its thread with the event loop and reports its progress. */
export class Job extends Budget {
  readonly options: JobOptions;
  readonly started = performance.now();
  private turnIsOver = startClock(TURN_MS);
  private reportIsDue = startClock(0);
  private fraction = 0;
  /** The stretch of the whole job that fractions now refer to. */
  private part = { from: 0, share: 1 };
  private hasBegun = false;
  private giveRivalItsTurn: (() => void) | undefined;
  private pace = { since: this.started, from: 0, warmUp: WARM_UP_SHARE };
  /** One listener serves all the waits, since Node warns of a leak when a signal has more than ten. */
  private readonly waits = new Set<() => void>();
  private readonly abortWaits = (): void => {
    for (const abort of this.waits) abort();
  };

  constructor(options: JobOptions) {
    super(options);
    this.options = options;
  }

  /** Runs work that yields after each short slice. */
  async run<Result>(work: Iterator<unknown, Result>): Promise<Result> {
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      this.check();
      if (!this.turnIsOver()) continue;
      this.report(0);
      await new Promise((resume) => setTimeout(resume));
      this.check();
      this.turnIsOver = startClock(TURN_MS);
    }
  }

  /**
   * Does `main` and `rival` by turns, and gives the result of the first to finish. The rival has a turn whenever the main
   * work reports its progress, and must report none itself. Inside another race, only the outer rival has turns.
   */
  async race<Result>(main: () => Promise<Result>, rival: Iterator<unknown, Result>): Promise<Result> {
    if (this.giveRivalItsTurn) return main();
    const started = performance.now();
    let rivalMs = 0;
    let step: IteratorResult<unknown, Result> | undefined;
    this.giveRivalItsTurn = (): void => {
      const now = performance.now();
      const mainMs = now - started - rivalMs;
      const turnEnds = now + Math.min(TURN_MS, Math.min(mainMs, RIVAL.equalMs + RIVAL.share * mainMs) - rivalMs);
      while (!step?.done && performance.now() < turnEnds) step = rival.next();
      rivalMs += performance.now() - now;
      if (step?.done) throw new KnightwiseError("aborted", "another method has finished first");
    };
    try {
      return await main();
    } catch (error) {
      if (step?.done) return step.value;
      throw error;
    } finally {
      this.giveRivalItsTurn = undefined;
    }
  }

  /** Waits for work that is done elsewhere. */
  wait<Result>(work: Promise<Result>): Promise<Result> {
    const { signal, waits } = this;
    const leftMs = this.deadline - performance.now();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let abort = (): void => {};
    return new Promise<Result>((resolve, reject) => {
      abort = (): void => reject(this.abortion());
      waits.add(abort);
      signal?.addEventListener("abort", this.abortWaits);
      if (leftMs <= LONGEST_TIMER_MS) timer = setTimeout(() => reject(this.timeout()), Math.max(0, leftMs));
      work.then(resolve, reject);
      this.check();
    }).finally(() => {
      clearTimeout(timer);
      waits.delete(abort);
      if (waits.size === 0) signal?.removeEventListener("abort", this.abortWaits);
    });
  }

  /**
   * Starts timing the pace, once the preparations are over. A resumed job begins at a `fraction` above 0.
   * The time left is estimated once a further `warmUp` share is done.
   */
  begin(fraction: number, warmUp = WARM_UP_SHARE): void {
    if (!this.hasBegun || this.part.from === 0)
      this.pace = { since: performance.now(), from: this.ofWhole(fraction), warmUp: Math.min(warmUp, WARM_UP_SHARE) };
    this.hasBegun = true;
    this.report(fraction);
  }

  /** Does the work on each item in turn. Each has a share of the job's progress that goes with its likely cost. */
  async inParts<Item, Result>(
    items: readonly Item[],
    work: (item: Item) => Promise<Result>,
    costOf: (item: Item) => number = () => 1,
  ): Promise<Result[]> {
    const whole = this.part;
    const costs = items.length > 1 ? items.map(costOf) : [1];
    const shareOfUnit = whole.share / (costs.reduce((sum, cost) => sum + cost) || 1);
    const results: Result[] = [];
    try {
      this.part = { from: whole.from, share: 0 };
      for (const [at, item] of items.entries()) {
        this.part = { from: this.ofWhole(1), share: shareOfUnit * costs[at] };
        if (at > 0 && costs[at] > 0) this.report(0);
        results.push(await work(item));
      }
    } finally {
      this.part = whole;
    }
    return results;
  }

  /** The fraction of the whole job that is done when this fraction of the part at work is. */
  ofWhole(fraction: number): number {
    return this.part.from + fraction * this.part.share;
  }

  /** What is reported never falls, and is 1 only at the end. */
  report(fraction: number): void {
    this.fraction = Math.max(this.fraction, Math.min(this.ofWhole(fraction), 0.999));
    if (this.reportIsDue()) this.tell(this.fraction);
    this.giveRivalItsTurn?.();
  }

  finish(): void {
    this.tell(1);
  }

  private tell(fraction: number): void {
    this.reportIsDue = startClock(TURN_MS);
    const { since, from, warmUp } = this.pace;
    const now = performance.now();
    const estimate = fraction - from >= warmUp && {
      remainingMs: ((now - since) * (1 - fraction)) / (fraction - from),
    };
    this.options.onProgress?.({ fraction, elapsedMs: now - this.started, ...estimate });
  }
}
