// Simulated annealing over the Hamiltonian paths of a graph, which notes each path that closes into a cheap cycle.
//
// A step is a Posa rotation. The path's _tail_ is joined to a neighbour, the _pivot_; the pivot drops its edge towards the
// tail; and the vertex at that edge's other end is the new tail. From a-b-c-d-e, joining e to b gives a-b-e-d-c. Only three
// vertices change their edges, so a step is priced in constant time.
//
// A rotation reverses the path beyond its pivot, and that decides which edge a later pivot drops. The reversal is not
// carried out. The pivot's place is noted, a vertex's place is worked out through those notes, and the path is numbered
// afresh only when there are many. Most steps undo the one before, and just strike out its note.
//
// An end pays for no turn and for one edge only, so it would settle where that saves most, and never meet the other end.
// Each step therefore raises a toll on the vertex where the tail stands.
import { Bytes, Floats, Ints, unset } from "./shared/arrays";
import { random, seedRandom } from "./shared/random";

export const FREE: usize = (__heap_base + 63) & ~63;

export { reserve } from "./shared/memory";

const KICKS = 1024;

// The graph, as `PricedSlots` in src/engine/annealing.ts describes it.
export let starts = unset<Ints>();
export let owners = unset<Ints>();
export let edgeOf = unset<Ints>();
export let backs = unset<Ints>();
export let turnRows = unset<Ints>();
export let turns = unset<Bytes>();
export let crossingStarts = unset<Ints>();
export let crossers = unset<Ints>();

/** The two slots that each vertex uses. An end's second is -1. */
export let links = unset<Ints>();
export let bestLinks = unset<Ints>();
/** What each edge costs with the path's edges that cross it; or -Infinity, if the edge may never be dropped. */
export let loads = unset<Floats>();
export let tolls = unset<Floats>();
/** Where each vertex lies, on a scale at which the distance between the ends is a further toll. */
export let xs = unset<Floats>();
export let ys = unset<Floats>();
/** Each vertex's place when the path was last numbered, and the place of each pivot since. */
export let places = unset<Ints>();
export let pivots = unset<Ints>();
/** Evenly spread draws from the exponential distribution. A step is taken if it costs no more than one, times the temperature. */
export let kicks = unset<Floats>();
/** The vertices of the path. `backs` leads past every other, since both its edges are fixed. */
export let movable = unset<Ints>();

let cost: f64 = 0;
let crossingCost: f64 = 0;
let size = 0;
let movableCount = 0;
let pivotRoom = 0;
let pivotCount = 0;
let head = 0;
let tail = 0;
/** The steps since the path was last numbered. */
let age = 0;

export function setGraph(vertices: i32, movables: i32, room: i32, ofCrossing: f64): void {
  size = vertices;
  movableCount = movables;
  pivotRoom = room;
  crossingCost = ofCrossing;
}

export function begin(cycleCost: f64, a: u32, b: u32, c: u32, d: u32): void {
  cost = cycleCost;
  seedRandom(a, b, c, d);
  const slot = links[2 * movable[0]];
  open(loads[edgeOf[slot]] === -Infinity ? links[2 * movable[0] + 1] : slot);
}

