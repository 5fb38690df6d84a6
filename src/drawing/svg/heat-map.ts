// Each starting square, coloured by its count of tours or by its verdict.
import { standingIndex } from "../../board/grid.js";
import { nameOf } from "../../board/names.js";
import type { Square } from "../../board/types.js";
import { refuse, requireObject } from "../../error.js";
import type { Canvas } from "./canvas.js";
import { sizeToFit, stamped, tileOf, written } from "./canvas.js";
import type { Count } from "./counts.js";
import { countOf, hasRoomForTooltips, rangeOf, ratio, shortened, toursCounted } from "./counts.js";
import type { KeyEntry, KeyedLayer } from "./key.js";
import { NO_LAYER } from "./key.js";
import { element, escaped, group } from "./markup.js";
import { along, inkOn } from "./theme.js";

type Status = "found" | "impossible" | "unknown";

/** A row of `countEveryStart` or of `solveEveryStart`. A count may be as JSON gives it. */
export type StartRow = { start: Square } & ({ count: Count } | { status: Status });

/** Leaves a hairline between neighbours of one colour. */
const HAIRLINE = 0.5;

export function drawHeatMap(canvas: Canvas, rows: readonly StartRow[]): KeyedLayer {
  if (rows.length === 0) return NO_LAYER;
  for (const row of rows) requireObject("bad-option", "each row of starts", row);
  const squares = rows.map(({ start }) => standingIndex(canvas.grid, start, "start"));
  return "count" in rows[0]
    ? drawCounts(canvas, squares, rows.map(countOf))
    : drawVerdicts(canvas, squares, rows.map(statusOf));
}

const KEY_SWATCHES = 24;

/** The scale is linear, from the least count above 0 to the greatest. A square with no tour keeps its own colour. */
function drawCounts({ grid, theme }: Canvas, squares: readonly number[], counts: readonly bigint[]): KeyedLayer {
  const [least, most] = rangeOf(counts);
  const shareOf = (count: bigint): number => (most === least ? 1 : ratio(count - least, most - least));
  const labels = counts.map(shortened);
  const size = sizeToFit(labels.reduce((longest, label) => Math.max(longest, label.length), 1));
  const hasTooltips = hasRoomForTooltips(counts.length, most);
  const tiles = squares.map((square, at) => {
    const fill = counts[at] > 0n ? along(theme.heat, shareOf(counts[at])) : undefined;
    const tile =
      (fill ? stamped(grid, [square], tileOf(grid, HAIRLINE), { fill }) : "") +
      written(grid, square, labels[at], size, fill ? inkOn(fill) : theme.faintInk);
    return hasTooltips
      ? group({}, [element("title", {}, `${escaped(nameOf(grid, square))}: ${counts[at]}`), tile])
      : tile;
  });
  const colours = Array.from({ length: KEY_SWATCHES }, (_, at) => along(theme.heat, at / (KEY_SWATCHES - 1)));
  const after = toursCounted(most);
  const entry = most === least ? { colours: colours.slice(-1), after } : { before: shortened(least), colours, after };
  return { markup: group({ class: "counts" }, tiles), key: most > 0n ? [entry] : [] };
}

const VERDICTS = {
  found: { words: "a tour", colour: "blue", sign: "m-7 0l5 5l9-10" },
  impossible: { words: "none", colour: "orange", sign: "m-6 0h12" },
  unknown: { words: "unknown", colour: "faintInk", sign: "m-4.5-4a4.5 4.5 0 1 1 6.5 4q-2 1-2 3m0 5v.1" },
} as const;

function statusOf(row: StartRow): Status {
  const { status } = row as { status: Status };
  if (Object.keys(VERDICTS).includes(status)) return status;
  return refuse("bad-option", "each row's status", 'one of "found", "impossible", "unknown"', status);
}

function drawVerdicts({ grid, theme }: Canvas, squares: readonly number[], statuses: readonly Status[]): KeyedLayer {
  const layers: string[] = [];
  const key: KeyEntry[] = [];
  for (const [status, { words, colour, sign }] of Object.entries(VERDICTS)) {
    const alike = squares.filter((_, at) => statuses[at] === status);
    if (alike.length === 0) continue;
    const fill = theme[colour];
    layers.push(
      stamped(grid, alike, tileOf(grid, HAIRLINE), { class: status, fill }),
      stamped(grid, alike, sign, { stroke: inkOn(fill) }),
    );
    key.push({ colours: [fill], after: `${words} (${alike.length})` });
  }
  const pen = { "stroke-width": 2.4, "stroke-linecap": "round", "stroke-linejoin": "round" };
  return { markup: group({ class: "verdicts", ...pen }, layers), key };
}
