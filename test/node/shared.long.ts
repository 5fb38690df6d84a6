import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { fractionsOf, LARGE_COUNTS, startCall } from "../support/kinds.js";
import { roller } from "../support/large.js";
import { scratch, until } from "../support/processes.js";
import { describeWithRedis, startRedis, startWorker } from "../support/redis.js";

describeWithRedis("long shared counts", () => {
  it.each(LARGE_COUNTS)(
    "end %s exactly, after every mishap in a seeded order",
    async (name, call, problem, options) => {
      const { stdout } = await startCall(call, problem, options).ended;
      const [redis, shared, roll] = [await startRedis(), scratch(), roller(name.length)];
      const addWorker = () => startWorker(redis, "--threads 1 --shared", [shared]);
      const coordinate = (fileBlocks) => startCall(call, problem, { ...options, redis: redis.url, shared }, fileBlocks);
      const workers = [await addWorker(), await addWorker()];
      let coordinator = coordinate();

      const mishaps = [
        async function loseWorker() {
          await workers.shift().kill();
          workers.push(await addWorker());
        },
        async function stallWorker() {
          workers[0].send("SIGSTOP");
          await sleep(2500);
          workers[0].send("SIGCONT");
        },
        () => redis.kill().then(redis.start),
        async function loseCoordinator() {
          await coordinator.kill();
          coordinator = coordinate();
        },
        async function fillDisk() {
          await coordinator.kill();
          expect((await coordinate(0).ended).stdout).toBe('"disk-failed"\n');
          coordinator = coordinate();
        },
      ];
      for (let moment = 0; mishaps.length > 0; moment += roll(15) / 100) {
        await until(() => fractionsOf(coordinator).at(-1) > moment);
        await mishaps.splice(roll(mishaps.length), 1)[0]();
      }
      expect(await coordinator.ended).toMatchObject({ status: 0, stdout });
      expect(readdirSync(shared)).toEqual([]);
    },
  );
});
