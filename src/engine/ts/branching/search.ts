// The twin of assembly/branching/search.ts. It works on a state in the state's frame, one half of each set at a time.

import { MAX_VERTICES } from "../../../graph/bitboard.js";
import { has, highBit, lowBit, lowestAt, lowestOf, sizeAt, sizeOf } from "../../../graph/bits.js";
import { FRAME } from "../../branching.js";
import type { Endgames } from "./endgames.js";

const { visible: VISIBLE, bare: BARE, moves: MOVES, planes: PLANES } = FRAME;

/** Takes three sets from the slacks of one half of a frame. Returns the visible vertices that fall below zero. */
function subtract(frames: Int32Array, half: number, a: number, b: number, c: number): number {
  const once = a ^ b ^ c;
  const twice = (a & b) | (c & (a ^ b));
  const first = once & ~frames[half + PLANES];
  const second = twice ^ first;
  let borrow = (second & ~frames[half + PLANES + 2]) | (twice & first);
  frames[half + PLANES] ^= once;
  frames[half + PLANES + 2] ^= second;
  for (let plane = half + PLANES + 4; plane < half + PLANES + 8 && borrow !== 0; plane += 2) {
    frames[plane] ^= borrow;
    borrow &= frames[plane];
  }
  return borrow & frames[half + VISIBLE];
}

/** The visible vertices without slack, in one half of a frame. */
const forcedIn = (frames: Int32Array, half: number): number =>
  frames[half + VISIBLE] &
  ~(frames[half + PLANES] | frames[half + PLANES + 2] | frames[half + PLANES + 4] | frames[half + PLANES + 6]);

/** The lowest of a set's members that have the least slack. */
function tightest(frames: Int32Array, frame: number, low: number, high: number): number {
  for (let plane = frame + PLANES + 6; plane >= frame + PLANES; plane -= 2) {
    if (((low & ~frames[plane]) | (high & ~frames[plane + 1])) === 0) continue;
    low &= ~frames[plane];
    high &= ~frames[plane + 1];
  }
  return lowestOf(low, high);
}

export class Search {
  readonly adjacency = new Int32Array(2 * MAX_VERTICES);
  readonly frames = new Int32Array(FRAME.words * (MAX_VERTICES + 2));
  readonly bytes = new Uint8Array(this.frames.buffer);
  top: number = -FRAME.words;
  steps = 0;
  settled = 0;
  endgameSize = 0;
  private readonly endgames: Endgames;

  constructor(endgames: Endgames) {
    this.endgames = endgames;
  }

  start(low: number, high: number): void {
    const { frames, adjacency } = this;
    frames.fill(0, 0, FRAME.mates).set([low, high]);
    for (let slot = 0; slot < MAX_VERTICES; slot++) {
      if (!has(frames, VISIBLE, slot)) continue;
      const mate = this.bytes[4 * FRAME.mates + slot];
      const moves =
        sizeOf(adjacency[2 * slot] & low & ~lowBit(mate)) + sizeOf(adjacency[2 * slot + 1] & high & ~highBit(mate));
      const slack = moves - 1 - Number(mate === slot);
      frames[BARE + (slot >> 5)] |= Number(mate === slot) << slot;
      for (let plane = 0; plane < 4; plane++)
        frames[PLANES + 2 * plane + (slot >> 5)] |= ((slack >> plane) & 1) << slot;
    }
    this.push(0, 0);
    this.top = this.settled = 0;
  }

