import { toNamed } from "../../board/named-graph.js";
import type { NamedGraph } from "../../board/types.js";
import { KnightwiseError } from "../../error.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import { jsonValuesOf, subjectOf } from "../json.js";
import type { Context } from "../options.js";
import type { Line } from "../text.js";
import { exactLinesOf, requireText, unreadable } from "../text.js";
import { isDimacs, readDimacs } from "./dimacs.js";
import { readEdgeList } from "./edge-list.js";
import type { ParsedGraph } from "./parsed.js";
import { graphOf } from "./parsed.js";
import { isTsplib, readTsplib } from "./tsplib.js";

export interface GraphOptions {
  /** Each edge leads only from its first vertex to its second, unless the text says otherwise of it. */
  directed?: boolean | undefined;
}

/** The field `graph`, whatever has that field, or a bare list of edges. A third number in an edge is its weight. */
function readJsonGraph(lines: readonly Line[], directed: boolean): ParsedGraph {
  const [line] = jsonValuesOf(lines);
  const data = subjectOf(line) as { graph?: NamedGraph; edges?: unknown };
  const given = (Array.isArray(data) ? { edges: data } : data.edges ? data : data.graph) as NamedGraph;
  if (!Array.isArray(given?.edges)) unreadable(line, 'the JSON has no "edges", and no "graph" that has them');
  const rows = given.edges as readonly unknown[][];
  const isWeighted = (row: unknown[]): boolean => row?.length === 3 && typeof row[2] === "number";
  const edges = rows.map((row) => (isWeighted(row) ? row.slice(0, 2) : row));
  const graph = toNamed({ ...given, edges, ...(directed && { directed }) } as unknown as NamedGraph).given;
  const written = rows
    .filter(isWeighted)
    .map(([from, to, weight]) => ({ from: `${from}`, to: `${to}`, weight: weight as number }));
  return { ...graphOf(written, graph.directed === true), graph };
}

const PARSE_GRAPH: Signature = { name: "parseGraph", fields: [], options: ["directed"] };

/** `parseGraph`, which also tells `skip` of each line that it passes over. */
export function readGraph(text: string, options: GraphOptions, skip: Context["skip"] = () => {}): ParsedGraph {
  checkCall(PARSE_GRAPH, {}, options);
  requireText(text);
  if (/[\0\ufffd]/.test(text))
    throw new KnightwiseError("bad-notation", "the graph's text is damaged; save it as UTF-8");
  const { directed = false } = options;
  const lines = exactLinesOf(text);
  if (/^\s*(?:\{\s*["}]|\[\s*\[)/.test(text)) return readJsonGraph(lines, directed);
  if (isTsplib(lines)) return readTsplib(lines, directed);
  return isDimacs(lines) ? readDimacs(lines, directed) : readEdgeList(lines, directed, skip);
}

/** Reads an edge list, a TSPLIB file of the type HCP, DIMACS or JSON. The result's `graph` is the field of a problem. */
export const parseGraph = (text: string, options: GraphOptions = {}): ParsedGraph => readGraph(text, options);
