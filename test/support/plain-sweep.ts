// Counts by the sweep's specs alone, with none of the kernels' code.
import { Budget } from "../../src/runtime/budget.js";
import { addTo, moveKey, newCounts } from "../../src/solvers/sweep/counts.js";
import { diagramOf, edgesOfChoice } from "../../src/solvers/sweep/diagram.js";
import { FINISHED, finish } from "../../src/solvers/sweep/executor.js";
import { specOf } from "../../src/solvers/sweep/leg-spec.js";

/** The loops, or the paths without direction: in all, by their ends and by their moves. */
export function plainCounts(order) {
  const { graph, voltages } = order.instance;
  const levels = finish(
    diagramOf(specOf(order), () => {}),
    new Budget(),
  );
  function forEachArc({ starts, arcs }, visit) {
    for (let state = 0; state + 1 < starts.length; state++)
      for (let arc = starts[state]; arc < starts[state + 1]; arc++) visit(state, arcs[2 * arc], arcs[2 * arc + 1]);
  }
  const ways = levels.map(({ starts }) => new Array(starts.length - 1).fill(0n));
  const waysFrom = (at, state) => (state === FINISHED ? 1n : (ways[at]?.[state] ?? 0n));
  for (let at = levels.length - 1; at >= 0; at--)
    forEachArc(levels[at], (state, _, next) => {
      ways[at][state] += waysFrom(at + 1, next);
    });

  const counts = { ...newCounts(), total: ways[0][0] };
  let reached = [1n];
  for (const [at, level] of levels.entries()) {
    const later = new Array(ways[at + 1]?.length ?? 0).fill(0n);
    const tours = level.transition.choices.map(() => 0n);
    forEachArc(level, (state, choice, next) => {
      tours[choice] += reached[state] * waysFrom(at + 1, next);
      if (next in later) later[next] += reached[state];
    });
    const { vertex } = level.transition.step;
    for (const [choice, count] of tours.entries()) {
      for (const [target, ordinal] of edgesOfChoice(level, choice)) {
        if (target === undefined) addTo(counts.byEnd, vertex, count);
        const moves = voltages?.movesOf(vertex, target, ordinal) ?? (target === undefined ? [] : [[vertex, target]]);
        for (const [a, b] of moves) addTo(counts.byMove, moveKey(graph.span, a, b), count);
      }
    }
    reached = later;
  }
  return counts;
}
