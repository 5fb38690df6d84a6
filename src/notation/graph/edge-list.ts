// An edge list: a line for each edge, with its two vertices and perhaps a weight.

import { KnightwiseError, quote } from "../../error.js";
import type { Context } from "../options.js";
import type { Line } from "../text.js";
import { unreadable } from "../text.js";
import type { ParsedGraph, WrittenEdge } from "./parsed.js";
import { graphOf, numberedVertices } from "./parsed.js";
import type { Row } from "./rows.js";
import { rowsOf } from "./rows.js";

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

const NOUN = "(?:node|vertex|id|name|city)";
const FROM = new RegExp(`^(?:(?:source|from|src|origin|start|tail)${NOUN}*|${NOUN}+(?:1|a|from)|u|v1)$`);
const TO = new RegExp(`^(?:(?:target|to|dst|dest|destination|end|head)${NOUN}*|${NOUN}+(?:2|b|to)|v|v2)$`);
const WEIGHT = /^(?:weight|cost|length|dist|distance|w)$/;

/** The place of each column, or -1. */
interface Columns {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
  /** Gephi's column, which says "Directed" or "Undirected". */
  readonly type: number;
}

/** A header may stand under a title of so many lines. */
const MOST_TITLE_ROWS = 5;

const wordsOf = ({ fields }: Row): string[] => fields.map((field) => field.toLowerCase().replace(/[\s_.-]/g, ""));

/** The columns that a row names, if it is a header. Words such as "start" or "u" are vertices if they come again. */
function columnsIn(row: Row, rest: readonly Row[]): Columns | undefined {
  const words = wordsOf(row);
  const [from, to, weight] = [FROM, TO, WEIGHT].map((pattern) => words.findIndex((word) => pattern.test(word)));
  if (from < 0 || to < 0) return undefined;
  const isUsual = /^(?:source|from)$/.test(words[from]) && /^(?:target|to)$/.test(words[to]);
  const names = [row.fields[from], row.fields[to]];
  if (!isUsual && rest.some(({ fields }) => names.includes(fields[from]) || names.includes(fields[to])))
    return undefined;
  const hasThird = from + to === 1 && rest.every(({ fields }) => !fields[2] || NUMBER.test(fields[2]));
  const column = weight < 0 && hasThird ? 2 : weight;
  return { from, to, weight: rest.some(({ fields }) => fields[column]) ? column : -1, type: words.indexOf("type") };
}

const isNumeric = ({ fields }: Row): boolean => fields.every((field) => NUMBER.test(field));

/** The vertices, if the first row gives the number of vertices and that of the edges which follow. */
function verticesCounted([first, ...rest]: readonly Row[]): string[] | undefined {
  const [count, edges] = first.fields.map(Number);
  if (first.fields.length !== 2 || edges !== rest.length || !Number.isInteger(count) || edges === 0) return undefined;
  const numbers = rest
    .flatMap(({ fields }) => fields.slice(0, 2))
    .map((name) => (/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : NaN));
  const least = numbers.includes(0) ? 0 : 1;
  if (!numbers.every((number) => number < least + count)) return undefined;
  if (edges < count && least === 1 && rest[0].fields.length === 2) {
    const remedy = 'delete it if it is the counts, or write "source target" above it';
    unreadable(first.line, `this could be an edge, or the counts of the vertices and the edges; ${remedy}`);
  }
  return numberedVertices(first.line, count, least);
}

/** Without a header, a further field is more likely a name with a space, or a list of neighbours, than data to pass over. */
function requireEdge({ line, fields }: Row, first: Row): void {
  const remedy =
    'give one edge a line, put a name with a separator in quotes, or add a header such as "source,target,label"';
  if (fields.length > 3)
    unreadable(line, `this line has ${fields.length} fields, and an edge has two and a weight; ${remedy}`);
  if (fields.length === 3 && !NUMBER.test(fields[2]))
    unreadable(line, `${quote(fields[2])} is not a weight; ${remedy}`);
  if (fields.length > 1 && fields.length !== first.fields.length)
    unreadable(
      line,
      `this line has ${fields.length} fields, but line ${first.line.number} has ${first.fields.length}; ${remedy}`,
    );
}

/** NaN for what is no number, and for "8.000", which may be eight or eight thousand. */
function weightIn(field = ""): number {
  const text = field.normalize("NFKC").replace("−", "-");
  return NUMBER.test(text) && !/^[-+]?\d{1,3}\.\d{3}$/.test(text) ? Number(text) : NaN;
}

function edgeIn({ line, fields, isOneWay }: Row, columns: Columns): WrittenEdge {
  const [from, to, weight] = [fields[columns.from], fields[columns.to], fields[columns.weight]];
  if (!from || !to) {
    const remedy = 'begin a title with "#", and write a vertex that has no edge twice';
    unreadable(line, `${quote(line.text.trim())} is not an edge, which has two vertices; ${remedy}`);
  }
  const type = columns.type < 0 ? undefined : /^(un)?directed$/i.exec(fields[columns.type]);
  return { from, to, weight: columns.weight < 0 ? undefined : weightIn(weight), isOneWay: type ? !type[1] : isOneWay };
}

export function readEdgeList(lines: readonly Line[], directed: boolean, skip: Context["skip"]): ParsedGraph {
  const all = rowsOf(lines);
  if (all.length === 0) throw new KnightwiseError("bad-notation", "the text holds no edge");
  for (const [at, row] of all.slice(0, MOST_TITLE_ROWS + 1).entries()) {
    const rows = all.slice(at + 1);
    const columns = columnsIn(row, rows);
    if (!columns) continue;
    const above = all.slice(0, at);
    const isUsed = (name: string): boolean => rows.some(({ fields }) => fields.includes(name));
    if (above.some(({ fields }) => fields.length > 1 && fields.slice(0, 2).some(isUsed))) break;
    if (rows.length === 0) unreadable(row.line, "there is no edge under this header");
    for (const { line } of above) skip(line);
    // Files that were joined have the header again.
    const edges = rows.filter(({ line }) => line.text !== row.line.text).map((each) => edgeIn(each, columns));
    return graphOf(edges, directed);
  }
  // Words above and below a list of numbers are no edges. They would be apart from all the others.
  const hasNoNumber = ({ fields }: Row): boolean => !fields.slice(0, 2).some((field) => NUMBER.test(field));
  const [top, bottom] = [all.findIndex((row) => !hasNoNumber(row)), all.findLastIndex((row) => !hasNoNumber(row))];
  const numbered = all.slice(top, bottom + 1);
  const isNumbered = top >= 0 && 2 * numbered.length > all.length && numbered.every(isNumeric);
  if (isNumbered) for (const { line } of [...all.slice(0, top), ...all.slice(bottom + 1)]) skip(line);
  const body = isNumbered ? numbered : all;
  const vertices = verticesCounted(body);
  const rows = vertices ? body.slice(1) : body;
  const edges = rows.map((row) => {
    requireEdge(row, rows[0]);
    return edgeIn(row, { from: 0, to: 1, weight: row.fields.length > 2 ? 2 : -1, type: -1 });
  });
  return graphOf(edges, directed, vertices);
}
