// Goes through the pairs of halves that fit together, one from each side's sorted chunk. If the pairings of two groups
// chain into one path, every half of the one group fits every half of the other. The state is one half of side 0, and a
// list of its _partners_: the halves of side 1 that it is to be joined to.
import { lowest, withoutLowest } from "../shared/bits";
import {
  byteAt,
  CHUNK,
  GROUP_END,
  GROUP_START,
  groupAt,
  groupCount,
  KEYS_BY_LANE,
  LANE_BYTES,
  MOST_PORTS,
  setByte,
  sortedKeyAt,
} from "./state";

/** The keys of the edges that are in every tour but in neither half. */
export const FIXED_KEY: usize = memory.data(16, 16);
/** The ports from which a tour's paths are read in turn. The sides alternate. */
export const ROUTE: usize = memory.data(MOST_PORTS + 1);
/** Lists of side 1's halves by ordinal: the partners that pass the test of keys; and all, for use without symmetry. */
const PARTNERS: usize = memory.data(4 * (CHUNK + 1), 4);
const EVERY_HALF: usize = memory.data(4 * (CHUNK + 1), 4);
for (let half = 0; half < CHUNK; half++) store<i32>(EVERY_HALF + 4 * <usize>half, half);

const SMALL_GROUP: i32 = 8;

export const MOST_TOURS: i32 = 4096;
/** The ordinals in the batch of the tours whose key ties with that of one of their images. */
export const TIES: usize = memory.data(2 * MOST_TOURS, 2);
let tieCount: i32 = 0;
/** The lanes whose ties are reported. */
export let reportedLanes: i32 = 0;
let hasSymmetry: bool = false;

export let firstSide: i32 = 0;
export let pathCount: i32 = 0;
let firstPort: i32 = 0;
let lastPort: i32 = 0;

let group0: i32 = 0;
let group1: i32 = 0;
export let half: i32 = 0;
let halfEnd: i32 = 0;
export let partner: usize = 0;
export let partnerEnd: usize = 0;

export function setLanes(count: i32, reportsTies: bool): void {
  hasSymmetry = count > 1;
  reportedLanes = reportsTies ? (1 << count) - 2 : 0;
}

export function noteTie(ordinal: i32): void {
  store<u16>(TIES + 2 * <usize>tieCount, ordinal);
  tieCount++;
}

/** How many ties were noted since the last call. */
export function takeTies(): i32 {
  const count = tieCount;
  tieCount = 0;
  return count;
}

export function setEnds(side: i32, first: i32, last: i32, paths: i32): void {
  firstSide = side;
  firstPort = first;
  lastPort = last;
  pathCount = paths;
}

export function rewind(): void {
  group0 = -1;
  group1 = 0;
  half = halfEnd = 0;
  partner = partnerEnd = 0;
}

export function isDone(): bool {
  return group1 >= groupCount(1) || groupCount(0) === 0;
}

/** Fills ROUTE by following the two groups' pairings from the first port. True if the route takes in every path. */
function findRoute(): bool {
  const both = groupAt(0, group0) ^ groupAt(1, group1);
  let group = firstSide === 0 ? groupAt(0, group0) : groupAt(1, group1);
  let paths = 0;
  for (let port = firstPort; port !== lastPort; group ^= both) {
    setByte(ROUTE, paths++, port);
    port = byteAt(group, port);
  }
  return paths === pathCount;
}

export function keyOfHalf(): v128 {
  return v128.xor(v128.load(sortedKeyAt(0, half)), v128.load(FIXED_KEY));
}

/** The lanes whose key equals the first lane's, for the tour of a half with the keys `own` and its partner `other`. */
export function tiesWith(own: v128, other: i32): i32 {
  const keys = v128.xor(own, v128.load(sortedKeyAt(1, other)));
  return i16x8.bitmask(i16x8.eq(keys, firstLane(keys)));
}

