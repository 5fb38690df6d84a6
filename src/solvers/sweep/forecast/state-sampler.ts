// Estimates how many states a sweep has at a cut, without making them. It counts the states of feasible patterns: the
// ways in which a 2-factor of the whole graph can meet the frontier.
//
// This is Knuth's estimate of the size of a tree. One state is drawn a piece at a time: each frontier vertex's degree, and
// then each port's mate. The product of the numbers of options on the way is, on average, the number of states.

import type { Random } from "../../../runtime/random.js";
import type { Factor } from "./factor.js";
import { NONE } from "./factor.js";

/** Patterns with many ports have most of the states, so one edge is drawn more often than none or two. */
const ODDS_OF_DEGREE = [1, 2, 1];
/** A pattern is far quicker to draw than its mates. So this many are drawn, and one goes on, by its likely states. */
const PATTERNS_A_SAMPLE = 5;
/** For that choice alone, a port is taken to have at most this many possible mates. */
const USUAL_MATES = 5;
/** How many changes of the factor are tried to find a port's mates; and as many more for each pair that must be kept. */
const TRIES = 600;
/** A change that parts two mates is followed by up to this many more, which may join them again. */
const MOST_REPAIRS = 3;
/** Half of the changes are made on the port's own path. The rest are made within this many frontiers' worth of vertices before the cut. */
const DEPTH = 8;

/** One estimate of a layer, and the ports of the state that was drawn for it. */
export interface Sample {
  readonly patterns: number;
  readonly states: number;
  readonly ports: number;
}

type Mates = readonly [port: number, mate: number];

const portsOf = (degrees: readonly number[]): number => degrees.filter((degree) => degree === 1).length;

function likelyPairings(degrees: readonly number[]): number {
  let pairings = 1;
  for (let others = portsOf(degrees) - 1; others > 0; others -= 2) pairings *= Math.min(others, USUAL_MATES);
  return pairings;
}

export class StateSampler {
  private readonly factor: Factor;
  private readonly cut: number;
  private readonly random: Random;
  /** The dummy comes first, since the number of ends that a tour has had bears on all the rest. */
  private readonly frontier: number[] = [];

  /** `cut` is how many vertices the sweep has taken. */
  constructor(factor: Factor, cut: number, random: Random) {
    this.factor = factor;
    this.cut = cut;
    this.random = random;
    for (let vertex = factor.dummy; vertex >= cut; vertex--)
      if (factor.halves[vertex].some((half) => this.leadsBack(half))) this.frontier.push(vertex);
  }

  /** Only the mean of many is worth anything. A glance is many times quicker, since it guesses the pairings. */
  sample(isGlance: boolean): Sample {
    const { factor, frontier, cut } = this;
    let [allPatterns, sum, chosen] = [0, 0, [] as number[]];
    for (let left = PATTERNS_A_SAMPLE; left > 0; left--) {
      const patterns = frontier.reduce((product, vertex) => product && product * this.drawDegree(vertex), 1);
      const degrees = frontier.map((vertex) => this.degreeOf(vertex));
      const states = patterns * likelyPairings(degrees);
      allPatterns += patterns;
      sum += states;
      if (this.random.fraction() * sum < states) chosen = degrees;
      this.release();
    }
    const likely = likelyPairings(chosen);
    const isSet = !isGlance && sum > 0 && frontier.every((vertex, at) => factor.split(vertex, cut, chosen[at]));
    const pairings = isGlance ? likely : isSet ? this.drawPairing() : 0;
    this.release();
    return {
      patterns: allPatterns / PATTERNS_A_SAMPLE,
      states: (sum / PATTERNS_A_SAMPLE) * (pairings / likely),
      ports: portsOf(chosen),
    };
  }

  private release(): void {
    for (const vertex of this.frontier) this.factor.unsplit(vertex);
    this.factor.forget();
  }

  private leadsBack(half: number): boolean {
    return half !== NONE && this.factor.vertexOf[half ^ 1] < this.cut;
  }

