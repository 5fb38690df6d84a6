// What has been decided about a path's edges and vertices, and what follows from that at once.
//
// An extra vertex, the exit, adjoins all that may be last. Then the first vertex and the exit need one edge each,
// and every other vertex two or none.
import { has, lowest, only, row, setRow, sizeOf, TABLE_BYTES, withoutLowest } from "../shared/bits";
import { ADJACENCY } from "./tables";

// One block, saved whole at each branch.
export const STATE_BYTES: i32 = 3 * TABLE_BYTES + 160;
export const STATE: usize = memory.data(STATE_BYTES, 16);
/** The edges not yet decided. */
export const OPEN: usize = STATE;
/** The edges that the path must use. */
const KEPT: usize = OPEN + TABLE_BYTES;
/** The open edges that the flow uses now: never more at a vertex than it needs. */
export const FLOW: usize = KEPT + TABLE_BYTES;
/** How many more edges each vertex would need. */
const NEED: usize = FLOW + TABLE_BYTES;
/** For a vertex at one end of a run of kept edges, the other end. */
const MATE: usize = NEED + 64;
/** The vertices that still need an edge. */
const ACTIVE: usize = MATE + 64;
/** The vertices that the path must visit. */
const REQUIRED: usize = ACTIVE + 8;
/** The vertices that need more edges than the flow gives them. */
const SPARE: usize = REQUIRED + 8;
const KEPT_COUNT: usize = SPARE + 8;
const FLOW_COUNT: usize = KEPT_COUNT + 4;

export let first: i32 = 0;
export let exit: i32 = 0;
/** How many edges the path must have, the exit's included. That is also its number of real vertices. */
export let goal: i32 = 0;
/** One side of the bipartite graph, the exit counted. */
export let near: u64 = 0;
/** The vertices to look at again. */
let touched: u64 = 0;

export function active(): u64 {
  return load<u64>(ACTIVE);
}

export function required(): u64 {
  return load<u64>(REQUIRED);
}

export function spare(): u64 {
  return load<u64>(SPARE);
}

/** How many more edges are kept or flowing than the goal asks for. */
export function surplus(): i32 {
  return load<i32>(KEPT_COUNT) + (load<i32>(FLOW_COUNT) >> 1) - goal;
}

export function isSettled(): bool {
  return touched === 0;
}

function need(vertex: i32): i32 {
  return <i32>load<u8>(NEED + <usize>vertex);
}

function mate(vertex: i32): i32 {
  return <i32>load<u8>(MATE + <usize>vertex);
}

function join(a: i32, b: i32): void {
  store<u8>(MATE + <usize>a, b);
  store<u8>(MATE + <usize>b, a);
}

/** `own` is the first vertex's colour. `all` must leave a vertex unused, to be the exit. */
export function reset(all: u64, own: u64, from: i32, lasts: u64, length: i32): void {
  first = from;
  exit = lowest(~all);
  goal = length;
  near = length & 1 ? own : own | only(exit);
  lasts &= all & (length & 1 ? own : ~own) & ~only(first);
  memory.fill(STATE, 0, STATE_BYTES);
  for (let rest = all; rest !== 0; rest = withoutLowest(rest)) {
    const vertex = lowest(rest);
    setRow(OPEN, vertex, (row(ADJACENCY, vertex) & all) | (has(lasts, vertex) ? only(exit) : 0));
    store<u8>(NEED + <usize>vertex, 2);
    join(vertex, vertex);
  }
  setRow(OPEN, exit, lasts);
  store<u8>(NEED + <usize>first, 1);
  store<u8>(NEED + <usize>exit, 1);
  join(first, exit);
  touched = all | only(exit);
  store<u64>(ACTIVE, touched);
  store<u64>(SPARE, touched);
  store<u64>(REQUIRED, only(first) | only(exit));
}

export function restore(saved: usize): void {
  memory.copy(STATE, saved, STATE_BYTES);
  touched = 0;
}

