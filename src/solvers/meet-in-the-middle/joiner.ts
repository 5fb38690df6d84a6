// Drives the join kernel: loads a cut into it, and has it join the halves of each pattern in a range of marks.

import { gridOf } from "../../board/board-graph.js";
import type { Join } from "../../engine/join.js";
import { arcOf, CHUNK_STATE, WHOLE_SLICE } from "../../engine/join.js";
import type { Estimate } from "../../graph/belief-propagation.js";
import { addEdge, MAX_VERTICES } from "../../graph/bitboard.js";
import type { Classes } from "../../instance/canonical.js";
import { KEY_LANES } from "../../instance/edge-keys.js";
import type { Instance } from "../../instance/instance.js";
import type { Slice, Slices } from "../batch.js";
import { NO_TOURS, partOf } from "../batch.js";
import type { Mark, MarkRange } from "../marks.js";
import { compareMarks, isEverything, LAST_MARK } from "../marks.js";
import type { Cut } from "./cut.js";
import { markAt } from "./partition.js";
import { PatternCursor } from "./pattern-cursor.js";

const SLICE_STEPS = 20_000;
const PATTERNS_A_SLICE = 256;

/** How the paths of one cut become tours: see image-writer.ts and segment-writer.ts. */
export interface Writer {
  /** How many symmetries a path's key is compared under. */
  readonly lanes: number;
  /** The key of a free or fixed edge in each lane. Called only if there is more than one lane. */
  keysOf(a: number, b: number): Int16Array;
  /** If given, a tour whose key ties with an image's key is kept only if the classes say that it is canonical. */
  readonly classes?: Classes;
  /** Tells the kernel how to write paths. */
  load(join: Join): void;
  /** Whether to list the pattern with these values. It may also update the kernel's tables for that pattern. */
  admits?(join: Join, values: readonly number[]): boolean;
  /** Makes tours of the `count` paths in the kernel's batch. */
  tours(join: Join, count: number): Iterable<Slice>;
}

/** The kernel needs two colours and at most 8 edges a vertex, and its cuts and windows are chosen by geometry. */
export const fitsJoin = ({ graph }: Instance): boolean =>
  graph.colouring !== undefined && gridOf(graph) !== undefined && graph.mostMoves() <= 8;

export class Joiner {
  private readonly join: Join;
  private readonly cut: Cut;
  private readonly writer: Writer;
  private readonly cursor: PatternCursor;

  /** Nothing else may use `join` until this joiner's listing ends. */
  constructor(join: Join, cut: Cut, writer: Writer) {
    this.join = join;
    this.cut = cut;
    this.writer = writer;
    this.cursor = new PatternCursor(cut);
    const { first, last, numberOf } = cut.problem;
    this.loadEdges();
    join.setPath(numberOf[first], numberOf[last], writer.lanes, writer.classes !== undefined);
    writer.load(join);
  }

  *list(range: MarkRange, estimated: Estimate): Slices {
    const { cut } = this;
    if (!cut.allows([], 0)) return;
    const from = range[0].length === 0 ? markAt(0, cut, estimated) : range[0];
    if (!isEverything(range)) return yield* this.between(from, range[1]);
    // The earliest patterns have few tours. Begin in the middle and wrap round, so that the first tours come soon.
    const middle = markAt(0.5, cut, estimated, 1).with(-1, 0);
    yield* this.between(middle, LAST_MARK);
    yield* this.between(from, middle);
  }

  private loadEdges(): void {
    const { join, writer } = this;
    const { problem, sides, shares } = this.cut;
    const { edges, fixed, needs, vertices, numberOf } = problem;
    for (const table of [join.adjacency, join.needs, join.fixedDegrees]) table.fill(0);
    for (let at = 0; at < join.fixedMates.length; at++) join.fixedMates[at] = at % MAX_VERTICES;
    for (const vertex of vertices) {
      join.needs[numberOf[vertex]] += shares[vertex];
      join.needs[MAX_VERTICES + numberOf[vertex]] += needs[vertex] - shares[vertex];
    }
    const rows = [join.adjacency, join.adjacency.subarray(2 * MAX_VERTICES)];
    for (const [at, edge] of [...edges, ...fixed].entries()) {
      const side = sides[at];
      const [a, b] = [numberOf[edge[0]], numberOf[edge[1]]];
      if (at < edges.length) addEdge(rows[side], a, b);
      else this.fix(MAX_VERTICES * side, a, b);
      const keys = writer.lanes > 1 ? writer.keysOf(...edge) : NO_KEYS;
      join.edgeKeys.set(keys, KEY_LANES * arcOf(side, a, b));
      join.edgeKeys.set(keys, KEY_LANES * arcOf(side, b, a));
    }
    join.fixedKey.fill(0);
  }

