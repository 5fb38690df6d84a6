// The twin of assembly/numbering/sums.ts.

import { lowest } from "../../../graph/bits.js";
import type { DomainPropagator } from "./propagator.js";
import { DOMAIN, END_WORD, FIRST_WORD } from "./propagator.js";

export const [UNCHANGED, NARROWED, BROKEN] = [0, 1, 2];

const [LEAST, MOST, COUNT, TERMS] = [0, 1, 2, 3];

export const stepOf = ({ graph: { evens } }: DomainPropagator, vertex: number, bit: number): number =>
  evens === 0 ? bit : 2 * bit + Number(vertex >= evens);

export function firstBit({ records, stride }: DomainPropagator, vertex: number): number {
  let word = records[vertex * stride + FIRST_WORD];
  while (records[vertex * stride + DOMAIN + word] === 0) word++;
  return 32 * word + lowest(records[vertex * stride + DOMAIN + word]);
}

function lastBit({ records, stride }: DomainPropagator, vertex: number): number {
  let word = records[vertex * stride + END_WORD] - 1;
  while (records[vertex * stride + DOMAIN + word] === 0) word--;
  return 32 * word + 31 - Math.clz32(records[vertex * stride + DOMAIN + word]);
}

const leastOf = (domains: DomainPropagator, term: number): number =>
  term < 0 ? 0 - stepOf(domains, ~term, lastBit(domains, ~term)) : stepOf(domains, term, firstBit(domains, term));

const bitsBelow = (place: number): number => (place <= 0 ? 0 : place >= 32 ? -1 : ~(-1 << place));

function confine(domains: DomainPropagator, vertex: number, least: number, most: number): boolean {
  const { records } = domains;
  const { evens } = domains.graph;
  const odd = Number(evens > 0 && vertex >= evens);
  const from = evens === 0 ? least : (least - odd + 1) >> 1;
  const to = evens === 0 ? most + 1 : ((most - odd) >> 1) + 1;
  const record = domains.recordOf(vertex);
  let left = 0;
  for (let word = records[record + FIRST_WORD]; word < records[record + END_WORD]; word++) {
    records[record + DOMAIN + word] &= bitsBelow(to - 32 * word) & ~bitsBelow(from - 32 * word);
    left |= records[record + DOMAIN + word];
  }
  domains.enqueue(vertex);
  domains.enqueueAround(vertex);
  return left !== 0;
}

export function narrowBySums(domains: DomainPropagator): number {
  const { sums } = domains.graph;
  let outcome = UNCHANGED;
  for (let sum = 0, end = 0; sum < sums.length; sum = end) {
    end = sum + TERMS + sums[sum + COUNT];
    let rise = sums[sum + MOST];
    let fall = 0 - sums[sum + LEAST];
    for (let at = sum + TERMS; at < end; at++) {
      rise -= leastOf(domains, sums[at]);
      fall -= leastOf(domains, ~sums[at]);
    }
    if (rise < 0 || fall < 0) return BROKEN;
    for (let at = sum + TERMS; at < end; at++) {
      const term = sums[at];
      const vertex = term < 0 ? ~term : term;
      const least = leastOf(domains, vertex);
      const most = 0 - leastOf(domains, ~vertex);
      if (most - least <= Math.min(rise, fall)) continue;
      if (!confine(domains, vertex, most - (term < 0 ? rise : fall), least + (term < 0 ? fall : rise))) return BROKEN;
      outcome = NARROWED;
    }
  }
  return outcome;
}
