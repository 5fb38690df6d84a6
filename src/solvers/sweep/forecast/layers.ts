// The sizes of a sweep's layers, from samples at a few of its cuts. They steer estimates and refusals, never an answer.

import type { Instance } from "../../../instance/instance.js";
import { Random } from "../../../runtime/random.js";
import type { RunCounts } from "../staged/chunk.js";
import type { Plan, SweepRequest } from "../staged/course.js";
import { layoutOf } from "../staged/kernels.js";
import { Factor } from "./factor.js";
import { StateSampler } from "./state-sampler.js";

export interface LayerSize extends RunCounts {
  bytes: number;
}

/** The searches of a forecast at an effort of 1, which take a second or two. */
const SEARCHES = 2_200_000;
/** At this effort, pairings are only guessed. The sizes are then often several times too high or too low. */
export const GLANCE = 0.02;
/** What a sample costs beside its searches. */
const SAMPLE_SEARCHES = 500;
/** The layers between those that are sampled are interpolated. */
const MOST_PROBES = 20;
/** This share of the work goes to whichever layer then seems largest, since the largest of many guesses is too high. */
const SHARE_OF_LARGEST = 0.2;
/** A sweep of every height may leave out this many of its last vertices, to find a board that has a 2-factor. */
const MOST_LEFT_OUT = 40;
/** The search for a vertex's edges is random, and may miss them. */
const MOST_MISSES = 10;
/** A layer's limbs must hold its largest count, which has about this many bits more than the mean. */
const BITS_OVER_MEAN = 12;

/** The means of the samples of one layer. `words` is what its states take beside their counts. */
interface Probe extends RunCounts {
  readonly at: number;
  readonly sampler: StateSampler;
  samples: number;
  words: number;
}

const bestBy = (probes: readonly Probe[], score: (probe: Probe) => number): Probe =>
  probes.reduce((best, probe) => (score(probe) > score(best) ? probe : best));

function* completed(factor: Factor): Generator<void, Factor | undefined> {
  let [vertex, misses] = [0, 0];
  for (; vertex <= factor.dummy && misses < MOST_MISSES; yield)
    [vertex, misses] = factor.complete(vertex) ? [vertex + 1, 0] : [vertex, misses + 1];
  return misses === 0 ? factor : undefined;
}

/**
 * For each number of vertices taken, the logarithm to base 2 of about how many partial tours there are. This is Pauling's
 * estimate: each vertex chooses the edges that it needs, and the choices at the two ends of each edge happen to agree.
 */
function bitsOfPartialTours({ graph, required }: Instance, vertices: readonly number[]): number[] {
  const bits = [0];
  for (const vertex of vertices) {
    const need = 2 - required.at(vertex).length;
    const free = Math.max(need, graph.neighbours(vertex).length - 2 + need);
    const used = need / Math.max(1, free);
    const agreement = (used ** used * (1 - used) ** (1 - used)) ** (free / 2);
    bits.push(bits[bits.length - 1] + Math.log2(agreement * ([1, free, (free * (free - 1)) / 2][need] ?? 1)));
  }
  return bits;
}

/**
 * The layer before each stage, and the one after the last. The same effort always gives the same sizes. Undefined if no
 * 2-factor is found to begin with, or if there are waypoints, whose order a 2-factor knows nothing of.
 */
export function* forecastLayers(
  { instance: given, order, wanted }: SweepRequest,
  { stages, squares }: Plan,
  effort: number,
): Generator<void, LayerSize[] | undefined> {
  const instance = order?.instance ?? given;
  if (instance.features.includes("through")) return undefined;
  const vertices = squares.flat();
  const random = new Random(0);
  let factor: Factor | undefined;
  for (let out = 0; !factor && out < (wanted === "heights" ? Math.min(MOST_LEFT_OUT, vertices.length) : 1); out++)
    factor = yield* completed(new Factor(instance, vertices.slice(0, vertices.length - out), random));
  if (!factor) return undefined;

  const cuts = [0];
  for (const { length } of squares) cuts.push(cuts[cuts.length - 1] + length);
  const count = Math.min(MOST_PROBES, cuts.length);
  const probes = Array.from({ length: count }, (_, place): Probe => {
    const at = Math.round((place * stages.length) / (count - 1));
    const sampler = new StateSampler(factor, Math.min(cuts[at], factor.dummy), random);
    return { at, sampler, samples: 0, patterns: 0, states: 0, words: 0 };
  });
  const { headWords, pairingWords } = layoutOf(stages[0]);
  const first = factor.searches;
  for (let turn = 0, done = 0; turn < count || done < 1; turn++, yield) {
    const largest = bestBy(probes, ({ states }) => states);
    // A few samples usually have too low a mean, so a layer that seems small is not starved of more.
    const neediest = bestBy(probes, ({ states, samples }) => (states + largest.states / 10) / samples ** 1.5);
    const probe = turn < count ? probes[turn] : done > 1 - SHARE_OF_LARGEST ? largest : neediest;
    const { patterns, states, ports } = probe.sampler.sample(effort <= GLANCE);
    probe.patterns += (patterns - probe.patterns) / ++probe.samples;
    probe.states += (states - probe.states) / probe.samples;
    probe.words += (headWords * patterns + pairingWords(ports) * states - probe.words) / probe.samples;
    done = (factor.searches - first + SAMPLE_SEARCHES * turn) / (effort * SEARCHES);
  }

  const bits = bitsOfPartialTours(instance, vertices);
  // A state of a quotient's cycle has a parity too, and most occur with both.
  const parities = instance.voltages?.wantsOdd ? 2 : 1;
  return cuts.map((cut, at) => {
    const after = probes.findIndex((probe) => probe.at >= at);
    const [low, high] = [probes[Math.max(0, after - 1)], probes[after]];
    const share = (at - low.at) / Math.max(1, high.at - low.at);
    const copies = at > 0 && "mirroredSlots" in stages[at - 1] ? parities / 2 : parities;
    const [patterns, states, words] = (["patterns", "states", "words"] as const).map(
      (key) => copies * Math.max(1, low[key]) ** (1 - share) * Math.max(1, high[key]) ** share,
    );
    const limbs = Math.max(1, Math.ceil((bits[cut] - Math.log2(states) + BITS_OVER_MEAN) / 32));
    return { patterns, states, bytes: 4 * (words + limbs * states) };
  });
}

/**
 * The most bytes of states at any time. A stage frees the layer before it as it makes the next, unless that layer is kept
 * for the way back, or `isSaved` for a checkpoint.
 */
export function mostHeld({ firstKept = Infinity }: Plan, layers: readonly LayerSize[], isSaved = false): number {
  let [kept, most] = [0, 0];
  for (let at = 0; at + 1 < layers.length; at++) {
    if (at >= firstKept) kept += layers[at].bytes;
    most = Math.max(most, (at < firstKept && isSaved ? layers[at].bytes : kept) + layers[at + 1].bytes);
  }
  return most;
}
