// The twin of assembly/sweep/dense.ts.

import { lowest, sizeOf } from "../../../graph/bits.js";
import type { DenseSweep } from "../../sweep.js";
import { MOVE_WORDS, OUT_OF_ROOM, OVERFLOWED, SWEEP_MOVE } from "../../sweep.js";
import { Words } from "../words.js";
import { loosePort, spread } from "./pairings.js";
import { ADDS, MERGES, pairingsOf, RankMoves, SHIFTS } from "./ranks.js";

const DUMMY = 16;
const { slotP, slotQ, endsTour, joins } = SWEEP_MOVE;

const withDummy = (ports: number): number => ports | ((sizeOf(ports) & 1) << DUMMY);
const portsBelow = (ports: number, slot: number): number => sizeOf(ports & ((1 << slot) - 1));

export class TsDenseSweep extends Words implements DenseSweep {
  protected made = 0;
  private readonly moves = new RankMoves();
  private readonly places = new Int32Array(2 ** 16);
  /** Two words for each two slots. */
  private readonly paths = new Int32Array(2 * 16 * (DUMMY + 1)).map((_, at) => {
    const [a, b] = [at >> 5, (at >> 1) & 15];
    const halfAt = (slot: number): number => (slot >> 3 === at % 2 ? (a ^ b) << (4 * slot) : 0);
    return a === DUMMY ? 0 : halfAt(a) | halfAt(b);
  });
  private nextCount = 0;
  private nextState = 0;
  private limbs = 0;

  statesMade(): number {
    return this.made;
  }

  denseSize(runs: number, runCount: number, innerPorts: number, outerPorts: number): number {
    const { words } = this;
    let size = 0;
    for (const end = runs + 2 * runCount; runs < end; runs += 2)
      size += pairingsOf(sizeOf(words[innerPorts + words[runs]] | outerPorts));
    return size;
  }

  toDense(
    runs: number,
    runCount: number,
    innerPorts: number,
    outerPorts: number,
    state: number,
    limbs: number,
    counts: number,
    targetLimbs: number,
  ): void {
    const { words } = this;
    for (const end = runs + 2 * runCount; runs < end; runs += 2) {
      const ports = words[innerPorts + words[runs]] | outerPorts;
      const portCount = sizeOf(ports);
      const portsLow = portCount & 1 ? spread(ports & 255) : 0;
      const portsHigh = portCount & 1 ? spread(ports >> 8) : 0;
      for (let left = words[runs + 1]; left > 0; left--, state += 2 + limbs) {
        let rest = ports;
        let rank = 0;
        if (portCount & 1) {
          const loose = loosePort(words[state], words[state + 1], portsLow, portsHigh);
          rank = portsBelow(rest, loose);
          rest ^= 1 << loose;
        }
        for (let radix = (portCount & ~1) - 1; radix > 1; radix -= 2) {
          const top = 31 - Math.clz32(rest);
          const mate = top ^ ((words[state + (top >> 3)] >> (top << 2)) & 15);
          rank = (Math.imul(rank, radix) + portsBelow(rest, mate)) | 0;
          rest ^= (1 << top) | (1 << mate);
        }
        for (let limb = 0; limb < limbs; limb++) words[counts + rank * targetLimbs + limb] = words[state + 2 + limb];
      }
      words[runs + 1] = pairingsOf(portCount);
      counts += words[runs + 1] * targetLimbs;
    }
  }

