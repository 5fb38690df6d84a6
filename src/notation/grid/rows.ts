// From a grid's lines to rows of cells, and from those to boards if there are several.
import type { KindedLine } from "../classify.js";
import type { Line } from "../text.js";
import { unreadable } from "../text.js";
import type { Cell, Row } from "./cells.js";
import { cellsOf, HOLE, toCell } from "./cells.js";
import { fileLabels } from "./labels.js";

/** Rows in brackets, as JSON, Python, C and Lisp have them, may share a line or span several. */
function bracketedRows(lines: readonly Line[]): Row[] {
  const rows: Row[] = [];
  // With one pair of brackets, as in MATLAB, a semicolon or a new line ends a row.
  const isFlat = lines.reduce((count, { text }) => count + text.split(/[[({]/, 3).length - 1, 0) === 1;
  let [depth, closed] = [0, 0];
  let cells: Cell[] | undefined;
  for (const line of lines) {
    if (isFlat) cells = undefined;
    const endsRow = isFlat && /\w[ ,]+\w/.test(line.text);
    for (const [token] of line.text.matchAll(/[[\](){};]|[^[\](){}\s,;|"']+/g)) {
      if (token === ";") cells = endsRow ? undefined : cells;
      else if ("[({".includes(token)) [depth, cells] = [depth + 1, undefined];
      else if ("])}".includes(token)) [depth, closed, cells] = [depth - 1, closed + 1, undefined];
      else {
        if (!cells && closed > 1) unreadable(line, "a second board begins here; give one, or put a blank line between");
        if (!cells) [cells, closed] = [[], 0];
        if (cells.length === 0) rows.push({ line, cells });
        cells.push(toCell(token));
      }
    }
  }
  if (depth !== 0) unreadable(lines[lines.length - 1], "the brackets do not match; the text may be cut short");
  return rows;
}

/** Blank rows and columns round a grid with no blank of its own are a spreadsheet's padding, not squares. */
export function withoutPadding(rows: readonly Row[]): readonly Row[] {
  if (!rows.some(({ cells }) => cells.includes(""))) return rows;
  const used = new Set<number>();
  for (const { cells } of rows) for (const [file, cell] of cells.entries()) if (cell !== "") used.add(file);
  const filled = rows
    .map((row) => ({ ...row, cells: row.cells.filter((cell) => cell !== "") }))
    .filter(({ cells }) => cells.length > 0);
  return used.size * filled.length > 1 && filled.every(({ cells }) => cells.length === used.size) ? filled : rows;
}

/** A rule such as "--- ---" is a row of unvisited squares if the other rows use its sign for that. */
function withoutRules(lines: readonly KindedLine[]): readonly KindedLine[] {
  if (!lines.some(({ kind }) => kind === "rule")) return lines;
  const rows = lines.filter(({ kind }) => kind === "row").map(({ text }) => cellsOf(text));
  const signs = new Set(rows.flatMap((cells) => cells.filter((cell) => typeof cell === "string")));
  const packed = rows.every(({ length }) => length === 1) ? [...signs] : [];
  const isUsed = (cell: Cell): boolean =>
    signs.has(cell as string) || packed.some((row) => row.length === `${cell}`.length && row.includes(`${cell}`[0]));
  return lines.filter(({ kind, text }) => kind !== "rule" || (/[-_]/.test(text) && cellsOf(text).every(isUsed)));
}

/** In a box with tall cells, the lines between two rules are one row: all but one of them are blank, or shade holes. */
function withoutTallCells(lines: readonly KindedLine[]): readonly KindedLine[] {
  const bands: KindedLine[][] = [[]];
  for (const line of lines) {
    if (line.kind === "rule") bands.push([]);
    else bands[bands.length - 1].push(line);
  }
  const tall = bands.filter(({ length }) => length > 1);
  if (tall.length < 2 || tall.some(({ length }) => length !== tall[0].length)) return lines;
  const spare = new Set<KindedLine>();
  for (const band of tall) {
    const marked = band.filter(({ text }) => cellsOf(text).some((cell) => cell !== ""));
    const written = marked.filter(({ text }) => cellsOf(text).some((cell) => cell !== "" && !HOLE.test(`${cell}`)));
    if (written.length > 1) return lines;
    for (const line of band) if (line !== (written[0] ?? marked[0] ?? band[0])) spare.add(line);
  }
  return lines.filter((line) => !spare.has(line));
}

/** Markdown's rule may have single dashes, which only other unvisited squares tell from a rank of them. */
function withoutMarkdownRule(lines: readonly Line[]): readonly Line[] {
  const isDash = (cell: Cell): boolean => /^:?-+:?$/.test(String(cell));
  const [head, rule] = lines;
  if (!rule?.text.includes("|") || !cellsOf(rule.text).every(isDash)) return lines;
  const rest = lines.filter((line) => line !== rule);
  if (!rest.some(({ text }) => cellsOf(text).some(isDash))) return rest;
  if (fileLabels(cellsOf(head.text))) unreadable(rule, 'this could be a rule or an unvisited rank; write "---" or "."');
  return lines;
}

/** R's "[,1]" and "[1,]", as plain numbers in the same place. */
const withoutIndexBrackets = (text: string): string =>
  text.includes("[")
    ? text.replace(/\[,(\d+)\]|^\s*\[(\d+),\](?!\s*,?\s*$)/g, (whole, a, b) => (a ?? b).padStart(whole.length))
    : text;

export function rowsOf(given: readonly KindedLine[]): readonly Row[] {
  const lines = withoutMarkdownRule(withoutRules(withoutTallCells(given))).map(({ number, text }) => ({
    number,
    text: withoutIndexBrackets(text),
  }));
  const written = lines.find(({ text }) => text.trim() !== "");
  if (!written) return [];
  if (/^\s*[[({]/.test(written.text)) return bracketedRows(lines);
  // A line of tabs that is not as long as a row is only a blank line.
  const width = cellsOf(written.text).length;
  const rows = lines.map((line) => ({
    line,
    cells: cellsOf(line.text),
    labels: /[,;\t]/.test(line.text) ? undefined : 0,
  }));
  return rows.filter(({ line, cells }) => cells.length === width || line.text.trim() !== "");
}
