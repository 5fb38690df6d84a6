import type { Command } from "commander";
import { compareEngines } from "../../index.js";
import { grouped } from "../../words.js";
import { parseDuration } from "../flag-values.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { print, printJson } from "../output.js";

async function bench(words: string[], flags: Flags & { duration: number }): Promise<void> {
  const speeds = compareEngines(await problemFrom(words, flags), { durationMs: 1000 * flags.duration });
  if (flags.json) return printJson(speeds);
  const fallback = speeds[speeds.length - 1].toursPerSecond;
  if (fallback === 0) return print("No tour was listed, so there is nothing to compare.");
  for (const { engine, toursPerSecond } of speeds) {
    const rate = grouped(Math.round(toursPerSecond)).padStart(13);
    await print(`${engine.padEnd(4)} ${rate} tours a second  ${(toursPerSecond / fallback).toFixed(1)}x`);
  }
}

export function addBench(program: Command): void {
  addCommand(program, "bench", "compare how fast the engines list tours", [...PROBLEM_FLAGS, "json", "output"])
    .option("--duration <seconds>", "the time for each engine", parseDuration, 1)
    .addHelpText("after", examples("bench", "bench --board 6x6 --duration 3"))
    .action(bench);
}
