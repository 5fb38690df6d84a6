// Each kernel's work on a fixed problem. Any change to a search's order or pruning shows here, and must be meant.
import { describe, expect, it, vi } from "vitest";
import { CHUNK_STATE } from "../../src/engine/join.js";
import { UNDECIDED } from "../../src/engine/types.js";
import * as k from "../../src/index.js";
import { casesOf, ENGINES, published } from "../support/cases.js";

const work = vi.hoisted(() => ({ branching: 0, longestPath: 0, join: 0, sweep: 0, numbering: 0 }));

// Most kernels do not count, so each is run one node at a time.
vi.mock("../../src/engine/index.js", async (original) => {
  const kernels = await original();
  function overriding(kernel, name, method) {
    return new Proxy(kernel, {
      get: (_, key) => (key === name ? method : (kernel[key]?.bind?.(kernel) ?? kernel[key])),
    });
  }
  function singly(name, step, unfinished) {
    for (;;) {
      const result = step();
      work[name]++;
      if (result !== unfinished) return result;
    }
  }
  return {
    ...kernels,
    newBranching(options, spelling) {
      const kernel = kernels.newBranching(options, spelling);
      return overriding(kernel, "run", (...args) => {
        const steps = kernel.run(...args);
        work.branching += steps;
        return steps;
      });
    },
    longestPathKernel(options) {
      const kernel = kernels.longestPathKernel(options);
      return overriding(kernel, "run", () => singly("longestPath", () => kernel.run(1), UNDECIDED));
    },
    newNumbering(options, graph) {
      const search = kernels.newNumbering(options, graph);
      return overriding(search, "run", (_, most) => {
        work.numbering++;
        return search.run(1, most);
      });
    },
    newJoin(options) {
      const join = kernels.newJoin(options);
      return overriding(join, "fillChunk", (side) =>
        singly("join", () => join.fillChunk(side, 1), CHUNK_STATE.unfinished),
      );
    },
    newSweep(options) {
      const sweep = kernels.newSweep(options);
      const counting = (kernel, step) =>
        overriding(kernel, step, (...args) => {
          const runs = sweep[step](...args);
          // A step that ran out of room gives a negative code, and is made again.
          work.sweep += Math.max(0, runs);
          return runs;
        });
      return ["advance", "advanceDense"].reduce(counting, sweep);
    },
  };
});

async function nodesOf(kernel, call) {
  work[kernel] = 0;
  await call();
  return work[kernel];
}

describe.each(ENGINES)("the nodes on %s", (engine) => {
  const counts = (problem, options, board) => async () =>
    expect((await k.countTours(problem, { engine, threads: 1, ...options })).undirected).toBe(published(board));

  it("of the branching search", async () => {
    expect(await nodesOf("branching", counts({ width: 5 }, { strategy: "search" }, "open 5x5"))).toBe(1420);
  });

  it("of the frontier method, which are its patterns", async () => {
    expect(await nodesOf("sweep", counts({ width: 6, closed: true }, { strategy: "sweep" }, "closed 6x6"))).toBe(8128);
  });

  it("of the search for halves", async () => {
    const list = () => [
      ...k.enumerateTours({ width: 6, closed: true }, { engine, strategy: "join", undirected: true }),
    ];
    expect(await nodesOf("join", () => expect(list()).toHaveLength(9862))).toBe(16_369);
  });

  it("of the search for a longest path", async () => {
    const moves = "f5 g7 h5 f6 d7 b6 c8 d6 b5".split(" ");
    const analyze = () => expect(k.analyzeSolitaire({ moves }, { engine }).bestScore).toBe(3);
    expect(await nodesOf("longestPath", analyze)).toBe(9);
  });

  it("of the search with clues", async () => {
    const { problem } = casesOf("puzzles")[8];
    const count = async () => expect((await k.countTours(problem, { engine })).directed).toBe(1n);
    expect(await nodesOf("numbering", count)).toBe(1441);
  });

  it("of the game tree", () => {
    expect(k.solveDuel({ width: 5, height: 6 }, { engine, misere: true, stats: true }).nodes).toBe(14_670);
  });
});
