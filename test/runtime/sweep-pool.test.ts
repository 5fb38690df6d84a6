import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { WorkerPool } from "../../src/solvers/sweep/staged/worker-pool.js";

const MB = 2 ** 20;

it("works on one bucket at a time once there is no room to replace its threads", async () => {
  let room = 2000 * MB;
  const pool = new WorkerPool(2, { room: () => room });
  async function mostAtOnce(needed) {
    let [running, most] = [0, 0];
    async function work() {
      most = Math.max(most, ++running);
      await sleep(1);
      running--;
      return needed;
    }
    pool.begin(10 * MB);
    await Promise.all([1000, 1000, 1000, 1000].map((size) => pool.lend(size, work)));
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
