// Chooses what to branch on. A branch is `a << 6 | b`: the edge from a to b or, if they are equal, the vertex.
import { has, lowest, only, row, sizeOf, withoutLowest } from "../shared/bits";
import { carrying } from "./flow";
import { active, edgesAt, OPEN, required, spare } from "./propagator";

const MOST_CONFLICTS: i32 = 64;
/** The branches that failed at once, the latest first. */
const CONFLICTS: usize = memory.data(2 * MOST_CONFLICTS, 2);
let conflictCount: i32 = 0;

function conflictAt(place: i32): i32 {
  return <i32>load<u16>(CONFLICTS + 2 * <usize>place);
}

export function forgetConflicts(): void {
  conflictCount = 0;
}

export function noteConflict(branch: i32): void {
  let place = 0;
  while (place < conflictCount && conflictAt(place) !== branch) place++;
  if (place === MOST_CONFLICTS) place--;
  else if (place === conflictCount) conflictCount++;
  memory.copy(CONFLICTS + 2, CONFLICTS, 2 * <usize>place);
  store<u16>(CONFLICTS, branch);
}

function degree(vertex: i32): i32 {
  return sizeOf(row(OPEN, vertex));
}

/** `onPath` holds the vertices that the flow joins to the first. */
export function chooseBranch(onPath: u64): i32 {
  // Going back to the latest trouble first saves proving it again under each unrelated choice.
  for (let place = 0; place < conflictCount; place++) {
    const branch = conflictAt(place);
    const a = branch >> 6;
    const b = branch & 63;
    if (has(a === b ? active() & ~required() : row(OPEN, a), b)) return branch;
  }
  const halfUsed = carrying(spare());
  return halfUsed !== 0 ? tightest(halfUsed) * 65 : loopExit((carrying(active()) | required()) & ~onPath);
}

function tightest(vertices: u64): i32 {
  let best = i32.MAX_VALUE;
  for (; vertices !== 0; vertices = withoutLowest(vertices)) {
    best = min(best, (degree(lowest(vertices)) << 6) | lowest(vertices));
  }
  return best & 63;
}

/** An edge out of the loop that has fewest. With no half-used vertex, all the flow that is off the path is loops. */
function loopExit(looped: u64): i32 {
  let best = i32.MAX_VALUE;
  while (looped !== 0) {
    let loop: u64 = 0;
    for (let next = looped; next !== 0; next = edgesAt(lowest(next)) & ~loop) loop |= only(lowest(next));
    looped &= ~loop;

    let exits = 0;
    let edge = i32.MAX_VALUE;
    for (let rest = loop; rest !== 0; rest = withoutLowest(rest)) {
      const a = lowest(rest);
      for (let out = row(OPEN, a) & ~loop; out !== 0; out = withoutLowest(out), exits++) {
        const b = lowest(out);
        edge = min(edge, ((degree(a) + degree(b)) << 12) | (min(a, b) << 6) | max(a, b));
      }
    }
    best = min(best, (exits << 12) | (edge & 4095));
  }
  return best & 4095;
}
