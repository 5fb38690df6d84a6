// The search on a bipartite graph. Each colour is one int32, and the two swap roles at every move: "own" is
// the colour of the vertex to be entered, "far" the other. That is about twice as fast as low and high halves.

import { highHalf, lowHalf, MAX_VERTICES, members } from "../../../graph/bitboard.js";
import { lowest, prefer, sizeOf, withoutLowest } from "../../../graph/bits.js";
import type { PathQuery, PathSearch } from "../../types.js";
import { writeImages } from "./images.js";

// A frame's fields. The first five are pairs: own, then far.
const FREE = 0;
const ONES = 2;
const TWOS = 4;
const FOURS = 6;
const THIN = 8;
/** These are all of one colour. */
const LASTS = 10;
const MOVES = 11;
const DEPTH = 12;
const FRAME = 13;

export const ORDERED_ABOVE = 24;

export class BipartiteSearch implements PathSearch {
  private readonly query: PathQuery;
  private readonly length: number;
  private readonly neighbours = new Int32Array(MAX_VERTICES);
  private readonly required = new Int32Array(MAX_VERTICES);
  private readonly frames = new Int32Array((MAX_VERTICES + 1) * FRAME);
  private readonly path = new Uint8Array(MAX_VERTICES);
  private top = 0;

  constructor(query: PathQuery) {
    const { graph, all, first, lasts } = query;
    const { frames, neighbours } = this;
    const halves = [lowHalf(all), highHalf(all)];
    const vertices = members(all);
    for (const vertex of vertices) {
      const farHalf = (vertex >> 5) ^ 1;
      neighbours[vertex] = graph.adjacency[2 * vertex + farHalf] & halves[farHalf];
      this.required[vertex] = query.required[2 * vertex + farHalf];
      const spare = sizeOf(neighbours[vertex]) - 2;
      const role = (vertex ^ first) >> 5;
      frames[FREE + role] |= 1 << vertex;
      if (spare & 1) frames[ONES + role] |= 1 << vertex;
      if (spare & 2) frames[TWOS + role] |= 1 << vertex;
      if (spare & 4) frames[FOURS + role] |= 1 << vertex;
      if (spare < 0) frames[THIN + role] |= 1 << vertex;
    }
    frames[LASTS] = lowHalf(lasts) | highHalf(lasts);
    frames[MOVES] = 1 << first;
    this.query = query;
    this.length = vertices.length;
  }

  prefix(): Uint8Array | undefined {
    return this.top < 0 ? undefined : this.path.slice(0, this.frames[this.top + DEPTH]);
  }

  abandon(length: number): void {
    while (this.top >= 0 && this.frames[this.top + DEPTH] >= length) this.top -= FRAME;
  }

  run(budget: number, most: number, batch: Uint8Array): number {
    const { query, frames, neighbours, required, path, length } = this;
    const firstHalf = query.first >> 5;
    const view = new DataView(batch.buffer, batch.byteOffset);
    let top = this.top;
    let found = 0;
    while (top >= 0 && budget > 0) {
      let free = frames[top + FREE];
      let farFree = frames[top + FREE + 1];
      let ones = frames[top + ONES];
      let farOnes = frames[top + ONES + 1];
      let twos = frames[top + TWOS];
      let farTwos = frames[top + TWOS + 1];
      let fours = frames[top + FOURS];
      let farFours = frames[top + FOURS + 1];
      let thin = frames[top + THIN];
      let farThin = frames[top + THIN + 1];
      let lasts = frames[top + LASTS];
      let moves = frames[top + MOVES];
      let depth = frames[top + DEPTH];
      top -= FRAME;

      while (moves !== 0) {
        let move = moves;
        if (withoutLowest(moves) !== 0) {
          if (length - depth > ORDERED_ABOVE) move = prefer(prefer(prefer(prefer(moves, thin), ~fours), ~twos), ~ones);
          move &= -move;
          top += FRAME;
          frames[top + FREE] = free;
          frames[top + FREE + 1] = farFree;
          frames[top + ONES] = ones;
          frames[top + ONES + 1] = farOnes;
          frames[top + TWOS] = twos;
          frames[top + TWOS + 1] = farTwos;
          frames[top + FOURS] = fours;
          frames[top + FOURS + 1] = farFours;
          frames[top + THIN] = thin;
          frames[top + THIN + 1] = farThin;
          frames[top + LASTS] = lasts;
          frames[top + MOVES] = moves ^ move;
          frames[top + DEPTH] = depth;
        }
        budget--;
        const base = ((firstHalf ^ depth) & 1) << 5;
        const vertex = base | (31 - Math.clz32(move));
        const near = neighbours[vertex];
        path[depth++] = vertex;
        const left = length - depth;

        if (left <= 1) {
          if ((left === 0 ? lasts & move : lasts & farFree & near) === 0) break;
          if (left === 1) path[depth] = (base ^ 32) | lowest(farFree);
          if (query.images.count > 0) writeImages(query, path, length, found, view);
          if (++found === most) budget = 0;
          break;
        }

        const leftFree = free ^ move;
        const nextOnes = farOnes ^ near;
        const nextTwos = farTwos ^ (near & nextOnes);
        const nextFours = farFours ^ (near & nextOnes & nextTwos);
        const nextThin = (farThin | (near & nextOnes & nextTwos & nextFours)) & farFree;
        free = farFree;
        farFree = leftFree;
        farOnes = ones;
        farTwos = twos;
        farFours = fours;
        farThin = thin & leftFree;
        ones = nextOnes;
        twos = nextTwos;
        fours = nextFours;
        thin = nextThin;

        if (((thin & ~ones) | (farThin & ~farOnes)) !== 0) break;
        let urgent = thin & near;
        moves = near & free;
        if (left & 1) {
          // The last vertex has the colour to be entered now.
          const stranded = thin & ~near;
          if ((farThin | withoutLowest(stranded)) !== 0) break;
          lasts &= stranded !== 0 ? stranded : free;
          urgent &= ~lasts;
          if (withoutLowest(lasts) === 0) moves &= ~lasts;
        } else {
          if (((thin & ~near) | withoutLowest(farThin)) !== 0) break;
          lasts &= farThin !== 0 ? farThin : farFree;
        }
        if (lasts === 0 || withoutLowest(urgent) !== 0) break;
        if (urgent !== 0) moves = urgent;
        const forced = required[vertex] & free;
        if (forced !== 0) moves &= withoutLowest(forced) === 0 ? forced : 0;
      }
    }
    this.top = top;
    return found;
  }
}
