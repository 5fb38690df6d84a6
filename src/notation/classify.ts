// Tells what each line looks like, by itself.
import type { Size } from "../board/names.js";
import { locate } from "../board/names.js";
import { isDiagram } from "./diagram.js";
import { isFen } from "./fen.js";
import { isCell, isPacked, toCell } from "./grid/cells.js";
import type { Context } from "./options.js";
import { isPairLine } from "./pairs.js";
import { isPgn } from "./pgn.js";
import type { Line } from "./text.js";

/** A line with a word in it is "prose". "row" is any other that is not one of the rest. */
export type Kind = "json" | "pgn" | "diagram" | "fen" | "moves" | "pairs" | "row" | "rule" | "empty" | "prose";

export interface KindedLine extends Line {
  readonly kind: Kind;
  /** The line as it was given. `text` has spaces in place of a label, and no comment. */
  readonly whole: string;
  /** Words before a colon or an equals sign. */
  readonly label?: string;
}

/** A line is judged by this much of it. The rest can make it an error, but never prose. */
const SAMPLE_LENGTH = 1000;

const JSON_START = /^\s*(?:\{\s*(?:["']?\w+["']?\s*:|\})|"\w+"\s*:)/;
/** A row of single dashes is not one: those are unvisited squares. */
const RULE = /^(?=.*(?:---|===|___|~~~|\*\*\*|\+-|[─━═]))[-=+:|_~*\s\u2500-\u257f]*$/;
const COMMENT = /^\s*(?:#|\/\/|%)/;
/** Where a row's brackets have closed, no cell can follow. R's "[1,]" is a label, and so is "a)". */
const AFTER_BRACKET = /(?<=(?<!,)\]|\}|^\s?\)|\)[),;])[,;]?\s{0,200}(?:#|\/\/|\/\*|%|(?:--|;)(?= *\p{L}{3}))/u;
const LAST_COMMENT = /\s(?:#|\/\/)\s*(\d*[\p{L}×][\p{L}\d]*)/u;
/** How NumPy and its like wrap an array. */
const WRAPPER = /\b(?:[a-z.]*array|tensor|matrix)(?=\(\[)|(?<=\],\s*)dtype=[\w.']+/gi;
/** A date, a time, a size or a measurement. */
const FIGURE = /^(?:\d+([-/.:])\d+\1\d+|\d+:\d\d|\d+\.\d*[1-9]\d*|\d+[x×]\d+)$/i;

const sampleOf = (text: string): string =>
  text.length <= SAMPLE_LENGTH ? text : text.slice(0, SAMPLE_LENGTH).replace(/[^\s,;|]{1,40}$/, "");

export const isComment = ({ whole }: KindedLine): boolean => COMMENT.test(whole);

/** One sign over and over, as people draw a line between two things. It could also be a rank of that sign. */
export const isDivider = ({ text }: Line): boolean => /^\s*([-=_~*#./+])(?: ?\1){1,200}\s*$/.test(text);

/** What stands between a line's separators and brackets. */
export const tokensOf = (text: string): string[] => sampleOf(text).match(/[^\s,;|│┃║"'‘’“”()[\]{}]+/g) ?? [];

/** A name of four letters or more is a word with a number, such as "step1", unless the board has that file. */
function isSquare(name: string, size: Size): boolean {
  const letters = name.replace(/-?\d+$/, "");
  return /^(?:kt|[nsc])?[a-z]{1,2}$|^[a-z]{3}$/i.test(letters) || locate(size, `${letters}1`, "a square") >= 0;
}

/** The names of squares in a text, with any knight's letter. */
export function squaresIn(text: string, size: Size): string[] {
  const names =
    sampleOf(text)
      .replace(/\d+[x×]\d+|\de[-+]\d+/gi, " ")
      .match(/(?<!\p{L})[a-z]+-?\d+/giu) ?? [];
  return names.filter((name) => isSquare(name, size));
}

export function isWord(token: string, context: Context): boolean {
  if (isCell(toCell(token), context)) return false;
  if (FIGURE.test(token)) return true;
  const rest = token.replace(/[a-z]+-?\d+/gi, (name) => (isSquare(name, context.size) ? " " : name));
  return /[a-z]{2}|\d[a-z](?!\d)|[^\P{L}a-z]|\ufffd/iu.test(rest) && !isPacked(token, context);
}

function kindOf(whole: string, context: Context): Kind {
  const text = sampleOf(whole);
  const line = { number: 0, text };
  if (!/[^\s,;]/.test(text) || text.trim() === "|") return "empty";
  if (JSON_START.test(text)) return "json";
  if (isPgn(line)) return "pgn";
  if (isDiagram(line)) return "diagram";
  if (isFen({ number: 0, text: whole })) return "fen";
  if (RULE.test(text)) return "rule";
  const tokens = tokensOf(text);
  // The letters of a wide board's files are not words, but those of a heading such as "x,y" are.
  if (/^\W*a\W+b\W+c\W+d\W/i.test(text)) return "row";
  if (/^\W*(?:x\W+y|y\W+x|i\W+j|r\W+c)\W*$/i.test(text) || tokens.some((token) => isWord(token, context)))
    return "prose";
  // These words mark a grid's last square, but with hardly another cell beside them they are a footer.
  if (tokens.length <= 2 && /\b(?:end|finish|goal)\b/i.test(text)) return "prose";
  const isDrawing = tokens.every((token) => isPacked(token, context) && !/^[a-z]+[1-9]\d*$|[efg]-?[1-9]/i.test(token));
  const squares = isDrawing ? 0 : squaresIn(text, context.size).length;
  // "start" or "end" can be a grid's cell, but not beside the name of a square.
  if (squares > 0 && (COMMENT.test(text) || /\b(?:start|end|finish|goal)\b/i.test(text))) return "prose";
  if (isPairLine(text)) return "pairs";
  const others = tokens.filter((token) => isCell(toCell(token), context) && !/^[-*]|\d\.$/.test(token)).length;
  return squares > 0 && others <= squares + 1 ? "moves" : "row";
}

const blanked = (text: string): string => " ".repeat(text.length);

export function classify({ number, text: whole }: Line, context: Context): KindedLine {
  const sample = sampleOf(whole);
  if (/^[\d ]+$/.test(sample)) return { number, text: whole, whole, kind: "row" };
  if (/^(?:[a-z]{1,2}[1-9]\d*(?:[\s,]+|$))+$/.test(sample)) return { number, text: whole, whole, kind: "moves" };
  // PGN, JSON and diagrams give brackets a meaning of their own.
  const comment = AFTER_BRACKET.exec(sample);
  const hasComment = comment && !["json", "pgn", "diagram"].includes(kindOf(whole, context));
  const code = hasComment ? whole.slice(0, comment.index) : whole;
  const kind = kindOf(code, context);
  if (kind !== "prose" && !/^\s*[a-z]\s*=/i.test(sample)) return { number, text: code, whole, kind };
  const prose: KindedLine = { number, text: whole, whole, kind: "prose" };
  if (COMMENT.test(sample) && !isCell(toCell(tokensOf(sample)[1] ?? "?"), context)) return prose;

  // Without its label or its comment, it may be part of a position.
  const remark = LAST_COMMENT.exec(sampleOf(code));
  const bare = (remark && isWord(remark[1], context) ? code.slice(0, remark.index) : code).replace(WRAPPER, blanked);
  const hasLabel = /^[^\p{L}\d]*\p{L}/u.test(bare) && !/^\W*[a-z]{1,2}\d/i.test(bare);
  const ends = hasLabel ? Array.from(sampleOf(bare).matchAll(/[:=](?!>)/g), ({ index }) => index + 1) : [];
  for (const end of [...ends.slice(0, 3), 0]) {
    const label = bare.slice(0, end);
    const text = blanked(label) + bare.slice(end);
    const rest = kindOf(text, context);
    if (rest === "empty") break;
    if (!["prose", "rule"].includes(rest)) return { number, text, whole, kind: rest, label: label || undefined };
  }
  return prose;
}
