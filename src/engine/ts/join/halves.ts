// The twin of assembly/join/halves.ts. A tour's colours are balanced, so each colour fits 32 bits of a bitboard, and a
// vertex's neighbours are one int32. A set of vertices takes two entries of `sets`: dark, then light.
import { MAX_VERTICES } from "../../../graph/bitboard.js";
import { lowest, lowestOf, sizeOf, withoutLowest } from "../../../graph/bits.js";
import type { JoinTables } from "../../join.js";
import type { HeldHalves } from "./chunk.js";

const MATE_WORDS = MAX_VERTICES / 4;
const LIVE = MATE_WORDS;
const DOUBLE = LIVE + 2;
const ONES = DOUBLE + 2;
const TWOS = ONES + 2;
const FOURS = TWOS + 2;
const STATE = FOURS + 2;
const FIRSTS = STATE;
const SECONDS = STATE + 1;
const VERTEX = STATE + 2;
const FRAME = STATE + 3;

/** Takes one slack from each of `losers`, which all have `colour`, and returns those that had no slack left. */
function takeSlack(sets: Int32Array, colour: number, losers: number): number {
  sets[ONES + colour] ^= losers;
  losers &= sets[ONES + colour];
  sets[TWOS + colour] ^= losers;
  losers &= sets[TWOS + colour];
  sets[FOURS + colour] ^= losers;
  return losers & sets[FOURS + colour];
}

function tightest(sets: Int32Array): number {
  let dark = sets[LIVE];
  let light = sets[LIVE + 1];
  for (let plane = FOURS; plane >= DOUBLE; plane -= 2) {
    if (((dark & ~sets[plane]) | (light & ~sets[plane + 1])) === 0) continue;
    dark &= ~sets[plane];
    light &= ~sets[plane + 1];
  }
  return lowestOf(dark, light);
}

function takeChoice(frames: Int32Array, frame: number): number {
  let firsts = frames[frame + FIRSTS];
  let seconds = frames[frame + SECONDS];
  const choice = (firsts & -firsts) | (seconds & -seconds);
  if (withoutLowest(seconds) !== 0) {
    seconds = withoutLowest(seconds);
  } else {
    firsts = withoutLowest(firsts);
    if (seconds !== 0) {
      seconds = withoutLowest(firsts);
      if (seconds === 0) firsts = 0;
    }
  }
  frames[frame + FIRSTS] = firsts;
  frames[frame + SECONDS] = seconds;
  return choice;
}

export class HalfSearch {
  private readonly adjacency: Int32Array;
  private readonly needs: Uint8Array;
  private readonly fixedLinks: Uint8Array;
  private readonly fixedMates: Uint8Array;
  private readonly neighbours = new Int32Array(MAX_VERTICES);
  private readonly sets = new Int32Array(STATE);
  private readonly mates = new Uint8Array(this.sets.buffer, 0, MAX_VERTICES);
  private readonly links = new Uint8Array(2 * MAX_VERTICES);
  private readonly frames = new Int32Array((MAX_VERTICES + 1) * FRAME);
  private top = -FRAME;
  private ordinal = 0;
  private from = 0;
  private to = 0;

  constructor({ adjacency, needs, fixedLinks, fixedMates }: JoinTables, side: number) {
    this.adjacency = adjacency.subarray(2 * MAX_VERTICES * side);
    this.needs = needs.subarray(MAX_VERTICES * side);
    this.fixedLinks = fixedLinks.subarray(2 * MAX_VERTICES * side, 2 * MAX_VERTICES * (side + 1));
    this.fixedMates = fixedMates.subarray(MAX_VERTICES * side, MAX_VERTICES * (side + 1));
  }

