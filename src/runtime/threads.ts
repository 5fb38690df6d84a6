// The only file that knows the pool. Threads share no memory: buffers are handed over, so browsers need no isolation.
/*! Includes workerpool, under Apache-2.0: see LICENSE.workerpool */
import type { ErrorCode } from "../error.js";
import { KnightwiseError } from "../error.js";

export interface Threads {
  readonly count: number;
  /**
   * Calls the script's `work`. The buffers in `moved` go with the task, and are empty here afterwards.
   * The signal ends the task's thread, which is replaced. `onEvent` is told what the task emits.
   */
  run<Result>(
    task: unknown,
    moved: ArrayBuffer[],
    signal?: AbortSignal,
    onEvent?: (event: Result) => void,
  ): Promise<Result>;
  stop(): Promise<void>;
}

/** What a thread holds before it has any work. */
export const THREAD_BYTES = 60 * 2 ** 20;

export interface ThreadPolicy {
  /** The caller's `threads`. By default, one a core. */
  readonly wanted: number | undefined;
  /** The memory that idle threads may take. */
  readonly bytes: number;
  /** How many tasks there are, if that is known. */
  readonly tasks?: number;
  /** Whether even one thread is worth starting, to keep the work off the caller's. */
  readonly isolates?: boolean;
}

/** Those that this process may use, which affinity or a container's quota can make fewer than the machine's. */
const cores = (): number =>
  globalThis.process?.getBuiltinModule?.("os").availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;

/** The one rule for how many threads a job gets. */
export function threadCount({ wanted = cores(), bytes, tasks = Infinity }: ThreadPolicy): number {
  return Math.max(1, Math.floor(Math.min(wanted, tasks, bytes / THREAD_BYTES)));
}

/** Undefined means that the work should be done on the caller's thread. */
export async function startThreads(source: string, policy: ThreadPolicy): Promise<Threads | undefined> {
  const count = threadCount(policy);
  // A service worker can start no thread, and has no `createObjectURL`.
  if ((count === 1 && !policy.isolates) || !URL.createObjectURL) return undefined;
  // Evaluated only now, so that no other call pays for it.
  const { platform, pool: newPool } = (await import("workerpool")).default;
  const url = platform === "browser" ? URL.createObjectURL(new Blob([source], { type: "text/javascript" })) : undefined;
  const pool = newPool(url ?? source, {
    maxWorkers: count,
    workerThreadOpts: { eval: true, execArgv: [] },
    workerTerminateTimeout: 1,
  });
  const threads: Threads = {
    count,
    async run(task, transfer, signal, on) {
      const call = pool.exec("work", [task], { transfer, on });
      const cancel = (): void => void call.cancel();
      signal?.addEventListener("abort", cancel);
      try {
        return await call;
      } catch (error) {
        const { name, code, message } = error as { name: string; code: ErrorCode; message: string };
        throw name === "KnightwiseError" ? new KnightwiseError(code, message) : error;
      } finally {
        signal?.removeEventListener("abort", cancel);
      }
    },
    async stop() {
      await pool.terminate(true);
      if (url) URL.revokeObjectURL(url);
    },
  };
  // Only trying tells whether a content security policy or Node's permissions let a thread start.
  try {
    await pool.exec("methods");
    return threads;
  } catch {
    await threads.stop();
    return undefined;
  }
}
