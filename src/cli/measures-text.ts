import type { Measures } from "../index.js";
import { grouped, listed } from "../words.js";

function sumsText(sums: readonly number[]): string {
  return sums.every((sum) => sum === sums[0]) ? `all ${sums[0]}` : listed(sums.map(String));
}

/** Each row begins a new line. A graph has no symmetry, ranks or files to report. */
export function measuresText({ closed, crossings, turns, symmetry, rankSums, fileSums, magic }: Measures): string {
  const isBoard = rankSums.length > 0;
  const rows = [
    ["symmetry", isBoard && `${symmetry}${closed ? ", as a loop" : ""}`],
    ["crossings", crossings === undefined ? undefined : grouped(crossings)],
    ["turns", turns && (turns.map(({ angle, count }) => `${grouped(count)} of ${angle}°`).join(", ") || "none")],
    ["rank sums", isBoard && sumsText(rankSums)],
    ["file sums", isBoard && sumsText(fileSums)],
    ["magic", isBoard && (magic ? "yes, in its ranks and files" : "no")],
  ];
  return rows.map(([name, value]) => (value ? `\n  ${String(name).padEnd(9)}  ${value}` : "")).join("");
}
