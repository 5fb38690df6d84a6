// The twin of assembly/join/pairs.ts. It keeps no list of partners: each is tested as it comes.

import { KEY_LANES } from "../../../instance/edge-keys.js";
import type { JoinTables } from "../../join.js";
import { JOIN_BATCH, MOST_PORTS } from "../../join.js";
import type { HeldHalves } from "./chunk.js";

export class Pairs {
  readonly chunks: readonly HeldHalves[];
  readonly route = new Uint8Array(MOST_PORTS + 1);
  readonly ties = new Uint16Array(JOIN_BATCH.mostTies);
  firstSide = 0;
  pathCount = 0;
  half = 0;
  partner = 0;
  partnerEnd = 0;

  private readonly fixedKey: Int16Array;
  private readonly lanes: readonly Int16Array[];
  private readonly own = new Int16Array(KEY_LANES);
  private laneCount = 1;
  private reportedLanes = 0;
  private tieCount = 0;
  private firstPort = 0;
  private lastPort = 0;
  private group0 = 0;
  private group1 = 0;
  private halfEnd = 0;

  constructor({ fixedKey }: JoinTables, chunks: readonly HeldHalves[]) {
    this.fixedKey = fixedKey;
    this.chunks = chunks;
    this.lanes = chunks.map(({ sortedKeys }) => new Int16Array(sortedKeys.buffer));
  }

  setLanes(count: number, reportsTies: boolean): void {
    this.laneCount = count;
    this.reportedLanes = reportsTies ? (1 << count) - 2 : 0;
  }

  setEnds(side: number, first: number, last: number, paths: number): void {
    this.firstSide = side;
    this.firstPort = first;
    this.lastPort = last;
    this.pathCount = paths;
  }

  takeTies(): number {
    const count = this.tieCount;
    this.tieCount = 0;
    return count;
  }

  rewind(): void {
    this.group0 = -1;
    this.group1 = this.half = this.halfEnd = this.partner = this.partnerEnd = 0;
  }

  isDone(): boolean {
    return this.group1 >= this.chunks[1].groupCount || this.chunks[0].groupCount === 0;
  }

  advance(): void {
    const { chunks } = this;
    if (++this.half >= this.halfEnd) {
      if (++this.group0 === chunks[0].groupCount) {
        this.group0 = 0;
        this.group1++;
      }
      this.halfEnd = 0;
      if (this.isDone() || !this.findRoute()) return;
      this.half = chunks[0].bounds[this.group0];
      this.halfEnd = chunks[0].bounds[this.group0 + 1];
    }
    for (let lane = 0; lane < this.laneCount; lane++) {
      this.own[lane] = this.lanes[0][KEY_LANES * this.half + lane] ^ this.fixedKey[lane];
    }
    this.partner = chunks[1].bounds[this.group1];
    this.partnerEnd = chunks[1].bounds[this.group1 + 1];
  }

  /**
   * For the tour of the current half and this partner: 0 if an image has a lower key, and otherwise the lanes whose
   * keys tie with the first lane's. Unless it gets 0, the caller must write the tour as number `ordinal` of the batch.
   */
  tiesWith(partner: number, ordinal: number): number {
    const { own, laneCount } = this;
    const lanes = this.lanes[1];
    const key = KEY_LANES * partner;
    const first = own[0] ^ lanes[key];
    // Lanes to spare repeat the first.
    let ties = ((0xff << laneCount) & 0xff) | 1;
    for (let lane = 1; lane < laneCount; lane++) {
      const other = own[lane] ^ lanes[key + lane];
      if (other < first) return 0;
      if (other === first) ties |= 1 << lane;
    }
    if (ties & this.reportedLanes) this.ties[this.tieCount++] = ordinal;
    return ties;
  }

  private findRoute(): boolean {
    let paths = 0;
    for (let port = this.firstPort, side = this.firstSide; port !== this.lastPort; side ^= 1) {
      this.route[paths++] = port;
      port = this.chunks[side].pairings[(side === 0 ? this.group0 : this.group1) * MOST_PORTS + port];
    }
    return paths === this.pathCount;
  }
}
