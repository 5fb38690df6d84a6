// A census as a table with bars, or as CSV.
import { stringify } from "csv-stringify/sync";
import type { Census } from "../node.js";
import { counted, grouped } from "../words.js";

const BAR_CELLS = 30;
const EIGHTHS = ["", ..."▏▎▍▌▋▊▉"];

/** No count is so small that it has no bar. */
function barOf(count: bigint, most: number): string {
  const eighths = Math.max(1, Math.round((Number(count) * 8 * BAR_CELLS) / most));
  return "█".repeat(eighths >> 3) + EIGHTHS[eighths % 8];
}

/** A module's text must not move the cursor. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);

export function censusTable({ total, rows }: Census, heading: string, isPartial: boolean): string {
  const sum = rows.reduce((tours, { count }) => tours + count, 0n);
  const most = rows.reduce((largest, { count }) => Math.max(largest, Number(count)), 1);
  const lines = [
    [heading, "tours", "", "example"],
    ...rows.map(({ value, count, example }) => [
      printable(String(value)),
      grouped(count),
      barOf(count, most),
      example.squares.join(" "),
    ]),
  ];
  const [valueWidth, countWidth] = [0, 1].map((column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column].length), 0),
  );
  // A terminal that wrapped the examples would scatter the bars.
  const { columns = Infinity } = process.stdout;
  const table = lines.map(([value, count, bar, example]) => {
    const head = `${value.padEnd(valueWidth)}  ${count.padStart(countWidth)}  ${bar.padEnd(BAR_CELLS)}  `;
    const room = Math.max(0, (columns || Infinity) - head.length - 1);
    return head + (example.length > room ? `${example.slice(0, room).replace(/\S*$/, "")}…` : example);
  });
  const note =
    sum > total ? ", each under both of its ends" : sum < total ? `, ${grouped(total - sum)} with no value` : "";
  const footer = isPartial
    ? `Partial: ${counted(total, "tour")} so far${note}. They are no fair sample of the rest.`
    : `${counted(total, "tour")} in all${note}`;
  return `${rows.length > 0 ? `${table.join("\n")}\n\n` : ""}${footer}\n`;
}

/** A partial census has a column to say so, which stays with the rows wherever they go. */
export function censusCsv({ rows }: Census, isPartial: boolean): string {
  const header = ["value", "count", "example", ...(isPartial ? ["partial"] : [])];
  const records = rows.map(({ value, count, example }) =>
    [value, count, example.squares.join(" "), true].slice(0, header.length),
  );
  return stringify([header, ...records], { escape_formulas: true, cast: { boolean: String } });
}
