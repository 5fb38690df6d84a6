// This folder holds all that is kept for checkpoints of format 1, which versions 0.1.0 and 0.2.0 wrote.

import { squareCount, toGrid } from "../../board/grid.js";
import { movesNothing, symmetriesOf } from "../../board/symmetry.js";
import type { Identity } from "../checkpoint/identity.js";
import { digestOf, OWN_FILE } from "../checkpoint/identity.js";

/** What format 1 called a job. It knew a module by the digest of its own file, without the files that it imports. */
export function format1IdentityOf(job: Identity): Identity {
  const module = job[OWN_FILE];
  return module ? { ...job, by: { module } } : job;
}

/** Names the job's record on Redis. It is a digest of JSON whose keys had this order. */
export function format1KeyOf(job: Identity): string {
  const { leaper, surface, links, symmetry, ...rest } = job.problem;
  return digestOf(["0.1.0", { ...format1IdentityOf(job), problem: { ...rest, leaper, surface, links, symmetry } }]);
}

/** Meet in the middle took up to 64 squares, which a quotient stands for twice over. */
const MOST_DOUBLED = 128;

/**
 * Version 0.2.0 listed each closed tour twice if a mirror left every square in place. What such a job saved cannot be
 * trusted, so it is done again.
 */
export function mayBeCountedTwice({ problem }: Identity): boolean {
  const grid = toGrid(problem);
  const isOnAxis = symmetriesOf(grid).some(({ kind }) => kind > 0 && movesNothing(grid, kind));
  return problem.closed && isOnAxis && squareCount(grid) <= MOST_DOUBLED;
}