  advanceDense(
    table: number,
    patterns: number,
    alive: number,
    bit: number,
    outerPorts: number,
    closing: number,
    sourceRuns: number,
    sourceRunCount: number,
    counts: number,
    limbs: number,
    runs: number,
    target: number,
    room: number,
  ): number {
    const { words, places, moves: mover } = this;
    const moves = table + patterns + 1;
    let free = target;
    let run = runs;
    let isOutOfRoom = false;
    mover.begin(words, limbs);
    for (const end = sourceRuns + 2 * sourceRunCount; sourceRuns < end; sourceRuns += 2) {
      const last = moves + MOVE_WORDS * words[table + words[sourceRuns] + 1];
      for (let at = moves + MOVE_WORDS * words[table + words[sourceRuns]]; at < last; at += MOVE_WORDS) {
        const pattern = words[at] & 0xffff;
        if ((words[alive + pattern] & bit) === 0) continue;
        const move = words[at + 1];
        const p = (move >> slotP) & 15;
        const q = move & endsTour ? DUMMY : (move >> slotQ) & 15;
        const before = withDummy((move & 0xffff) | outerPorts);
        const changed = move & joins ? (1 << p) | (1 << q) : 0;
        const after = before ^ changed;
        const closes = after === 0 && before !== 0;
        if (closes && (closing === 0 || (words[closing + pattern] & bit) === 0)) continue;

        const ports = sizeOf(after);
        if (places[pattern] === 0) {
          const size = pairingsOf(ports);
          isOutOfRoom = free + size * limbs + 4 > room;
          if (isOutOfRoom) break;
          places[pattern] = free;
          words[run++] = pattern;
          words[run++] = size;
          const last = free + size * limbs;
          if (size * limbs > 64) words.fill(0, free, last);
          else for (let zero = free; zero < last; zero++) words[zero] = 0;
          free = last;
        }
        const sums = places[pattern];
        const leaving = changed & before;
        const coming = changed & after;
        const lower = Math.min(p, q);
        const higher = Math.max(p, q);
        if (changed === 0 || closes) mover.moveCounts(SHIFTS, ports, 0, 0, counts, sums);
        else if (leaving === 0)
          mover.moveCounts(ADDS, ports, portsBelow(after, lower), portsBelow(after, higher), counts, sums);
        else if (coming === 0)
          mover.moveCounts(MERGES, ports + 2, portsBelow(before, lower), portsBelow(before, higher), counts, sums);
        else
          mover.moveCounts(SHIFTS, ports, sizeOf(before & (leaving - 1)), sizeOf(after & (coming - 1)), counts, sums);
      }
      if (isOutOfRoom || mover.hasOverflowed) break;
      counts += words[sourceRuns + 1] * limbs;
    }
    for (let at = runs; at < run; at += 2) places[words[at]] = 0;
    this.made = (free - target) / limbs;
    return isOutOfRoom ? OUT_OF_ROOM : mover.hasOverflowed ? OVERFLOWED : (run - runs) >> 1;
  }

  toSparse(
    runs: number,
    runCount: number,
    innerPorts: number,
    outerPorts: number,
    source: number,
    limbs: number,
    target: number,
  ): number {
    const { words } = this;
    this.nextCount = source;
    this.nextState = target;
    this.limbs = limbs;
    let kept = runs;
    for (let run = runs; run < runs + 2 * runCount; run += 2) {
      const first = this.nextState;
      this.listStates(withDummy(words[innerPorts + words[run]] | outerPorts), 0, 0);
      if (this.nextState === first) continue;
      words[kept++] = words[run];
      words[kept++] = (this.nextState - first) / (2 + limbs);
    }
    this.made = (this.nextState - target) / (2 + limbs);
    return (kept - runs) >> 1;
  }

  private listStates(ports: number, low: number, high: number): void {
    if (ports === 0) {
      this.putState(low, high);
      return;
    }
    const { paths } = this;
    const top = 31 - Math.clz32(ports);
    const rest = ports ^ (1 << top);
    const isLastChoice = sizeOf(rest) === 3;
    for (let mates = rest; mates !== 0; mates &= mates - 1) {
      const path = (top << 5) | (lowest(mates) << 1);
      const others = rest ^ (mates & -mates);
      if (isLastChoice) {
        const last = ((31 - Math.clz32(others)) << 5) | (lowest(others) << 1);
        this.putState(low ^ paths[path] ^ paths[last], high ^ paths[path + 1] ^ paths[last + 1]);
      } else this.listStates(others, low ^ paths[path], high ^ paths[path + 1]);
    }
  }

  private putState(low: number, high: number): void {
    const { words, limbs, nextState, nextCount } = this;
    let bits = 0;
    words[nextState] = low;
    words[nextState + 1] = high;
    for (let limb = 0; limb < limbs; limb++) {
      words[nextState + 2 + limb] = words[nextCount + limb];
      bits |= words[nextCount + limb];
    }
    this.nextCount = nextCount + limbs;
    if (bits !== 0) this.nextState = nextState + 2 + limbs;
  }
}
