import type { Measures } from "../index.js";
import { grouped, listed } from "../words.js";

function sumsText(sums: readonly number[]): string {
  return sums.every((sum) => sum === sums[0]) ? `all ${sums[0]}` : listed(sums.map(String));
}

export function measuresText({ closed, crossings, turns, symmetry, rankSums, fileSums, magic }: Measures): string {
  const rows = [
    ["symmetry", `${symmetry}${closed ? ", as a loop" : ""}`],
    ["crossings", crossings === undefined ? undefined : grouped(crossings)],
    ["turns", turns && (turns.map(({ angle, count }) => `${grouped(count)} of ${angle}°`).join(", ") || "none")],
    ["rank sums", sumsText(rankSums)],
    ["file sums", sumsText(fileSums)],
    ["magic", magic ? "yes, in its ranks and files" : "no"],
  ];
  return rows.flatMap(([name, value]) => (value ? [`  ${name?.padEnd(9)}  ${value}`] : [])).join("\n");
}
