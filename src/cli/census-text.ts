// A census as a table with bars, or as CSV.

import { namesOf } from "../board/names.js";
import type { Tour } from "../index.js";
import type { Census } from "../node.js";
import { spaced } from "../notation/vertices.js";
import { counted, grouped, printable } from "../words.js";
import { isTerminal } from "./destination.js";
import { joined, mapped, print, printCsv } from "./output.js";

const BAR_CELLS = 30;
const EIGHTHS = ["", ..."▏▎▍▌▋▊▉"];

/** No count is so small that it has no bar. */
function barOf(count: bigint, most: number): string {
  const eighths = Math.max(1, Math.round((Number(count) * 8 * BAR_CELLS) / most));
  return "█".repeat(eighths >> 3) + EIGHTHS[eighths % 8];
}

/** A tour would keep its names once it had made them, and there may be 100,000 examples. */
const movesOf = (tour: Tour): string => (tour.graph ? spaced(tour.squares) : namesOf(tour, tour.indices).join(" "));

export function printCensusTable({ total, rows }: Census, heading: string, isPartial: boolean): Promise<void> {
  const sum = rows.reduce((tours, { count }) => tours + count, 0n);
  const most = rows.reduce((largest, { count }) => Math.max(largest, Number(count)), 1);
  const lines = [
    [heading, "tours", ""],
    ...rows.map(({ value, count }) => [printable(String(value)), grouped(count), barOf(count, most)]),
  ];
  const [valueWidth, countWidth] = [0, 1].map((column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column].length), 0),
  );
  // A terminal that wrapped the examples would scatter the bars.
  const columns = (isTerminal() && process.stdout.columns) || Infinity;
  const table = mapped(lines.entries(), ([at, [value, count, bar]]) => {
    const example = at === 0 ? "example" : movesOf(rows[at - 1].example);
    const head = `${value.padEnd(valueWidth)}  ${count.padStart(countWidth)}  ${bar.padEnd(BAR_CELLS)}  `;
    const room = Math.max(0, columns - head.length - 1);
    return head + (example.length > room ? `${example.slice(0, room).replace(/\S*$/, "")}…` : example);
  });
  const note =
    sum > total ? ", each under both of its ends" : sum < total ? `, ${grouped(total - sum)} with no value` : "";
  const footer = isPartial
    ? `Partial: ${counted(total, "tour")} so far${note}. They are no fair sample of the rest.`
    : `${counted(total, "tour")} in all${note}`;
  return print(rows.length > 0 && joined(table, "\n"), footer);
}

/** A partial census has a column to say so, which stays with the rows wherever they go. */
export function printCensusCsv({ rows }: Census, isPartial: boolean): Promise<void> {
  const header = ["value", "count", "example", ...(isPartial ? ["partial"] : [])];
  const records = mapped(rows, ({ value, count, example }) =>
    [value, count, movesOf(example), true].slice(0, header.length),
  );
  return printCsv(header, records);
}
