// Splices coded records into tours of codes. They go to the _stage_, a buffer from which images.ts writes their images.
import { MOST_STAGED, STAGE, STAGE_BYTES, STAGED_IMAGES } from "./images";
import {
  advance,
  firstSide,
  half,
  isDone,
  keyOfHalf,
  noteTie,
  partner,
  partnerEnd,
  pathCount,
  ROUTE,
  reportedLanes,
  takePartners,
  tiesWith,
} from "./pairs";
import { byteAt, MOST_PORTS, sortedRecordAt } from "./state";

/** For each set of lanes whose key ties with the first lane's: the images to write. */
export const IMAGES_BY_TIES: usize = memory.data(2 * 256, 2);

/** The copying plan for one half of side 0. A step copies a path of that half, if any, then a path of the partner. */
const OWN_START: usize = 0;
const OWN_SOURCE: usize = 16;
const OWN_EDGES: usize = 20;
const PARTNER_PORT: usize = 24;
const STEP_BYTES: usize = 32;
const STEPS: usize = memory.data((MOST_PORTS / 2 + 2) * <i32>STEP_BYTES, 16);

function planSteps(): void {
  const record = load<usize>(sortedRecordAt(0, half));
  store<usize>(STEPS, 0, OWN_EDGES);
  store<usize>(STEPS, 2 * byteAt(ROUTE, 0), PARTNER_PORT);
  for (
    let path = firstSide, step = STEPS + STEP_BYTES * <usize>firstSide;
    path < pathCount;
    path += 2, step += STEP_BYTES
  ) {
    const span = record + 2 * <usize>byteAt(ROUTE, path);
    const source = record + <usize>load<u8>(span);
    v128.store(step, v128.load(source), OWN_START);
    store<usize>(step, source, OWN_SOURCE);
    store<usize>(step, load<u8>(span, 1), OWN_EDGES);
    store<usize>(step, 2 * byteAt(ROUTE, path + 1), PARTNER_PORT);
  }
}

function copyPath(target: usize, source: usize, edges: usize): void {
  const second = v128.load(source, 16);
  v128.store(target, v128.load(source));
  v128.store(target, second, 16);
  if (edges < 32) return;
  v128.store(target, v128.load(source, 32), 32);
  v128.store(target, v128.load(source, 48), 48);
}

/** Splices the current half with its partners, into the stage from `tour` up to `limit`. Returns the next `tour`. */
function spliceHalf(tour: usize, limit: usize, offset: usize, written: i32): usize {
  const own = keyOfHalf();
  const stepsEnd = STEPS + STEP_BYTES * <usize>((pathCount + firstSide) >> 1);
  const tailEdges = load<usize>(stepsEnd, OWN_EDGES);
  const tailSource = load<usize>(stepsEnd, OWN_SOURCE);
  const endsOnOwn = (pathCount + firstSide) & 1;
  let at = partner;
  const end = takePartners((limit - tour) / STAGE_BYTES);
  let record = load<usize>(sortedRecordAt(1, load<i32>(at)));
  do {
    const ties = inline.always(tiesWith(own, load<i32>(at)));
    if (ties & reportedLanes) noteTie(written + <i32>((tour - STAGE) / STAGE_BYTES));
    at += 4;
    // Reading each entry one step ahead keeps the loads from waiting on the stores.
    const nextRecord = load<usize>(sortedRecordAt(1, load<i32>(at)));
    let ownEdges = load<usize>(STEPS, OWN_EDGES);
    let span = <usize>load<u16>(record + load<usize>(STEPS, PARTNER_PORT));
    store<i32>(tour, load<u16>(2 * <usize>ties, IMAGES_BY_TIES), STAGED_IMAGES);

    // A path's last vertex is the next path's first, so each copy overwrites the last byte of the copy before.
    let target = tour + offset;
    for (let step = STEPS; step < stepsEnd; step += STEP_BYTES) {
      const nextEdges = load<usize>(step, STEP_BYTES + OWN_EDGES);
      const nextSpan = <usize>load<u16>(record + load<usize>(step, STEP_BYTES + PARTNER_PORT));
      if (ownEdges < 16) v128.store(target, v128.load(step, OWN_START));
      else inline.always(copyPath(target, load<usize>(step, OWN_SOURCE), ownEdges));
      target += ownEdges;
      inline.always(copyPath(target, record + (span & 255), span >> 8));
      target += span >> 8;
      ownEdges = nextEdges;
      span = nextSpan;
    }
    if (endsOnOwn) inline.always(copyPath(target, tailSource, tailEdges));
    record = nextRecord;
    tour += STAGE_BYTES;
  } while (at < end);
  return tour;
}

const MOST_IDLE_STEPS: i32 = 4096;

/**
 * Stages up to MOST_STAGED tours, each from its byte `offset` on, and returns where the next would go.
 * The batch has `written` tours so far.
 */
export function stageTours(offset: usize, written: i32): usize {
  const limit = STAGE + <usize>MOST_STAGED * STAGE_BYTES;
  let tour = STAGE;
  for (let steps = 0; tour < limit && steps < MOST_IDLE_STEPS && !isDone(); steps++) {
    if (partner === partnerEnd) {
      inline.always(advance());
      if (partner === partnerEnd) continue;
      planSteps();
    }
    tour = spliceHalf(tour, limit, offset, written);
  }
  return tour;
}