  start(from: number, to: number): void {
    const { sets, needs, neighbours } = this;
    sets.fill(0);
    this.top = -FRAME;
    for (let vertex = 0; vertex < MAX_VERTICES; vertex++) {
      if (needs[vertex] > 0) sets[LIVE + (vertex >> 5)] |= 1 << vertex;
      if (needs[vertex] > 1) sets[DOUBLE + (vertex >> 5)] |= 1 << vertex;
    }
    for (let vertex = 0; vertex < MAX_VERTICES; vertex++) {
      if (needs[vertex] === 0) continue;
      const colour = vertex >> 5;
      neighbours[vertex] = this.adjacency[2 * vertex + (colour ^ 1)];
      const slack = sizeOf(neighbours[vertex] & sets[LIVE + (colour ^ 1)]) - needs[vertex];
      if (slack < 0) return;
      sets[ONES + colour] |= (slack & 1) << vertex;
      sets[TWOS + colour] |= ((slack >> 1) & 1) << vertex;
      sets[FOURS + colour] |= (slack >> 2) << vertex;
    }
    this.mates.set(this.fixedMates);
    this.links.set(this.fixedLinks);
    this.frames.set(sets);
    this.frames[VERTEX] = -1;
    this.top = 0;
    this.ordinal = 0;
    this.from = from;
    this.to = to;
  }

  run(chunk: HeldHalves, budget: number): boolean {
    const { sets, mates, links, frames, neighbours } = this;
    let top = this.top;
    while (top >= 0 && budget > 0 && chunk.hasRoom()) {
      for (let word = 0; word < STATE; word++) sets[word] = frames[top + word];
      let vertex = frames[top + VERTEX];
      let choice = vertex < 0 ? 0 : takeChoice(frames, top);
      if (vertex < 0 || frames[top + FIRSTS] === 0) top -= FRAME;

      for (let doomed = 0; doomed === 0; budget--) {
        if (choice === 0) {
          if ((sets[LIVE] | sets[LIVE + 1]) === 0) {
            this.ordinal = (this.ordinal + 1) | 0;
            const hashed = Math.imul(this.ordinal, 0x9e3779b9) >>> 2;
            if (hashed >= this.from && hashed < this.to) chunk.add(links, mates);
            break;
          }
          const forcedDark = sets[LIVE] & ~(sets[ONES] | sets[TWOS] | sets[FOURS]);
          const forcedLight = sets[LIVE + 1] & ~(sets[ONES + 1] | sets[TWOS + 1] | sets[FOURS + 1]);
          const isForced = (forcedDark | forcedLight) !== 0;
          vertex = isForced ? lowestOf(forcedDark, forcedLight) : tightest(sets);
          choice = neighbours[vertex] & sets[LIVE + ((vertex >> 5) ^ 1)];
          if (!isForced) {
            top += FRAME;
            for (let word = 0; word < STATE; word++) frames[top + word] = sets[word];
            frames[top + VERTEX] = vertex;
            frames[top + FIRSTS] = choice;
            frames[top + SECONDS] = (sets[DOUBLE + (vertex >> 5)] >>> vertex) & 1 ? withoutLowest(choice) : 0;
            choice = takeChoice(frames, top);
          }
        }

        const own = vertex >> 5;
        const far = own ^ 1;
        let slot = 2 * vertex + ((sets[DOUBLE + own] >>> vertex) & 1);
        sets[LIVE + own] ^= 1 << vertex;
        doomed = takeSlack(sets, far, neighbours[vertex] & sets[LIVE + far] & ~choice);
        for (; choice !== 0; choice = withoutLowest(choice)) {
          const other = (far << 5) | lowest(choice);
          const head = mates[vertex];
          const tail = mates[other];
          if (head === other) doomed = 1;
          mates[head] = tail;
          mates[tail] = head;
          const neededTwo = (sets[DOUBLE + far] >>> other) & 1;
          links[slot--] = other;
          links[2 * other + neededTwo] = vertex;
          sets[DOUBLE + far] &= ~(1 << other);
          sets[LIVE + far] ^= (neededTwo ^ 1) << other;
          doomed |= takeSlack(sets, own, neighbours[other] & sets[LIVE + own] & (neededTwo - 1));
        }
      }
    }
    this.top = top;
    return top < 0;
  }
}
