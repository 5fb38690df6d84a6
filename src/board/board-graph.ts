// A board as a graph. The few methods that are about rectangles get the geometry back from `gridOf`.

import { KnightwiseError } from "../error.js";
import { NO_ARCS } from "../graph/arc-set.js";
import type { Colouring } from "../graph/colouring.js";
import { colouringOf } from "../graph/colouring.js";
import type { EdgeSet } from "../graph/edge-set.js";
import { NO_EDGES } from "../graph/edge-set.js";
import { Graph } from "../graph/graph.js";
import type { MoveTable } from "../graph/move-table.js";
import type { Symmetry } from "../graph/types.js";
import type { Budget } from "../runtime/budget.js";
import { automorphismsOf } from "./automorphisms.js";
import type { Grid } from "./grid.js";
import {
  aMove,
  COLOUR_NAMES,
  colourOf,
  isFlat,
  isMove,
  isPlainKnight,
  mostMoves,
  movesFrom,
  pieceName,
} from "./moves.js";
import { nameOf } from "./names.js";
import { shortestLoop } from "./path.js";

/** The board's own dark and light, whether or not every move changes between them. */
export function chequeringOf(grid: Grid): Colouring {
  let excess = (grid.width * grid.height) & 1;
  for (const hole of grid.holes) excess -= 1 - 2 * colourOf(grid, hole);
  const of = (square: number): number => colourOf(grid, square);
  return { excess, isChequered: true, isDisconnected: false, names: COLOUR_NAMES, footnote: "", of };
}

function flatTable({ width, height, leaper }: Grid, budget?: Budget): MoveTable {
  const exits = new (leaper.fileSteps.length <= 8 ? Uint8Array : Int32Array)(width * height);
  const { fileSteps, rankSteps } = leaper;
  const maskAlong = (steps: readonly number[], place: number, extent: number): number =>
    steps.reduce((mask, step, leap) => (place + step >= 0 && place + step < extent ? mask | (1 << leap) : mask), 0);
  const byFile = exits.slice(0, width).map((_, file) => maskAlong(fileSteps, file, width));
  for (let rank = 0, square = 0; rank < height; rank++) {
    const byRank = maskAlong(rankSteps, rank, height);
    for (let file = 0; file < width; file++) exits[square++] = byFile[file] & byRank;
    budget?.tick(width);
  }
  return {
    exits,
    offsets: Int32Array.from(fileSteps, (step, leap) => rankSteps[leap] * width + step),
    rows: undefined,
  };
}

export class BoardGraph extends Graph {
  readonly grid: Grid;

  constructor(grid: Grid, removed = grid.walls) {
    super(grid.width * grid.height, grid.holes, removed);
    this.grid = grid;
  }

  movesFrom(square: number): number[] {
    return movesFrom(this.grid, square);
  }

  nameOf(square: number): string {
    return nameOf(this.grid, square);
  }

  override isMove(from: number, to: number): boolean {
    return isMove(this.grid, from, to);
  }

  override mostMoves(): number {
    return mostMoves(this.grid);
  }

  override moveTable(budget?: Budget): MoveTable {
    return isFlat(this.grid) ? flatTable(this.grid, budget) : super.moveTable(budget);
  }

  /** Line by line across the short side. */
  override nearOrder(budget?: Budget): Int32Array {
    const { width, height, holes } = this.grid;
    const [lines, lineStep, places, placeStep] =
      width <= height ? [height, width, width, 1] : [width, 1, height, width];
    const squares = new Int32Array(this.vertexCount);
    for (let line = 0, at = 0; line < lines; line++) {
      for (let place = 0, square = line * lineStep; place < places; place++, square += placeStep) {
        if (holes.size === 0 || !holes.has(square)) squares[at++] = square;
      }
      budget?.tick(places);
    }
    return squares;
  }

  override symmetries(): Symmetry[] {
    return automorphismsOf({ ...this.grid, walls: NO_EDGES, barred: NO_ARCS });
  }

  override equals(other: Graph): boolean {
    const [a, b] = [this.grid, other instanceof BoardGraph ? other.grid : undefined];
    if (a.named !== b?.named) return false;
    if (a.width !== b?.width || a.height !== b.height || a.surface !== b.surface || a.holes.size !== b.holes.size)
      return false;
    if (a.leaper !== b.leaper && String(a.leaper.leaps) !== String(b.leaper.leaps)) return false;
    for (const hole of a.holes) if (!b.holes.has(hole)) return false;
    return this.removed.equals(other.removed) && a.links.equals(b.links);
  }

  override hasShape(): boolean {
    return !this.grid.named;
  }

  override shortestLoop(): number {
    return shortestLoop(this.grid);
  }

  override pieceName(): string {
    return pieceName(this.grid);
  }

  override aMove(suffix = ""): string {
    return aMove(this.grid, suffix);
  }

  protected remade(holes: ReadonlySet<number>, removed: EdgeSet): Graph {
    return new BoardGraph({ ...this.grid, holes }, removed);
  }

  protected override findColouring(budget?: Budget): Colouring | undefined {
    const { grid } = this;
    if (grid.named) return super.findColouring(budget);
    return grid.leaper.changesColour && isFlat(grid)
      ? chequeringOf(grid)
      : colouringOf(this, budget, chequeringOf(grid));
  }
}

/** A graph's geometry, if it has any. */
export const gridOf = (graph: Graph): Grid | undefined =>
  graph instanceof BoardGraph && !graph.grid.named ? graph.grid : undefined;

/** The geometry, for work that cannot do without. */
export function requireGrid(graph: Graph, work = "this"): Grid {
  const grid = gridOf(graph);
  if (grid) return grid;
  throw new KnightwiseError("unsupported", `${work} needs a board that is a rectangle, and cannot take a graph`);
}

/** The geometry, if the moves are just the knight's on a plane. */
export function plainKnightsGrid(graph: Graph): Grid | undefined {
  const grid = gridOf(graph);
  return grid && isPlainKnight(grid) ? grid : undefined;
}
