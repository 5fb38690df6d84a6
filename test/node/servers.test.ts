// The queue beside servers and packages that are not what it was built on.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { expect, it, onTestFinished, vi } from "vitest";
import { runWorker, takeCensus } from "../../src/node.js";
import { appWith, runIn } from "../support/app.js";
import { refusal } from "../support/cases.js";
import { startKnightwise, until } from "../support/processes.js";
import { describeWithRedis, startRedis, startWorker } from "../support/redis.js";

const censusOn = (redis, more) => takeCensus({ width: 5 }, { by: "ends", redis, ...more });

async function expectBothToFail(url, cause) {
  const [worker] = await Promise.all([
    startKnightwise(`worker --redis ${url} --threads 1`).ended,
    expect(censusOn(url)).rejects.toEqual(refusal("queue-failed", cause)),
  ]);
  expect(worker).toMatchObject({ status: 3, stderr: expect.stringMatching(cause) });
}

/** Passes everything on to a server, but for the major version that it reports. */
async function posingAs(major, { port }) {
  const proxy = createServer((client) => {
    const server = connect(port, "127.0.0.1");
    const older = (data) => data.toString("latin1").replace(/(redis_version:)\d/, `$1${major}`);
    server.on("data", (data) => client.write(older(data), "latin1")).on("error", () => client.destroy());
    client.on("error", () => server.destroy()).pipe(server);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return `redis://127.0.0.1:${proxy.address().port}`;
}

it.each(["/db1", "/1/2", "/-1", "/1.5", "?db=one"])("refuses a URL with the database %s", (database) =>
  expect(censusOn(`redis://127.0.0.1:1${database}`)).rejects.toEqual(refusal("bad-option", /database as a number/)),
);

it.each([
  ["localhost", ["localhost"]],
  ["127.0.0.1", []],
])("names the server %s to TLS, unless it is an address", async (host, expected) => {
  const names = new Set();
  const SNICallback = (name, answer) => answer(names.add(name) && new Error("no certificate"));
  const server = createTlsServer({ SNICallback });
  await once(server.listen(0, "localhost"), "listening");
  onTestFinished(() => void server.close());
  await expect(censusOn(`rediss://${host}:${server.address().port}`)).rejects.toEqual(refusal("queue-failed"));
  expect([...names]).toEqual(expected);
});

it("names a package that is too old", async () => {
  const app = appWith({ bullmq: { version: "4.18.2" }, ioredis: "ioredis" });
  const script = `takeCensus({ width: 5 }, { by: "ends", redis: "redis://127.0.0.1:1" }).catch((error) => console.log(error.code, error.message))`;
  expect(await runIn(app, `import { takeCensus } from "knightwise/node"; ${script}`)).toMatch(
    /^missing-package .*bullmq 5 or later, and this is 4.18.2/,
  );
});

describeWithRedis("a worker and a coordinator", () => {
  it("fail for a user who may not ask for INFO", async () => {
    const redis = await startRedis();
    await redis.call("ACL", "SETUSER", "solver", "on", ">word", "~*", "+@all", "-info");
    await expectBothToFail(`redis://solver:word@${redis.address}`, /NOPERM.*info/);
  });

  it("fail on a server older than 5", async () => {
    await expectBothToFail(await posingAs(4, await startRedis()), /version.* 5\.0\.0/);
  });

  it("fail on a cluster", async () => {
    await expectBothToFail((await startRedis({ settings: { "cluster-enabled": "yes" } })).url, /not a cluster/);
  });

  it("fail on a replica, and on a database that the server lacks", async () => {
    const [redis, primary] = [await startRedis(), await startRedis()];
    await expectBothToFail(`${redis.url}/99`, /DB index is out of range/);
    await redis.call("REPLICAOF", "127.0.0.1", primary.port);
    await expectBothToFail(redis.url, /READONLY.*needs the primary/);
  });

  it("fail when their server is demoted, unless it is soon promoted again", async () => {
    const [lasting, brief, primary] = [await startRedis(), await startRedis(), await startRedis()];
    const worker = await startWorker(lasting);
    const failing = expect(censusOn(`${lasting.url}/1`)).rejects.toEqual(refusal("queue-failed", /READONLY/));
    const notices = [];
    const surviving = censusOn(brief.url, { onNotice: (notice) => notices.push(notice) });
    await until(async () => /db1:/.test(await lasting.call("INFO", "keyspace")) && (await brief.call("DBSIZE")) > 2);
    for (const redis of [lasting, brief]) await redis.call("REPLICAOF", "127.0.0.1", primary.port);
    await until(() => notices.some((notice) => notice.includes("READONLY")));
    await brief.call("REPLICAOF", "NO", "ONE");
    await startWorker(brief);
    expect((await surviving).total).toBe(864n);
    await failing;
    expect(await worker.ended).toMatchObject({ status: 3, stderr: expect.stringMatching(/needs the primary/) });
  });

  it("take the password from the environment when the URL names a user, and keep to their database", async () => {
    const redis = await startRedis();
    await redis.call("ACL", "SETUSER", "solver", "on", ">100%/s@fe", "~knightwise:*", "+@all", "-client");
    vi.stubEnv("KNIGHTWISE_REDIS_PASSWORD", "100%/s@fe");
    const [url, stop] = [`redis://solver@${redis.address}/1`, new AbortController()];
    const working = runWorker({ redis: url, threads: 1, signal: stop.signal });
    onTestFinished(() => {
      vi.unstubAllEnvs();
      stop.abort();
      return working;
    });
    expect((await censusOn(url)).total).toBe(864n);
    expect((await redis.call("INFO", "keyspace")).match(/^db\d+/gm)).toEqual(["db1"]);
  });

  it.each([
    ["oldest-bullmq", "oldest-ioredis"],
    ["oldest-bullmq", "ioredis"],
    ["bullmq", "oldest-ioredis"],
  ])("work with %s and %s", async (bullmq, ioredis) => {
    const script = `
      import { countEveryStart, runWorker, takeCensus } from "knightwise/node";
      const [redis, stop] = ["${(await startRedis()).url}", new AbortController()];
      const working = runWorker({ redis, threads: 1, signal: stop.signal, onNotice: console.log });
      console.log((await takeCensus({ width: 5 }, { by: "ends", shards: 5, redis, onNotice: console.log })).total);
      console.log((await countEveryStart({ width: 5 }, { redis }))[0].count);
      stop.abort();
      await working;`;
    expect(await runIn(appWith({ bullmq, ioredis }), script)).toMatch(
      /^knightwise .* is taking shards.*\n864n\n304n\n$/,
    );
  });
});