  private degreeOf(vertex: number): number {
    const { taken } = this.factor;
    return Number(this.leadsBack(taken[2 * vertex])) + Number(this.leadsBack(taken[2 * vertex + 1]));
  }

  /** Fixes a vertex's degree at one that a 2-factor can have, and returns one over the chance of that choice. */
  private drawDegree(vertex: number): number {
    const { factor, cut } = this;
    const { mark } = factor;
    const odds = ODDS_OF_DEGREE.map((own, degree) => {
      const isPossible = factor.split(vertex, cut, degree);
      factor.unsplit(vertex);
      factor.undo(mark);
      return isPossible ? own : 0;
    });
    const sum = odds[0] + odds[1] + odds[2];
    const drawn = this.random.below(sum);
    const degree = Number(drawn >= odds[0]) + Number(drawn >= odds[0] + odds[1]);
    return factor.split(vertex, cut, degree) ? sum / odds[degree] : 0;
  }

  /** Gives each port a mate, and returns one over the chance of those choices. */
  private drawPairing(): number {
    const { dummy } = this.factor;
    let free = this.frontier.filter((vertex) => vertex !== dummy && this.degreeOf(vertex) === 1);
    let [pairings, ends] = [1, this.degreeOf(dummy)];
    const fixed: Mates[] = [];
    while (free.length > 0) {
      const port = free[this.random.below(free.length)];
      pairings *= this.drawMate(port, free.length - 1 + Math.min(1, ends), fixed);
      const mate = this.mateOf(port);
      fixed.push([port, mate]);
      if (mate === dummy) ends--;
      free = free.filter((other) => other !== port && other !== mate);
    }
    // An end that leads to no port leads to the other end, and no state has a whole tour beside its pieces.
    return ends > 0 && fixed.length > 0 ? 0 : pairings;
  }

  /** The far end of the path that leads back from a port: another port, or the dummy. `path` gets the vertices between. */
  private mateOf(port: number, path?: number[]): number {
    const { taken, vertexOf, dummy } = this.factor;
    for (let half = taken[2 * port + Number(!this.leadsBack(taken[2 * port]))]; ; ) {
      const vertex = vertexOf[half ^ 1];
      half ^= 1 ^ taken[2 * vertex] ^ taken[2 * vertex + 1];
      if (vertex === dummy || (vertex >= this.cut && !this.leadsBack(half))) return vertex;
      path?.push(vertex);
    }
  }

  /**
   * Stirs the part before the cut, keeping the `fixed` mates, to see which of at most `most` mates a port can have.
   * Leaves it with one of those, each as likely, and returns how many there were. A mate that is not met is not counted.
   */
  private drawMate(port: number, most: number, fixed: readonly Mates[]): number {
    const { factor, cut, random } = this;
    const depth = Math.min(cut, DEPTH * this.frontier.length);
    const seen = new Set([this.mateOf(port)]);
    let chosen = factor.mark;
    for (let left = TRIES * (1 + fixed.length); left > 0 && seen.size < most; left--) {
      const { mark } = factor;
      if (!factor.stir(left % 2 === 0 ? this.onPathFrom(port) : cut - 1 - random.below(depth))) continue;
      let parted = this.partedOf(fixed);
      for (let repairs = MOST_REPAIRS; parted && repairs > 0; repairs--, left--) {
        factor.stir(this.onPathFrom(parted[0]));
        parted = this.partedOf(fixed);
      }
      if (parted) factor.undo(mark);
      else if (seen.size < seen.add(this.mateOf(port)).size && random.below(seen.size) === 0) chosen = factor.mark;
    }
    factor.undo(chosen);
    return seen.size;
  }

  /** A random vertex of the path that leads back from a port. */
  private onPathFrom(port: number): number {
    const path: number[] = [];
    this.mateOf(port, path);
    return path[this.random.below(path.length)];
  }

  private partedOf(fixed: readonly Mates[]): Mates | undefined {
    return fixed.find(([port, mate]) => this.mateOf(port) !== mate);
  }
}
