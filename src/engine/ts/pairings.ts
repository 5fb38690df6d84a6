// The twin of assembly/pairings.ts.

import type { Pairings } from "../pairings.js";
import { MOST_NIBBLES, NONE, pairingWords } from "../pairings.js";
import { add, multiplyAdd, Words } from "./words.js";

const DROPPED = -1;

/** A port's field has 2 to this power bits. */
const scaleOf = (ports: number): number => (ports > MOST_NIBBLES ? 3 : 2);

function mateOf(words: Int32Array, state: number, scale: number, port: number): number {
  const bit = port << scale;
  return (words[state + (bit >> 5)] >> bit) & ((1 << (1 << scale)) - 1);
}

/** The port's field must be 0. */
function setMate(words: Int32Array, state: number, scale: number, port: number, mate: number): void {
  const bit = port << scale;
  words[state + (bit >> 5)] |= mate << bit;
}

class TsPairings extends Words implements Pairings {
  private states = 0;
  private ports = 0;
  private limbs = 0;
  private table = 0;
  private bits = 0;
  private made = 0;
  /** For each source port, its rank in the target. */
  private readonly ranks = new Uint8Array(64);

  open(at: number, ports: number, limbs: number, table: number, bits: number): void {
    const { words } = this;
    this.states = at;
    this.ports = ports;
    this.limbs = limbs;
    this.table = table;
    this.bits = bits;
    this.made = 0;
    for (let entry = table; entry < table + (1 << bits); entry++) words[entry] = 0;
  }

  gather(at: number, count: number, sourcePorts: number, sourceLimbs: number, move: number, tape: number): number {
    const { words, ranks, states, ports, limbs, table, bits } = this;
    const out1 = move & 255;
    const out2 = (move >> 8) & 255;
    const in1 = (move >> 16) & 255;
    const in2 = move >> 24;
    for (let port = 0, rank = 0; port < sourcePorts; port++) {
      while (rank === in1 || rank === in2) rank++;
      ranks[port] = port === out1 || port === out2 ? 0 : rank++;
    }
    const sourceScale = scaleOf(sourcePorts);
    const scale = scaleOf(ports);
    const sourceWidth = pairingWords(sourcePorts);
    const width = pairingWords(ports);
    const stride = width + limbs;
    const mask = (1 << bits) - 1;
    let { made } = this;
    let carries = 0;
    for (let state = at, left = count; left > 0; left--, state += sourceWidth + sourceLimbs) {
      const mate = out1 === NONE ? 0 : mateOf(words, state, sourceScale, out1);
      let found = 0;
      if (mate !== out2) {
        const fresh = states + made * stride;
        for (let word = 0; word < width; word++) words[fresh + word] = 0;
        // A port whose mate leaves gets 0 here, and its new mate below.
        for (let port = 0; port < sourcePorts && ports > 0; port++) {
          if (port !== out1 && port !== out2)
            setMate(words, fresh, scale, ranks[port], ranks[mateOf(words, state, sourceScale, port)]);
        }
        const a = out1 === NONE ? in2 : ranks[mate];
        const b = out2 === NONE ? in1 : ranks[mateOf(words, state, sourceScale, out2)];
        if (a !== NONE) {
          setMate(words, fresh, scale, a, b);
          setMate(words, fresh, scale, b, a);
        }
        let hash = 0;
        for (let word = 0; word < width; word++)
          hash = Math.imul(hash ^ (hash >>> 15) ^ words[fresh + word], 0x9e3779b1);
        let entry = hash >>> (32 - bits);
        for (; ; entry = (entry + 1) & mask) {
          found = words[table + entry];
          if (found === 0) break;
          const target = states + (found - 1) * stride;
          let word = 0;
          while (word < width && words[target + word] === words[fresh + word]) word++;
          if (word === width) break;
        }
        const term = state + sourceWidth;
        if (found === 0) {
          found = words[table + entry] = ++made;
          for (let limb = 0; limb < limbs; limb++)
            words[fresh + width + limb] = limb < sourceLimbs ? words[term + limb] : 0;
        } else {
          carries |= add(words, states + (found - 1) * stride + width, limbs, term, sourceLimbs);
        }
      }
      if (tape !== 0) words[tape++] = found - 1;
    }
    this.made = made;
    return carries === 0 ? made : -1;
  }

  retreat(
    tape: number,
    count: number,
    forward: number,
    stride: number,
    forwardLimbs: number,
    earlier: number,
    later: number,
    backLimbs: number,
    sum: number,
  ): void {
    const { words } = this;
    for (let state = 0; state < count; state++) {
      const found = words[tape + state];
      if (found === DROPPED) continue;
      const after = later + found * backLimbs;
      add(words, earlier + state * backLimbs, backLimbs, after, backLimbs);
      if (sum !== 0) multiplyAdd(words, sum, forward + state * stride, forwardLimbs, after, backLimbs);
    }
  }
}

export const tsPairings = (): Pairings => new TsPairings();
