// What becomes of a position and its goals when the board changes under them.
import { type Board, type Move, type Square, squareName, verifyTour } from "../index.js";
import { counted, listed } from "../words.js";
import type { Scene } from "./scene.js";
import { checkSize, isMoveOn, openBoardOf } from "./scene.js";

export function squaresOf({ width, height }: Pick<Scene, "width" | "height">): Square[] {
  const size = { width, height };
  return Array.from({ length: width * height }, (_, index) => squareName(index, size));
}

/** Keeps all that the scene's board still has room for. */
export function fitted(scene: Scene): Scene {
  checkSize(scene);
  const free = new Set(squaresOf(scene));
  const holes = scene.holes.filter((hole) => free.delete(hole));
  const isFree = (square: Square): boolean => free.has(square);
  const links = scene.links.filter((link) => link.every(isFree));
  const board: Board = { ...openBoardOf(scene), holes, links };
  const isMove = (move: Move): boolean => move.every(isFree) && isMoveOn(board, move);
  const barriers = { forbid: scene.forbid.filter(isMove), oneWay: scene.oneWay.filter(isMove) };
  const moves = scene.moves.slice(0, verifyTour(scene.moves, { ...board, ...barriers }).fault?.at);
  return {
    ...scene,
    ...barriers,
    holes,
    links,
    moves,
    pennies: moves.length > 0 ? scene.pennies.filter(isFree) : [],
    end: scene.end !== undefined && isFree(scene.end) ? scene.end : undefined,
    require: scene.require.filter(isMove),
    through: scene.through.filter(isFree),
    clues: Object.fromEntries(
      Object.entries(scene.clues).filter(([square, step]) => isFree(square) && step <= free.size),
    ),
    picked: undefined,
  };
}

export const UNDO = "The browser's Back button undoes this.";

/** Says so if a change of settings has thrown the visitor's game away. */
export function describeRestart(before: Scene, after: Scene): string | undefined {
  const hasPlay = ({ pennies, moves }: Scene): boolean => pennies.length + moves.length > 1;
  return hasPlay(before) && !hasPlay(after) ? `That begins a new game. ${UNDO}` : undefined;
}

const lostOf = (noun: string, before: readonly unknown[], after: readonly unknown[]): string[] => {
  const kept = new Set(after.map(String));
  const { length } = before.filter((item) => !kept.has(String(item)));
  return length > 0 ? [counted(length, noun)] : [];
};

const lostIf = (words: string, before: unknown, after: unknown): string[] => (before && !after ? [words] : []);

/** Names what one scene asks of a tour's moves, and the other does not. */
export const lostDemands = (before: Scene, after: Scene): string[] => [
  ...lostIf("the end", before.end, after.end),
  ...lostIf("the demand for a closed tour", before.closed, after.closed),
  ...lostIf("the symmetry", before.symmetry, after.symmetry),
  ...lostIf("the magic lines", before.magic, after.magic),
  ...lostOf("required move", before.require, after.require),
  ...lostOf("wall", before.forbid, after.forbid),
  ...lostOf("one-way move", before.oneWay, after.oneWay),
  ...lostOf("waypoint", before.through, after.through),
];

/** Names what `fitted` left out, if anything. */
export function describeLoss(before: Scene, after: Scene): string | undefined {
  const losses = [
    ...lostOf("hole", before.holes, after.holes),
    ...lostOf("link", before.links, after.links),
    ...(before.moves.length === 1 && after.moves.length === 0
      ? ["the start"]
      : lostOf("move", before.moves, after.moves)),
    ...(before.pennies.length > after.pennies.length
      ? [after.pennies.length > 0 ? "some pennies" : "the pennies"]
      : []),
    ...lostDemands(before, after),
    ...lostOf("clue", Object.keys(before.clues), Object.keys(after.clues)),
  ];
  return losses.length > 0 ? `The new board has no place for ${listed(losses)}. ${UNDO}` : undefined;
}
