// The twin of assembly/join/chunk.ts.
import { MOST_PORTS } from "../../join.js";
import { CHUNK } from "./memory.js";
import type { RecordWriter } from "./records.js";
import { KEY_WORDS } from "./records.js";

const SLOT_BITS = 15;

/** The halves of one side. */
export class HeldHalves {
  size = 0;
  groupCount = 0;
  /** For each group, MOST_PORTS bytes: the other end of each port's path. */
  readonly pairings = new Uint8Array(CHUNK * MOST_PORTS);
  /** Group `g` holds the sorted halves from `bounds[g]` up to `bounds[g + 1]`. */
  readonly bounds = new Int32Array(CHUNK + 2);
  /** Where each sorted half's record lies. */
  readonly sortedRecords = new Int32Array(CHUNK);
  readonly sortedKeys = new Int32Array(CHUNK * KEY_WORDS);

  private readonly records: RecordWriter;
  private readonly recordOf = new Int32Array(CHUNK);
  private readonly portOf: Uint8Array;
  private readonly keys = new Int32Array(CHUNK * KEY_WORDS);
  private readonly groupOf = new Int32Array(CHUNK);
  /** Open addressing. A slot holds a group's number plus one. `slotOf` has each group's slot, for clearing. */
  private readonly slots = new Int32Array(1 << SLOT_BITS);
  private readonly slotOf = new Int32Array(CHUNK);
  private readonly pairingCodes = new Int32Array(2 * CHUNK);
  private ports: number[] = [];

  constructor(records: RecordWriter, portOf: Uint8Array) {
    this.records = records;
    this.portOf = portOf;
  }

  open(vertexCount: number, ports: number[], portCount: number, tourBytes: number): void {
    for (let group = 0; group < this.groupCount; group++) this.slots[this.slotOf[group]] = 0;
    this.records.open(vertexCount, ports, portCount, tourBytes);
    this.ports = ports;
    this.size = 0;
    this.groupCount = 0;
  }

  hasRoom(): boolean {
    return this.size < CHUNK && this.records.hasRoom();
  }

  add(links: Uint8Array, mates: Uint8Array): void {
    const { records, portOf, ports, size } = this;
    this.recordOf[size] = records.record;
    records.write(links, mates, this.keys, KEY_WORDS * size);
    let pairingLow = 0;
    let pairingHigh = 0;
    for (let place = 0; place < ports.length; place++) {
      const to = mates[ports[place]];
      if (to < ports[place]) continue;
      pairingHigh = (pairingHigh << 5) | (pairingLow >> 25);
      pairingLow = ((pairingLow & 0x1ffffff) << 5) | portOf[to];
    }
    const group = this.groupFor(pairingLow, pairingHigh, mates);
    this.bounds[group + 2]++;
    this.groupOf[size] = group;
    this.size++;
  }

  private groupFor(low: number, high: number, mates: Uint8Array): number {
    const { slots, pairingCodes, portOf } = this;
    let slot = Math.imul(low + Math.imul(high, 0x2c1b3c6d), 0x297a2d39) >>> (32 - SLOT_BITS);
    for (; slots[slot] !== 0; slot = (slot + 1) & ((1 << SLOT_BITS) - 1)) {
      const group = slots[slot] - 1;
      if (pairingCodes[2 * group] === low && pairingCodes[2 * group + 1] === high) return group;
    }
    const group = this.groupCount++;
    for (const port of this.ports) this.pairings[group * MOST_PORTS + portOf[port]] = portOf[mates[port]];
    pairingCodes[2 * group] = low;
    pairingCodes[2 * group + 1] = high;
    slots[slot] = group + 1;
    this.slotOf[group] = slot;
    this.bounds[group + 2] = 0;
    return group;
  }

  /** A counting sort. Until now `bounds[g + 2]` has held each group's size. */
  close(): void {
    const { bounds, keys, sortedKeys } = this;
    bounds[1] = 0;
    for (let group = 0; group < this.groupCount; group++) bounds[group + 2] += bounds[group + 1];
    for (let half = 0; half < this.size; half++) {
      const place = bounds[this.groupOf[half] + 1]++;
      this.sortedRecords[place] = this.recordOf[half];
      for (let word = 0; word < KEY_WORDS; word++) sortedKeys[KEY_WORDS * place + word] = keys[KEY_WORDS * half + word];
    }
  }
}
