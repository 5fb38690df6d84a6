// The numbers that a visitor writes in a puzzle: what may be written, what is missing, and what plainly clashes.
import { KnightwiseError, type Square, verifyTour } from "../index.js";
import type { Numbering, Scene } from "./scene.js";
import { boardOf, isMoveOn, problemOf, squareCountOf } from "./scene.js";
import { pieceOf } from "./wording.js";

/** The clues, with the steps that the scene's opening gives. An end is not numbered until the visitor gets there. */
export function givensOf({ moves, clues }: Scene): Numbering {
  return { ...Object.fromEntries(moves.map((square, at) => [square, at + 1])), ...clues };
}

export const writtenOf = (scene: Scene): Numbering => ({ ...scene.entries, ...givensOf(scene) });

export function requireStep(scene: Scene, step: number): void {
  const last = squareCountOf(scene);
  if (Number.isInteger(step) && step >= 1 && step <= last) return;
  throw new KnightwiseError("bad-option", `type a number from 1 to ${last}`);
}

/** Throws unless the entries of a Zip puzzle are one legal path from its start. */
function checkPath(scene: Scene): void {
  const written = writtenOf(scene);
  const path = inOrder(written);
  const isWhole =
    scene.through.length === 0 || (scene.moves.join() === scene.through[0] && scene.end === scene.through.at(-1));
  if (!isWhole || path.some((square, at) => written[square] !== at + 1))
    throw new KnightwiseError("bad-position", "a Zip puzzle has one path, from its first waypoint toward its last");
  const { fault } = verifyTour(path, boardOf(scene));
  if (fault) throw new KnightwiseError("illegal-move", fault.message);
}

export function checkEntries(scene: Scene): void {
  const givens = givensOf(scene);
  if (scene.zip) checkPath(scene);
  for (const [square, step] of Object.entries(scene.entries)) {
    const fault = square in givens ? `${square} has a clue` : verifyTour([square], boardOf(scene)).fault?.message;
    if (fault) throw new KnightwiseError("bad-square", `${fault}, so no number can be written there`);
    requireStep(scene, step);
  }
}

/** In order. */
export function missingSteps(scene: Scene): number[] {
  const used = new Set(Object.values(writtenOf(scene)));
  return Array.from({ length: squareCountOf(scene) }, (_, at) => at + 1).filter((step) => !used.has(step));
}

/** What to write after `step`: the next number, or else the one before, so that a chain can be followed either way. */
export function stepAfter(scene: Scene, step: number): number | undefined {
  const missing = missingSteps(scene);
  return [step + 1, step - 1].find((near) => missing.includes(near)) ?? missing.find((later) => later > step);
}

export interface Clash {
  readonly squares: readonly Square[];
  readonly message: string;
}

/** The faults that can be seen without solving anything. */
export function clashesOf(scene: Scene): Clash[] {
  const clashes: Clash[] = [];
  const squareOf = new Map<number, Square>();
  for (const [square, step] of Object.entries(writtenOf(scene))) {
    const other = squareOf.get(step);
    if (other) clashes.push({ squares: [other, square], message: `${step} is on both ${other} and ${square}` });
    else squareOf.set(step, square);
  }
  for (const [step, square] of squareOf) {
    const next = squareOf.get(step + 1);
    if (!next || isMoveOn(boardOf(scene), [square, next])) continue;
    const message = `the ${pieceOf(scene)} cannot go from ${step} on ${square} to ${step + 1} on ${next}`;
    clashes.push({ squares: [square, next], message });
  }
  if (clashes.length > 0 || squareOf.size < squareCountOf(scene)) return clashes;
  const squares = inOrder(writtenOf(scene));
  const { fault } = verifyTour(squares, problemOf(scene));
  return fault ? [{ squares: squares.slice(fault.at, fault.at + 1), message: fault.message }] : [];
}

export const inOrder = (numbering: Numbering): Square[] =>
  Object.keys(numbering).sort((a, b) => numbering[a] - numbering[b]);
