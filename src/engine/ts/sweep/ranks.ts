// The twin of assembly/sweep/ranks.ts.

import { add } from "../words.js";

export const ADDS = 0;
export const SHIFTS = 1;
export const MERGES = 2;

const MOST_TABULATED = 10;
const PAIRINGS = /* @__PURE__ */ Int32Array.of(1, 1, 3, 15, 105, 945, 10_395, 135_135, 2_027_025);

export const pairingsOf = (ports: number): number => PAIRINGS[(ports + 1) >> 1];

const without = (port: number, gone: number): number => (port > gone ? port - 1 : port);
const turned = (entry: number, reversed: number): number => (reversed ? (entry << 16) | (entry >>> 16) : entry);

export class RankMoves {
  hasOverflowed = false;
  private words: Int32Array = new Int32Array(0);
  private limbs = 0;
  private sources = 0;
  private targets = 0;
  private readonly entries = new Int32Array(2 ** 18);
  private readonly tables = new Int32Array(2 ** 14);
  /** Entry 0 is not used, since a place of 0 means none. */
  private freeEntry = 1;
  private filling = 0;

  begin(words: Int32Array, limbs: number): void {
    this.words = words;
    this.limbs = limbs;
    this.hasOverflowed = false;
  }

  moveCounts(kind: number, ports: number, p: number, q: number, source: number, target: number): void {
    this.sources = source;
    this.targets = target;
    this.follow(kind, ports, p, q, 0, 0, 0);
  }

  private follow(kind: number, ports: number, p: number, q: number, from: number, to: number, reversed: number): void {
    if (ports > MOST_TABULATED + (kind === ADDS ? 2 : 0)) {
      this.divide(kind, ports, p, q, from, to, reversed);
      return;
    }
    const { tables, entries } = this;
    const table = 2 * ((kind << 11) | (ports << 7) | (p << 4) | q);
    if (tables[table] === 0) this.tabulate(kind, ports, p, q, table);
    if (this.filling === 0) this.addCounts(tables[table], tables[table + 1], from, to, reversed);
    else
      for (let entry = tables[table]; entry < tables[table + 1]; entry++)
        entries[this.filling++] = turned(entries[entry] + from + (to << 16), reversed);
  }

  private divide(kind: number, ports: number, p: number, q: number, from: number, to: number, reversed: number): void {
    const top = ports - 1;
    const rest = ports - 2;
    const size = pairingsOf(rest);
    if (kind === ADDS && q === top) {
      this.follow(SHIFTS, rest, 0, 0, from, to + p * size, reversed);
      return;
    }
    if (kind === SHIFTS && q === top && p !== top) {
      this.divide(SHIFTS, ports, q, p, to, from, reversed ^ 1);
      return;
    }
    for (let mate = 0; mate < top; mate++) {
      const restP = without(p, mate);
      const restQ = without(q, mate);
      const own = mate * size;
      if (kind === SHIFTS) {
        const moved = without(mate, p) + Number(without(mate, p) >= q);
        if (p === q || mate === p)
          this.follow(SHIFTS, rest, 0, 0, from + own, to + (p === q ? own : q * size), reversed);
        else if (p === top) this.follow(ADDS, ports, Math.min(q, moved), Math.max(q, moved), from + own, to, reversed);
        else this.follow(SHIFTS, rest, restP, without(q, moved), from + own, to + moved * size, reversed);
      } else if (mate === p || mate === q) {
        if (kind === MERGES && q !== top)
          this.follow(SHIFTS, rest, mate === p ? restQ : restP, rest - 1, from + own, to, reversed);
      } else if (q === top) {
        this.follow(SHIFTS, rest, restP, without(mate, p), from + own, to, reversed);
      } else {
        const smaller = without(without(mate, q), p) * pairingsOf(rest - 2);
        if (kind === ADDS) this.follow(ADDS, rest, restP, restQ, from + smaller, to + own, reversed);
        else this.follow(MERGES, rest, restP, restQ, from + own, to + smaller, reversed);
      }
    }
  }

  private tabulate(kind: number, ports: number, p: number, q: number, table: number): void {
    const outer = this.filling;
    this.tables[table] = this.filling = this.freeEntry;
    this.freeEntry += pairingsOf(kind === ADDS ? ports - 2 : ports);
    if (ports === 0) this.filling++;
    else this.divide(kind, ports, p, q, 0, 0, 0);
    this.tables[table + 1] = this.filling;
    this.filling = outer;
  }

  private addCounts(entry: number, end: number, from: number, to: number, reversed: number): void {
    const { words, entries, limbs } = this;
    const terms = (this.sources + Math.imul(reversed ? to : from, limbs)) | 0;
    const sums = (this.targets + Math.imul(reversed ? from : to, limbs)) | 0;
    const turn = reversed << 4;
    let carries = 0;
    if (limbs === 1) {
      for (; entry < end; entry++) {
        const ranks = (entries[entry] << turn) | (entries[entry] >>> (32 - turn));
        const term = words[(terms + (ranks & 0xffff)) | 0];
        const at = (sums + (ranks >> 16)) | 0;
        const sum = (words[at] + term) | 0;
        words[at] = sum;
        if (sum >>> 0 < term >>> 0) carries = 1;
      }
    } else {
      for (; entry < end; entry++) {
        const ranks = turned(entries[entry], reversed);
        carries |= add(words, sums + (ranks >> 16) * limbs, limbs, terms + (ranks & 0xffff) * limbs, limbs);
      }
    }
    if (carries !== 0) this.hasOverflowed = true;
  }
}
