// The twin of assembly/game-tree.ts, on low and high halves.
import type { BitboardGraph, VertexSet } from "../../graph/bitboard.js";
import { highHalf, lowHalf } from "../../graph/bitboard.js";
import { has, lowest, sizeOf, withoutLowest } from "../../graph/bits.js";
import type { GameTreeKernel } from "../game-tree.js";
import { UNDECIDED } from "../types.js";
import {
  adjacency,
  after,
  FATAL,
  FREE,
  PASSED,
  result,
  simplify,
  tabulateNeighbours,
  VERTEX,
} from "./game-tree/simplify.js";
import { Table } from "./game-tree/table.js";

const PRIORITY = 6;
const ENTERED = 7;
const PARENT = 8;
const NODE = 9;
const SWAP = 64 * 32 * NODE;
const BY_ONWARD_MOVES = [0, -9, -10, -1, 11, 23];

const stack = /* @__PURE__ */ new Int32Array(SWAP + NODE);
const dark = /* @__PURE__ */ new Int32Array(2);

function priorityOf(child: number): number {
  const freeLow = stack[child + FREE];
  const freeHigh = stack[child + FREE + 1];
  let cost = 5 * (sizeOf(freeLow) + sizeOf(freeHigh));
  if (stack[child + PASSED]) return 54 - cost;
  const vertex = stack[child + VERTEX];
  const flip = has(dark, 0, vertex) ? 0 : -1;
  after(adjacency[2 * vertex] & freeLow, adjacency[2 * vertex + 1] & freeHigh);
  for (let half = 0; half < 2; half++) {
    const fatal = stack[child + FATAL + half];
    const moves = adjacency[2 * vertex + half] & stack[child + FREE + half];
    cost += 12 * sizeOf(fatal) - 24 * sizeOf(fatal & (dark[half] ^ flip)) + 8 * sizeOf(result[half] & fatal);
    for (let rest = moves; rest !== 0; rest = withoutLowest(rest)) {
      const move = 32 * half + lowest(rest);
      cost +=
        BY_ONWARD_MOVES[
          Math.min(5, sizeOf(adjacency[2 * move] & freeLow) + sizeOf(adjacency[2 * move + 1] & freeHigh))
        ];
      cost += 16 * ((fatal >>> move) & 1);
    }
  }
  return 0 - cost;
}

function copyNode(to: number, from: number): void {
  for (let field = 0; field <= PRIORITY; field++) stack[to + field] = stack[from + field];
}

class Search implements GameTreeKernel {
  private table = new Table(1);
  private top = 0;
  private expanded = 0;

  load(graph: BitboardGraph, buckets: number): void {
    adjacency.set(graph.adjacency);
    dark.set([lowHalf(graph.dark), highHalf(graph.dark)]);
    tabulateNeighbours();
    this.table = new Table(buckets);
    this.expanded = 0;
  }

  nodes(): number {
    return this.expanded;
  }

  doubleTable(): boolean {
    this.table = this.table.doubled();
    return true;
  }

  release(): void {
    this.table = new Table(1);
  }

  begin(free: VertexSet, misere: boolean, vertex: number): number {
    this.top = 0;
    stack.set([lowHalf(free), highHalf(free), misere ? 0 : -1, misere ? 0 : -1]);
    const verdict = simplify(stack, 0, vertex, 0);
    if (verdict !== UNDECIDED) return verdict;
    const known = this.table.lookUp(stack, 0);
    return known === UNDECIDED ? known : known ^ stack[PASSED];
  }

  private expand(): number {
    const node = this.top;
    stack[node + ENTERED] = this.expanded++;
    let end = node + NODE;
    for (let half = 0; half < 2; half++) {
      const moves = adjacency[2 * stack[node + VERTEX] + half] & stack[node + FREE + half];
      for (let rest = moves; rest !== 0; rest = withoutLowest(rest)) {
        const verdict = simplify(stack, node, 32 * half + lowest(rest), end);
        if (verdict === 0) return 1;
        if (verdict === UNDECIDED) end += NODE;
      }
    }
    for (let child = node + NODE; child < end; child += NODE) stack[child + PRIORITY] = this.table.lookUp(stack, child);
    for (let child = node + NODE; child < end; child += NODE)
      if (stack[child + PRIORITY] === stack[child + PASSED]) return 1;
    let top = node;
    for (let child = node + NODE; child < end; child += NODE) {
      if (stack[child + PRIORITY] !== UNDECIDED) continue;
      const rank = priorityOf(child);
      stack[child + PRIORITY] = rank;
      copyNode(SWAP, child);
      top += NODE;
      stack[top + PARENT] = node;
      let at = top;
      for (; at > node + NODE && stack[at - NODE + PRIORITY] >= rank; at -= NODE) copyNode(at, at - NODE);
      copyNode(at, SWAP);
    }
    this.top = top;
    return top === node ? 0 : UNDECIDED;
  }

  run(budget: number): number {
    for (; budget > 0; budget--) {
      let verdict = this.expand();
      while (verdict !== UNDECIDED) {
        const { top } = this;
        this.table.remember(stack, top, verdict, this.expanded - stack[top + ENTERED]);
        verdict ^= stack[top + PASSED];
        if (top === 0) return verdict;
        const parent = stack[top + PARENT];
        this.top = verdict === 0 ? parent : top - NODE;
        verdict = this.top === parent ? verdict ^ 1 : UNDECIDED;
      }
    }
    return UNDECIDED;
  }
}

export function tsGameTree(): GameTreeKernel {
  return new Search();
}
