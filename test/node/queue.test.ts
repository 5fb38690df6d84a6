import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, it, onTestFinished } from "vitest";
import * as main from "../../src/index.js";
import { Ledger } from "../../src/node/ledger.js";
import { countEveryStart, takeCensus } from "../../src/node.js";
import { Job } from "../../src/runtime/job.js";
import { ENGINES, refusal } from "../support/cases.js";
import { spawned } from "../support/cli.js";
import { cutShort, withSteps } from "../support/crash.js";
import { scratchFile, until } from "../support/processes.js";
import { describeWithRedis, gatedModule, newGate, startRedis, startWorker, workHere } from "../support/redis.js";

const CLOSED_6X6 = { width: 6, closed: true };

it("adds a shard once, however often it runs and whatever restarts", async () => {
  const shards = { identity: "three", describe: () => ({}), count: 3, taskFor: (index) => index };
  const resultOf = (index) => ({ tours: String(10 ** index), rows: [["all", String(10 ** index), [index]]] });
  const first = new Ledger(shards, undefined, new Job({}));
  for (const index of [2, 0, 2]) await first.add(index, resultOf(index));
  const second = new Ledger(shards, { saved: { progress: first.toJSON() }, async save() {} }, new Job({}));
  expect([...second.undone()]).toEqual([1]);
  for (const index of [0, 1, 1]) await second.add(index, resultOf(index));
  expect(second.toJSON().tally).toEqual({ tours: "111", rows: [["all", "111", [0]]] });
});

describeWithRedis("jobs on Redis", () => {
  it.each(ENGINES)("give the answers of local ones, on %s, and leave no shard behind", async (engine) => {
    const redis = await startRedis();
    workHere(redis, { engine });
    const options = { by: "symmetry", shards: 8, engine };
    expect(await takeCensus(CLOSED_6X6, { ...options, redis: redis.url })).toEqual(
      await takeCensus(CLOSED_6X6, options),
    );
    for (const problem of [{ width: 5 }, { width: 4, height: 5, end: "a1" }, { width: 5, height: 6, closed: true }]) {
      expect(await countEveryStart(problem, { redis: redis.url })).toEqual(await main.countEveryStart(problem));
    }
    expect((await redis.call("KEYS", "*")).filter((key) => /ledger|lease|-\d+$/.test(key))).toEqual([]);
  });

  it("outlive a worker that is killed in the middle of a shard", async () => {
    const [redis, module, gate] = [await startRedis(), gatedModule(), newGate(3)];
    const doomed = await startWorker(redis, "--threads 1 --module", [module], gate.env);
    const census = takeCensus(CLOSED_6X6, { module, shards: 8, redis: redis.url });
    await gate.reached();
    await doomed.kill();
    workHere(redis, { module });
    expect(await census).toEqual(await takeCensus(CLOSED_6X6, { module, shards: 8 }));
  });

  it("go on where a coordinator stopped", async () => {
    const redis = await startRedis();
    workHere(redis);
    const options = { by: "crossings", shards: 8 };
    const whole = await withSteps(() => takeCensus(CLOSED_6X6, options));
    const shared = () => takeCensus(CLOSED_6X6, { ...options, redis: redis.url });
    await cutShort(shared, 5);
    expect(await withSteps(shared)).toEqual({ result: whole.result, steps: whole.steps - 5 });
  });

  it("free their workers when they are stopped", async () => {
    const [redis, module, gate] = [await startRedis(), gatedModule(), newGate(0)];
    await startWorker(redis, "--threads 1 --module", [module], gate.env);
    const stop = new AbortController();
    const stopped = takeCensus(CLOSED_6X6, { module, redis: redis.url, signal: stop.signal });
    await gate.reached();
    stop.abort();
    await expect(stopped).rejects.toEqual(refusal("aborted"));
    expect((await takeCensus({ width: 5 }, { by: "ends", redis: redis.url })).total).toBe(864n);
  });

  it("are refused by a worker of another version", async () => {
    const redis = await startRedis();
    const notices = workHere(redis);
    const connection = new Redis(redis.url);
    onTestFinished(() => connection.disconnect());
    const queue = new Queue("starts", { connection, prefix: "knightwise" });
    const job = await queue.add("shard", { version: "0.0.1", order: { problem: { width: 5 }, place: 0 } });
    await until(() => job.isFailed());
    expect((await queue.getJob(job.id)).failedReason).toMatch(/^declined: it is from knightwise "0.0.1"/);
    expect(notices).toContainEqual(expect.stringMatching(/^refused a shard/));
  });

  it("carry no module, and wait for a worker that has the same one", async () => {
    const [redis, module, notices] = [await startRedis(), gatedModule(), []];
    workHere(redis, { module: scratchFile("other.mjs", "export default ({ count }) => Array(count).fill(0);") });
    const census = takeCensus({ width: 5 }, { module, redis: redis.url, onNotice: (notice) => notices.push(notice) });
    const [key] = await until(async () => (await redis.call("KEYS", "knightwise:census:*-0")).find(Boolean)?.split());
    expect(JSON.parse(await redis.call("HGET", key, "data")).task.by).toEqual({
      module: expect.stringMatching(/^[0-9a-f]{64}$/),
    });
    await until(() => notices.some((notice) => notice.includes("started with a different one")));
    workHere(redis, { module });
    expect(await census).toEqual(await takeCensus({ width: 5 }, { module }));
  });

  it("end with the error of a module that always fails", async () => {
    const [redis, module] = [await startRedis(), scratchFile("bad.mjs", "export default () => { throw 'oops' };")];
    workHere(redis, { module });
    await expect(takeCensus({ width: 5 }, { module, redis: redis.url })).rejects.toEqual(
      refusal("bad-module", /3 times.*oops/),
    );
  });

  it("keep passwords out of what they say", async () => {
    const redis = await startRedis({ password: "se@same/1" });
    const notices = workHere(redis);
    expect((await takeCensus({ width: 5 }, { by: "ends", redis: redis.url })).total).toBe(864n);
    const attempt = (url) => takeCensus({ width: 5 }, { by: "ends", redis: url }).catch((error) => error);
    const errors = [await attempt(`redis://:notsame@${redis.address}`), await attempt(`redis:/:same@${redis.address}`)];
    await redis.kill();
    errors.push(await attempt(redis.url));
    await until(() => notices.some((notice) => notice.startsWith("lost Redis")));
    expect(errors).toEqual([refusal("queue-failed", /WRONGPASS/), refusal("bad-option"), refusal("queue-failed")]);
    const { stderr } = spawned(["tour", `--redis=${redis.url}`]);
    expect(stderr).toMatch(/unknown option/);
    expect([...notices, stderr, ...errors.map(({ stack, cause }) => `${stack} ${cause}`)].join()).not.toMatch(/same/);
  });
});
