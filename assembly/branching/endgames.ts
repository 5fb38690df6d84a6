// Remembers the ways to finish each endgame. The same few vertices are left, paired alike, again and again.
//
// An endgame's _pieces_ are its paths and its bare vertices. A _route_ puts them in a cycle: it lists the slot at which
// each is entered, twice over, so that it can be read round from any piece.
import { lowest, only, withoutLowest } from "../shared/bits";
import { BARE, copyMates, DEPTH, ENDGAME, mateIn, VISIBLE } from "./state";

export const ROUTE_BYTES: usize = 32;
const POOL_ROUTES: i32 = 1 << 15;
const POOL: usize = memory.data(POOL_ROUTES * <i32>ROUTE_BYTES, 64);
/** An endgame with more routes is written in parts, and not remembered. */
const MOST_ROUTES: usize = 2048;

// An entry begins with the sets VISIBLE and BARE. It counts only if it has the current stamp.
const PAIRING: usize = 16;
const STAMP: usize = 24;
const FIRST_ROUTE: usize = 28;
const ROUTE_COUNT: usize = 30;
const TABLE_BITS: i32 = 13;
const TABLE: usize = memory.data(32 << TABLE_BITS, 64);

/** For each port of the endgame, the port at the other end of its edge. */
const LINKS: usize = memory.data(128, 16);

let stamp: u32 = 1;
let poolEnd: usize = POOL;
/** Where the endgame that is being searched will be remembered, or 0. */
let entry: usize = 0;
/** The latest endgame's routes. */
export let routes: usize = 0;
export let routesEnd: usize = 0;

export function forget(): void {
  poolEnd = POOL;
  if (++stamp !== 0) return;
  memory.fill(TABLE, 0, 32 << TABLE_BITS);
  stamp = 1;
}

/** Makes a frame the latest endgame. True if its routes are known; otherwise they are to be added. */
export function recall(frame: usize): bool {
  const visible = load<u64>(frame, VISIBLE);
  const bare = load<u64>(frame, BARE);
  store<u64>(ENDGAME, visible, VISIBLE);
  store<usize>(ENDGAME, load<usize>(frame, DEPTH), DEPTH);
  let pairing: u64 = 0;
  for (let ends = visible ^ bare; ends !== 0; ) {
    const mate = mateIn(frame, lowest(ends));
    ends = withoutLowest(ends) ^ only(mate);
    pairing = (pairing << 6) | <u64>mate;
  }
  inline.always(copyMates(ENDGAME, frame));
  const low = <u32>visible * 0x2c1b3c6d + <u32>bare * 0x297a2d39 + (<u32>pairing & 0xffffff) * 0x6b43a9b5;
  const high = <u32>(visible >> 32) * 0x35a7bd1f + <u32>(bare >> 32) * 0x4cf5ad43 + <u32>(pairing >> 24) * 0x1b873593;
  const at = TABLE + ((<usize>((((low + high) ^ ((low + high) >> 15)) * 0x2c1b3c6d) >> (32 - TABLE_BITS))) << 5);
  const differences =
    (load<u64>(at, VISIBLE) ^ visible) | (load<u64>(at, BARE) ^ bare) | (load<u64>(at, PAIRING) ^ pairing);
  if ((differences | <u64>(load<u32>(at, STAMP) ^ stamp)) === 0) {
    routes = POOL + ROUTE_BYTES * <usize>load<u16>(at, FIRST_ROUTE);
    routesEnd = routes + ROUTE_BYTES * <usize>load<u16>(at, ROUTE_COUNT);
    return true;
  }
  if (poolEnd > POOL + ROUTE_BYTES * (<usize>POOL_ROUTES - MOST_ROUTES)) forget();
  store<u64>(at, visible, VISIBLE);
  store<u64>(at, bare, BARE);
  store<u64>(at, pairing, PAIRING);
  store<u32>(at, 0, STAMP);
  entry = at;
  routes = poolEnd;
  routesEnd = poolEnd;
  return false;
}

export function link(port: i32, other: i32): void {
  store<u8>(<usize>port, other, LINKS);
  store<u8>(<usize>other, port, LINKS);
}

/** Adds the route of the links, closed by the edge between two slots. False if there is no room for another. */
export function addRoute(one: i32, other: i32): bool {
  link(2 * one + 1, 2 * other + 1);
  const first = 2 * lowest(load<u64>(ENDGAME, VISIBLE)) + 1;
  let end = routesEnd;
  let port = first;
  do {
    const mate = mateIn(ENDGAME, port >> 1);
    store<u8>(end++, port >> 1);
    port = load<u8>(<usize>select(port ^ 1, 2 * mate + 1, mate === port >> 1), LINKS);
  } while (port !== first);
  v128.store(end, v128.load(routesEnd));
  routesEnd += ROUTE_BYTES;
  return routesEnd - routes < ROUTE_BYTES * MOST_ROUTES;
}

/** Makes room for more routes of the same endgame, once those so far are written. */
export function dropRoutes(): void {
  routesEnd = routes;
  entry = 0;
}

/** Ends the search of an endgame. */
export function remember(): void {
  if (entry === 0) return;
  store<u32>(entry, stamp, STAMP);
  store<u16>(entry, (routes - POOL) / ROUTE_BYTES, FIRST_ROUTE);
  store<u16>(entry, (routesEnd - routes) / ROUTE_BYTES, ROUTE_COUNT);
  poolEnd = routesEnd;
}
