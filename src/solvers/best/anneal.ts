// Two ways to anneal: with every edge free, and with the middle of a large board fixed in straight lines.
//
// A run soon freezes into a few patches of parallel lines, and how good it can become depends on how those patches lie.
// So both ways hold _tournaments_: each entrant is cooled from hot, and then only the better ones are warmed and cooled again.

import type { Indices } from "../../graph/types.js";
import { compile } from "../../instance/instance.js";
import { unlessSpent } from "../../runtime/budget.js";
import { isTour } from "../solver.js";
import type { Cycle } from "./annealer.js";
import { Annealer } from "./annealer.js";
import type { Effort, Request } from "./method.js";
import type { Standing } from "./standing.js";
import { pinwheelOf, stripesOf } from "./stripes.js";

/** In units of cost. Hot melts the patches, warm lets their borders move, and cold freezes them. */
const HEATS = {
  crossings: { hot: 0.8, warm: 0.62, cold: 0.4 },
  others: { hot: 0.55, warm: 0.35, cold: 0.17 },
};

/** A run has this many steps for each vertex: at first, and once tournaments have their full size. */
const STEPS = { first: 150, full: 4800 };
const MOST_ENTRANTS = 12;
/** A board with no more squares than this finds its own best plan. */
const LEAST_STEERED = 150;
/** The search for a tour with given stripes may take this many of its steps. */
const COMBING_STEPS = 20_000;

interface Entrant {
  readonly annealer: Annealer;
  cycle: Cycle;
}

/** A cycle that is melted again for each entrant. If some edges are favoured, it is first steered towards those. */
interface Source extends Entrant {
  readonly favoured?: readonly number[];
}

const heatsOf = ({ graph }: Standing): typeof HEATS.others =>
  graph.crossingCost !== 0 ? HEATS.crossings : HEATS.others;

function cycleOf({ graph }: Standing, tour: Indices): Cycle {
  const links = graph.linksOf(tour, 0);
  return { links, cost: graph.costOf(links, false) };
}

/** Leaves only the winner in `entrants`. */
function* tournament(standing: Standing, entrants: Entrant[], steps: number): Effort {
  const { warm, cold } = heatsOf(standing);
  do {
    entrants.sort((a, b) => a.cycle.cost - b.cycle.cost);
    entrants.length = Math.max(1, Math.floor(0.7 * entrants.length));
    for (const entrant of entrants) {
      const cycle = yield* entrant.annealer.run(entrant.cycle, steps, warm, cold);
      if (cycle.cost <= entrant.cycle.cost) entrant.cycle = cycle;
    }
  } while (entrants.length > 1);
}

/** Holds ever larger tournaments. The entrants come from each of the `sources` in turn, and `champion` gets one more try after each. */
function* holdTournaments(
  standing: Standing,
  sources: readonly Source[],
  champion: (winner: Entrant) => Entrant,
): Effort {
  const { hot, warm, cold } = heatsOf(standing);
  for (let steps = STEPS.first, count = 0; sources.length > 0; steps *= steps < STEPS.full ? 2 : 1.1) {
    const entrants: Entrant[] = [];
    while (entrants.length < MOST_ENTRANTS * Math.min(1, steps / STEPS.full)) {
      const source = sources[count++ % sources.length];
      const { annealer, favoured } = source;
      if (favoured) source.cycle = yield* annealer.run(source.cycle, steps / 8, 1.6 * hot, 0.9 * hot, favoured);
      source.cycle = yield* annealer.run(source.cycle, steps, favoured ? (hot + warm) / 2 : hot, cold);
      entrants.push({ annealer, cycle: source.cycle });
    }
    yield* tournament(standing, entrants, steps);
    yield* tournament(standing, [champion(entrants[0])], steps);
  }
}

export function* annealFreely(standing: Standing, request: Request): Effort {
  const { graph } = standing;
  const cycle = cycleOf(standing, standing.tour);
  const annealer = new Annealer(standing, cycle.links, graph.required, request);
  if (annealer.size < 4) return;
  const pinwheels = graph.size > LEAST_STEERED ? [1, -1].map((hand) => pinwheelOf(graph, hand)) : [];
  const steered = pinwheels.filter(({ length }) => length > 0).map((favoured) => ({ annealer, cycle, favoured }));
  yield* holdTournaments(standing, [...steered, { annealer, cycle }], () => ({
    annealer,
    cycle: cycleOf(standing, standing.tour),
  }));
}

export function* annealStripes(standing: Standing, request: Request): Effort {
  const { graph } = standing;
  const { instance, edges, squares } = graph;
  const sources: Source[] = [];
  for (const stripe of stripesOf(graph)) {
    const demanded = instance.demanded.with(stripe.map((edge) => [squares[edges[edge][0]], squares[edges[edge][1]]]));
    const budget = request.budget.limitedTo(COMBING_STEPS);
    const tour = unlessSpent(() =>
      request.find(compile({ ...instance, demanded, rules: [] }, budget), request, budget),
    );
    yield 1000 * graph.size;
    if (!isTour(tour)) continue;
    const cycle = cycleOf(standing, tour);
    // On a large board this is far better than any tour so far, and annealing takes long to close its first cycle.
    standing.offer(cycle.links.slice());
    sources.push({ annealer: new Annealer(standing, cycle.links, graph.required.concat(stripe), request), cycle });
  }
  let best: Entrant | undefined;
  yield* holdTournaments(standing, sources, (winner) => {
    if (!best || winner.cycle.cost < best.cycle.cost) best = winner;
    return best;
  });
}
