// The twin of assembly/pairings.ts.

import type { Pairings } from "../pairings.js";
import { hasNibbles, pairingWords } from "../pairings.js";
import { Move, moveNibbles, moveOther } from "./pairings/moves.js";
import { add, multiplyAdd, Words } from "./words.js";

const DROPPED = -1;

class TsPairings extends Words implements Pairings {
  private states = 0;
  private ports = 0;
  private terminals = 0;
  private limbs = 0;
  private table = 0;
  private bits = 0;
  private made = 0;
  private readonly moves = new Map<number, Move>();

  open(at: number, ports: number, terminals: number, limbs: number, table: number, bits: number): void {
    const { words } = this;
    this.states = at;
    this.ports = ports;
    this.terminals = terminals;
    this.limbs = limbs;
    this.table = table;
    this.bits = bits;
    this.made = 0;
    for (let entry = table; entry < table + (1 << bits); entry++) words[entry] = 0;
  }

  gather(
    at: number,
    count: number,
    sourcePorts: number,
    sourceLimbs: number,
    code: number,
    stops: number,
    tape: number,
  ): number {
    const { words, moves, states, ports, terminals, limbs, table, bits } = this;
    const move = moves.get(code) ?? (moves.set(code, new Move(code)).get(code) as Move);
    const inNibbles = hasNibbles(Math.max(ports, sourcePorts), terminals);
    const sourceWidth = pairingWords(sourcePorts, terminals);
    const width = pairingWords(ports, terminals);
    const stride = width + limbs;
    const mask = (1 << bits) - 1;
    let { made } = this;
    let carries = 0;
    for (let state = at, left = count; left > 0; left--, state += sourceWidth + sourceLimbs) {
      const fresh = states + made * stride;
      let found = 0;
      if (
        inNibbles
          ? moveNibbles(words, fresh, ports, state, move)
          : moveOther(words, fresh, ports, state, sourcePorts, terminals, move, stops)
      ) {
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