export function run(steps: i32, temperature: f64, toll: f64, toBeat: f64): f64 {
  for (let step = 0; step < steps; step++) {
    if (++age > 16 * movableCount) renumber();
    const end = tail;
    const bits = inline.always(random());
    const kept = links[2 * end];
    let slot = starts[end] + <i32>(((bits & 0xffff) * <u32>(starts[end + 1] - starts[end] - 1)) >> 16);
    slot += i32(slot >= kept);
    tolls[end] += toll;
    const back = backs[slot];
    const pivot = owners[back];
    const row = turnRows[back];
    const added = loads[edgeOf[slot]] + <f64>turns[turnRows[slot] + kept];
    const one = links[2 * pivot];
    const allowed = temperature * kicks[(bits >> 16) & (KICKS - 1)] + inline.always(tollAt(end));
    if (pivot === head) {
      toBeat = close(slot, added + <f64>turns[row + one], allowed, toBeat);
      continue;
    }
    // Both of the pivot's edges are priced first, since that often refuses the step before any place is needed.
    const other = links[2 * pivot + 1];
    const base = added - <f64>turns[turnRows[one] + other];
    const oneEnd = owners[backs[one]];
    const otherEnd = owners[backs[other]];
    const oneChange = base + <f64>turns[row + other] - inline.always(saving(backs[one]));
    const otherChange = base + <f64>turns[row + one] - inline.always(saving(backs[other]));
    const allowsOne = oneChange + inline.always(tollAt(oneEnd)) <= allowed;
    const allowsOther = otherChange + inline.always(tollAt(otherEnd)) <= allowed;
    if (!(i32(allowsOne) | i32(allowsOther))) continue;
    let place = places[pivot];
    let onePlace = places[oneEnd];
    for (let at = 0, count = pivotCount, length = movableCount, notes = pivots; at < count; at++) {
      const after = notes[at];
      place = select<i32>(length + after - place, place, place > after);
      onePlace = select<i32>(length + after - onePlace, onePlace, onePlace > after);
    }
    const dropsOne = onePlace > place;
    if (!select<bool>(allowsOne, allowsOther, dropsOne)) continue;
    const dropped = select<i32>(one, other, dropsOne);
    cost += select<f64>(oneChange, otherChange, dropsOne);
    links[2 * pivot + i32(!dropsOne)] = back;
    links[2 * end + 1] = slot;
    tail = inline.always(detach(backs[dropped]));
    inline.always(shiftLoads(slot, crossingCost));
    inline.always(shiftLoads(dropped, -crossingCost));
    if (pivotCount > 0 && pivots[pivotCount - 1] === place) pivotCount--;
    else pivots[pivotCount++] = place;
    if (pivotCount === pivotRoom) renumber();
  }
  return toBeat;
}

function tollAt(vertex: i32): f64 {
  return tolls[vertex] + abs(xs[vertex] - xs[head]) + abs(ys[vertex] - ys[head]);
}

/** What is saved if a vertex drops the edge of this slot: the edge's load, and the vertex's turn. */
function saving(slot: i32): f64 {
  const at = 2 * owners[slot];
  return loads[edgeOf[slot]] + (links[at + 1] < 0 ? 0 : <f64>turns[turnRows[links[at]] + links[at + 1]]);
}

/** Makes an end of the slot's vertex, and returns that vertex. */
function detach(slot: i32): i32 {
  const at = 2 * owners[slot];
  links[at] ^= links[at + 1] ^ slot;
  links[at + 1] = -1;
  return owners[slot];
}

function shiftLoads(slot: i32, change: f64): void {
  const end = crossingStarts[edgeOf[slot] + 1];
  for (let at = crossingStarts[edgeOf[slot]], all = loads, list = crossers; at < end; at++) all[list[at]] += change;
}

/** The tail's slot leads to the head. Notes the cycle, and now and then tries a step that opens it at a random edge. */
function close(slot: i32, added: f64, allowed: f64, toBeat: f64): f64 {
  const total = cost + added;
  if (total < toBeat) {
    memory.copy(changetype<usize>(bestLinks), changetype<usize>(links), 8 * size);
    bestLinks[2 * tail + 1] = slot;
    bestLinks[2 * head + 1] = backs[slot];
    toBeat = total;
  }
  if (4 * age < movableCount) return toBeat;
  const bits = random();
  const chosen = links[2 * movable[(bits >> 1) % movableCount] + (bits & 1)];
  if (chosen < 0) return toBeat;
  const paid = tolls[owners[chosen]] + tolls[owners[backs[chosen]]] - tolls[head];
  if (added - edgeSaving(chosen) + paid > allowed) return toBeat;
  links[2 * tail + 1] = slot;
  links[2 * head + 1] = backs[slot];
  cost = total;
  shiftLoads(slot, crossingCost);
  open(chosen);
  return toBeat;
}

/** What is saved if both of an edge's vertices drop it. */
function edgeSaving(slot: i32): f64 {
  const load = loads[edgeOf[slot]];
  return load === -Infinity ? load : saving(slot) + saving(backs[slot]) - load;
}

function open(slot: i32): void {
  cost -= edgeSaving(slot);
  head = detach(slot);
  tail = detach(backs[slot]);
  shiftLoads(slot, -crossingCost);
  renumber();
}

/** Numbers the path from one of its ends, so that each takes turns as the tail. */
function renumber(): void {
  if (<i32>random() < 0) {
    const end = head;
    head = tail;
    tail = end;
  }
  for (let place = 0, vertex = head, entry = -1; place < movableCount; place++) {
    places[vertex] = place;
    if (place === movableCount - 1) break;
    entry = backs[links[2 * vertex] ^ links[2 * vertex + 1] ^ entry];
    vertex = owners[entry];
  }
  pivotCount = 0;
  age = 0;
}
