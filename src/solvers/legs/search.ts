// The search for tours through waypoints. It lengthens the path of the stub that has the fewest open edges, towards a
// terminal that it needs. After each choice it takes what degrees force, checks that a 2-factor is left, and rules out
// the edges that no leg can use.

import type { Indices } from "../../graph/types.js";
import type { Instance } from "../../instance/instance.js";
import { tourAlong, tourLength } from "../../instance/instance.js";
import { Reader } from "../../instance/readings.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Slices } from "../batch.js";
import { NO_TOURS } from "../batch.js";
import type { Work } from "../branching/search.js";
import type { MarkRange } from "../marks.js";
import { EVERYTHING, isEverything, rangeAfter } from "../marks.js";
import type { Finding } from "../solver.js";
import type { CycleMerging } from "../two-factor/cycle-merging.js";
import { searchOf } from "../two-factor/find.js";
import { endsOf } from "../two-factor/network.js";
import { IN, OPEN, OUT } from "../two-factor/propagator.js";
import { completions } from "./completions.js";
import { Legs } from "./legs.js";
import { DUMMY, terminalsOf } from "./terminals.js";

/** A node costs time in proportion to the number of vertices, so a slice has SLICE / vertices nodes. */
const SLICE = 40_000;

/** With fewer open edges than this, a branching search would cost more to start than it saves. */
const LEAST_OPEN_EDGES = 40;
/** The most that branching takes. */
const MOST_VERTICES = 16_000;

/** A vertex's open edges. Choosing one puts it in, and puts those before it out. A mark is the edges chosen. */
interface Fork {
  readonly edges: readonly number[];
  /** The length of the propagator's trail. */
  readonly depth: number;
  readonly range: MarkRange;
  /** The edges still to choose, the next last. */
  readonly untried: number[];
}

function terminalVertices(instance: Instance, { network }: CycleMerging): number[] {
  const vertexOf = new Map(Array.from(network.adjacency.vertices, (square, vertex) => [square, vertex]));
  return terminalsOf(instance).flatMap((square) => {
    if (square === DUMMY) return network.isSplit ? [network.firstDummy, network.firstDummy + 1] : network.firstDummy;
    // A split network has each drawing in both directions. Each entry before its exit leaves only one.
    const exit = vertexOf.get(square) as number;
    return network.isSplit ? [exit - 1, exit] : exit;
  });
}

export class LegSearch {
  private readonly instance: Instance;
  private readonly merging: CycleMerging;
  private readonly legs: Legs;
  private readonly reader: Reader;
  private readonly rootDepth: number;
  /** How often each vertex's choices have failed at once. Only a search with a generator learns this. */
  private readonly failures: Float64Array;
  private readonly distances: Int32Array;
  private readonly queue: Int32Array;

  /** Undefined if it is seen at once that there is no tour. */
  static of(instance: Instance, budget: Budget): LegSearch | undefined {
    const merging = searchOf(instance, 0, budget);
    if (!merging?.prepare()) return undefined;
    const legs = new Legs(merging.network, merging.propagator.states, terminalVertices(instance, merging));
    return prune(merging, legs) ? new LegSearch(instance, merging, legs) : undefined;
  }

  private constructor(instance: Instance, merging: CycleMerging, legs: Legs) {
    const { length } = merging.network.degrees;
    this.instance = instance;
    this.merging = merging;
    this.legs = legs;
    this.reader = new Reader(instance);
    this.rootDepth = merging.propagator.trail.length;
    this.failures = new Float64Array(length);
    this.distances = new Int32Array(length);
    this.queue = new Int32Array(length);
  }

  /** A tour; or "none", after a complete search; or "unknown", after so many slices. It learns which vertices are hard. */
  find(slices: number, random: Random): Finding {
    for (const isSettled of this.settlements(EVERYTHING, () => true, random)) {
      if (isSettled && this.merging.solve()) return this.tour();
      if (!isSettled && --slices <= 0) return "unknown";
      this.merging.budget.check();
    }
    return "none";
  }

  /** The tours in a range. */
  *list(range: MarkRange, work: Omit<Work, "writes">): Slices {
    const { instance, merging } = this;
    const { states, trail } = merging.propagator;
    const isMuchLeft = (): boolean =>
      states.length - trail.length >= LEAST_OPEN_EDGES && this.failures.length <= MOST_VERTICES;
    for (const isSettled of this.settlements(range, isMuchLeft)) {
      if (!isSettled) yield NO_TOURS;
      else if (trail.length < states.length) yield* completions(instance, merging, this.legs.terminals[0], work);
      else yield { count: 1, length: tourLength(instance), indices: this.tour() };
    }
  }

  private tour(): Indices {
    return this.reader.first(tourAlong(this.instance, this.merging.path())) as Indices;
  }

