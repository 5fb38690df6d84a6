import bars, { Presets, SingleBar } from "cli-progress";
import { KnightwiseError, type Progress } from "../index.js";
import type { StartCountOptions } from "../node.js";
import type { Flags } from "./flags.js";
import { interruptibly } from "./interrupt.js";

/** A bar on stderr, which shows only if that is a terminal. */
export function newBar(format: string): SingleBar {
  return new SingleBar({ format, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
}

function timeLeft({ remainingMs }: Progress): string {
  if (remainingMs === undefined) return "";
  return `, about ${bars.Format.TimeFormat(Math.ceil(remainingMs / 1000), { autopaddingChar: "" }, 0)} left`;
}

/** Runs a job with the flags' limits, and with a progress bar where stderr is a terminal. */
export function withProgress<Result>(
  flags: Flags,
  job: (options: StartCountOptions) => Promise<Result>,
): Promise<Result> {
  const { engine, memory, threads, checkpoint, spill, redis, timeout = Infinity } = flags;
  const bar = newBar("{bar} {percentage}% in {duration_formatted}{left}");
  const goOn = (checkpoint ?? redis) ? "; the same command goes on from here" : "";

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
        signal,
        timeoutMs: 1000 * timeout,
        onProgress: (progress) => bar.update(progress.fraction, { left: timeLeft(progress) }),
        onNotice: (message) => console.error(`${bar.isActive ? "\r\x1b[K" : ""}${message}`),
      });
    } catch (error) {
      if (!(error instanceof KnightwiseError)) throw error;
      if (error.code === "timeout") error.message = `the job ran out of time after ${timeout} s`;
      if (error.code === "timeout" || error.code === "aborted") error.message += goOn;
      throw error;
    } finally {
      bar.stop();
    }
  });
}
