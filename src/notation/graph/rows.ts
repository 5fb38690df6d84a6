// Cuts the lines of an edge list into fields.

import type { Line } from "../text.js";
import { unreadable } from "../text.js";

export interface Row {
  readonly line: Line;
  readonly fields: readonly string[];
  /** What an arrow between the first two fields says. */
  readonly isOneWay?: boolean | undefined;
}

/** A field that may hold separators: in double quotes, which are doubled within it; in single ones; or a tuple. */
const ENCLOSED = String.raw`"((?:[^"]|"")*)"|'([^']*)'|(\([^()]*\))`;
const ARROW = "<->|<-|-{1,2}>|→|--| - ";
/** In order of preference. */
const SEPARATORS = ["\t", ";", ",", String.raw`\|`, ARROW, String.raw`\s+`, "-"];

const COMMENT = /^\s*(?:#|%|\/\/|```)|^"?sep=."?$/;
/** A sign with no space after it may be part of a name, as in "Room #5". */
const LAST_COMMENT = /\s(?:#|\/\/)\s[^"]*$/;
/** NetworkX writes an edge's data after it. */
const EDGE_DATA = /\s\{(?:.*?['"]weight['"]: *([-\d.e]+))?[^{}]*\}\s*$/;
/** A line that is one pair, as a program prints it. */
const BRACKETED = /^\s*[([]([^()[\]]*)[)\]],?\s*$/;

/** A space that only looks like one would make two vertices of one name. */
function bare(line: Line): Line {
  if (!/[#/{([\u00a0-\uffff]/.test(line.text)) return line;
  const text = line.text
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(LAST_COMMENT, "")
    .replace(BRACKETED, "$1");
  return { ...line, text: text.replace(EDGE_DATA, (_, weight) => (weight ? ` ${weight}` : "")) };
}

/** The first separator that most lines have outside their quotes. */
function separatorOf(lines: readonly Line[]): string {
  const sample = lines
    .slice(0, 200)
    .map(({ text }) => text.replace(new RegExp(ENCLOSED, "g"), "_").replace(/^ +| +$/g, ""));
  // In "0,0 0,1" the commas belong to the names.
  const havePoints = (text: string): boolean => /^-?\d+(?:,-?\d+)+\s+(?:\D+\s)?-?\d+(?:,-?\d+)+(?:\s|$)/.test(text);
  const isUsed = (separator: string): boolean =>
    2 * sample.filter((text) => new RegExp(String.raw`\S *(?:${separator})+ *\S`).test(text)).length > sample.length;
  const mayBeCommas = 2 * sample.filter(havePoints).length <= sample.length;
  return SEPARATORS.find((separator) => (separator !== "," || mayBeCommas) && isUsed(separator)) ?? ",";
}

function cutterOf(separator: string): (line: Line) => Row {
  const field = new RegExp(`(?: *(?:${ENCLOSED}) *?|(.*?))(${separator}|$)`, "ys");
  const plain = new RegExp(separator);
  return (line) => {
    const text = separator.length === 1 ? line.text : line.text.trim();
    if (separator !== ARROW && !/["'(]/.test(text))
      return { line, fields: text.split(plain).map((each) => each.trim()) };
    const [fields, arrows]: string[][] = [[], []];
    field.lastIndex = 0;
    do {
      const [, double, single, tuple, unquoted, after] = field.exec(text) as RegExpExecArray;
      if (unquoted?.trimStart().startsWith('"'))
        unreadable(line, "a quotation mark is not closed at the end of its name");
      fields.push(double?.replaceAll('""', '"') ?? single ?? tuple ?? unquoted.trim());
      arrows.push(after);
    } while (arrows.at(-1));
    if (separator !== ARROW) return { line, fields };
    if (fields.length > 2) unreadable(line, "this line has more than one edge; give each a line of its own");
    return { line, fields: arrows[0] === "<-" ? fields.reverse() : fields, isOneWay: /^(?:<-|-+>|→)$/.test(arrows[0]) };
  };
}

/** The rows that hold anything, without the empty columns that a spreadsheet leaves on either side. */
export function rowsOf(all: readonly Line[]): Row[] {
  const lines = all.filter(({ text }) => /[^\s,;"]/.test(text) && !COMMENT.test(text)).map(bare);
  const separator = separatorOf(lines);
  const [cut, bySpaces] = [separator, String.raw`\s+`].map(cutterOf);
  let rows = lines.map(cut);
  // A list that is lined up with tabs may have spaces in some lines.
  if (
    separator === "\t" &&
    rows.every(({ fields }) => fields.length === 1 || !fields.some((each) => each.includes(" ")))
  )
    rows = rows.map((row) => (row.fields.length === 1 || /\S\t{2,}\S/.test(row.line.text) ? bySpaces(row.line) : row));
  const indent = rows.reduce((least, { fields }) => Math.min(least, fields.findIndex(Boolean)), Infinity);
  const hashed = all.find(({ text }) => /^#[^\s#]/.test(text));
  if (hashed && rows.some(({ fields }) => fields.some((each) => each.startsWith("#"))))
    unreadable(hashed, 'this could be a comment or an edge; put a space after the "#", or the name in quotes');
  return rows.map((row) =>
    indent === 0 && row.fields.at(-1)
      ? row
      : { ...row, fields: row.fields.slice(indent, row.fields.findLastIndex(Boolean) + 1) },
  );
}
