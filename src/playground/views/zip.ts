// Drawing the path of a Zip puzzle. The path is the scene's start and then its entries.
import { KnightwiseError, legalMoves, type Square, squareIndex, squareName } from "../../index.js";
import { inOrder, writtenOf } from "../entries.js";
import type { Numbering, Scene } from "../scene.js";
import { boardOf, isMoveOn, openBoardOf, squareCountOf } from "../scene.js";

export const pathOf = (scene: Scene): Square[] => inOrder(writtenOf(scene));

const entriesOf = (path: readonly Square[]): Numbering =>
  Object.fromEntries(path.slice(1).map((square, at) => [square, at + 2]));

/** The squares after `from` as far as `to`, if the two are in one row or column; otherwise `to` alone. */
function squaresTo(scene: Scene, from: Square, to: Square): Square[] {
  const size = { width: scene.width, height: scene.height };
  const [first, last] = [from, to].map((square) => squareIndex(square, size));
  const stride = Math.floor(first / size.width) === Math.floor(last / size.width) ? 1 : size.width;
  if ((last - first) % stride !== 0 || isMoveOn(openBoardOf(scene), [from, to])) return [to];
  const step = Math.sign(last - first) * stride;
  return Array.from({ length: (last - first) / step }, (_, at) => squareName(first + step * (at + 1), size));
}

/** Why the path cannot go on to a square, if it cannot. */
function objectionTo(scene: Scene, path: readonly Square[], square: Square): string | undefined {
  const { through, holes, end } = scene;
  const last = path[path.length - 1];
  if (holes.includes(square)) return `${square} is a hole`;
  if (path.includes(square)) return `the path has been on ${square} already`;
  if (!isMoveOn(openBoardOf(scene), [last, square]))
    return `the path has reached ${last}, so choose a square that is a move from there`;
  if (!legalMoves({ ...boardOf(scene), moves: [last] }).includes(square))
    return `the way from ${last} to ${square} is blocked`;
  const next = through.findIndex((waypoint) => !path.includes(waypoint));
  if (through.indexOf(square) > next) return `the path must pass ${next + 1} before ${through.indexOf(square) + 1}`;
  if (square === end && path.length + 1 < squareCountOf(scene))
    return `${through.length} ends the path, so every other square must come first`;
  return undefined;
}

/** The entries once a square is chosen. The path goes back to a square of its own, and on to any other. */
export function entriesAfter(scene: Scene, square: Square): Numbering {
  const path = pathOf(scene);
  if (path.includes(square))
    return entriesOf(path.slice(0, Math.max(1, path.indexOf(square) + (square === path.at(-1) ? 0 : 1))));
  for (const next of squaresTo(scene, path[path.length - 1], square)) {
    const objection = objectionTo(scene, path, next);
    if (objection) throw new KnightwiseError("illegal-move", objection);
    path.push(next);
  }
  return entriesOf(path);
}

/** As `entriesAfter`, for a pointer that is dragged. It backs up only one square at a time, and a slip changes nothing. */
export function entriesAfterDrag(scene: Scene, square: Square): Numbering | undefined {
  const path = pathOf(scene);
  try {
    return path.includes(square) && square !== path.at(-2) ? undefined : entriesAfter(scene, square);
  } catch (error) {
    if (error instanceof KnightwiseError) return undefined;
    throw error;
  }
}
