// What becomes of a position and its goals when the board changes under them.
import { type Board, type Move, type Square, squareName, verifyTour } from "../index.js";
import { counted, listed } from "../words.js";
import type { Scene } from "./scene.js";
import { boardOf, checkSize, isMoveOn } from "./scene.js";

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
  const board: Board = { ...boardOf(scene), holes, links };
  const isMove = (move: Move): boolean => move.every(isFree) && isMoveOn(board, move);
  const moves = scene.moves.slice(0, verifyTour(scene.moves, board).fault?.at);
  return {
    ...scene,
    holes,
    links,
    moves,
    pennies: moves.length > 0 ? scene.pennies.filter(isFree) : [],
    end: scene.end !== undefined && isFree(scene.end) ? scene.end : undefined,
    require: scene.require.filter(isMove),
    forbid: scene.forbid.filter(isMove),
    clues: Object.fromEntries(
      Object.entries(scene.clues).filter(([square, step]) => isFree(square) && step <= free.size),
    ),
    picked: undefined,
  };
}

export const UNDO = "The browser's Back button undoes this.";

/** Says so if a change of settings has thrown the visitor's play away. */
export function describeRestart(before: Scene, after: Scene): string | undefined {
  const hasPlay = ({ pennies, moves, entries }: Scene): boolean =>
    pennies.length + moves.length > 1 || Object.keys(entries).length > 0;
  if (!hasPlay(before) || hasPlay(after)) return undefined;
  return `That begins a new ${after.view === "puzzle" ? "puzzle" : "game"}. ${UNDO}`;
}

/** Names what `fitted` left out, if anything. */
export function describeLoss(before: Scene, after: Scene): string | undefined {
  const lost = (noun: string, count: (scene: Scene) => number): string[] =>
    count(before) > count(after) ? [counted(count(before) - count(after), noun)] : [];
  const losses = [
    ...lost("hole", ({ holes }) => holes.length),
    ...lost("link", ({ links }) => links.length),
    ...(before.moves.length === 1 && after.moves.length === 0
      ? ["the start"]
      : lost("move", ({ moves }) => moves.length)),
    ...(before.pennies.length > after.pennies.length
      ? [after.pennies.length > 0 ? "some pennies" : "the pennies"]
      : []),
    ...(before.end === after.end ? [] : ["the end"]),
    ...lost("required move", ({ require }) => require.length),
    ...lost("forbidden move", ({ forbid }) => forbid.length),
    ...lost("clue", ({ clues }) => Object.keys(clues).length),
  ];
  if (losses.length === 0) return undefined;
  return `The new board has no place for ${listed(losses)}. ${UNDO}`;
}
