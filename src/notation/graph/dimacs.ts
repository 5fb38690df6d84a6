// DIMACS: "c" comments, the line "p edge 12 19" with the counts, and then "e 5 7" for an edge or "a 5 7 3" for an arc.

import { counted } from "../../words.js";
import type { Line } from "../text.js";
import { unexpected, unreadable } from "../text.js";
import type { ParsedGraph, WrittenEdge } from "./parsed.js";
import { graphOf, numberedVertex, numberedVertices } from "./parsed.js";

const PROBLEM = /^\s*p\s+[a-z]+\s+(\d+)\s+(\d+)\s*$/i;
const EDGE = /^\s*(?:([ea])\s+)?(\d+)\s+(\d+)(?:\s+(-?\d+(?:\.\d*)?))?\s*$/i;

const isData = ({ text }: Line): boolean => !/^\s*(?:c(?!\S)|#|%|\/\/|$)/i.test(text);

export const isDimacs = (lines: readonly Line[]): boolean => PROBLEM.test(lines.find(isData)?.text ?? "");

export function readDimacs(lines: readonly Line[], directed: boolean): ParsedGraph {
  // An "n" line gives a vertex a value, which no tour depends on.
  const [problem, ...rest] = lines.filter((line) => isData(line) && !/^\s*n\s/i.test(line.text));
  const [, vertexCount, edgeCount] = (PROBLEM.exec(problem.text) as string[]).map(Number);
  const vertices = numberedVertices(problem, vertexCount);
  const edges = rest.map((line): WrittenEdge => {
    const [, kind, from, to, weight] = EDGE.exec(line.text) ?? unexpected(line, line.text, 'an edge such as "e 1 2"');
    return {
      from: numberedVertex(line, vertices, from),
      to: numberedVertex(line, vertices, to),
      weight: weight === undefined ? undefined : Number(weight),
      isOneWay: kind?.toLowerCase() === "a" || undefined,
    };
  });
  // Published files differ on whether an edge is written, or counted, once or both ways.
  if (![edgeCount, 2 * edgeCount, edgeCount / 2].includes(edges.length))
    unreadable(problem, `this line promises ${counted(edgeCount, "edge")}, but the file has ${edges.length}`);
  return graphOf(edges, directed, vertices);
}
