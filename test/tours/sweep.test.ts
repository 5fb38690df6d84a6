// The plain sweep, each way of evaluating it, and its two accelerators must agree, on boards too large for the reference.
import { expect, it } from "vitest";
import { countTours } from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Job } from "../../src/runtime/job.js";
import { MemoryBudget } from "../../src/runtime/memory.js";
import { Random } from "../../src/runtime/random.js";
import { planTables } from "../../src/solvers/sampling/by-tables.js";
import { layersOf, shapesOf } from "../../src/solvers/sampling/layers.js";
import { Pairer } from "../../src/solvers/sampling/paired-layers.js";
import { CountedDiagram } from "../../src/solvers/sweep/counted-diagram.js";
import { estimatedTotalOf } from "../../src/solvers/sweep/estimate.js";
import { sweepOrderOf } from "../../src/solvers/sweep/order.js";
import { tourSpec } from "../../src/solvers/sweep/spec.js";

const job = new Job({});
const orderOf = (problem) => sweepOrderOf(toInstance(problem), () => false);

async function estimateOf(problem, mostStates, seed) {
  const spec = tourSpec(orderOf(problem));
  const { mantissa, exponent } = await job.run(estimatedTotalOf(spec, mostStates, new Random(seed)));
  return mantissa * 2 ** exponent;
}

// biome-ignore format: a problem a line
it.each([
  { width: 5, height: 8, closed: true },
  { width: 3, height: 30 },
  { width: 4, height: 9, start: "a1", forbid: [["b3", "c5"]] },
  { width: 6, height: 7, closed: true, holes: ["c3", "d3"], require: [["b2", "c4"]] },
  { width: 7, leaper: "wazir", start: "a1", end: "c5" },
  { width: 4, height: 8, leaper: "king", closed: true },
])("gives the block kernel's count of %j in every evaluation, and so do the dense tables", async (problem) => {
  const { undirected } = await countTours(problem, { strategy: "sweep" });
  expect(undirected).toBeGreaterThan(0n);
  expect((await job.run(CountedDiagram.of(orderOf(problem), new MemoryBudget(undefined)))).total).toBe(undirected);
  expect((await estimateOf(problem, Infinity, 0)) / Number(undirected)).toBeCloseTo(1, 10);

  const instance = toInstance(problem);
  if (!instance.graph.colouring) return;
  const { plan } = planTables(instance, job);
  const tableAt = new Pairer(plan, layersOf(shapesOf(plan, job), job), job).pair(1);
  const weight = plan.frontiers.reduce((rest, _, at) => rest / tableAt(at).scale, tableAt(0).weights[0]);
  expect(weight / Number(undirected)).toBeCloseTo(1, 3);
});

it("estimates a count rightly on average, from few states", async () => {
  const problem = { width: 8, leaper: "wazir", closed: true };
  let sum = 0;
  for (let seed = 0; seed < 40; seed++) sum += await estimateOf(problem, 100, seed);
  expect(sum / 40 / Number((await countTours(problem)).undirected)).toBeCloseTo(1, 1);
});