function firstLane(keys: v128): v128 {
  return i8x16.shuffle(keys, keys, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1);
}

function lane(own: v128, keys: usize, ordinal: usize): v128 {
  return v128.xor(own, v128.load(keys + ordinal * LANE_BYTES));
}

/** Lists the partners from `first` up to `end` that make a wanted tour: one with no image of lower key. */
function pickPartners(first: i32, end: i32): void {
  const own = keyOfHalf();
  const own0 = i16x8.splat(i16x8.extract_lane_s(own, 0));
  const own1 = i16x8.splat(i16x8.extract_lane_s(own, 1));
  const own2 = i16x8.splat(i16x8.extract_lane_s(own, 2));
  const own3 = i16x8.splat(i16x8.extract_lane_s(own, 3));
  const own4 = i16x8.splat(i16x8.extract_lane_s(own, 4));
  const own5 = i16x8.splat(i16x8.extract_lane_s(own, 5));
  const own6 = i16x8.splat(i16x8.extract_lane_s(own, 6));
  const own7 = i16x8.splat(i16x8.extract_lane_s(own, 7));
  let at = PARTNERS;
  // Eight partners a step, and 64 to a mask, so that the test has no branch to mispredict.
  for (let start = first; start < end; start += 64) {
    const count = min(64, end - start);
    let beaten: u64 = 0;
    for (let bit = 0; bit < count; bit += 8) {
      const keys = KEYS_BY_LANE + 2 * <usize>(start + bit);
      const low = i16x8.min_s(i16x8.min_s(lane(own1, keys, 1), lane(own2, keys, 2)), lane(own3, keys, 3));
      const high = i16x8.min_s(
        i16x8.min_s(lane(own4, keys, 4), lane(own5, keys, 5)),
        i16x8.min_s(lane(own6, keys, 6), lane(own7, keys, 7)),
      );
      beaten |= (<u64>i16x8.bitmask(i16x8.lt_s(i16x8.min_s(low, high), lane(own0, keys, 0)))) << (<u64>bit);
    }
    for (let rest = ~beaten & (u64.MAX_VALUE >> <u64>(64 - count)); rest !== 0; rest = withoutLowest(rest), at += 4) {
      store<i32>(at, start + lowest(rest));
    }
  }
  partner = PARTNERS;
  partnerEnd = at;
}

/** As `pickPartners`, for a small group, one partner at a time. */
function pickFewPartners(start: i32, end: i32): void {
  const own = keyOfHalf();
  let at = PARTNERS;
  for (let other = start; other < end; other++) {
    const keys = v128.xor(own, v128.load(sortedKeyAt(1, other)));
    store<i32>(at, other);
    at += select<usize>(0, 4, v128.any_true(i16x8.lt_s(keys, firstLane(keys))));
  }
  partner = PARTNERS;
  partnerEnd = at;
}

/** Takes up to `most` partners off the list, and returns where they end. */
export function takePartners(most: usize): usize {
  partner = min(partnerEnd, partner + 4 * most);
  return partner;
}

/** Moves on to side 0's next half, or else to the next pair of groups. The new list of partners may be empty. */
export function advance(): void {
  if (++half >= halfEnd) {
    if (++group0 === groupCount(0)) {
      group0 = 0;
      group1++;
    }
    halfEnd = 0;
    if (isDone() || !findRoute()) return;
    half = load<i32>(groupAt(0, group0), GROUP_START);
    halfEnd = load<i32>(groupAt(0, group0), GROUP_END);
  }
  const start = load<i32>(groupAt(1, group1), GROUP_START);
  const end = load<i32>(groupAt(1, group1), GROUP_END);
  if (!hasSymmetry) {
    partner = EVERY_HALF + 4 * <usize>start;
    partnerEnd = EVERY_HALF + 4 * <usize>end;
  } else if (end - start <= SMALL_GROUP) pickFewPartners(start, end);
  else pickPartners(start, end);
}
