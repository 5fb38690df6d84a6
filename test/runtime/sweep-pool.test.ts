import { expect, it } from "vitest";
import { WorkerPool } from "../../src/solvers/sweep/staged/worker-pool.js";

const MB = 2 ** 20;

it("works on one bucket at a time once there is no room to replace its threads", async () => {
  let room = 2000 * MB;
  const pool = new WorkerPool(2, { room: () => room });
  async function mostAtOnce(needed) {
    let [running, most] = [0, 0];
    const buckets = [0, 1, 2, 3].map((bucket) => [bucket, 1000]);
    await pool.share(buckets, 10 * MB, async () => {
      most = Math.max(most, ++running);
      await Promise.resolve();
      running--;
      return needed;
    });
    return most;
  }
  try {
    expect([await mostAtOnce(200 * MB), await mostAtOnce(1000)]).toEqual([2, 2]);
    room = 400 * MB;
    expect([await mostAtOnce(1000), pool.threads]).toEqual([1, undefined]);
  } finally {
    await pool.stop();
  }
});
