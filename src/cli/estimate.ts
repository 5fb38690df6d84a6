// `--estimate`, which says what a count would take in place of making it.

import { Option } from "commander";
import type { EstimateOptions, Problem } from "../index.js";
import { estimateCount } from "../node.js";
import { MB } from "../runtime/memory.js";
import { counted, grouped, inUnits, rough, sentence } from "../words.js";
import { EXIT } from "./exit.js";
import type { Flags } from "./flags.js";
import { print, printJson } from "./output.js";
import { withProgress } from "./progress.js";

export const estimateOption = (): Option =>
  new Option("--estimate", "say in seconds what the count would take, in place of making it");

const SECONDS_IN = { year: 31_557_600, day: 86_400, hour: 3600, minute: 60, second: 1 };

/** In the largest unit of which there are two or more. */
function duration(ms: number): string {
  if (ms < 1000) return "under a second";
  const [unit, seconds] = Object.entries(SECONDS_IN).find(([, length]) => ms >= 2000 * length) ?? ["second", 1];
  return counted(BigInt(rough(Math.round(ms / 1000 / seconds))), unit);
}

/** An estimate has no table, so in any other format than JSON it is text. */
export async function printEstimate(
  problem: Problem,
  flags: Flags,
  format: string,
  count: Pick<EstimateOptions, "by" | "upToSymmetry">,
): Promise<void> {
  const result = await withProgress(flags, (options) => estimateCount(problem, { ...options, ...count }));
  if (result.status === "unknown") process.exitCode = EXIT.unknown;
  if (format === "json") return printJson(result);
  if (result.status === "unknown") return print(sentence(`no estimate: ${result.message}`));
  const { states, timeMs, threads, memoryMb, diskMb, trafficMb, message } = result;
  const rows = [
    `time     ${duration(timeMs)} on ${counted(threads, "thread")}`,
    `memory   ${inUnits(memoryMb * MB)}`,
    `disk     ${diskMb > 0 ? inUnits(diskMb * MB) : "none"}`,
    `states   ${states > 0 ? `${states < 1e15 ? grouped(states) : states.toExponential(1)} at once` : "none"}`,
    `traffic  ${trafficMb > 0 ? `${inUnits(trafficMb * MB)}, if it is shared among machines` : "none"}`,
  ];
  return print(
    ["The count would take about:", ...rows].join("\n"),
    message !== undefined && sentence(`it is unlikely to fit here: ${message}`),
  );
}
