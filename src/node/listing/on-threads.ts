// Lists or samples on several threads, which also encode the tours.

import threadScript from "../../../build/listing-thread.txt";
import { KnightwiseError } from "../../error.js";
import type { Instance } from "../../instance/instance.js";
import type { Encoded } from "../../notation/bulk.js";
import { toPlainProblem } from "../../problem/plain-problem.js";
import type { Job } from "../../runtime/job.js";
import { MemoryBudget } from "../../runtime/memory.js";
import type { Threads } from "../../runtime/threads.js";
import { startThreads, THREAD_BYTES, threadCount } from "../../runtime/threads.js";
import { hasTour } from "../../tours/sample.js";
import { asModulesFault } from "../census/by-module.js";
import { divide } from "../census/division.js";
import type { Question } from "../census/question.js";
import type { Encoding } from "./encoding.js";
import type { Reply, Setup, Task, ThreadCall } from "./thread.js";

const SHARDS_A_THREAD = 16;
const ROUNDS_A_TASK = 4;

/**
 * The tours of some tasks, each piece valid until the next. A thread makes just one piece ahead, so a slow reader sets the
 * pace. If they are `inOrder`, the tasks' tours come one task after another.
 */
async function* piecesOf(
  setup: Setup,
  tasks: Iterator<Task, void>,
  count: number,
  inOrder: boolean,
  job: Job,
): AsyncGenerator<Encoded, void> {
  // A thread keeps its place in a task between calls, so each has a pool to itself.
  const started = await Promise.all(
    Array.from({ length: count }, () => startThreads(threadScript, { wanted: 1, bytes: Infinity, isolates: true })),
  );
  const spares: ArrayBuffer[] = [];
  /** The replies to come, in the order of their tasks. */
  const pending = new Map<Threads, Promise<[Threads, Reply]>>();
  function ask(thread: Threads, call: ThreadCall): void {
    const moved = spares.splice(0, 1);
    const reply = thread
      .run<Reply>({ ...call, spare: moved[0] }, moved)
      .then((tours): [Threads, Reply] => [thread, tours], asModulesFault(setup.module));
    // Its failure is reported when it is awaited, and is no fault once the threads have been stopped.
    reply.catch(() => {});
    pending.set(thread, reply);
  }
  function beginTask(thread: Threads, call: ThreadCall): void {
    const { value: task } = tasks.next();
    pending.delete(thread);
    if (task) ask(thread, { ...call, task });
  }
  try {
    for (const thread of started) {
      if (!thread) throw new KnightwiseError("bad-option", "this needs a thread, and none can be started here");
      beginTask(thread, { setup });
    }
    while (pending.size > 0) {
      const [thread, reply] = await job.wait(Promise.race([...pending.values()].slice(0, inOrder ? 1 : count)));
      if (!inOrder) pending.delete(thread);
      if (reply.isDone) beginTask(thread, {});
      else ask(thread, {});
      if (reply.count > 0) yield reply;
      spares.push(reply.bytes.buffer as ArrayBuffer);
    }
  } finally {
    await Promise.all(started.map((thread) => thread?.stop()));
  }
}

/** In no fixed order. It divides the work as a census does. */
export async function* listOnThreads(
  setup: Setup,
  asked: Pick<Question, "tours" | "shard" | "strategy">,
  job: Job,
): AsyncGenerator<Encoded, void> {
  const count = threadCount({ wanted: job.options.threads, bytes: new MemoryBudget(undefined).spare() });
  const shards = await divide({ ...asked, problem: setup.problem, by: "ends" }, SHARDS_A_THREAD * count, job);
  const tasks = Array.from({ length: shards.count }, (_, index) => shards.taskFor(index));
  yield* piecesOf(setup, tasks.values(), Math.min(count, tasks.length), false, job);
}

function* everyRound(): Generator<Task, void> {
  for (let from = 0; ; from += ROUNDS_A_TASK) yield [from, from + ROUNDS_A_TASK];
}

/** The sample that `sampleBatches` gives for the seed, without regard to the limit. Each thread has tables of its own. */
export async function* sampleOnThreads(
  instance: Instance,
  encoding: Encoding,
  seed: number,
  job: Job,
): AsyncGenerator<Encoded, void> {
  if (!hasTour(instance, encoding, job)) return;
  const memory = new MemoryBudget(job.options.memoryLimitMb);
  const count = threadCount({ wanted: job.options.threads, bytes: memory.spare() });
  // A thread sees the memory that the whole process uses, so its limit is that and its own share of the rest.
  const room = memory.room() - count * THREAD_BYTES;
  const memoryLimitMb = (memory.limit - room + room / count) / 2 ** 20;
  yield* piecesOf(
    { problem: toPlainProblem(instance), encoding, sample: { seed, memoryLimitMb } },
    everyRound(),
    count,
    true,
    job,
  );
}
