// One count on the workers of a queue, with its states in a directory that they all mount.
import { existsSync, linkSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import * as main from "../../src/index.js";
import { ShardWorker } from "../../src/node/shared/shard-worker.js";
import * as node from "../../src/node.js";
import { ENGINES, published, refusal } from "../support/cases.js";
import { copyOf, cutShort, expectPatternsKept, withSteps } from "../support/crash.js";
import { halfOf } from "../support/depth.js";
import { HALF_TURN, SMALL_COUNTS } from "../support/kinds.js";
import { roller } from "../support/large.js";
import { contentsOf, recordIn, scratch, startKnightwise, until } from "../support/processes.js";
import { describeWithRedis, startRedis, startWorker, workHere } from "../support/redis.js";

const [IN_MEMORY, ON_DISK] = [{ ...main }, { ...node }];
const CLOSED_6X8 = { width: 6, height: 8, closed: true };
const ANSWER = { directed: 2n * published("closed 6x8"), undirected: published("closed 6x8") };

/** A server, a shared directory, and a count of closed 6x8 that uses them. */
async function newSite() {
  const [redis, shared, notices] = [await startRedis(), scratch(), []];
  const options = { redis: redis.url, shared, onNotice: (notice) => notices.push(notice) };
  return { redis, shared, notices, options, count: (more) => node.countTours(CLOSED_6X8, { ...options, ...more }) };
}

/** Another machine's path to a directory. */
function mountOf(directory) {
  const path = join(scratch(), "mount");
  symlinkSync(directory, path, "junction");
  return path;
}

const namesIn = (directory) => readdirSync(directory, { recursive: true });

/** Another view of a directory. What is made in one shows in the other only some time later, as it may on NFS. */
function lateViewOf(directory, lateMs) {
  const view = scratch();
  const seenAt = new Map();
  function pass(from, to) {
    for (const name of namesIn(from)) {
      if (!seenAt.has(name)) seenAt.set(name, performance.now());
      if (performance.now() - seenAt.get(name) < lateMs) continue;
      seenAt.set(name, Infinity);
      if (statSync(join(from, name)).isDirectory()) mkdirSync(join(to, name), { recursive: true });
      else linkSync(join(from, name), join(to, name));
    }
  }
  const timer = setInterval(() => {
    try {
      pass(directory, view);
      pass(view, directory);
    } catch (error) {
      // The coordinator removes a layer whenever it likes.
      if (error.code !== "ENOENT") throw error;
    }
  }, 5);
  onTestFinished(() => clearInterval(timer));
  return view;
}

/** Puts `work` in the place of this process's workers' own, which it is given with the shard and its ordinal. */
function aroundShards(work) {
  const own = ShardWorker.prototype.work;
  let shards = 0;
  const spy = vi.spyOn(ShardWorker.prototype, "work").mockImplementation(function (shard, signal) {
    return work(() => own.call(this, shard, signal), shard, shards++);
  });
  onTestFinished(() => spy.mockRestore());
}

it.each([
  [{ redis: "redis://127.0.0.1:1" }, /needs shared/],
  [{ shared: "states" }, /needs redis/],
])("refuses a count with only %j", (options, message) =>
  expect(node.countTours({}, options)).rejects.toEqual(refusal("bad-option", message)),
);

describeWithRedis("a shared count", () => {
  it.each(halfOf(SMALL_COUNTS, "ts"))(
    "gives %s exactly, on both engines, though its coordinator stops at a seeded step",
    async (name, call, problem, more) => {
      const { redis, shared, options } = await newSite();
      for (const engine of ENGINES) workHere(redis, { engine, shared: mountOf(shared) });
      const count = () => ON_DISK[call](problem, { ...more, ...options });
      const { result, steps } = await withSteps(count);
      expect(result).toEqual(await IN_MEMORY[call](problem, more));
      await cutShort(count, 1 + roller(7919 * name.length)(steps - 1));
      expect(await count()).toEqual(result);
      expect(namesIn(shared)).toEqual([]);
    },
  );

  it("goes on where it stopped, from a checkpoint of its own too, which then keeps the answer", async () => {
    const [{ redis, shared, count }, checkpoint] = [await newSite(), scratch()];
    workHere(redis, { shared });
    const whole = await withSteps(count);
    await cutShort(() => count({ checkpoint }), 20);
    const before = contentsOf(checkpoint);
    await expect(node.countTours(CLOSED_6X8, { checkpoint })).rejects.toEqual(refusal("bad-checkpoint", /Redis/));
    await expect(count({ checkpoint, shared: scratch() })).rejects.toEqual(refusal("bad-checkpoint", /lost states/));
    expect(contentsOf(checkpoint)).toEqual(before);
    const rest = await withSteps(() => count({ checkpoint, shared: mountOf(shared) }));
    expect(rest).toEqual({ result: ANSWER, steps: whole.steps - 20 });
    expect([namesIn(shared), recordIn(checkpoint).answer]).toEqual([[], String(ANSWER.directed)]);
  });

  it("goes on with the stored example of format 3", async () => {
    const [redis, shared] = [await startRedis(), copyOf("shared", 3)];
    workHere(redis, { shared });
    const options = { strategy: "sweep", redis: redis.url, shared };
    const { result, steps } = await withSteps(() => node.countTours({ width: 5, height: 8, closed: true }, options));
    expect([result.undirected, steps, namesIn(shared)]).toEqual([published("closed 5x8"), 6, []]);
  });

  it("keeps the feasible patterns of a wide sweep", async () => {
    const { redis, shared, options } = await newSite();
    workHere(redis, { shared });
    await expectPatternsKept((checkpoint) =>
      node.countEveryMove({ width: 8, ...HALF_TURN }, { ...options, strategy: "sweep", checkpoint }),
    );
  });

  it("adds each shard once though it runs twice, and removes each layer once it is done with", async () => {
    const { redis, shared, count } = await newSite();
    const layers = [];
    aroundShards(async (work, { target }) => {
      layers.push(readdirSync(join(shared, target, "..")).length);
      await work();
      return work();
    });
    workHere(redis, { shared });
    expect(await count()).toEqual(ANSWER);
    expect([layers.length > 20, Math.max(...layers) <= 3]).toEqual([true, true]);
    // A shard makes several events, and the server trims them a page at a time.
    expect(await redis.call("XLEN", "knightwise:buckets:events")).toBeLessThan(2 * layers.length);
  });

  it("outlives a worker that is killed, and a server that comes back empty", async () => {
    const { redis, shared, count } = await newSite();
    const doomed = await startWorker(redis, "--threads 1 --shared", [shared]);
    const counting = count();
    // It is held first, to be sure that it dies with a shard in hand.
    await until(async () => {
      doomed.send("SIGSTOP");
      return (await redis.call("LLEN", "knightwise:buckets:active")) > 0 || !doomed.send("SIGCONT");
    });
    await doomed.kill();
    aroundShards(async (work, _, ordinal) => {
      if (ordinal === 20) await redis.kill().then(redis.start);
      return work();
    });
    const notices = workHere(redis, { shared });
    expect(await counting).toEqual(ANSWER);
    expect(notices).toContainEqual(expect.stringMatching(/is back$/));
  });

  it("says nothing of the shards that a worker dropped while they had no coordinator", async () => {
    const { redis, shared, notices, count } = await newSite();
    const first = startKnightwise(`count --board 6x8 --closed --redis ${redis.url} --shared`, [shared]);
    await until(() => redis.call("LLEN", "knightwise:buckets:wait"));
    await first.kill();
    await redis.call("DEL", await redis.call("KEYS", "knightwise:lease:*"));
    workHere(redis, { shared });
    await until(() => redis.call("ZCARD", "knightwise:buckets:failed"));
    expect([await count(), notices]).toEqual([ANSWER, []]);
  });

  it("waits for files that show late", async () => {
    const { redis, shared, options } = await newSite();
    const notices = workHere(redis, { shared: lateViewOf(shared, 30) });
    const problem = { width: 3, height: 10, closed: true };
    expect(await node.countEveryMove(problem, { ...options, strategy: "sweep" })).toEqual(
      await main.countEveryMove(problem),
    );
    expect(notices).toEqual([expect.stringMatching(/is taking shards/)]);
  });

  it("is told of a worker that has another directory, and waits for one that has the same", async () => {
    const [{ redis, shared, notices, count }, other] = [await newSite(), scratch()];
    const astray = await startWorker(redis, "--threads 1 --shared", [other]);
    const counting = count();
    await until(() => notices.some((notice) => notice.includes(`${other}: that is not the same shared directory`)));
    expect((await astray.kill()).stderr).toContain("not the same shared directory");
    workHere(redis, { shared });
    expect([await counting, namesIn(other)]).toEqual([ANSWER, []]);
  });

  it("ends with an error, and no answer, if a file of states has changed", async () => {
    const { redis, shared, count } = await newSite();
    aroundShards((work, { states: { folder, files } }, ordinal) => {
      for (const [name, , length] of ordinal === 10 ? files : [])
        writeFileSync(join(shared, folder, name), Buffer.alloc(length));
      return work();
    });
    workHere(redis, { shared });
    await expect(count()).rejects.toEqual(refusal("bad-checkpoint", /has lost states.*fails its checksum/));
  });

  it.runIf(existsSync("/bin/sh"))("stops when a worker finds the disk full, and goes on once it is not", async () => {
    const { redis, shared, count } = await newSite();
    const cramped = await startWorker(redis, "--threads 1 --shared", [shared], {}, 40);
    await expect(count()).rejects.toMatchObject({ code: "disk-failed", resumable: true });
    await cramped.kill();
    workHere(redis, { shared });
    expect(await count()).toEqual(ANSWER);
  });

  it("tells at Ctrl-C that the same command goes on, and keeps a second coordinator out meanwhile", async () => {
    const { redis, shared, count } = await newSite();
    const args = `count --board 6x8 --closed --json --redis ${redis.url} --shared`;
    const first = startKnightwise(args, [shared]);
    await until(() => redis.call("LLEN", "knightwise:buckets:wait"));
    await expect(count()).rejects.toEqual(refusal("checkpoint-in-use"));
    expect((await first.kill("SIGINT")).stderr).toMatch(/the same command goes on from here\n$/);
    workHere(redis, { shared });
    expect(JSON.parse((await startKnightwise(args, [shared]).ended).stdout).directed).toBe(String(ANSWER.directed));
  });
});
