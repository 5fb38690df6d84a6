// The flow test: can the vertices get the edges that they need, if loops and half-used vertices are allowed?
// Where every such flow agrees about an edge or a vertex, the path must agree too.
import { has, lowest, only, row, setRow, TABLE_BYTES, withoutLowest } from "../shared/bits";
import { active, FLOW, forbid, keep, markRequired, near, OPEN, required, setFlow, spare, surplus } from "./propagator";

const LAYERS: usize = memory.data(TABLE_BYTES + 8, 8);
const FORCED: usize = memory.data(TABLE_BYTES, 8);

function idleEdges(vertex: i32): u64 {
  return row(OPEN, vertex) ^ row(FLOW, vertex);
}

function acrossIdle(vertices: u64): u64 {
  let next: u64 = 0;
  for (; vertices !== 0; vertices = withoutLowest(vertices)) next |= idleEdges(lowest(vertices));
  return next;
}

function acrossFlow(vertices: u64): u64 {
  let next: u64 = 0;
  for (; vertices !== 0; vertices = withoutLowest(vertices)) next |= row(FLOW, lowest(vertices));
  return next;
}

function toggle(a: i32, b: i32): void {
  setFlow(a, row(FLOW, a) ^ only(b));
  setFlow(b, row(FLOW, b) ^ only(a));
}

/**
 * Gives one of `sources`, all on one side, another edge, along a path of idle and flowing edges by turns.
 * A target on the far side gains an edge too; one on the same side loses one.
 */
function augment(sources: u64, targets: u64): bool {
  let seen = sources;
  let layer = sources;
  let far = 0;
  do {
    if (layer === 0) return false;
    setRow(LAYERS, far, layer);
    layer = (far++ & 1 ? acrossFlow(layer) : acrossIdle(layer)) & ~seen;
    seen |= layer;
  } while ((layer & targets) === 0);

  for (let vertex = lowest(layer & targets); far-- > 0; ) {
    const before = lowest(row(LAYERS, far) & (far & 1 ? row(FLOW, vertex) : idleEdges(vertex)));
    toggle(vertex, before);
    vertex = before;
  }
  return true;
}

/** Makes the flow as large as it can be, with the required vertices full. False if that is too little. */
export function fillFlow(): bool {
  for (let rest = spare() & near; rest !== 0; rest = withoutLowest(rest)) {
    const vertex = lowest(rest);
    while (has(spare(), vertex) && (idleEdges(vertex) & spare()) !== 0)
      toggle(vertex, lowest(idleEdges(vertex) & spare()));
  }
  while ((spare() & ~near) !== 0 && augment(spare() & near, spare() & ~near)) {}
  if (surplus() < 0) return false;
  while ((spare() & required()) !== 0) {
    const vertex = lowest(spare() & required());
    if (!augment(only(vertex), ~required() & (has(near, vertex) ? near : ~near))) return false;
  }
  return true;
}

/** All that `seeds` reach inside `within`, leaving `side` by idle edges and returning by flowing ones. */
function closure(seeds: u64, side: u64, within: u64): u64 {
  let reached = seeds;
  for (let layer = seeds; layer !== 0; reached |= layer) {
    layer = (acrossIdle(layer & side) | acrossFlow(layer & ~side)) & within & ~reached;
  }
  return reached;
}

/**
 * Finds the component on the paths from `sources` to `sinks`. No flow can be shifted over its border,
 * so idle edges there are forbidden and flowing ones forced.
 */
function sealBetween(sources: u64, sinks: u64, within: u64): u64 {
  const ahead = closure(sources, near, within);
  const component = closure(sinks & ahead, ~near, ahead);
  for (let rest = component & near; rest !== 0; rest = withoutLowest(rest)) {
    const vertex = lowest(rest);
    setRow(FORCED, vertex, row(FLOW, vertex) & ~component);
    const idle = idleEdges(vertex) & ~component;
    if (idle !== 0) forbid(vertex, idle);
  }
  return component;
}

/** The vertices that the flow gives any edge. */
export function carrying(vertices: u64): u64 {
  let found = vertices & ~spare();
  for (let rest = vertices & spare(); rest !== 0; rest = withoutLowest(rest)) {
    if (row(FLOW, lowest(rest)) !== 0) found |= only(lowest(rest));
  }
  return found;
}

/** Decides all that is the same in every sufficient flow, by its strong components. False on a contradiction. */
export function freezeFlow(): bool {
  const vertices = active();
  const yielding = carrying(vertices & ~required());
  // Flow can move from a vertex that may lose some to one with room: on its own side, or with a surplus on either.
  const sources = (spare() & near) | (yielding & ~near);
  const sinks = (yielding & near) | (spare() & ~near);
  let unsealed = vertices;
  for (let turn = surplus() > 0 ? 0 : 1; turn >= 0; turn--) {
    const side: u64 = surplus() > 0 ? -1 : turn ? near : ~near;
    const loose = sealBetween(sources & side, sinks & side, vertices);
    markRequired(yielding & side & ~loose);
    unsealed &= ~loose;
  }
  while (unsealed !== 0) unsealed ^= sealBetween(only(lowest(unsealed)), only(lowest(unsealed)), unsealed);

  for (let rest = vertices & near; rest !== 0; rest = withoutLowest(rest)) {
    const vertex = lowest(rest);
    for (let edges = row(FORCED, vertex); edges !== 0; edges = withoutLowest(edges)) {
      if (!has(row(OPEN, vertex), lowest(edges))) return false;
      keep(vertex, lowest(edges));
    }
  }
  return true;
}

/** Pairs off half-used vertices into a full one and an empty one. Those that remain are worth branching on. */
export function mergeHalfUsed(side: u64): void {
  for (let rest = carrying(spare() & side); withoutLowest(rest) !== 0; rest = carrying(spare() & withoutLowest(rest))) {
    augment(only(lowest(rest)), withoutLowest(rest));
  }
}
