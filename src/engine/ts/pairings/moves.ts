// The twin of assembly/pairings/moves.ts: what a move does to one pairing.

import { hasNibbles, NONE, pairingWords, TERMINAL } from "../../pairings.js";

/** The fields of a move, and each source port's rank in the target. A port that leaves gets 0, and a label itself. */
export class Move {
  readonly out1: number;
  readonly out2: number;
  readonly in1: number;
  readonly in2: number;
  readonly ranks = Uint8Array.from({ length: 256 }, (_, code) => code);
  /** What `ranks` makes of each byte of two nibbles. */
  readonly nibbleRanks: Uint8Array;
  /** Two words for each shift from -2 to 2: the nibbles of a source that move by so many places. */
  readonly shifted = new Int32Array(10);

  constructor(move: number) {
    const { ranks, shifted } = this;
    [this.out1, this.out2, this.in1, this.in2] = [0, 8, 16, 24].map((bit) => (move >> bit) & 255);
    for (let port = 0, rank = 0; port < TERMINAL; port++) {
      while (rank === this.in1 || rank === this.in2) rank++;
      const leaves = port === this.out1 || port === this.out2;
      if (!leaves && port < 16) shifted[2 * (rank - port + 2) + (port >> 3)] |= 15 << (4 * port);
      ranks[port] = leaves ? 0 : rank++;
    }
    this.nibbleRanks = ranks.map((_, byte) => (ranks[byte & 15] & 15) | (ranks[byte >> 4] << 4));
  }
}

/** A port's field has 2 to this power bits. */
const scaleOf = (ports: number, terminals: number): number => (hasNibbles(ports, terminals) ? 2 : 3);

function mateOf(words: Int32Array, state: number, scale: number, port: number): number {
  const bit = port << scale;
  return (words[state + (bit >> 5)] >> bit) & ((1 << (1 << scale)) - 1);
}

/** Adds bits to a port's field. */
function setMate(words: Int32Array, state: number, scale: number, port: number, mate: number): void {
  const bit = port << scale;
  words[state + (bit >> 5)] |= mate << bit;
}

const throughBytes = (word: number, table: Uint8Array): number =>
  table[word & 255] | (table[(word >> 8) & 255] << 8) | (table[(word >> 16) & 255] << 16) | (table[word >>> 24] << 24);

/** Writes a pairing of nibbles after a move from another. False if the state is dropped. */
export function moveNibbles(words: Int32Array, target: number, ports: number, source: number, move: Move): boolean {
  const { out1, out2, ranks, nibbleRanks, shifted } = move;
  const mate = out1 === NONE ? 0 : mateOf(words, source, 2, out1);
  if (mate === out2) return false;
  const low = throughBytes(words[source], nibbleRanks);
  const high = throughBytes(words[source + 1], nibbleRanks);
  const down = ((low & shifted[0]) >>> 8) | ((low & shifted[2]) >>> 4) | ((high & shifted[1]) << 24);
  const up = ((high & shifted[7]) << 4) | ((high & shifted[9]) << 8) | ((low & shifted[8]) >>> 24);
  const newLow = down | ((high & shifted[3]) << 28) | (low & shifted[4]) | ((low & shifted[6]) << 4);
  const newHigh = up | ((low & shifted[6]) >>> 28) | (high & shifted[5]) | ((high & shifted[3]) >>> 4);
  words[target] = (newLow | ((low & shifted[8]) << 8)) & (ports >= 8 ? -1 : ~(-1 << (4 * ports)));
  words[target + 1] = ports <= 8 ? 0 : (newHigh | ((high & shifted[1]) >>> 8)) & (-1 >>> (64 - 4 * ports));
  const a = out1 === NONE ? move.in2 : ranks[mate];
  const b = out2 === NONE ? move.in1 : ranks[mateOf(words, source, 2, out2)];
  if (a === NONE) return true;
  setMate(words, target, 2, a, b);
  setMate(words, target, 2, b, a);
  return true;
}

/** Makes two far ends the ends of one piece. False if they are terminals that no leg may join. */
function link(words: Int32Array, target: number, ports: number, terminals: number, a: number, b: number): boolean {
  const scale = scaleOf(ports, terminals);
  if (a < TERMINAL) setMate(words, target, scale, a, b);
  if (b < TERMINAL) setMate(words, target, scale, b, a);
  if (a < TERMINAL || b < TERMINAL) return true;
  const gap = Math.abs(a - b);
  if (gap !== 1) return gap === terminals - 1;
  const leg = Math.min(a, b) - TERMINAL;
  if (leg > 1) return true;
  const legs = mateOf(words, target, scale, ports - 1);
  setMate(words, target, scale, ports - 1, 1 << leg);
  return (legs & (1 << leg)) === 0;
}

/** The far end of the piece at a new port: the port itself, unless it is a terminal. */
function enter(words: Int32Array, target: number, port: number, label: number): number {
  if (label === 0) return port;
  setMate(words, target, 3, port, label);
  return label;
}

/** Writes any pairing after a move, port by port. False if the state is dropped. */
export function moveOther(
  words: Int32Array,
  target: number,
  ports: number,
  source: number,
  sourcePorts: number,
  terminals: number,
  { out1, out2, in1, in2, ranks }: Move,
  stops: number,
): boolean {
  const sourceScale = scaleOf(sourcePorts, terminals);
  const scale = scaleOf(ports, terminals);
  if (out2 !== NONE && mateOf(words, source, sourceScale, out1) === out2) return false;
  for (let word = pairingWords(ports, terminals) - 1; word >= 0; word--) words[target + word] = 0;
  for (let port = 0; port < sourcePorts; port++) {
    if (port !== out1 && port !== out2)
      setMate(words, target, scale, ranks[port], ranks[mateOf(words, source, sourceScale, port)]);
  }
  if (out1 === NONE && in1 === NONE) return true;
  const a =
    out1 === NONE ? enter(words, target, in2, (stops >> 8) & 255) : ranks[mateOf(words, source, sourceScale, out1)];
  const b = out2 === NONE ? enter(words, target, in1, stops & 255) : ranks[mateOf(words, source, sourceScale, out2)];
  const between = stops >> 16;
  if (between === 0) return link(words, target, ports, terminals, a, b);
  return link(words, target, ports, terminals, a, between) && link(words, target, ports, terminals, b, between);
}
