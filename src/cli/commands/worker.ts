import type { Command } from "commander";
import { runWorker } from "../../node.js";
import { numberParser } from "../flag-values.js";
import type { Flags } from "../flags.js";
import { examples, flagOption } from "../flags.js";
import { interruptibly } from "../interrupt.js";

function worker({
  redis,
  shared,
  module,
  engine,
  threads,
  memory,
  spill,
  stall,
}: Flags & { redis: string; stall?: number }): Promise<void> {
  const options = {
    redis,
    shared,
    module,
    engine,
    threads,
    memoryLimitMb: memory,
    spill,
    stallMs: stall && 1000 * stall,
  };
  return interruptibly((signal) => runWorker({ ...options, signal, onNotice: console.error }));
}

export function addWorker(program: Command): void {
  const command = program
    .command("worker")
    .description("take shards of counts and censuses from Redis, until stopped")
    .addOption(flagOption("redis").makeOptionMandatory());
  for (const flag of ["shared", "module", "engine", "memory", "threads", "spill"] as const)
    command.addOption(flagOption(flag));
  command
    .option(
      "--stall <seconds>",
      "after this long a silence, its shards go to others (default: 15)",
      numberParser("seconds, from 0.5 to a day", (n) => n >= 0.5 && n <= 86_400),
    )
    .addHelpText(
      "after",
      examples("worker --redis redis://127.0.0.1:6379", "worker --redis redis://127.0.0.1:6379 --shared /mnt/states"),
    )
    .action(worker);
}
