// Lists and encodes on several threads, in no fixed order. It divides the work as a census does.

import threadScript from "../../../build/listing-thread.txt";
import { KnightwiseError } from "../../error.js";
import type { BulkFormatName, Encoded } from "../../notation/bulk.js";
import { forEachConcurrently } from "../../runtime/concurrently.js";
import type { Job } from "../../runtime/job.js";
import { MemoryBudget } from "../../runtime/memory.js";
import type { Threads } from "../../runtime/threads.js";
import { startThreads, threadCount } from "../../runtime/threads.js";
import { divide } from "../census/division.js";
import type { Question } from "../census/question.js";
import type { ShardTask } from "../census/shard-task.js";
import type { ListingCall } from "./thread.js";

const SHARDS_A_THREAD = 16;

/**
 * Hands the tours to `write`, and waits for it, until there are no more or it returns false. A thread does not begin
 * its next piece before its last but one is written, so a slow reader sets the pace.
 */
export async function listOnThreads(
  question: Omit<Question, "by">,
  format: BulkFormatName,
  job: Job,
  write: (tours: Encoded) => Promise<boolean>,
): Promise<void> {
  const { engine, threads: wanted = 1 } = job.options;
  const count = threadCount({ wanted, bytes: new MemoryBudget(undefined).spare() });
  const shards = await divide({ ...question, by: "ends" }, SHARDS_A_THREAD * count, job);
  let begun = 0;
  let isWanted = true;

  // A thread keeps its place in a shard between calls, so each has a pool to itself.
  await forEachConcurrently(count, Array(Math.min(count, shards.count)).keys(), async () => {
    const thread = await startThreads(threadScript, { wanted: 1, bytes: Infinity, isolates: true });
    if (!thread) throw new KnightwiseError("bad-option", "no thread can be started here; leave out --threads");
    const written: ArrayBuffer[] = [];
    function ask(shard?: ShardTask): Promise<Encoded | undefined> {
      const spares = written.splice(0, 1);
      return job.wait(
        (thread as Threads).run({ engine, format, shard, spare: spares[0] } satisfies ListingCall, spares),
      );
    }
    try {
      while (isWanted && begun < shards.count) {
        for (let tours = await ask(shards.taskFor(begun++)); tours && isWanted; ) {
          const buffer = tours.bytes.buffer as ArrayBuffer;
          const writing = write(tours).then((goesOn) => {
            written.push(buffer);
            isWanted &&= goesOn;
          });
          [tours] = await Promise.all([ask(), writing]);
        }
      }
    } finally {
      await thread.stop();
    }
  });
}
