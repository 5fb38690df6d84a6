// What a move does to one pairing. src/engine/pairings.ts gives the formats.

export const NONE: u32 = 127;
const TERMINAL: u32 = 64;

/** Each lane's rank once the ranks `out` have left and the ranks `in` have been made room for. A true lane is -1. */
export function renumbered(ranks: v128, out1: u32, out2: u32, in1: u32, in2: u32): v128 {
  const below = i8x16.add(i8x16.gt_s(ranks, i8x16.splat(<i8>out1)), i8x16.gt_s(ranks, i8x16.splat(<i8>out2)));
  let rank = i8x16.add(ranks, below);
  rank = i8x16.sub(rank, i8x16.ge_s(rank, i8x16.splat(<i8>in1)));
  return i8x16.sub(rank, i8x16.ge_s(rank, i8x16.splat(<i8>in2)));
}

/** A byte for each of the 16 nibbles at an address. */
export function unpacked(at: usize): v128 {
  const packed = v128.load64_zero(at);
  const high = i16x8.shr_u(packed, 4);
  return v128.and(i8x16.shuffle(packed, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23), i8x16.splat(15));
}

export function packed(bytes: v128): u64 {
  const pairs = v128.and(v128.or(bytes, i16x8.shr_u(bytes, 4)), i16x8.splat(255));
  return i64x2.extract_lane(i8x16.narrow_i16x8_u(pairs, pairs), 0);
}

/** For each target port, its source port's place among 32 bytes that begin two before its own vector; or -1. */
const ORIGINS: usize = memory.data(64, 16);
/** A source pairing in its target's ranks, with two spare bytes before it. */
const MATES: usize = memory.data(112, 16) + 16;

export function prepareBytes(ports: u32, move: u32): void {
  for (let from: u32 = 0; from < ports; from += 16) {
    const lanes = i8x16.add(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(<i8>from));
    const origins = inline.always(renumbered(lanes, (move >> 16) & 255, move >> 24, move & 255, (move >> 8) & 255));
    const unused = i8x16.ge_s(lanes, i8x16.splat(<i8>ports));
    v128.store(ORIGINS + from, v128.or(i8x16.sub(origins, i8x16.splat(<i8>(from - 2))), unused));
  }
}

/** Makes two far ends the ends of one piece. False if they are terminals that no leg may join. */
function link(target: usize, ports: u32, terminals: u32, a: u32, b: u32): bool {
  if (a < TERMINAL) store<u8>(target + a, b);
  if (b < TERMINAL) store<u8>(target + b, a);
  if (a < TERMINAL || b < TERMINAL) return true;
  const gap = max(a, b) - min(a, b);
  if (gap !== 1) return gap === terminals - 1;
  const leg = min(a, b) - TERMINAL;
  if (leg > 1) return true;
  const legs = <u32>load<u8>(target + ports - 1);
  store<u8>(target + ports - 1, legs | (1 << leg));
  return (legs & (1 << leg)) === 0;
}

/** The far end of the piece at a new port: the port itself, unless it is a terminal. */
function enter(target: usize, port: u32, label: u32): u32 {
  if (label === 0) return port;
  store<u8>(target + port, label);
  return label;
}

/** Writes a pairing of bytes after the move that was prepared, in whole vectors. False if the state is dropped. */
export function moveBytes(
  target: usize,
  ports: u32,
  source: usize,
  sourcePorts: u32,
  terminals: u32,
  move: u32,
  stops: u32,
): bool {
  const out1 = move & 255;
  const out2 = (move >> 8) & 255;
  const in1 = (move >> 16) & 255;
  const in2 = move >> 24;
  if (out2 !== NONE && load<u8>(source + out1) === out2) return false;
  for (let from: u32 = 0; from < sourcePorts; from += 16) {
    const mates = v128.load(source + from);
    const ranks = inline.always(renumbered(mates, out1, out2, in1, in2));
    v128.store(MATES + from, v128.bitselect(mates, ranks, i8x16.ge_u(mates, i8x16.splat(<i8>TERMINAL))));
  }
  for (let from: u32 = 0; from < ports; from += 16) {
    const origins = v128.load(ORIGINS + from);
    const low = i8x16.swizzle(v128.load(MATES + from - 2), origins);
    const high = i8x16.swizzle(v128.load(MATES + from + 14), i8x16.sub(origins, i8x16.splat(16)));
    v128.store(target + from, v128.or(low, high));
  }
  if (out1 === NONE && in1 === NONE) return true;
  const a = out1 === NONE ? inline.always(enter(target, in2, (stops >> 8) & 255)) : <u32>load<u8>(MATES + out1);
  const b = out2 === NONE ? inline.always(enter(target, in1, stops & 255)) : <u32>load<u8>(MATES + out2);
  const between = stops >> 16;
  if (between === 0) return inline.always(link(target, ports, terminals, a, b));
  return link(target, ports, terminals, a, between) && link(target, ports, terminals, b, between);
}
