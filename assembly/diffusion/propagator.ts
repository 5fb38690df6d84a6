// Decides variables, and what follows: a row that disagrees is dropped, a column on which the live rows agree is decided,
// and an edge that would close a short cycle is left out.
// biome-ignore format: one line
import { backs, columnStarts, costs, edgeOf, ends, excesses, holderStarts, holders, isQueued, liveEnds, masks, mates, OPEN, owners, queue, rowStarts, starts, tableOf, values, variableOf } from "./tables";

let size = 0;
let edgeCount = 0;
let queued = 0;
let isDead = false;

export function setGraph(vertices: i32, edges: i32): void {
  size = vertices;
  edgeCount = edges;
}

export function enqueue(table: i32): void {
  if (isQueued[table]) return;
  isQueued[table] = 1;
  queue[queued++] = table;
}

/** The row changes places with the last live one, so that restoring `liveEnds` brings it back. */
export function dropRow(table: i32, row: i32): void {
  const last = liveEnds[table] - 1;
  const mask = masks[row];
  const cost = costs[row];
  liveEnds[table] = last;
  masks[row] = masks[last];
  costs[row] = costs[last];
  excesses[row] = excesses[last];
  masks[last] = mask;
  costs[last] = cost;
}

export function assign(variable: i32, value: i32): void {
  if (values[variable] !== OPEN) {
    if (values[variable] !== value) isDead = true;
    return;
  }
  values[variable] = <i8>value;
  for (let at = holderStarts[variable]; at < holderStarts[variable + 1]; at++) enqueue(tableOf[holders[at]]);
  if (value === 1 && variable < edgeCount) join(variable);
}

/** A third edge at a vertex spoils `mates`, but that vertex's table then has no row left. */
function join(edge: i32): void {
  const one = mates[ends[2 * edge]];
  const other = mates[ends[2 * edge + 1]];
  mates[size] += 1;
  if (mates[size] >= size) return;
  if (one === ends[2 * edge + 1]) {
    isDead = true;
    return;
  }
  mates[one] = other;
  mates[other] = one;
  if (mates[size] === size - 1) return;
  // The lower vertex is never the dummy, which has many edges.
  const near = min(one, other);
  const far = max(one, other);
  for (let slot = starts[near]; slot < starts[near + 1]; slot++)
    if (owners[backs[slot]] === far && edgeOf[slot] !== edge) assign(edgeOf[slot], 0);
}

/** False if no cycle is left. */
export function propagate(): bool {
  while (queued > 0) {
    const table = queue[--queued];
    isQueued[table] = 0;
    if (!isDead) revise(table);
  }
  const isAlive = !isDead;
  isDead = false;
  return isAlive;
}

function revise(table: i32): void {
  const first = columnStarts[table];
  let open = 0;
  let ones = 0;
  for (let column = first; column < columnStarts[table + 1]; column++) {
    const value = values[variableOf[column]];
    open |= i32(value === OPEN) << (column - first);
    ones |= i32(value === 1) << (column - first);
  }
  let inSome = 0;
  let inAll = -1;
  for (let row = liveEnds[table] - 1, start = rowStarts[table]; row >= start; row--) {
    const mask = masks[row];
    if ((mask & ~open) !== ones) inline.always(dropRow(table, row));
    else {
      inSome |= mask;
      inAll &= mask;
    }
  }
  if (liveEnds[table] === rowStarts[table]) isDead = true;
  else
    for (let set = open & (inAll | ~inSome); set !== 0; set &= set - 1)
      assign(variableOf[first + ctz(set)], (inAll >> ctz(set)) & 1);
}