  /** Adds a fixed edge. A vertex's first fills both its links, since the search writes a free edge over link 0. */
  private fix(base: number, a: number, b: number): void {
    const { fixedDegrees, fixedLinks, fixedMates } = this.join;
    for (const [vertex, other] of [
      [base + a, b],
      [base + b, a],
    ]) {
      fixedLinks.fill(other, 2 * vertex, 2 * vertex + 2 - fixedDegrees[vertex]++);
    }
    const [head, tail] = [fixedMates[base + a], fixedMates[base + b]];
    fixedMates[base + head] = tail;
    fixedMates[base + tail] = head;
  }

  private *between(from: Mark, to: Mark): Slices {
    const { cursor, cut } = this;
    const { needs } = this.join;
    const { values } = cursor;
    const [first, last] = [from, to].map((mark) => mark.slice(0, values.length));
    for (let done = 0, isFound = cursor.seek(first); isFound; isFound = cursor.advance()) {
      const order = compareMarks(values, last);
      if (order > 0) return;
      for (let place = 0; place < values.length; place++) {
        const vertex = cut.problem.numberOf[cut.digits[place].vertex];
        needs[MAX_VERTICES + vertex] += needs[vertex] - values[place];
        needs[vertex] = values[place];
      }
      const low = done === 0 && compareMarks(values, first) === 0 ? from[values.length] : 0;
      const high = order === 0 ? Math.min(to[values.length], WHOLE_SLICE) : WHOLE_SLICE;
      if (low < high && this.writer.admits?.(this.join, values) !== false) yield* this.pattern(low, high);
      if (++done % PATTERNS_A_SLICE === 0) yield NO_TOURS;
    }
  }

  /**
   * Joins every chunk of side 0's halves to every chunk of side 1's; usually each side has just one. `low` and `high`
   * select a share of side 0's halves, out of WHOLE_SLICE.
   */
  private *pattern(low: number, high: number): Slices {
    const { join, writer } = this;
    const { unfinished, full } = CHUNK_STATE;
    join.startSearch(0, low, high);
    for (let outer: number = full; outer === full; ) {
      join.startChunk(0);
      for (outer = join.fillChunk(0, SLICE_STEPS); outer === unfinished; outer = join.fillChunk(0, SLICE_STEPS))
        yield NO_TOURS;
      if (join.chunkSize() === 0) return;
      join.startSearch(1, 0, WHOLE_SLICE);
      for (let inner: number = full; inner === full; ) {
        join.startChunk(1);
        for (inner = join.fillChunk(1, SLICE_STEPS); inner === unfinished; inner = join.fillChunk(1, SLICE_STEPS))
          yield NO_TOURS;
        for (let count = join.splice(); count >= 0; count = join.splice()) {
          yield* writer.classes ? this.withoutTies(count) : writer.tours(join, count);
        }
      }
    }
  }

  /** Leaves out the tours whose keys tie and that are not canonical. */
  private *withoutTies(count: number): Slices {
    const { join, writer } = this;
    const ties = join.takeTies();
    let [tie, before] = [0, 0];
    for (const batch of writer.tours(join, count)) {
      let from = 0;
      for (; tie < ties && join.ties[tie] < before + batch.count; tie++) {
        const at = join.ties[tie] - before;
        if (writer.classes?.isCanonical(batch.indices, at * batch.length)) continue;
        yield partOf(batch, from, at);
        from = at + 1;
      }
      yield from === 0 ? batch : partOf(batch, from, batch.count);
      before += batch.count;
    }
  }
}

const NO_KEYS = /* @__PURE__ */ new Int16Array(KEY_LANES);
