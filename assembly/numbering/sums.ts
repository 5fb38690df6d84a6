// Keeps sums of steps within their limits. Each vertex of a sum loses the steps that the others cannot make up for.

import { DOMAIN, domainBytes, endWord, enqueue, enqueueAround, evens, firstWord, recordOf } from "./propagator";

/** Each sum is its least and greatest value, its number of terms, and the terms. A vertex that is taken is complemented. */
let sums: usize = 0;
let sumsEnd: usize = 0;
const LEAST: usize = 0;
const MOST: usize = 4;
const COUNT: usize = 8;
const TERMS: usize = 12;

export const UNCHANGED = 0;
export const NARROWED = 1;
export const BROKEN = 2;

export function setSums(address: usize, words: usize): void {
  sums = address;
  sumsEnd = address + 4 * words;
}

export function stepOf(vertex: i32, bit: i32): i32 {
  return evens === 0 ? bit : 2 * bit + i32(vertex >= evens);
}

/** The domain must not be empty. */
export function firstBit(vertex: i32): i32 {
  const record = recordOf(vertex);
  let word = firstWord(record, domainBytes);
  while (load<u64>(record + word, DOMAIN) === 0) word += 8;
  return 8 * <i32>word + <i32>ctz(load<u64>(record + word, DOMAIN));
}

function lastBit(vertex: i32): i32 {
  const record = recordOf(vertex);
  let word = endWord(record, domainBytes) - 8;
  while (load<u64>(record + word, DOMAIN) === 0) word -= 8;
  return 8 * <i32>word + 63 - <i32>clz(load<u64>(record + word, DOMAIN));
}

function leastOf(term: i32): i32 {
  return term < 0 ? -stepOf(~term, lastBit(~term)) : stepOf(term, firstBit(term));
}

/** The bits of a word that are below a place, which may lie outside the word. */
function bitsBelow(place: i32): u64 {
  return place <= 0 ? 0 : place >= 64 ? ~(<u64>0) : ((<u64>1) << (<u64>place)) - 1;
}

/** Keeps a vertex's steps from `least` to `most`. False if none is left. */
function confine(vertex: i32, least: i32, most: i32): bool {
  const odd = i32(evens > 0 && vertex >= evens);
  const from = evens === 0 ? least : (least - odd + 1) >> 1;
  const to = evens === 0 ? most + 1 : ((most - odd) >> 1) + 1;
  const record = recordOf(vertex);
  let left: u64 = 0;
  for (let word = firstWord(record, domainBytes); word < endWord(record, domainBytes); word += 8) {
    const kept = load<u64>(record + word, DOMAIN) & bitsBelow(to - 8 * <i32>word) & ~bitsBelow(from - 8 * <i32>word);
    store<u64>(record + word, kept, DOMAIN);
    left |= kept;
  }
  enqueue(vertex);
  enqueueAround(vertex);
  return left !== 0;
}

/** Goes through every sum once. No domain may be empty. */
export function narrowBySums(): i32 {
  let outcome = UNCHANGED;
  for (let sum = sums, end = sums; sum < sumsEnd; sum = end) {
    end = sum + TERMS + 4 * load<usize>(sum, COUNT);
    // How far the terms may rise from their least values, and fall from their greatest.
    let rise = load<i32>(sum, MOST);
    let fall = -load<i32>(sum, LEAST);
    for (let at = sum + TERMS; at < end; at += 4) {
      rise -= leastOf(load<i32>(at));
      fall -= leastOf(~load<i32>(at));
    }
    if (rise < 0 || fall < 0) return BROKEN;
    for (let at = sum + TERMS; at < end; at += 4) {
      const term = load<i32>(at);
      const vertex = term < 0 ? ~term : term;
      const least = leastOf(vertex);
      const most = -leastOf(~vertex);
      if (most - least <= min(rise, fall)) continue;
      if (!confine(vertex, most - (term < 0 ? rise : fall), least + (term < 0 ? fall : rise))) return BROKEN;
      outcome = NARROWED;
    }
  }
  return outcome;
}
