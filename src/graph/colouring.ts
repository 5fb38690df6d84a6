import type { Budget } from "../runtime/budget.js";

/** A colouring is sought on at most this many vertices. */
const MOST_COLOURED = 10_000_000;

/** Colours 0 and 1, such that every edge joins one of each. */
export interface Colouring {
  /** How many more vertices have colour 0 than colour 1. */
  readonly excess: number;
  /** Whether they are a board's own dark and light. Otherwise they go by the distance from the first vertex. */
  readonly isChequered: boolean;
  /** Whether it was seen on the way that the graph is in several parts. The colours then mean nothing to a person. */
  readonly isDisconnected: boolean;
  /** Each colour's name. */
  readonly names: readonly string[];
  /** To follow a message that speaks of colours. */
  readonly footnote: string;
  of(vertex: number): number;
}

/** What a vertex adds to an excess. */
export const signOf = (colouring: Colouring, vertex: number): number => 1 - 2 * colouring.of(vertex);

interface Moves {
  readonly span: number;
  readonly holes: ReadonlySet<number>;
  movesFrom(vertex: number): number[];
  nameOf(vertex: number): string;
}

/** Undefined if the moves have an odd cycle, or are too many to tell. `usual` is given back if it fits them. */
export function colouringOf(moves: Moves, budget?: Budget, usual?: Colouring): Colouring | undefined {
  const { span, holes } = moves;
  if (span > MOST_COLOURED) return undefined;
  // Each vertex's sign: 1 or -1, and 0 for a hole or a vertex not yet reached.
  const signs = new Int8Array(span);
  let parts = 0;
  for (let root = 0; root < span; root++) {
    if (signs[root] !== 0 || holes.has(root)) continue;
    parts++;
    signs[root] = 1;
    for (const stack = [root]; stack.length > 0; budget?.tick(8)) {
      const vertex = stack.pop() as number;
      for (const next of moves.movesFrom(vertex)) {
        if (holes.has(next)) continue;
        if (signs[next] === signs[vertex]) return undefined;
        if (signs[next] === 0) stack.push(next);
        signs[next] = -signs[vertex];
        if (usual?.of(next) === usual?.of(vertex)) usual = undefined;
      }
    }
  }
  if (usual) return { ...usual, isDisconnected: parts > 1 };
  return {
    excess: signs.reduce((sum, sign) => sum + sign, 0),
    isChequered: false,
    isDisconnected: parts > 1,
    names: ["even", "odd"],
    footnote: ` (a square's colour is even or odd by its number of moves from ${moves.nameOf(signs.indexOf(1))})`,
    of: (vertex) => (1 - signs[vertex]) >> 1,
  };
}
