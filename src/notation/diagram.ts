// Text for ChessBase's diagram fonts, 8x8 only. Each sign comes in a light and a dark form.
import { COLOUR_NAMES, colourOf } from "../board/moves.js";
import { nameOf } from "../board/names.js";
import type { Square } from "../board/types.js";
import { quote } from "../error.js";
import type { Play } from "../tours/read-tour.js";
import { standing } from "./fen.js";
import type { Line, Reading } from "./text.js";
import { cannotHold, unexpected, unreadable } from "./text.js";

const SIDE = 8;
const SIZE = { width: SIDE, height: SIDE };
/** Dark, then light. The "s" has no width: it paints the dark square behind the knight. */
const EMPTY = ["+", "-"];
const PENNY = ["]", "["];
const KNIGHT = ["sn", "n"];
const FRAME = /^x(?:abcdefgh|i{8})y$/;
const RIGHT_EDGE = /^[!-(0‘’“”]?$/;

const signsOf = (line: Line): string => line.text.replace(/[\s,;|]/g, "").toLowerCase();

export function isDiagram(line: Line): boolean {
  return FRAME.test(signsOf(line)) || (/^8(?:s?n|[-+[\]]){8}\D?$/.test(signsOf(line)) && /[+\]]/.test(line.text));
}

/** Whether a line could be a diagram's, once it is known that the text has one. */
export const isDiagramLine = (line: Line): boolean =>
  FRAME.test(signsOf(line)) || /^\d(?:s?n|[-+[\]]){3}/.test(signsOf(line));

export function readDiagram(lines: readonly Line[]): Reading {
  const rows = lines.filter((line) => !FRAME.test(signsOf(line)));
  const knights: Square[] = [];
  const pennies: Square[] = [];
  for (const [at, line] of rows.entries()) {
    const rank = SIDE - at;
    const [label, ...signs] = signsOf(line).match(/sn|./g) ?? [];
    if (rank < 1 || label !== String(rank))
      unexpected(line, line.text, rank < 1 ? "part of the diagram" : `rank ${rank}`);
    for (let file = 0; file < SIDE; file++) {
      const square = (rank - 1) * SIDE + file;
      const colour = colourOf(SIZE, square);
      const sign = signs[file] ?? "";
      if (sign === KNIGHT[colour]) knights.push(nameOf(SIZE, square));
      else if (sign === PENNY[colour]) pennies.push(nameOf(SIZE, square));
      else if (sign !== EMPTY[colour]) {
        const allowed = [EMPTY, PENNY, KNIGHT].map((signs) => quote(signs[colour])).join(", ");
        unexpected(line, sign, `a sign for the ${COLOUR_NAMES[colour]} square ${nameOf(SIZE, square)}: ${allowed}`);
      }
    }
    const edge = signs.slice(SIDE).join("");
    if (!RIGHT_EDGE.test(edge)) unexpected(line, edge, `the right edge of rank ${rank}`);
  }
  if (rows.length < SIDE) unreadable(lines[lines.length - 1], `the diagram has ${rows.length} of its ${SIDE} ranks`);
  return { ...SIZE, ...standing(lines[0], knights, pennies) };
}

export function* writeDiagram({ grid, pennies, path }: Play): Generator<string> {
  if (grid.width !== SIDE || grid.height !== SIDE || grid.holes.size > 0) {
    cannotHold("diagram", "any board but the full 8x8", '"fen"');
  }
  const lines = ["XABCDEFGHY"];
  for (let rank = SIDE; rank >= 1; rank--) {
    let line = String(rank);
    for (let square = (rank - 1) * SIDE; square < rank * SIDE; square++) {
      const signs = square === path.at(-1) ? KNIGHT : pennies.includes(square) || path.includes(square) ? PENNY : EMPTY;
      line += signs[colourOf(SIZE, square)];
    }
    lines.push(line + String.fromCharCode(32 + rank));
  }
  yield [...lines, "xabcdefghy"].join("\n");
}
