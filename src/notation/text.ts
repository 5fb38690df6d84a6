// What every reader shares: clean lines, the title, and errors that give their place.
import type { Position } from "../board/types.js";
import { KnightwiseError, quote } from "../error.js";

export interface Line {
  /** From 1, in the text as it was given. */
  readonly number: number;
  readonly text: string;
}

/** What a text says, before its moves are checked. It has a size only if its form holds one. */
export type Reading = Position;

/**
 * The lines that are neither blank nor a code fence, with the invisible and typographic differences ironed out.
 * A line of tabs is kept: it may be a spreadsheet's empty row.
 */
export function linesOf(text: string): Line[] {
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll("…", "...")
    .split(/\r\n|[\r\n\u0085\u2028\u2029]/)
    .map((line, at) => ({ number: at + 1, text: line }))
    .filter((line) => /[^\s]|\t/.test(line.text) && !line.text.startsWith("```"));
}

export function unreadable(line: Line, cause: string): never {
  throw new KnightwiseError("bad-notation", `line ${line.number}: ${cause}`);
}

/** Refuses a piece of a line, saying what should have been there. */
export function unexpected(line: Line, piece: string, expected: string): never {
  const hint = piece.includes("\ufffd") || piece.includes("\0") ? " (the file may need saving as UTF-8)" : "";
  unreadable(line, `${quote(piece)} is not ${expected}${hint}`);
}

/** Refuses to write a position in a form that would lose part of it. */
export function cannotHold(form: string, what: string, instead: string): never {
  throw new KnightwiseError("bad-position", `the form "${form}" cannot hold ${what}; use ${instead}`);
}
