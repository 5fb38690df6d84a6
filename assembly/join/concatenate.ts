// Joins plain records straight into the batch. A tour is a prefix, its paths, and a suffix; TEXT begins with those two.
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

/** The route for one half of side 0. A step is some bytes that are the same for each partner, then one of its paths. */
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

/** Joins the current half to up to `most` partners, from the batch's tour `count` on. Returns the new count. */
function concatenateHalf(count: i32, most: i32): i32 {
  const own = keyOfHalf();
  const stepsEnd = STEPS + STEP_BYTES * <usize>((pathCount + firstSide) >> 1);
  const tailSource = load<usize>(stepsEnd, SOURCE);
  const tailBytes = (pathCount + firstSide) & 1 ? load<usize>(stepsEnd, BYTES) : 0;
  const prefix = prefixBytes;
  const suffix = suffixBytes;
  let target = BATCH + <usize>count * tourBytes;
  let at = partner;
  const end = takePartners(<usize>most);
  do {
    if (reportedLanes !== 0 && inline.always(tiesWith(own, load<i32>(at))) & reportedLanes) noteTie(count);
    const record = load<usize>(sortedRecordAt(1, load<i32>(at)));
    inline.always(copyOver(target, TEXT, prefix));
    target += prefix;
    for (let step = STEPS; step < stepsEnd; step += STEP_BYTES) {
      const ownBytes = load<usize>(step, BYTES);
      inline.always(copyOver(target, load<usize>(step, SOURCE), ownBytes));
      target += ownBytes;
      const entry = record + load<usize>(step, PARTNER_ENTRY);
      const bytes = load<usize>(entry, BYTES);
      inline.always(copyOver(target, load<usize>(entry, SOURCE), bytes));
      target += bytes;
    }
    inline.always(copyOver(target, tailSource, tailBytes));
    target += tailBytes;
    inline.always(copyOver(target, TEXT + prefix, suffix));
    target += suffix;
    count++;
    at += 4;
  } while (at < end);
  return count;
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
