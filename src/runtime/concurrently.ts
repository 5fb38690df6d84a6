/**
 * Works through the items, `count` at a time. After a failure no more are begun, and it throws only when those under
 * way have ended, so that nothing is still writing when the caller tidies up.
 */
export async function forEachConcurrently<Item>(
  count: number,
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = items[Symbol.iterator]();
  const failures: unknown[] = [];
  async function worker(): Promise<void> {
    for (let next = waiting.next(); !next.done && failures.length === 0; next = waiting.next()) await work(next.value);
  }
  await Promise.all(Array.from({ length: count }, () => worker().catch((failure) => failures.push(failure))));
  if (failures.length > 0) throw failures[0];
}

/** Admits work in the order of asking, each piece once there is room for it. */
export class Gate {
  private turns: Promise<unknown> = Promise.resolve();
  private wake = (): void => {};

  /** Runs `enter` when all earlier callers have entered, then `work`, then `leave`. Only `enter` may call `until`. */
  async pass<Result>(enter: () => Promise<void>, work: () => Promise<Result>, leave: () => void): Promise<Result> {
    const turn = this.turns.then(enter);
    this.turns = turn.catch(() => {});
    await turn;
    try {
      return await work();
    } finally {
      leave();
      this.wake();
    }
  }

  /** Waits for a condition that only some work's leaving can bring about. */
  async until(holds: () => boolean): Promise<void> {
    while (!holds())
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
  }
}
