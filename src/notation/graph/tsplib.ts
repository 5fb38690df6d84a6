// TSPLIB's files of Hamiltonian cycle problems: keywords with values, and then sections of numbers.

import type { Move } from "../../board/types.js";
import type { Line } from "../text.js";
import { unexpected, unreadable } from "../text.js";
import type { ParsedGraph } from "./parsed.js";
import { graphOf, numberedVertex, numberedVertices } from "./parsed.js";

const KEYWORD = /^\s*([a-z][a-z_]+)\s*:?\s*(.*?)\s*$/i;

export const isTsplib = (lines: readonly Line[]): boolean =>
  lines
    .slice(0, 100)
    .some(({ text }) => /^\s*(?:DIMENSION\s*:\s*\d+\s*$|(?:EDGE_DATA|NODE_COORD)_SECTION)/i.test(text));

/** A keyword's line, with its value as the text, and the lines of numbers under it. */
type Section = [heading: Line, ...body: Line[]];

function sectionsOf(lines: readonly Line[]): Map<string, Section> {
  const sections = new Map<string, Section>();
  let open: Section | undefined;
  for (const line of lines) {
    if (/^\s*(?:#|%|\/\/|$)/.test(line.text)) continue;
    const [, keyword, text] = KEYWORD.exec(line.text) ?? [];
    if (keyword === undefined) {
      (open ?? unexpected(line, line.text, "a keyword of TSPLIB")).push(line);
      continue;
    }
    const name = keyword.toUpperCase().replace(/_SECTION$/, "");
    if (name === "EOF") break;
    if (sections.has(name) && name !== "COMMENT") unreadable(line, `the file has its ${keyword} already`);
    open = [{ number: line.number, text }];
    sections.set(name, open);
  }
  return sections;
}

/** In an adjacency list each vertex comes before its neighbours and a -1. In either kind of list a further -1 ends all. */
function edgesIn(section: Section, vertices: readonly string[], isAdjacency: boolean): Move[] {
  const edges: Move[] = [];
  let from: string | undefined;
  let isOver = false;
  for (const line of section) {
    for (const word of line.text.match(/\S+/g) ?? []) {
      if (word === "-1") {
        if (from !== undefined && !isAdjacency) unreadable(line, `the edge from ${from} has no second vertex`);
        [isOver, from] = [from === undefined, undefined];
      } else if (isOver) unreadable(line, "the list goes on after the -1 that ends it");
      else if (from === undefined) from = numberedVertex(line, vertices, word);
      else {
        edges.push([from, numberedVertex(line, vertices, word)]);
        if (!isAdjacency) from = undefined;
      }
    }
    if (from !== undefined && !isAdjacency && /\S\s+\S/.test(line.text))
      unreadable(line, "an edge is two vertices; for adjacency lists, write EDGE_DATA_FORMAT : ADJ_LIST");
  }
  if (from !== undefined) unreadable(section[section.length - 1], `the file ends within the edges of ${from}`);
  return edges;
}

function pointsIn([, ...rows]: Section, vertices: readonly string[]): Record<string, [number, number]> {
  return Object.fromEntries(
    rows.map((line) => {
      const [vertex, x, y] = line.text.trim().split(/\s+/);
      return [numberedVertex(line, vertices, vertex), [Number(x), Number(y)]];
    }),
  );
}

export function readTsplib(lines: readonly Line[], directed: boolean): ParsedGraph {
  const sections = sectionsOf(lines);
  const [[type] = [], [format] = [], [dimension] = []] = ["TYPE", "EDGE_DATA_FORMAT", "DIMENSION"].map((name) =>
    sections.get(name),
  );
  if (type && !/^HCP\b/i.test(type.text)) unexpected(type, type.text, "HCP, the one type of TSPLIB that lists edges");
  if (format && !/^(?:EDGE|ADJ)_LIST$/i.test(format.text)) unexpected(format, format.text, "EDGE_LIST or ADJ_LIST");
  if (!dimension) unreadable(lines[0], "a TSPLIB file needs its DIMENSION");
  const data = sections.get("EDGE_DATA") ?? unreadable(dimension, "the file has no EDGE_DATA_SECTION");
  const vertices = numberedVertices(dimension, Number(dimension.text));
  const edges = edgesIn(data, vertices, /^ADJ/i.test(format?.text ?? "")).map(([from, to]) => ({ from, to }));
  const [fixed, points] = [sections.get("FIXED_EDGES"), sections.get("DISPLAY_DATA") ?? sections.get("NODE_COORD")];
  return {
    graph: { ...graphOf(edges, directed, vertices).graph, ...(points && { at: pointsIn(points, vertices) }) },
    ...(fixed && { require: edgesIn(fixed, vertices, false) }),
  };
}
