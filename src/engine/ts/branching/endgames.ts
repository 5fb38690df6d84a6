// The twin of assembly/branching/endgames.ts.

import { MAX_VERTICES } from "../../../graph/bitboard.js";
import { lowest } from "../../../graph/bits.js";
import { BRANCHING, FRAME } from "../../branching.js";

export const ROUTE_BYTES = 16;
const POOL_ROUTES = 2 ** 15;
const MOST_ROUTES = 2048;

// An entry begins with the four words of the sets of visible and of bare slots.
const PAIRING = 4;
const STAMP = 6;
const ROUTES = 7;
const TABLE_BITS = 13;

export class Endgames {
  readonly trail = new Uint8Array(2 * MAX_VERTICES);
  /** A route lists its pieces only once. */
  readonly pool = new Uint8Array(POOL_ROUTES * ROUTE_BYTES);
  /** The latest endgame: its slots, their mates, the length of its trail, and its routes. */
  readonly slots = new Uint8Array(BRANCHING.largestEndgame);
  readonly mates = new Uint8Array(MAX_VERTICES);
  slotCount = 0;
  depth = 0;
  routes = 0;
  routesEnd = 0;
  private readonly table = new Int32Array(8 << TABLE_BITS);
  private readonly links = new Uint8Array(2 * MAX_VERTICES);
  private stamp = 1;
  private poolEnd = 0;
  private entry = -1;

  forget(): void {
    this.poolEnd = 0;
    this.stamp = (this.stamp + 1) | 0;
    if (this.stamp !== 0) return;
    this.table.fill(0);
    this.stamp = 1;
  }

  recall(frames: Int32Array, bytes: Uint8Array, frame: number): boolean {
    const { table, slots, mates } = this;
    let count = 0;
    let pairsLow = 0;
    let pairsHigh = 0;
    for (let half = 0; half < 2; half++) {
      for (let rest = frames[frame + FRAME.visible + half]; rest !== 0; rest &= rest - 1) {
        const slot = 32 * half + lowest(rest);
        const mate = bytes[4 * (frame + FRAME.mates) + slot];
        slots[count++] = slot;
        mates[slot] = mate;
        if (mate <= slot) continue;
        pairsHigh = (pairsHigh << 6) | (pairsLow >> 18);
        pairsLow = ((pairsLow << 6) | mate) & 0xffffff;
      }
    }
    this.slotCount = count;
    this.depth = frames[frame + FRAME.depth];
    const low = Math.imul(frames[frame], 0x2c1b3c6d) + Math.imul(frames[frame + 2], 0x297a2d39);
    const high = Math.imul(frames[frame + 1], 0x35a7bd1f) + Math.imul(frames[frame + 3], 0x4cf5ad43);
    const sum = (low + high + Math.imul(pairsLow, 0x6b43a9b5) + Math.imul(pairsHigh, 0x1b873593)) | 0;
    const at = (Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d) >>> (32 - TABLE_BITS)) << 3;
    let differences = (table[at + PAIRING] ^ pairsLow) | (table[at + PAIRING + 1] ^ pairsHigh);
    for (let word = 0; word < PAIRING; word++) differences |= table[at + word] ^ frames[frame + word];
    if (differences === 0 && table[at + STAMP] === this.stamp) {
      this.routes = ROUTE_BYTES * (table[at + ROUTES] & 0xffff);
      this.routesEnd = this.routes + ROUTE_BYTES * (table[at + ROUTES] >> 16);
      return true;
    }
    if (this.poolEnd > ROUTE_BYTES * (POOL_ROUTES - MOST_ROUTES)) this.forget();
    for (let word = 0; word < PAIRING; word++) table[at + word] = frames[frame + word];
    table[at + PAIRING] = pairsLow;
    table[at + PAIRING + 1] = pairsHigh;
    table[at + STAMP] = 0;
    this.entry = at;
    this.routes = this.routesEnd = this.poolEnd;
    return false;
  }

  link(port: number, other: number): void {
    this.links[port] = other;
    this.links[other] = port;
  }

  addRoute(one: number, other: number): boolean {
    const { links, mates, pool } = this;
    this.link(2 * one + 1, 2 * other + 1);
    const first = 2 * this.slots[0] + 1;
    let end = this.routesEnd;
    let port = first;
    do {
      const mate = mates[port >> 1];
      pool[end++] = port >> 1;
      port = links[mate === port >> 1 ? port ^ 1 : 2 * mate + 1];
    } while (port !== first);
    this.routesEnd += ROUTE_BYTES;
    return this.routesEnd - this.routes < ROUTE_BYTES * MOST_ROUTES;
  }

  dropRoutes(): void {
    this.routesEnd = this.routes;
    this.entry = -1;
  }

  remember(): void {
    const { table, entry, routes, routesEnd } = this;
    if (entry < 0) return;
    table[entry + STAMP] = this.stamp;
    table[entry + ROUTES] = (routes / ROUTE_BYTES) | (((routesEnd - routes) / ROUTE_BYTES) << 16);
    this.poolEnd = routesEnd;
  }
}
