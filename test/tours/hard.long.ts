import { expect, it } from "vitest";
import { hardBoard } from "../../bench/hard-boards.js";
import { countTours, findTour } from "../../src/index.js";
import { assertMeets } from "../support/large.js";

it("decides 10,000 seeded boards of walls, doors, corridors and strips, as the count does the narrow ones", async () => {
  for (let seed = 0; seed < 10_000; seed++) {
    const problem = hardBoard(seed);
    const { status, tour } = findTour(problem);
    expect(status, `seed ${seed}`).not.toBe("unknown");
    if (tour) assertMeets(tour.indices, problem);
    else if (Math.min(problem.width, problem.height) <= 5) {
      expect((await countTours(problem, { strategy: "sweep" })).directed, `seed ${seed}`).toBe(0n);
    }
  }
});
