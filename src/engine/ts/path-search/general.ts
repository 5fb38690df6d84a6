// The search on any graph. Each set is two int32s in `sets`, its low half and its high.
import { highHalf, lowHalf, MAX_VERTICES, members, rowAt } from "../../../graph/bitboard.js";
import { add, has, hasSeveral, lowest, lowestAt, lowestOf, remove, sizeAt } from "../../../graph/bits.js";
import type { PathQuery, PathSearch } from "../../types.js";
import { ORDERED_ABOVE } from "./bipartite.js";
import { writeImages } from "./images.js";

const FREE = 0;
const LASTS = 2;
const MOVES = 4;
const ONES = 6;
const TWOS = 8;
const FOURS = 10;
const THIN = 12;
const DEPTH = 14;
const FRAME = 15;

export class GeneralSearch implements PathSearch {
  private readonly query: PathQuery;
  private readonly length: number;
  private readonly sets = new Int32Array(FRAME);
  private readonly frames = new Int32Array((MAX_VERTICES + 1) * FRAME);
  private readonly path = new Uint8Array(MAX_VERTICES);
  private readonly crowded = new Int32Array(2);
  private top = 0;

  constructor(query: PathQuery) {
    const { graph, all, first, lasts } = query;
    const { frames } = this;
    for (const vertex of members(all)) {
      const spare = members(rowAt(graph.adjacency, vertex) & all).length - 2;
      add(frames, FREE, vertex);
      if (spare & 1) add(frames, ONES, vertex);
      if (spare & 2) add(frames, TWOS, vertex);
      if (spare & 4) add(frames, FOURS, vertex);
      if (spare < 0) add(frames, THIN, vertex);
      if (spare > 7) add(this.crowded, 0, vertex);
    }
    frames.set([lowHalf(lasts), highHalf(lasts)], LASTS);
    add(frames, MOVES, first);
    this.query = query;
    this.length = sizeAt(frames, FREE);
  }

  prefix(): Uint8Array | undefined {
    return this.top < 0 ? undefined : this.path.slice(0, this.frames[this.top + DEPTH]);
  }

  abandon(length: number): void {
    while (this.top >= 0 && this.frames[this.top + DEPTH] >= length) this.top -= FRAME;
  }

  run(budget: number, most: number, batch: Uint8Array): number {
    const { query, sets, frames, path, length } = this;
    const view = new DataView(batch.buffer, batch.byteOffset);
    let found = 0;
    while (this.top >= 0 && budget > 0) {
      for (let word = 0; word < FRAME; word++) sets[word] = frames[this.top + word];
      this.top -= FRAME;
      while ((sets[MOVES] | sets[MOVES + 1]) !== 0) {
        const vertex = this.takeMove();
        budget--;
        path[sets[DEPTH]++] = vertex;
        remove(sets, FREE, vertex);
        if (length - sets[DEPTH] > 1) {
          this.findMoves(vertex);
          continue;
        }
        const last = sets[DEPTH] === length ? vertex : lowestAt(sets, FREE);
        if (!has(sets, LASTS, last) || (last !== vertex && !has(query.graph.adjacency, 2 * vertex, last))) break;
        path[length - 1] = last;
        if (query.images.count > 0) writeImages(query, path, length, found, view);
        if (++found === most) budget = 0;
        break;
      }
    }
    return found;
  }

  /** Chooses a move, and leaves any others in a new frame. */
  private takeMove(): number {
    const { sets, frames } = this;
    let low = sets[MOVES];
    let high = sets[MOVES + 1];
    if (!hasSeveral(low, high)) return lowestOf(low, high);
    for (let plane = THIN; plane >= ONES && this.length - sets[DEPTH] > ORDERED_ABOVE; plane -= 2) {
      const flip = plane === THIN ? 0 : -1;
      if (((low & (sets[plane] ^ flip)) | (high & (sets[plane + 1] ^ flip))) === 0) continue;
      low &= sets[plane] ^ flip;
      high &= sets[plane + 1] ^ flip;
    }
    const vertex = lowestOf(low, high);
    remove(sets, MOVES, vertex);
    this.top += FRAME;
    for (let word = 0; word < FRAME; word++) frames[this.top + word] = sets[word];
    return vertex;
  }

  /** Updates the degrees after a move to `vertex`, and sets the moves that may follow it. */
  private findMoves(vertex: number): void {
    const { sets } = this;
    const { graph, required } = this.query;
    for (let half = 0; half < 2; half++) {
      let borrow = graph.adjacency[2 * vertex + half];
      for (let plane = ONES; plane <= FOURS; plane += 2) {
        sets[plane + half] ^= borrow;
        borrow &= sets[plane + half];
      }
      sets[THIN + half] = (sets[THIN + half] | borrow) & sets[FREE + half];
      for (let rest = borrow & sets[THIN + half] & this.crowded[half]; rest !== 0; rest &= rest - 1) {
        const row = 2 * (32 * half + lowest(rest));
        if (hasSeveral(graph.adjacency[row] & sets[FREE], graph.adjacency[row + 1] & sets[FREE + 1]))
          sets[THIN + half] ^= rest & -rest;
      }
    }
    const nearLow = graph.adjacency[2 * vertex] & sets[FREE];
    const nearHigh = graph.adjacency[2 * vertex + 1] & sets[FREE + 1];
    const strandedLow = sets[THIN] & ~nearLow;
    const strandedHigh = sets[THIN + 1] & ~nearHigh;
    const isStranded = (strandedLow | strandedHigh) !== 0;
    sets[LASTS] &= isStranded ? strandedLow : sets[FREE];
    sets[LASTS + 1] &= isStranded ? strandedHigh : sets[FREE + 1];
    let low = sets[THIN] & nearLow & ~sets[LASTS];
    let high = sets[THIN + 1] & nearHigh & ~sets[LASTS + 1];
    const forcedLow = required[2 * vertex] & sets[FREE];
    const forcedHigh = required[2 * vertex + 1] & sets[FREE + 1];
    const isLost =
      hasSeveral(strandedLow, strandedHigh) ||
      hasSeveral(low, high) ||
      hasSeveral(forcedLow, forcedHigh) ||
      ((sets[THIN] & ~sets[ONES]) | (sets[THIN + 1] & ~sets[ONES + 1])) !== 0 ||
      (sets[LASTS] | sets[LASTS + 1]) === 0;
    if ((low | high) === 0) {
      const keepsLast = hasSeveral(sets[LASTS], sets[LASTS + 1]) ? 0 : -1;
      low = nearLow & ~(sets[LASTS] & keepsLast);
      high = nearHigh & ~(sets[LASTS + 1] & keepsLast);
    }
    const isForced = (forcedLow | forcedHigh) !== 0;
    sets[MOVES] = isLost ? 0 : isForced ? low & forcedLow : low;
    sets[MOVES + 1] = isLost ? 0 : isForced ? high & forcedHigh : high;
  }
}