/** Sets one vertex's side of the flow. */
export function setFlow(vertex: i32, edges: u64): void {
  store<i32>(FLOW_COUNT, load<i32>(FLOW_COUNT) + sizeOf(edges) - sizeOf(row(FLOW, vertex)));
  setRow(FLOW, vertex, edges);
  store<u64>(SPARE, (spare() & ~only(vertex)) | select<u64>(only(vertex), 0, sizeOf(edges) < need(vertex)));
}

function unflow(a: i32, b: i32): void {
  setFlow(a, row(FLOW, a) & ~only(b));
  setFlow(b, row(FLOW, b) & ~only(a));
}

/** Rules out the open edges from a vertex to `others`. */
export function forbid(vertex: i32, others: u64): void {
  setRow(OPEN, vertex, row(OPEN, vertex) & ~others);
  touched |= others | only(vertex);
  for (; others !== 0; others = withoutLowest(others)) {
    const other = lowest(others);
    setRow(OPEN, other, row(OPEN, other) & ~only(vertex));
    if (has(row(FLOW, vertex), other)) unflow(vertex, other);
  }
}

export function markRequired(vertices: u64): void {
  touched |= vertices & ~required();
  store<u64>(REQUIRED, required() | vertices);
}

/** The vertex takes no more edges. */
export function close(vertex: i32): void {
  store<u8>(NEED + <usize>vertex, 0);
  forbid(vertex, row(OPEN, vertex));
  store<u64>(ACTIVE, active() & ~only(vertex));
  store<u64>(SPARE, spare() & ~only(vertex));
}

function attach(vertex: i32, other: i32): void {
  setRow(KEPT, vertex, row(KEPT, vertex) | only(other));
  if (need(vertex) === 1) {
    close(vertex);
    return;
  }
  store<u8>(NEED + <usize>vertex, 1);
  const edges = row(FLOW, vertex);
  if (withoutLowest(edges) !== 0) unflow(vertex, lowest(edges));
  else setFlow(vertex, edges);
}

/** Commits to an open edge. */
export function keep(a: i32, b: i32): void {
  forbid(a, only(b));
  markRequired(only(a) | only(b));
  attach(a, b);
  attach(b, a);
  const kept = load<i32>(KEPT_COUNT) + 1;
  store<i32>(KEPT_COUNT, kept);
  const head = mate(a);
  const tail = mate(b);
  join(head, tail);
  // An edge between a run's ends would make a loop, or finish the path too soon.
  if (kept + 1 < goal && has(row(OPEN, head), tail)) forbid(head, only(tail));
}

/** Drops the vertices that cannot get their edges, and keeps the edges that are forced. False on a contradiction. */
export function propagate(): bool {
  for (touched &= active(); touched !== 0; touched &= active()) {
    const vertex = lowest(touched);
    touched = withoutLowest(touched);
    const edges = row(OPEN, vertex);
    const slack = sizeOf(edges) - need(vertex);
    if (slack > 0) continue;
    if (has(required(), vertex)) {
      if (slack < 0) return false;
      keep(vertex, lowest(edges));
    } else if (slack < 0) {
      close(vertex);
    }
  }
  return true;
}

/** Drops the vertices that the path cannot reach without passing the exit. False if one was required. */
export function dropUnreachable(): bool {
  let reached = only(first);
  for (let layer = reached; layer !== 0; ) {
    let next: u64 = 0;
    for (; layer !== 0; layer = withoutLowest(layer)) next |= row(OPEN, lowest(layer)) | row(KEPT, lowest(layer));
    layer = next & ~reached & ~only(exit);
    reached |= next;
  }
  if ((required() & ~reached) !== 0) return false;
  for (let lost = active() & ~reached; lost !== 0; lost = withoutLowest(lost)) close(lowest(lost));
  return true;
}

/** The edges that a vertex has if the flow is taken as it stands. */
export function edgesAt(vertex: i32): u64 {
  return row(KEPT, vertex) | row(FLOW, vertex);
}