  explore(floor: number, limit: number, isEndgame: boolean): void {
    const { frames, bytes, adjacency, endgames } = this;
    const { trail } = endgames;
    let { top: frame, steps } = this;
    for (let goesOn = true; goesOn && frame >= floor && (isEndgame || steps < limit); ) {
      let depth = frames[frame + FRAME.depth];
      let a = frames[frame + FRAME.slot];
      let b = isEndgame
        ? lowestAt(frames, frame + MOVES)
        : tightest(frames, frame, frames[frame + MOVES], frames[frame + MOVES + 1]);
      if (!isEndgame && depth < this.settled) this.settled = depth;
      frames[frame + MOVES + (b >> 5)] ^= 1 << b;
      let work = frame;
      if (
        (frames[frame + MOVES] | frames[frame + MOVES + 1]) !== 0 &&
        !((forcedIn(frames, frame + (a >> 5)) >>> a) & 1)
      ) {
        work += FRAME.words;
        frames.copyWithin(work, frame, work);
      } else {
        frames[frame + MOVES] = frames[frame + MOVES + 1] = 0;
        frame -= FRAME.words;
      }
      const mates = 4 * (work + FRAME.mates);
      let size = sizeAt(frames, work + VISIBLE);

      for (;;) {
        steps++;
        const p = bytes[mates + a];
        const q = bytes[mates + b];
        bytes[mates + p] = q;
        bytes[mates + q] = p;
        // All ones if the vertex already had an edge, and so now has both.
        const isDoneA = ((p - a) | (a - p)) >> 31;
        const isDoneB = ((q - b) | (b - q)) >> 31;
        if (isEndgame) endgames.link(2 * a - isDoneA, 2 * b - isDoneB);
        else {
          trail[depth++] = 2 * a - isDoneA;
          trail[depth++] = 2 * b - isDoneB;
        }
        size += isDoneA + isDoneB;
        const closes = (adjacency[2 * p + (q >> 5)] << ~q) >> 31;
        if (size === 2) {
          if (closes !== 0) goesOn = endgames.addRoute(p, q);
          break;
        }
        const losesEnds = closes & (isDoneA | isDoneB);
        const lowPair = lowBit(a) | lowBit(b);
        const highPair = highBit(a) | highBit(b);
        frames[work + VISIBLE] ^= lowPair & ~frames[work + BARE];
        frames[work + VISIBLE + 1] ^= highPair & ~frames[work + BARE + 1];
        frames[work + BARE] &= ~lowPair;
        frames[work + BARE + 1] &= ~highPair;
        const low = subtract(
          frames,
          work,
          isDoneA & adjacency[2 * a] & ~(lowBit(p) | lowPair),
          isDoneB & adjacency[2 * b] & ~(lowBit(q) | lowPair),
          losesEnds & (lowBit(p) | lowBit(q)),
        );
        const high = subtract(
          frames,
          work + 1,
          isDoneA & adjacency[2 * a + 1] & ~(highBit(p) | highPair),
          isDoneB & adjacency[2 * b + 1] & ~(highBit(q) | highPair),
          losesEnds & (highBit(p) | highBit(q)),
        );
        if ((low | high) !== 0) break;

        const lowForced = forcedIn(frames, work);
        const highForced = forcedIn(frames, work + 1);
        if (!isEndgame) goesOn = size > this.endgameSize;
        if ((lowForced | highForced) === 0 || !goesOn) {
          this.push(work, depth);
          frame = work;
          break;
        }
        a = lowestOf(lowForced, highForced);
        const mate = bytes[mates + a];
        b = lowestOf(
          adjacency[2 * a] & frames[work + VISIBLE] & ~lowBit(mate),
          adjacency[2 * a + 1] & frames[work + VISIBLE + 1] & ~highBit(mate),
        );
      }
    }
    this.top = frame;
    this.steps = steps;
  }

  private push(frame: number, depth: number): void {
    const { frames, adjacency } = this;
    const slot = tightest(
      frames,
      frame,
      (frames[frame + VISIBLE] ^ frames[frame + BARE]) | forcedIn(frames, frame),
      (frames[frame + VISIBLE + 1] ^ frames[frame + BARE + 1]) | forcedIn(frames, frame + 1),
    );
    const mate = this.bytes[4 * (frame + FRAME.mates) + slot];
    frames[frame + MOVES] = adjacency[2 * slot] & frames[frame + VISIBLE] & ~lowBit(mate);
    frames[frame + MOVES + 1] = adjacency[2 * slot + 1] & frames[frame + VISIBLE + 1] & ~highBit(mate);
    frames[frame + FRAME.slot] = slot;
    frames[frame + FRAME.depth] = depth;
  }
}
