// What a grid's cell may hold.
import type { ReadOptions } from "../options.js";
import type { Line } from "../text.js";

/** A whole number from 0, or else the cell's text in small letters. */
export type Cell = number | string;

export interface Row {
  readonly line: Line;
  readonly cells: readonly Cell[];
  /** How many of the line's first words were labels. Undefined where the line's spacing means nothing. */
  readonly labels?: number;
}

export const HOLE = /^(?:#+|x+|[█■]+)$/;
export const START = /^(?:start|[snk♘♞])$/;
export const END = /^(?:end|finish|goal|[efg])$/;
/** "No value", as programs print it. */
export const MISSING = /^(?:<?na>?|#?n\/a|nan|-?inf(?:inity)?)$/;
/** The fillers that mean the same as each other. */
const FILLERS = [/^(?:\.+|-+|_+|[·□o])$/, /^\?+$/, /^(?:null|none|nil)$/, MISSING];

export function toCell(text: string): Cell {
  const [, marked] = /^[-*_]+(\d+)[-*_]+$/.exec(text) ?? [];
  const number = marked ?? /^-?\d+(?:\.\d*)?(?:e[-+]\d+)?$/i.exec(text)?.[0];
  if (number === undefined || !Number.isInteger(Number(number))) return text.toLowerCase();
  return Number(number) < 0 ? String(Number(number)) : Math.abs(Number(number));
}

/** Equal for the fillers that mean the same, and undefined for what is no filler. */
export function fillerKind(sign: string): unknown {
  return /^(?:|\*|-\d+)$/.test(sign) ? sign : FILLERS.find((kind) => kind.test(sign));
}

export function holeCell({ holeSign }: ReadOptions): Cell | undefined {
  return holeSign === undefined
    ? undefined
    : toCell(
        String(holeSign)
          .trim()
          .replace(/^blank$/i, ""),
      );
}

export function isCell(cell: Cell, options: ReadOptions): boolean {
  if (typeof cell === "number" || cell === holeCell(options)) return true;
  return HOLE.test(cell) || START.test(cell) || END.test(cell) || fillerKind(cell) !== undefined;
}

/** Whether a text could be cells of one character each. */
export const isPacked = (text: string, options: ReadOptions): boolean =>
  /[^a-z]|^[xos]+$/i.test(text) && Array.from(text).every((sign) => sign === " " || isCell(toCell(sign), options));

const BAR = /[|│┃║]/;

/** Cells are divided by spaces, or by separators, between two of which a cell may be empty. */
export function cellsOf(text: string): Cell[] {
  const cells: Cell[] = [];
  for (const field of text.split(/[,;|│┃║\t]/)) {
    const before = cells.length;
    const bare = field.replace(/["']/g, "").replace(/[^\S ]/g, " ");
    // A plain number makes no string, since a grid may have many millions.
    for (let at = 0; at < bare.length; at++) {
      const start = at;
      let number = 0;
      for (let code = bare.charCodeAt(at); at < bare.length && code !== 32; code = bare.charCodeAt(++at)) {
        number = code >= 48 && code <= 57 && number >= 0 ? 10 * number + code - 48 : -1;
      }
      if (at > start) cells.push(number >= 0 ? number : toCell(bare.slice(start, at)));
    }
    if (cells.length === before) cells.push("");
  }
  return BAR.test(text.trimStart()[0] ?? "") ? cells.slice(1, cells.at(-1) === "" ? -1 : undefined) : cells;
}
