// The states of a sweep after one step, in a hash table. A record is a key, and then a count in 32-bit limbs.

/** Fewer than 2^20 arcs lead to one state, so a step cannot overflow a top limb that is below this. */
const SAFE_TOP_LIMB = 2 ** 12;
const FIRST_ROOM = 64;

export class Layer {
  readonly keyWords: number;
  readonly stride: number;
  records: Uint32Array;
  count = 0;
  /** The hash table, at most half full. An entry is a state's ordinal plus one, or 0 if empty. */
  private table: Int32Array;
  private readonly makeRoom: (bytes: number) => void;

  constructor(keyWords: number, limbs: number, makeRoom: (bytes: number) => void, expected = 0) {
    const room = 2 ** Math.ceil(Math.log2(Math.max(FIRST_ROOM, expected)));
    this.table = new Int32Array(2 * room);
    this.keyWords = keyWords;
    this.stride = keyWords + limbs;
    this.records = new Uint32Array(room * this.stride);
    this.makeRoom = makeRoom;
  }

  /** Finds or makes the state `key`, adds to it the count of `source`'s record at `from`, and returns its ordinal. */
  add(key: Uint32Array, source: Layer, from: number): number {
    if (2 * this.count === this.table.length) this.grow();
    const { records, table, keyWords, stride } = this;
    const place = this.seek(key, 0);
    if (table[place] === 0) {
      for (let word = 0; word < keyWords; word++) records[this.count * stride + word] = key[word];
      table[place] = ++this.count;
    }
    const at = (table[place] - 1) * stride;
    for (let word = keyWords, carry = 0; word < stride; word++) {
      const sum = records[at + word] + (word < source.stride ? source.records[from + word] : 0) + carry;
      records[at + word] = sum;
      carry = sum > 0xffffffff ? 1 : 0;
    }
    return table[place] - 1;
  }

  /** The ordinal of the state whose key lies at `from`, or -1. */
  find(words: Uint32Array, from: number): number {
    return this.table[this.seek(words, from)] - 1;
  }

  /** Keeps only the states that pass `keeps`, and returns their old ordinals. No state may be added afterwards. */
  retain(keeps: (state: number) => boolean): number[] {
    const { records, stride } = this;
    const kept: number[] = [];
    for (let state = 0; state < this.count; state++) {
      if (!keeps(state)) continue;
      for (let word = 0; word < stride; word++) records[kept.length * stride + word] = records[state * stride + word];
      kept.push(state);
    }
    this.count = kept.length;
    return kept;
  }

  /** Frees the hash table, and returns how many limbs the next layer's counts need. */
  finish(): number {
    const { records, stride } = this;
    this.table = new Int32Array(0);
    let top = 0;
    for (let at = stride - 1; at < this.count * stride; at += stride) top |= records[at];
    return stride - this.keyWords + Number(top >>> 0 >= SAFE_TOP_LIMB);
  }

  /** The place in the hash table that has a key, or else the empty one where it belongs. */
  private seek(words: Uint32Array, from: number): number {
    const { records, table, keyWords, stride } = this;
    for (let place = this.placeOf(words, from); ; place = (place + 1) & (table.length - 1)) {
      if (table[place] === 0) return place;
      const at = (table[place] - 1) * stride;
      let word = 0;
      while (word < keyWords && records[at + word] === words[from + word]) word++;
      if (word === keyWords) return place;
    }
  }

  private placeOf(words: Uint32Array, from: number): number {
    let hash = 0;
    for (let word = 0; word < this.keyWords; word++) {
      hash = Math.imul(hash ^ words[from + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash & (this.table.length - 1);
  }

  private grow(): void {
    this.makeRoom(3 * this.records.byteLength + 3 * this.table.byteLength);
    const records = new Uint32Array(2 * this.records.length);
    records.set(this.records);
    const table = new Int32Array(2 * this.table.length);
    [this.records, this.table] = [records, table];
    for (let state = 0; state < this.count; state++) {
      let place = this.placeOf(records, state * this.stride);
      while (table[place] !== 0) place = (place + 1) & (table.length - 1);
      table[place] = state + 1;
    }
  }
}
