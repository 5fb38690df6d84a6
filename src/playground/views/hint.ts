import { type PuzzleSolution, type Square, toTour } from "../../index.js";
import { writtenOf } from "../entries.js";
import type { Scene } from "../scene.js";
import { problemOf } from "../scene.js";
import { recall } from "../solver.js";

interface Hint {
  readonly message: string;
  readonly squares: readonly Square[];
  /** The number that it places. */
  readonly step?: number;
}

/** The visitor's first wrong number, or else the easiest deduction. `solution` is that of the clues alone. */
export async function findHint(scene: Scene, solution: PuzzleSolution): Promise<Hint> {
  const now = await recall("solvePuzzle", { ...problemOf(scene), clues: writtenOf(scene) });
  if (now.status === "unique") {
    const [{ message, square, step }] = now.deductions;
    return { message, squares: [square], step };
  }
  if (now.status === "several") {
    const [one, other] = now.tours.map((tour) => toTour(tour).squares);
    const at = one.findIndex((square, place) => square !== other[place]);
    const message = `there is more than one way on, since ${at + 1} can go on ${one[at]} or on ${other[at]}`;
    return { message, squares: [one[at], other[at]], step: at + 1 };
  }
  const reason = now.status === "impossible" ? now.reason : undefined;
  if (solution.status === "unique") {
    const { squares } = toTour(solution.tour);
    const wrong = Object.entries(scene.entries).find(([square, step]) => squares[step - 1] !== square);
    const why =
      reason && reason.code !== "exhausted" ? `With your numbers, ${reason.message}` : "No tour goes on from there";
    if (wrong) return { message: `${wrong[1]} does not go on ${wrong[0]}. ${why}`, squares: [wrong[0]] };
  }
  if (reason) return { message: `one of your numbers is wrong: ${reason.message}`, squares: reason.squares ?? [] };
  return { message: "time ran out before one was found", squares: [] };
}
