// Collects the halves that the search finds into a _chunk_, which is as many of one side's halves as are held at once,
// and sorts the chunk into groups. One chunk fills at a time.
import { lowest, only, sizeOf, withoutLowest } from "../shared/bits";
import { PLAIN_ENTRY_BYTES, writeCoded, writePlain } from "./records";
import {
  byteAt,
  CHUNK,
  GROUP_END,
  GROUP_START,
  groupAt,
  groupCount,
  KEYS_BY_LANE,
  LANE_BYTES,
  PORT_OF,
  recordsOf,
  SIDE_BYTES,
  setByte,
  setGroupCount,
  sortedKeyAt,
  sortedRecordAt,
} from "./state";

const RECORD_OF: usize = memory.data(CHUNK * 4, 4);
const KEYS: usize = memory.data(CHUNK * 16, 16);
const GROUP_OF: usize = memory.data(CHUNK * 4, 4);
/** Open addressing from a pairing to its group. A slot counts only if it has this chunk's stamp. */
const SLOT_BITS: i32 = 15;
const SLOT_STAMP: usize = 8;
const SLOT_GROUP: usize = 12;
const SLOTS: usize = memory.data(16 << SLOT_BITS, 16);

/** Side 1's plain records are read for each half of side 0, so they should stay in the cache. */
const PARTNER_BYTES: i32 = 1 << 19;

let side: i32 = 0;
let ports: u64 = 0;
let portCount: i32 = 0;
let vertexCount: i32 = 0;
let isPlain: bool = false;
/** Where the next record goes, and the last place where one may. */
let record: usize = 0;
let recordLimit: usize = 0;
/** Just enough for every pairing of the ports, so that a small table stays in the cache. */
let slotBits: i32 = 0;
let stamp: u32 = 0;
export let size: i32 = 0;

/** `vertices` are those that the side touches. `allPorts` counts both sides' ports. `tourBytes` is 0 if coded. */
export function openChunk(chunkSide: i32, vertices: u64, ownPorts: u64, allPorts: i32, tourBytes: i32): void {
  side = chunkSide;
  ports = ownPorts;
  portCount = allPorts;
  vertexCount = sizeOf(vertices);
  isPlain = tourBytes > 0;
  slotBits = sizeOf(ports) <= 8 ? 8 : sizeOf(ports) <= 10 ? 11 : SLOT_BITS;
  record = recordsOf(side);
  recordLimit =
    record +
    <usize>(
      (isPlain && side === 1
        ? PARTNER_BYTES
        : SIDE_BYTES - (isPlain ? PLAIN_ENTRY_BYTES * portCount + 2 * tourBytes + 32 : 0))
    );
  size = 0;
  setGroupCount(side, 0);
  if (++stamp === 0) {
    memory.fill(SLOTS, 0, 16 << SLOT_BITS);
    stamp = 1;
  }
}

export function hasRoom(): bool {
  return size < CHUNK && record <= recordLimit;
}

/** `links` has two neighbours for each vertex, or just the first for a port. `mates` has each path's other end. */
export function addHalf(links: usize, mates: usize): void {
  const key = KEYS + 16 * <usize>size;
  store<usize>(RECORD_OF + 4 * <usize>size, record);
  record = isPlain
    ? writePlain(record, side, ports, portCount, links, mates, key)
    : writeCoded(record, side, ports, portCount, vertexCount, links, mates, key);
  let pairing: u64 = 0;
  for (let rest = ports; rest !== 0; ) {
    const to = byteAt(mates, lowest(rest));
    rest = withoutLowest(rest) ^ only(to);
    pairing = (pairing << 5) | <u64>byteAt(PORT_OF, to);
  }
  const group = groupFor(pairing, mates);
  store<i32>(group, load<i32>(group, GROUP_END) + 1, GROUP_END);
  store<usize>(GROUP_OF + 4 * <usize>size, group);
  size++;
}

/** `pairing` is exact: five bits for each of at most twelve paths. */
function groupFor(pairing: u64, mates: usize): usize {
  let place = ((<u32>pairing + <u32>(pairing >> 30) * 0x2c1b3c6d) * 0x297a2d39) >>> (32 - slotBits);
  let slot = SLOTS + 16 * <usize>place;
  while (load<u32>(slot, SLOT_STAMP) === stamp) {
    if (load<u64>(slot) === pairing) return load<usize>(slot, SLOT_GROUP);
    place = (place + 1) & ((1 << slotBits) - 1);
    slot = SLOTS + 16 * <usize>place;
  }
  const group = groupAt(side, groupCount(side));
  setGroupCount(side, groupCount(side) + 1);
  for (let rest = ports; rest !== 0; rest = withoutLowest(rest)) {
    setByte(group, byteAt(PORT_OF, lowest(rest)), byteAt(PORT_OF, byteAt(mates, lowest(rest))));
  }
  store<i32>(group, 0, GROUP_END);
  store<u64>(slot, pairing);
  store<u32>(slot, stamp, SLOT_STAMP);
  store<usize>(slot, group, SLOT_GROUP);
  return group;
}

/** A counting sort. Until now GROUP_END has held each group's size. */
export function closeChunk(): void {
  for (let at = 0, start = 0; at < groupCount(side); at++) {
    const group = groupAt(side, at);
    const count = load<i32>(group, GROUP_END);
    store<i32>(group, start, GROUP_START);
    store<i32>(group, start, GROUP_END);
    start += count;
  }
  for (let half = 0; half < size; half++) {
    const group = load<usize>(GROUP_OF + 4 * <usize>half);
    const place = load<i32>(group, GROUP_END);
    store<i32>(group, place + 1, GROUP_END);
    store<usize>(sortedRecordAt(side, place), load<usize>(RECORD_OF + 4 * <usize>half));
    const key = KEYS + 16 * <usize>half;
    v128.store(sortedKeyAt(side, place), v128.load(key));
    if (side === 0) continue;
    for (let lane: usize = 0; lane < 8; lane++)
      store<i16>(KEYS_BY_LANE + lane * LANE_BYTES + 2 * <usize>place, load<i16>(key + 2 * lane));
  }
}
