import { expect, it } from "vitest";
import { casesOf, published } from "../support/cases.js";
import { recordIn, scratch, scratchFile, startKnightwise, until } from "../support/processes.js";
import { describeWithRedis, doneOn, gatedModule, newGate, startRedis, startWorker } from "../support/redis.js";

const CLOSED_6X8 = "census --board 6x8 --closed --by symmetry --shards 200 --json";
const CLOSED_6X7 = "census --board 6x7 --closed --shards 60 --json";

async function resultOf(job) {
  expect(await job.ended).toMatchObject({ status: 0 });
  return JSON.parse(job.stdout);
}

/** A census of closed 6x7 whose one worker is held in the middle of a shard, when some others are done. */
async function heldMidway(settings, paths = []) {
  const [redis, module, gate] = [await startRedis(settings), gatedModule(), newGate(150)];
  const addWorker = (env) => startWorker(redis, "--threads 1 --module", [module], env);
  const coordinate = () => startKnightwise(`${CLOSED_6X7} --redis ${redis.url} --module`, [module, ...paths]);
  const expected = await resultOf(startKnightwise(`${CLOSED_6X7} --module`, [module]));
  expect(expected.total).toBe(String(published("closed 6x7")));
  const [worker, coordinator] = [await addWorker(gate.env), coordinate()];
  await gate.reached();
  return { redis, gate, worker, coordinator, addWorker, coordinate, expected };
}

describeWithRedis("long jobs on Redis", () => {
  it("total closed 6x8 as on threads, with a worker killed midway", async () => {
    const local = await resultOf(startKnightwise(CLOSED_6X8));
    expect(local.total).toBe(String(published("closed 6x8")));
    const redis = await startRedis();
    const [doomed] = [await startWorker(redis), await startWorker(redis)];
    const census = startKnightwise(`${CLOSED_6X8} --redis ${redis.url}`);
    await until(async () => (await doneOn(redis)) > 30);
    await doomed.kill();
    expect(census.stdout).toBe("");
    expect(await resultOf(census)).toEqual(local);
  });

  it("add a shard once when its worker stalls, and wakes after another has done it", async () => {
    const { redis, gate, worker, coordinator, addWorker, expected } = await heldMidway();
    const [stalled] = await redis.call("LRANGE", "knightwise:census:active", 0, -1);
    worker.send("SIGSTOP");
    // The coordinator is held too, so that the job is still open when the first worker wakes.
    coordinator.send("SIGSTOP");
    await addWorker();
    await until(() => redis.call("ZSCORE", "knightwise:census:completed", stalled));
    gate.open();
    worker.send("SIGCONT");
    await until(() => worker.stderr.includes(stalled));
    coordinator.send("SIGCONT");
    expect(await resultOf(coordinator)).toEqual(expected);
  });

  it("get back the shard of a worker that is stopped", async () => {
    const { worker, coordinator, addWorker, expected } = await heldMidway();
    expect(await worker.kill("SIGTERM")).toMatchObject({ signal: "SIGTERM" });
    await until(() => coordinator.stderr.includes("the worker was stopped"));
    await addWorker();
    expect(await resultOf(coordinator)).toEqual(expected);
  });

  it("outlive a coordinator that is killed", async () => {
    const { redis, gate, coordinator, coordinate, expected } = await heldMidway();
    await until(() => doneOn(redis));
    await coordinator.kill();
    gate.open();
    expect(await resultOf(coordinate())).toEqual(expected);
  });

  it("serve two coordinators of one job", async () => {
    const { gate, coordinator, coordinate, expected } = await heldMidway();
    const second = coordinate();
    gate.open();
    expect([await resultOf(coordinator), await resultOf(second)]).toEqual([expected, expected]);
  });

  it.each([true, false])("outlive a restart of Redis, which keeps its data: %s", async (persists) => {
    const { redis, gate, worker, coordinator, expected } = await heldMidway({ persists, password: "sesame" });
    await redis.kill();
    gate.open();
    await until(() => coordinator.stderr.includes("lost Redis"));
    await redis.start();
    expect(await resultOf(coordinator)).toEqual(expected);
    expect(worker.stderr).toContain("is back");
    expect(worker.stderr + coordinator.stderr).not.toContain("sesame");
  });

  it("outlive the loss of the coordinator, Redis and the worker at once, by a checkpoint", async () => {
    const checkpoint = scratch();
    const job = await heldMidway({}, ["--checkpoint", checkpoint]);
    await until(() => recordIn(checkpoint));
    await Promise.all([job.coordinator.kill(), job.redis.kill(), job.worker.kill()]);
    await job.redis.start();
    await job.addWorker();
    expect(await resultOf(job.coordinate())).toEqual(job.expected);
  });

  it("wait for another worker when one has no room", async () => {
    const redis = await startRedis();
    await startWorker(redis, "--threads 1 --memory 240 --spill", [scratchFile("not-a-directory", "")]);
    const count = startKnightwise(`starts --board 7x8 --closed --count --json --redis ${redis.url}`);
    await until(() => count.stderr.includes("a worker gave a shard back"));
    await startWorker(redis);
    expect((await resultOf(count))[0].count).toBe(String(2n * published("closed 7x8")));
  });

  it("drop the shards of a coordinator that never comes back", async () => {
    const redis = await startRedis();
    await startWorker(redis);
    const doomed = startKnightwise(`census --closed --by crossings --redis ${redis.url}`);
    await until(() => redis.call("LLEN", "knightwise:census:active"));
    await doomed.kill();
    const next = startKnightwise(`census --board 5x5 --by ends --json --timeout 120 --redis ${redis.url}`);
    expect((await resultOf(next)).total).toBe("864");
  });

  it("count from every start of 6x6, with the password in the environment", async () => {
    const redis = await startRedis({ password: "sesame" });
    const [url, env] = [`redis://${redis.address}`, { KNIGHTWISE_REDIS_PASSWORD: "sesame" }];
    await startWorker({ url }, "--threads 1", [], env);
    const rows = await resultOf(startKnightwise(`starts --board 6x6 --count --json --redis ${url}`, [], env));
    expect(Object.fromEntries(rows.map(({ start, count }) => [start, count]))).toEqual(
      casesOf("counts-by-start").find(({ width, height }) => width === 6 && height === 6).directed,
    );
  });
});
