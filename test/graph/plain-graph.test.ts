// The solvers on a graph that has no geometry.
import fc from "fast-check";
import { expect, it } from "vitest";
import { NO_EDGES } from "../../src/graph/edge-set.js";
import { Graph } from "../../src/graph/graph.js";
import { UNCONSTRAINED } from "../../src/instance/demands.js";
import { compile, directionsOf } from "../../src/instance/instance.js";
import { Budget } from "../../src/runtime/budget.js";
import { Job } from "../../src/runtime/job.js";
import { Random } from "../../src/runtime/random.js";
import { findReason } from "../../src/solvers/certificates/certify.js";
import { IN_MEMORY } from "../../src/tours/count-store.js";
import { count } from "../../src/tours/counters.js";
import { findAny } from "../../src/tours/finders.js";
import { listTours } from "../../src/tours/listers.js";
import { findRandom } from "../../src/tours/mixers.js";
import { samplerFor } from "../../src/tours/samplers.js";
import { forAll } from "../support/arbitraries.js";
import { allTours } from "../support/reference.js";

const nameOf = (vertex) => `a${vertex + 1}`;

class Listed extends Graph {
  constructor(span, pairs, holes = new Set(), removed = NO_EDGES) {
    super(span, holes, removed);
    this.pairs = pairs;
  }
  movesFrom = (vertex) =>
    [...new Set(this.pairs.flatMap(([a, b]) => (a === vertex ? b : b === vertex ? a : [])))].sort((a, b) => a - b);
  nameOf = nameOf;
  remade = (holes, removed) => new Listed(this.span, this.pairs, holes, removed);
}

function listedTours(instance) {
  const tours = [];
  for (const { count, length, indices } of listTours(instance, { undirected: false }, new Budget()))
    for (let at = 0; at < count; at++)
      tours.push(String(Array.from(indices.subarray(at * length, (at + 1) * length), nameOf)));
  return tours;
}

const vertex = fc.noBias(fc.nat(8));

it("finds, lists, counts and samples the reference's tours", () =>
  forAll(
    fc.tuple(fc.array(fc.tuple(vertex, vertex), { minLength: 14, maxLength: 26 }), fc.boolean()),
    500,
    async ([given, closed]) => {
      const pairs = given.filter(([a, b]) => a !== b);
      const tours = allTours({
        width: 1,
        height: 9,
        leaper: [],
        links: pairs.map((pair) => pair.map(nameOf)),
        closed,
      }).map(String);
      const instance = compile({ ...UNCONSTRAINED, whole: new Listed(9, pairs), closed });
      expect(listedTours(instance).sort()).toEqual(tours.sort());
      for (const strategy of ["search", "sweep"])
        expect(
          directionsOf(instance) *
            (await count(instance, { wanted: "total", job: new Job({ strategy }), store: IN_MEMORY })).total,
        ).toBe(BigInt(tours.length));
      const found = [findAny, findRandom].map((find) => find(instance, { seed: 1 }, new Budget()));
      if (tours.length === 0) return expect(found.some(ArrayBuffer.isView)).toBe(false);
      expect(findReason(instance, new Budget())).toBeUndefined();
      for (const tour of [...found, samplerFor(instance, {}, new Budget())(new Random(1), 0).indices.subarray(0, 9)])
        expect(tours).toContain(String(Array.from(tour, nameOf)));
    },
  ));

it("takes one past 64 vertices: a prism of two rings of 40 has 42 loops", async () => {
  const pairs = Array.from({ length: 80 }, (_, at) => [
    [at, (at + 2) % 80],
    [at, at ^ 1],
  ]).flat();
  const instance = compile({ ...UNCONSTRAINED, whole: new Listed(80, pairs), closed: true });
  const tours = listedTours(instance);
  expect([
    new Set(tours).size,
    (await count(instance, { wanted: "total", job: new Job({}), store: IN_MEMORY })).total,
  ]).toEqual([84, 42n]);
  expect(tours).toContain(String(Array.from(findRandom(instance, { seed: 1 }, new Budget()), nameOf)));
});
