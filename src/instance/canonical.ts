// Picks one tour, the canonical one, from each class of tours that are images of each other under the problem's
// automorphisms. It has:
//
//   1. the least pair of ends, if the problem is not closed; then, among those,
//   2. the lowest key (edge-keys.ts); then, among those,
//   3. the least list of each square's neighbours.
//
// None of this depends on a tour's direction, or on where a cycle is written from. The steps are in this order since a
// lister can apply the first to a whole task, and the second to many tours at once. A lane is a symmetry's index in
// `symmetries`.

import type { Indices, Symmetry } from "../graph/types.js";
import { edgeKeysOf, KEY_LANES } from "./edge-keys.js";
import type { Instance } from "./instance.js";
import { automorphisms } from "./instance.js";

const KEY_WORDS = KEY_LANES / 2;

/** One number for an unordered pair of ordinals. A listed board has at most 10,000 squares, so 14 bits hold each. */
const pair = (a: number, b: number): number => (a < b ? (a << 14) | b : (b << 14) | a);

/** Every edge's keys, in order of its first square and then of its second. */
interface KeyTable {
  /** Where each square's edges begin. */
  readonly starts: Int32Array;
  readonly targets: Int32Array;
  readonly words: Int32Array;
}

export class Classes {
  /** The identity is first. */
  readonly symmetries: readonly Symmetry[];
  private readonly instance: Instance;
  /** A square's ordinal is its index here. For each lane, `images` maps ordinals, and `sources` is the inverse map. */
  protected readonly squares: readonly number[];
  private readonly ordinalOf: Uint16Array;
  private readonly images: Uint16Array[];
  private readonly sources: Uint16Array[];
  /** Each square's two neighbours in the tour at hand. An end is its own neighbour. */
  private readonly neighbours: Uint16Array;
  private readonly keys = new Int16Array(KEY_LANES);
  private readonly keyWords = new Int32Array(this.keys.buffer);
  private keyTable: KeyTable | undefined;

  constructor(instance: Instance) {
    const { whole } = instance;
    this.instance = instance;
    this.symmetries = automorphisms(instance);
    this.squares = whole.vertices();
    this.ordinalOf = new Uint16Array(whole.span);
    this.neighbours = new Uint16Array(2 * this.squares.length);
    for (const [ordinal, square] of this.squares.entries()) this.ordinalOf[square] = ordinal;
    this.images = this.symmetries.map((image) => Uint16Array.from(this.squares, (at) => this.ordinalOf[image(at)]));
    this.sources = this.images.map((images) => {
      const sources = images.slice();
      for (const [ordinal, image] of images.entries()) sources[image] = ordinal;
      return sources;
    });
  }

  /** Step 1: the symmetries that leave these ends as they are; or undefined, if another gives lesser ones. */
  keepingEnds(first: number, last: number): Symmetry[] | undefined {
    const ties = this.compareEnds(first, last);
    return ties < 0 ? undefined : this.symmetries.filter((_, lane) => (ties >> lane) & 1);
  }

  /** Whether the tour that begins at `tours[from]` is canonical. */
  isCanonical(tours: Indices, from: number): boolean {
    const ties = this.compareEnds(tours[from], tours[from + this.squares.length - 1]);
    if (ties <= 1) return ties === 1;
    const keys = this.keysOf(tours, from);
    let equals = 0;
    for (let lane = 1; lane < this.symmetries.length; lane++) {
      if (!((ties >> lane) & 1)) continue;
      if (keys[lane] < keys[0]) return false;
      if (keys[lane] === keys[0]) equals |= 1 << lane;
    }
    return equals === 0 || this.leastImage(tours, from, equals) === 0;
  }

  /** The set of the lanes whose symmetries keep this pair of ends, or -1 if some symmetry gives a lesser pair. */
  protected compareEnds(first: number, last: number): number {
    const { images } = this;
    if (this.instance.closed) return 2 ** images.length - 1;
    const a = this.ordinalOf[first];
    const b = this.ordinalOf[last];
    let ties = 1;
    for (let lane = 1; lane < images.length; lane++) {
      const difference = pair(images[lane][a], images[lane][b]) - pair(a, b);
      if (difference < 0) return -1;
      if (difference === 0) ties |= 1 << lane;
    }
    return ties;
  }

  /** The key of each of a tour's images. It is valid until the next call. */
  protected keysOf(tours: Indices, from: number): Int16Array {
    const { ordinalOf, keyWords } = this;
    this.keyTable ??= this.tabulateKeys();
    const { starts, targets, words } = this.keyTable;
    const end = from + this.squares.length;
    const { closed } = this.instance;
    let [key0, key1, key2, key3] = [0, 0, 0, 0];
    for (let at = closed ? from : from + 1, before = tours[closed ? end - 1 : from]; at < end; before = tours[at++]) {
      let edge = starts[ordinalOf[before]];
      while (targets[edge] !== tours[at]) edge++;
      edge *= KEY_WORDS;
      key0 ^= words[edge];
      key1 ^= words[edge + 1];
      key2 ^= words[edge + 2];
      key3 ^= words[edge + 3];
    }
    keyWords[0] = key0;
    keyWords[1] = key1;
    keyWords[2] = key2;
    keyWords[3] = key3;
    return this.keys;
  }

  /** Step 3: the first lane that gives the least image, among the identity's and those in the set `lanes`. */
  protected leastImage(tours: Indices, from: number, lanes: number): number {
    const { ordinalOf, neighbours, images, sources } = this;
    const size = this.squares.length;
    const { closed } = this.instance;
    for (let at = 0; at < size; at++) {
      const here = ordinalOf[tours[from + at]];
      neighbours[2 * here] = ordinalOf[tours[from + (at > 0 ? at - 1 : closed ? size - 1 : at)]];
      neighbours[2 * here + 1] = ordinalOf[tours[from + (at < size - 1 ? at + 1 : closed ? 0 : at)]];
    }
    const pairAt = (lane: number, ordinal: number): number => {
      const source = 2 * sources[lane][ordinal];
      return pair(images[lane][neighbours[source]], images[lane][neighbours[source + 1]]);
    };
    let least = 0;
    for (let lane = 1; lane < images.length; lane++) {
      let difference = (lanes >> lane) & 1 ? 0 : 1;
      for (let at = 0; difference === 0 && at < size; at++) difference = pairAt(lane, at) - pairAt(least, at);
      if (difference < 0) least = lane;
    }
    return least;
  }

  private tabulateKeys(): KeyTable {
    const lists = this.squares.map((square) => this.instance.whole.neighbours(square));
    const targets = Int32Array.from(lists.flat());
    const starts = new Int32Array(lists.length + 1);
    const keysOf = edgeKeysOf(this.instance, this.symmetries);
    const keys = new Int16Array(KEY_LANES * targets.length);
    for (const [ordinal, list] of lists.entries()) {
      starts[ordinal + 1] = starts[ordinal] + list.length;
      for (const [at, other] of list.entries())
        keys.set(keysOf(this.squares[ordinal], other), KEY_LANES * (starts[ordinal] + at));
    }
    return { starts, targets, words: new Int32Array(keys.buffer) };
  }
}

/** Undefined if the problem has no symmetry, so that every drawing is a class of its own. */
export function classesOf(instance: Instance): Classes | undefined {
  return automorphisms(instance).length > 1 ? new Classes(instance) : undefined;
}
