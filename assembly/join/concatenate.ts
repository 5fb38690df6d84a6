// Joins plain records straight into the batch. A tour is a prefix, then the paths of two halves, then a suffix. TEXT
// begins with the prefix and the suffix.
import {
  advance,
  firstSide,
  half,
  isDone,
  keyOfHalf,
  MOST_TOURS,
  noteTie,
  partner,
  partnerEnd,
  pathCount,
  ROUTE,
  reportedLanes,
  takePartners,
  tiesWith,
} from "./pairs";
import { copyOver, PLAIN_ENTRY_BYTES, TEXT } from "./records";
import { BATCH, BATCH_BYTES, byteAt, MOST_PORTS, sortedRecordAt } from "./state";

/** The copying plan for one half of side 0. A step copies a path of that half, if any, then a path of the partner. */
const SOURCE: usize = 0;
const BYTES: usize = 4;
const PARTNER_ENTRY: usize = 8;
const STEP_BYTES: usize = 16;
const STEPS: usize = memory.data((MOST_PORTS / 2 + 2) * <i32>STEP_BYTES, 16);
const MOST_IDLE_STEPS: i32 = 65536;

let prefixBytes: usize = 0;
let suffixBytes: usize = 0;
let tourBytes: usize = 0;

export function setFrame(prefix: usize, suffix: usize, tour: usize): void {
  prefixBytes = prefix;
  suffixBytes = suffix;
  tourBytes = tour;
}

function planSteps(): void {
  const record = load<usize>(sortedRecordAt(0, half));
  store<usize>(STEPS, 0, BYTES);
  store<usize>(STEPS, PLAIN_ENTRY_BYTES * byteAt(ROUTE, 0), PARTNER_ENTRY);
  for (let path = firstSide, step = STEPS + STEP_BYTES * <usize>firstSide; path < pathCount; path += 2) {
    store<u64>(step, load<u64>(record + <usize>(PLAIN_ENTRY_BYTES * byteAt(ROUTE, path))), SOURCE);
    store<usize>(step, PLAIN_ENTRY_BYTES * byteAt(ROUTE, path + 1), PARTNER_ENTRY);
    step += STEP_BYTES;
  }
}

/** As `copyOver`, for a run that is mostly short. */
function copyShort(target: usize, source: usize, bytes: usize): void {
  v128.store(target, v128.load(source));
  if (bytes > 16) inline.always(copyOver(target + 16, source + 16, bytes - 16));
}

/** Joins the current half to up to `most` partners, from the batch's tour `count` on. Returns the new count. */
function concatenateHalf(count: i32, most: i32): i32 {
  const stepsEnd = STEPS + STEP_BYTES * <usize>((pathCount + firstSide) >> 1);
  const tailSource = load<usize>(stepsEnd, SOURCE);
  const tailBytes = (pathCount + firstSide) & 1 ? load<usize>(stepsEnd, BYTES) : 0;
  const first = partner;
  const end = takePartners(<usize>most);
  for (let at = first; reportedLanes !== 0 && at < end; at += 4) {
    if (inline.always(tiesWith(keyOfHalf(), load<i32>(at))) & reportedLanes) noteTie(count + <i32>((at - first) >> 2));
  }
  let tour = BATCH + <usize>count * tourBytes;
  let record = load<usize>(sortedRecordAt(1, load<i32>(first)));
  for (let at = first + 4; at <= end; at += 4, tour += tourBytes) {
    // A load waits for the address of every store before it, so each entry is read one step ahead.
    const nextRecord = load<usize>(sortedRecordAt(1, load<i32>(at)));
    let own = load<u64>(STEPS);
    let other = load<u64>(record + load<usize>(STEPS, PARTNER_ENTRY));
    let target = tour + prefixBytes;
    inline.always(copyShort(tour, TEXT, prefixBytes));
    for (let step = STEPS + STEP_BYTES; step <= stepsEnd; step += STEP_BYTES) {
      const nextOwn = load<u64>(step);
      const nextOther = load<u64>(record + load<usize>(step, PARTNER_ENTRY));
      inline.always(copyShort(target, <usize>own, <usize>(own >> 32)));
      target += <usize>(own >> 32);
      inline.always(copyOver(target, <usize>other, <usize>(other >> 32)));
      target += <usize>(other >> 32);
      own = nextOwn;
      other = nextOther;
    }
    inline.always(copyShort(target, tailSource, tailBytes));
    inline.always(copyShort(target + tailBytes, TEXT + prefixBytes, suffixBytes));
    record = nextRecord;
  }
  return count + <i32>((end - first) >> 2);
}

/** Fills the batch, and returns how many tours it has. */
export function concatenate(): i32 {
  const most = min(MOST_TOURS, BATCH_BYTES / <i32>tourBytes);
  let count = 0;
  for (let steps = 0; count < most && steps < MOST_IDLE_STEPS && !isDone(); steps++) {
    if (partner === partnerEnd) {
      advance();
      if (partner === partnerEnd) continue;
      planSteps();
    }
    count = concatenateHalf(count, most - count);
  }
  return count;
}
