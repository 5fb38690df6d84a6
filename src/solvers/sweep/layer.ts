// The states of a sweep after one step, or their patterns: a set of keys of a few words each, numbered as they come.

const FIRST_ROOM = 64;

export class Layer {
  readonly keyWords: number;
  records: Uint32Array;
  count = 0;
  /** The hash table, at most half full. An entry is a key's ordinal plus one, or 0 if empty. */
  private table: Int32Array;
  private readonly makeRoom: ((bytes: number) => void) | undefined;

  constructor(keyWords: number, expected: number, makeRoom?: (bytes: number) => void) {
    const room = 2 ** Math.ceil(Math.log2(Math.max(FIRST_ROOM, expected)));
    this.table = new Int32Array(2 * room);
    this.keyWords = keyWords;
    this.records = new Uint32Array(room * keyWords);
    this.makeRoom = makeRoom;
  }

  /** Finds or adds a key, and returns its ordinal. */
  add(key: Uint32Array): number {
    if (2 * this.count === this.table.length) this.grow();
    const { records, table, keyWords } = this;
    const place = this.seek(key, 0);
    if (table[place] === 0) {
      for (let word = 0; word < keyWords; word++) records[this.count * keyWords + word] = key[word];
      table[place] = ++this.count;
    }
    return table[place] - 1;
  }

  /** The ordinal of the key that lies at `from`, or -1. */
  find(words: Uint32Array, from: number): number {
    return this.table[this.seek(words, from)] - 1;
  }

  /** Keeps only the keys that pass `keeps`, and returns their old ordinals. No key may be added afterwards. */
  retain(keeps: (state: number) => boolean): number[] {
    const { records, keyWords } = this;
    const kept: number[] = [];
    for (let state = 0; state < this.count; state++) {
      if (!keeps(state)) continue;
      for (let word = 0; word < keyWords; word++)
        records[kept.length * keyWords + word] = records[state * keyWords + word];
      kept.push(state);
    }
    this.count = kept.length;
    return kept;
  }

  /** Frees the hash table. */
  finish(): void {
    this.table = new Int32Array(0);
  }

  /** The place in the hash table that has a key, or else the empty one where it belongs. */
  private seek(words: Uint32Array, from: number): number {
    const { records, table, keyWords } = this;
    for (let place = this.placeOf(words, from); ; place = (place + 1) & (table.length - 1)) {
      if (table[place] === 0) return place;
      const at = (table[place] - 1) * keyWords;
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
    this.makeRoom?.(3 * this.records.byteLength + 3 * this.table.byteLength);
    const records = new Uint32Array(2 * this.records.length);
    records.set(this.records);
    const table = new Int32Array(2 * this.table.length);
    [this.records, this.table] = [records, table];
    for (let state = 0; state < this.count; state++) {
      let place = this.placeOf(records, state * this.keyWords);
      while (table[place] !== 0) place = (place + 1) & (table.length - 1);
      table[place] = state + 1;
    }
  }
}
