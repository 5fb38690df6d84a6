// Each move as a line that is as heavy as the number of tours that make it.
import { nameOf } from "../../board/names.js";
import type { Move } from "../../board/types.js";
import { KnightwiseError, requireObject } from "../../error.js";
import { grouped } from "../../words.js";
import type { Canvas } from "./canvas.js";
import type { Count } from "./counts.js";
import { countOf, hasRoomForTooltips, rangeOf, ratio, shortened, toursCounted } from "./counts.js";
import type { KeyEntry, KeyedLayer } from "./key.js";
import { NO_LAYER } from "./key.js";
import type { Attributes } from "./markup.js";
import { element, escaped, group } from "./markup.js";
import { shapeOfMove, toMove } from "./moves.js";
import { along } from "./theme.js";

/** A row of `countEveryMove`. A count may be as JSON gives it. */
export interface MoveRow {
  move: Move;
  count: Count;
}

/** The lightest line can still be seen, so that a rare move is not taken for none. */
const WIDTH = { least: 0.6, most: 4.6 };
const KEY_SAMPLES = 5;
/** Each is an element, and librsvg loads a million of those in all. */
const MOST_ROWS = 500_000;

/** Width and colour are linear in the count, from 0. */
export function drawMoveCounts({ grid, theme }: Canvas, rows: readonly MoveRow[]): KeyedLayer {
  if (rows.length === 0) return NO_LAYER;
  if (rows.length > MOST_ROWS) {
    throw new KnightwiseError(
      "too-large",
      `moveCounts takes at most ${grouped(MOST_ROWS)} rows, not ${grouped(rows.length)}`,
    );
  }
  const named = new Set<string>();
  const moves = Array.from(rows, (row) => {
    requireObject("bad-option", "each row of moveCounts", row);
    const [from, to] = toMove(grid, row.move, "counted move").sort((a, b) => a - b);
    const name = `${nameOf(grid, from)}-${nameOf(grid, to)}`;
    if (named.has(`${from} ${to}`)) throw new KnightwiseError("bad-option", `moveCounts has two rows for ${name}`);
    named.add(`${from} ${to}`);
    return { name, d: shapeOfMove(grid, from, to).data, count: countOf(row) };
  });
  const [least, most] = rangeOf(moves.map(({ count }) => count));
  const penOf = (share: number): Attributes => ({
    stroke: along(theme.weight, share),
    "stroke-width": WIDTH.least + share * (WIDTH.most - WIDTH.least),
  });
  const hasTooltips = hasRoomForTooltips(moves.length, most);
  const line = ({ name, d, count }: (typeof moves)[number], pen: Attributes = {}): string =>
    element("path", { d, ...pen }, hasTooltips ? element("title", {}, `${escaped(name)}: ${count}`) : "");

  // The heaviest go underneath, where they hide nothing.
  const used = moves.filter(({ count }) => count > 0n).sort((a, b) => Number(b.count - a.count));
  const unused = moves.filter(({ count }) => count === 0n);
  const dashes = { stroke: theme.orange, "stroke-width": 1, "stroke-dasharray": "3 3" };
  const key: KeyEntry[] = [];
  if (most > least) {
    const lightest = ratio(least, most);
    const pens = Array.from({ length: KEY_SAMPLES }, (_, at) =>
      penOf(lightest + ((1 - lightest) * at) / (KEY_SAMPLES - 1)),
    );
    key.push({ before: shortened(least), pens, after: toursCounted(most) });
  } else if (most > 0n) key.push({ pens: [penOf(1)], after: toursCounted(most) });
  if (unused.length > 0) key.push({ pens: [dashes], after: `unused (${grouped(unused.length)})` });
  const layers = [
    group(
      { class: "used", "stroke-linecap": "round" },
      used.map((move) => line(move, penOf(ratio(move.count, most)))),
    ),
    group(
      { class: "unused", ...dashes },
      unused.map((move) => line(move)),
    ),
  ];
  return { markup: group({ class: "move-counts" }, layers), key };
}
