import bars, { Presets, SingleBar } from "cli-progress";
import { KnightwiseError, type Progress } from "../index.js";
import type { StartCountOptions } from "../node.js";
import type { Flags } from "./flags.js";
import { interruptibly } from "./interrupt.js";
import { lateInput } from "./stdin.js";

/** A bar on stderr, which shows only if that is a terminal. */
export function newBar(format: string): SingleBar {
  return new SingleBar({ format, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
}

/** A bar ends by erasing the line at which the cursor was saved, so the cursor is saved again under the message. */
const aboveBar = (message: string): string => `\r\x1b[K${message}\n\x1b7`;

function timeLeft({ remainingMs }: Progress): string {
  if (remainingMs === undefined) return "";
  return `, about ${bars.Format.TimeFormat(Math.ceil(remainingMs / 1000), { autopaddingChar: "" }, 0)} left`;
}

/** Runs a job with the flags' limits, and with a progress bar where stderr is a terminal. */
export function withProgress<Result>(
  flags: Flags,
  job: (options: StartCountOptions) => Promise<Result>,
): Promise<Result> {
  const { engine, memory, threads, checkpoint, spill, redis, shared, timeout = Infinity } = flags;
  const bar = newBar("{bar} {percentage}% in {duration_formatted}{left}");

  return interruptibly(async (signal) => {
    bar.start(1, 0, { left: "" });
    try {
      return await job({
        engine,
        threads,
        memoryLimitMb: memory,
        checkpoint,
        spill,
        redis,
        shared,
        signal: AbortSignal.any([signal, lateInput]),
        timeoutMs: 1000 * timeout,
        onProgress: (progress) => bar.update(progress.fraction, { left: timeLeft(progress) }),
        onNotice: (message) => process.stderr.write(bar.isActive ? aboveBar(message) : `${message}\n`),
      });
    } catch (error) {
      lateInput.throwIfAborted();
      if (!(error instanceof KnightwiseError)) throw error;
      if (error.code === "timeout") error.message = `the job ran out of time after ${timeout} s`;
      if ((error.code === "timeout" || error.code === "aborted") && (checkpoint ?? redis))
        error.message += "resumable" in error ? "; the same command goes on from here" : "; nothing was saved yet";
      throw error;
    } finally {
      bar.stop();
    }
  });
}
