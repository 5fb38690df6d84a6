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
