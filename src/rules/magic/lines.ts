import { requireGrid } from "../../board/board-graph.js";
import { fileName } from "../../board/names.js";
import type { MagicLines } from "../../board/types.js";
import type { Graph } from "../../graph/graph.js";

/** A rank or a file that has a square. */
export interface Line {
  readonly family: "ranks" | "files";
  /** "rank 3", or "file c". */
  readonly name: string;
  readonly squares: readonly number[];
  /** Its share of all the steps. This need not be an integer. */
  readonly sum: number;
}

/** The ranks from the first up, and then the files. */
export function linesOf(graph: Graph, which: MagicLines): Line[] {
  const { width, height } = requireGrid(graph, "magic");
  const total = (graph.vertexCount * (graph.vertexCount + 1)) / 2;
  return (which === "both" ? (["ranks", "files"] as const) : [which]).flatMap((family) => {
    const isRank = family === "ranks";
    const lines = Array.from({ length: isRank ? height : width }, (_, at) => ({
      family,
      name: isRank ? `rank ${at + 1}` : `file ${fileName(at)}`,
      squares: [] as number[],
    }));
    for (const square of graph.vertices())
      lines[isRank ? Math.floor(square / width) : square % width].squares.push(square);
    const filled = lines.filter(({ squares }) => squares.length > 0);
    return filled.map((line) => ({ ...line, sum: total / filled.length }));
  });
}
