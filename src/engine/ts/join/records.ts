// The twin of assembly/join/records.ts.

import { KEY_LANES } from "../../../instance/edge-keys.js";
import type { JoinTables } from "../../join.js";
import { arcOf } from "../../join.js";
import type { JoinMemory } from "./memory.js";
import { RECORDS, SIDE_BYTES, TEXT } from "./memory.js";

/** A key's eight lanes are held as four int32s. */
export const KEY_WORDS = KEY_LANES / 2;
export const PLAIN_ENTRY_BYTES = 8;

const PARTNER_BYTES = 2 ** 19;

/** Writes one side's records, one after another. */
export class RecordWriter {
  /** Where the next record goes. */
  record = 0;
  private limit = 0;
  private readonly tables: JoinTables;
  private readonly edgeKeys: Int32Array;
  private readonly memory: JoinMemory;
  private readonly portOf: Uint8Array;
  private readonly side: number;
  private ports: readonly number[] = [];
  private portCount = 0;
  private vertexCount = 0;
  private isPlain = false;

  constructor(tables: JoinTables, memory: JoinMemory, portOf: Uint8Array, side: number) {
    this.tables = tables;
    this.edgeKeys = new Int32Array(tables.edgeKeys.buffer);
    this.memory = memory;
    this.portOf = portOf;
    this.side = side;
  }

  open(vertexCount: number, ports: readonly number[], portCount: number, tourBytes: number): void {
    this.ports = ports;
    this.portCount = portCount;
    this.vertexCount = vertexCount;
    this.isPlain = tourBytes > 0;
    this.record = RECORDS + this.side * SIDE_BYTES;
    const largest = this.isPlain ? PLAIN_ENTRY_BYTES * portCount + 2 * tourBytes + 32 : 0;
    this.limit = this.record + (this.isPlain && this.side === 1 ? PARTNER_BYTES : SIDE_BYTES - largest);
  }

  hasRoom(): boolean {
    return this.record <= this.limit;
  }

  /** Writes a half's record, and puts the half's key in `keys` from the index `key` on. */
  write(links: Uint8Array, mates: Uint8Array, keys: Int32Array, key: number): void {
    const { edgeKeys, ports, side, portOf, record, isPlain } = this;
    const { codes } = this.tables;
    const { bytes } = this.memory;
    const mirror = 4 * this.portCount + 2 * this.vertexCount - 1;
    let at = 2 * this.portCount;
    let key0 = 0;
    let key1 = 0;
    let key2 = 0;
    let key3 = 0;
    for (let place = 0; place < ports.length; place++) {
      const from = ports[place];
      const to = mates[from];
      if (to < from) continue;
      const start = at;
      for (let vertex = from, next = links[2 * from]; ; at++) {
        bytes[record + at] = bytes[record + mirror - at] = codes[vertex];
        if (vertex === to) break;
        const edge = KEY_WORDS * arcOf(side, vertex, next);
        key0 ^= edgeKeys[edge];
        key1 ^= edgeKeys[edge + 1];
        key2 ^= edgeKeys[edge + 2];
        key3 ^= edgeKeys[edge + 3];
        const after = links[2 * next] ^ links[2 * next + 1] ^ vertex;
        vertex = next;
        next = after;
      }
      bytes[record + 2 * portOf[from]] = start;
      bytes[record + 2 * portOf[to]] = mirror - at;
      bytes[record + 2 * portOf[from] + 1] = bytes[record + 2 * portOf[to] + 1] = at - start;
      at++;
    }
    keys[key] = key0;
    keys[key + 1] = key1;
    keys[key + 2] = key2;
    keys[key + 3] = key3;
    // A plain record is written over the coded one, whose walk has given the key.
    this.record = isPlain ? this.writePlain(links, mates) : record + 2 * this.portCount + 2 * this.vertexCount;
  }

  private writePlain(links: Uint8Array, mates: Uint8Array): number {
    const { memory, ports, side, record } = this;
    const { segments } = this.tables;
    let target = record + PLAIN_ENTRY_BYTES * this.portCount;
    for (let place = 0; place < ports.length; place++) {
      const from = ports[place];
      const start = target;
      for (let vertex = from, next = links[2 * from]; vertex !== mates[from]; ) {
        const arc = 2 * arcOf(side, vertex, next);
        target = memory.copyOver(target, TEXT + segments[arc], segments[arc + 1]);
        const after = links[2 * next] ^ links[2 * next + 1] ^ vertex;
        vertex = next;
        next = after;
      }
      const entry = record + PLAIN_ENTRY_BYTES * this.portOf[from];
      memory.view.setInt32(entry, start, true);
      memory.view.setInt32(entry + 4, target - start, true);
    }
    return target;
  }
}
