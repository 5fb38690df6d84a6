// When a problem has no tour, the nearest one that has. It runs in the worker.
import { findTour, KnightwiseError, type LeaperName, randomTour, type Square, solvePuzzle } from "../index.js";
import { fitted } from "./fit.js";
import type { Scene } from "./scene.js";
import { hasClues, problemOf } from "./scene.js";
import { holesOf, shapeOf } from "./shapes.js";

const EACH_MS = 200;
const IN_ALL_MS = 4000;
/** The antelope has no closed tour on a smaller square than 14x14. */
const MOST_GROWTH = 12;
const LONGEST_GROWN = 20;

export type Remedy = Pick<Scene, "width" | "height" | "holes" | "closed">;

/** Squares come first among the boards that are larger by the same length. */
function* sizesNear({ width, height }: Scene): Generator<Pick<Scene, "width" | "height">> {
  yield { width, height };
  for (let more = 1; more <= MOST_GROWTH && Math.max(width, height) + more <= LONGEST_GROWN; more++) {
    yield { width: width + more, height: height + more };
    yield { width: width + more, height: height + more - 1 };
  }
}

function hasTour(scene: Scene): boolean {
  try {
    return findTour(problemOf(fitted(scene)), { timeoutMs: EACH_MS }).status === "found";
  } catch (error) {
    if (error instanceof KnightwiseError) return false;
    throw error;
  }
}

/**
 * The least change of size, outline or closure that gives a tour. The piece, the surface and the other goals stay, and so
 * does whichever of `closed` and `holes` is `kept`.
 */
export function remedyFor(scene: Scene, kept: readonly string[] = []): Remedy | undefined {
  const shape = shapeOf(scene);
  // A piece such as the camel keeps to one colour.
  const others =
    shape === "dark" ? ["rectangle"] : scene.leaper === "camel" || typeof scene.leaper !== "string" ? ["dark"] : [];
  const shapes = [shape, ...(kept.includes("holes") ? [] : others)];
  const closures = kept.includes("closed") || !(scene.symmetry || scene.closed) ? [scene.closed] : [true, false];
  const deadline = performance.now() + IN_ALL_MS;
  const boards = [...sizesNear(scene)].flatMap((size) =>
    shapes.map((each) => ({ ...size, holes: each ? holesOf(each, { ...scene, ...size }) : scene.holes })),
  );
  for (const board of boards) {
    for (const closed of closures) {
      if (performance.now() > deadline) return undefined;
      if (hasTour({ ...scene, ...board, closed })) return { ...board, closed };
    }
  }
  return undefined;
}

/** A Numbrix is a Hidato too, but has one solution only for the wazir. */
const LIKELY_PIECES: readonly LeaperName[] = [
  "wazir",
  "king",
  "knight",
  "camel",
  "zebra",
  "giraffe",
  "antelope",
  "fiveleaper",
];

/** A piece for which the scene's numbers have a solution, and if possible just one. */
export function pieceFor(scene: Scene): LeaperName | undefined {
  const statuses = LIKELY_PIECES.map((leaper) => {
    const other = fitted({ ...scene, leaper });
    const isWhole =
      other.forbid.length + other.oneWay.length + other.require.length ===
      scene.forbid.length + scene.oneWay.length + scene.require.length;
    return isWhole && (hasClues(other) || other.zip)
      ? solvePuzzle(problemOf(other), { timeoutMs: 5 * EACH_MS }).status
      : "impossible";
  });
  return LIKELY_PIECES[statuses.indexOf("unique")] ?? LIKELY_PIECES[statuses.indexOf("several")];
}

const MOST_SEEDS = 40;

/** A tour's moves, whichever way they are made. The closing move counts if the tour must be closed. */
const drawingOf = (squares: readonly Square[], closed: boolean): string =>
  squares
    .map((square, at) => (at > 0 || closed ? [square, squares.at(at - 1)].sort().join("-") : ""))
    .sort()
    .join();

/** A seed whose random tour looks unlike the one on show, or failing that runs another way; undefined if there is none. */
export function seedOfAnother(scene: Scene, shown: readonly Square[], firstSeed: number): number | undefined {
  const deadline = performance.now() + IN_ALL_MS;
  let reordering: number | undefined;
  for (let seed = firstSeed; seed < firstSeed + MOST_SEEDS && performance.now() < deadline; seed++) {
    const result = randomTour(problemOf(scene), { seed });
    if (result.status !== "found") return seed;
    const { squares } = result.tour;
    if (drawingOf(squares, scene.closed) !== drawingOf(shown, scene.closed)) return seed;
    if (squares.join() !== shown.join()) reordering = seed;
  }
  return reordering;
}
