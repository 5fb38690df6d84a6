// Makes the page's puzzles, and pages of them to print. It runs in the worker.
import type { Move, PageOptions, PuzzleResult, SolvedPuzzle } from "../index.js";
import { KnightwiseError, legalMoves, makePuzzle, randomTour, renderPages, solvePuzzle } from "../index.js";
import { KIND_NAMES, kindOf } from "./kinds.js";
import type { Scene } from "./scene.js";
import { boardOf, problemOf } from "./scene.js";

/** About one move in so many of those that the answer leaves out is walled off. */
const MOVES_A_WALL = 4;

/** Walls that some tour does not cross, for a new Zip puzzle. */
function wallsFor(scene: Scene, seed: number | undefined): Move[] {
  const result = randomTour(problemOf(scene), { seed });
  if (result.status !== "found") return [];
  const { squares } = result.tour;
  const unused = squares.flatMap((from, at) =>
    legalMoves({ ...boardOf(scene), moves: [from] })
      .filter((to) => squares.indexOf(to) > at + 1 && !(at === 0 && to === squares.at(-1)))
      .map((to): Move => [from, to]),
  );
  return unused.filter((_, at) => at % MOVES_A_WALL === 1);
}

export function newPuzzle(scene: Scene): PuzzleResult {
  const { difficulty, zip, random: seed } = scene;
  const forbid = kindOf(scene) === "zip" && scene.forbid.length === 0 ? wallsFor(scene, seed) : scene.forbid;
  return makePuzzle(problemOf({ ...scene, forbid }), { difficulty, seed, ...(zip && { numbers: "through" }) });
}

const PUZZLES_A_SHEET = 6;
const MOST_TRIED = 30;

function pagesOf(scene: Scene, solved: readonly SolvedPuzzle[], options: PageOptions): string[] {
  const kind = kindOf(scene);
  const { puzzles, answers } = renderPages(solved, { ...options, title: kind && KIND_NAMES[kind] });
  return [...puzzles, ...answers];
}

/** The scene's own puzzle on one page, and its answer on another, as SVG. */
export function pagesOfPuzzle(scene: Scene, paper: PageOptions["paper"]): string[] {
  const puzzle = problemOf(scene);
  const solution = solvePuzzle(puzzle);
  if (solution.status !== "unique")
    throw new KnightwiseError("bad-position", "only a puzzle with just one solution can be printed with its answer");
  return pagesOf(scene, [{ puzzle, tour: solution.tour, difficulty: solution.difficulty }], { paper, perPage: 1 });
}

/** New puzzles with different answers, and then those answers. The scene has no puzzle of its own. */
export function pagesOfSheet(scene: Scene, paper: PageOptions["paper"], report: (share: number) => void): string[] {
  const byAnswer = new Map<string, SolvedPuzzle>();
  for (let tried = 0; tried < MOST_TRIED && byAnswer.size < PUZZLES_A_SHEET; tried++) {
    const made = newPuzzle({ ...scene, random: undefined });
    if (made.status !== "found") break;
    byAnswer.set(made.tour.indices.join(), made);
    report(byAnswer.size / PUZZLES_A_SHEET);
  }
  if (byAnswer.size === 0) throw new KnightwiseError("bad-position", "no puzzle was found for these settings");
  return pagesOf(scene, [...byAnswer.values()], { paper });
}