  /**
   * Walks the tree. It yields true at each leaf in the range, and at each node whose order is settled if `stops` says so,
   * without going below it. It yields false after each slice of work. A generator breaks ties at random.
   */
  private *settlements(range: MarkRange, stops: () => boolean, random?: Random): Generator<boolean, void> {
    const { merging, legs } = this;
    const forks: Fork[] = [];
    merging.propagator.undo(this.rootDepth);
    legs.examine();
    for (let rest: MarkRange | undefined = range, work = 0; ; work += this.failures.length) {
      const isTaken = rest && isEverything(rest) && legs.isSettled && stops();
      const vertex = !rest || isTaken ? undefined : this.tightestVertex(random);
      if (rest && vertex !== undefined) {
        const edges = this.openEdgesAt(vertex);
        const untried = this.inOrder(vertex, edges, random);
        forks.push({ edges, depth: merging.propagator.trail.length, range: rest, untried });
      } else if (rest?.[0].length === 0 && rest[1].length > 0) yield true;
      while (forks.at(-1)?.untried.length === 0) forks.pop();
      const fork = forks.at(-1);
      if (!fork) return;
      const edge = fork.untried.pop() as number;
      rest = fork.range === EVERYTHING ? EVERYTHING : rangeAfter(fork.range, edge);
      if (rest && !this.enter(fork, edge)) {
        rest = undefined;
        if (random) for (const end of endsOf(merging.network, edge)) this.failures[end]++;
      }
      if (work < SLICE) continue;
      work = 0;
      yield false;
    }
  }

  /** The edges that may be chosen after those of a mark, and are not seen at once to fail. */
  onward(mark: readonly number[]): number[] {
    const { merging, legs } = this;
    merging.propagator.undo(this.rootDepth);
    legs.examine();
    for (let at = 0; ; at++) {
      const vertex = this.tightestVertex();
      if (vertex === undefined) return [];
      const fork = { edges: this.openEdgesAt(vertex), depth: merging.propagator.trail.length };
      if (at === mark.length) return fork.edges.filter((edge) => this.enter(fork, edge));
      this.enter(fork, mark[at]);
    }
  }

  private enter({ edges, depth }: Pick<Fork, "edges" | "depth">, edge: number): boolean {
    const { merging } = this;
    merging.propagator.undo(depth);
    if (!merging.choose(edge, IN)) return false;
    for (let at = 0; edges[at] !== edge; at++) if (!merging.choose(edges[at], OUT)) return false;
    return prune(merging, this.legs);
  }

  private openEdgesAt(vertex: number): number[] {
    const { starts, incident } = this.merging.network;
    const edges: number[] = [];
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++)
      if (this.merging.propagator.states[incident[at]] === OPEN) edges.push(incident[at]);
    return edges;
  }

  /** The stub with the fewest choices; or, once the order is settled, any vertex with fewest. Undefined if none is open. */
  private tightestVertex(random?: Random): number | undefined {
    const { legs, failures } = this;
    const { propagator } = this.merging;
    let [best, most]: [number | undefined, number] = [undefined, 0];
    for (const vertex of legs.isSettled ? failures.keys() : legs.stubs) {
      const urgency = (1 + failures[vertex] + (random ? random.fraction() / 4 : 0)) / propagator.opensAt(vertex);
      if (urgency > most && urgency < Infinity) [best, most] = [vertex, urgency];
    }
    return best;
  }

  /** The edges that lead nearest to a stub that this one needs come last, and so are tried first. */
  private inOrder(stub: number, edges: readonly number[], random?: Random): number[] {
    const { legs, distances, queue } = this;
    const { starts, incident, across } = this.merging.network;
    const { propagator, factor } = this.merging;
    if (legs.isSettled) return edges.toSorted((a, b) => factor.used[a] - factor.used[b]);
    let tail = 0;
    distances.fill(distances.length);
    for (const other of legs.stubs) {
      if (!legs.needLeg(legs.owners[stub], legs.owners[other])) continue;
      distances[other] = 0;
      queue[tail++] = other;
    }
    for (let head = 0; head < tail && distances[queue[head]] < distances[stub]; head++) {
      const vertex = queue[head];
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
        const next = vertex ^ across[incident[at]];
        if (propagator.states[incident[at]] === OUT || distances[next] < distances.length) continue;
        distances[next] = distances[vertex] + 1;
        if (legs.owners[next] < 0) queue[tail++] = next;
      }
    }
    const ranked = edges.map((edge) => [distances[stub ^ across[edge]] + (random?.fraction() ?? 0), edge]);
    return ranked.sort((a, b) => b[0] - a[0]).map(([, edge]) => edge);
  }
}

/** Rules out useless edges until there is none. False on a contradiction. */
function prune(merging: CycleMerging, legs: Legs): boolean {
  do {
    if (!legs.examine() || !legs.useless.every((edge) => merging.choose(edge, OUT))) return false;
  } while (legs.useless.length > 0);
  return true;
}
