// Hints for a puzzle that is under way. They are found in the worker.
import {
  explainMistake,
  findTour,
  legalMoves,
  type MistakeReason,
  type Problem,
  type Square,
  solvePuzzle,
} from "../index.js";
import { counted, sentence } from "../words.js";
import { givensOf, inOrder, writtenOf } from "./entries.js";
import type { Numbering, Scene } from "./scene.js";
import { boardOf, problemOf } from "./scene.js";

export interface Hint {
  /** Whole sentences. */
  readonly lines: readonly string[];
  /** The square that it is about, and then those that its argument rests on. */
  readonly squares: readonly Square[];
  /** The number that it places. */
  readonly step?: number;
  /** The numbers to show in place of the visitor's own, and those that the argument only supposes. */
  readonly entries?: Numbering;
  readonly supposed?: Numbering;
  /** The visitor's entries as they were before the first wrong one. */
  readonly lastRight?: Numbering;
}

type Entry = [square: Square, step: number];

const withEntries = (scene: Scene, entries: readonly Entry[]): Problem => ({
  ...problemOf(scene),
  clues: { ...Object.fromEntries(entries), ...givensOf(scene) },
});

/** The entries that no solution has. Where the clues have several, that is each which cannot go with the right ones before it. */
function wrongAmong(scene: Scene, entries: readonly Entry[]): Entry[] {
  const solution = solvePuzzle(problemOf(scene));
  if (solution.status === "unique")
    return entries.filter(([square, step]) => solution.tour.squares[step - 1] !== square);
  const right: Entry[] = [];
  for (const entry of entries)
    if (findTour(withEntries(scene, [...right, entry]), { timeoutMs: 1000 }).status !== "impossible") right.push(entry);
  return entries.filter((entry) => !right.includes(entry));
}

const lengthOf = (reason: MistakeReason | undefined): number => reason?.chain.length ?? Infinity;

/** Of the wrong numbers, the one with the shortest proof. That proof rests on the right numbers alone. */
function hintOnMistake(scene: Scene, entries: readonly Entry[], wrong: readonly Entry[]): Hint {
  const lastRight = Object.fromEntries(entries.slice(0, entries.indexOf(wrong[0])));
  // A path is wrong from its first wrong step on.
  const right = scene.zip ? Object.entries(lastRight) : entries.filter((entry) => !wrong.includes(entry));
  const { square, step, reason } = (scene.zip ? wrong.slice(0, 1) : wrong)
    .map(([square, step]) => ({ square, step, reason: explainMistake(withEntries(scene, right), square, step) }))
    .reduce((best, each) => (lengthOf(each.reason) < lengthOf(best.reason) ? each : best));
  const verdict = scene.zip
    ? `The path goes wrong at step ${step}, on ${square}.`
    : `${step} does not go on ${square}.`;
  const others = scene.zip ? 0 : wrong.length - 1;
  const proof = reason
    ? [
        ...reason.chain.map(
          ({ message }, at) => `${at > 0 ? "then" : scene.zip ? "from there," : "if it does,"} ${message}`,
        ),
        `${reason.chain.length > 0 ? "that leaves" : "it would leave"} ${reason.lack}`,
      ]
    : ["it is not in the solution, but no short chain of reasons shows why"];
  return {
    lines: [
      verdict,
      ...proof.map(sentence),
      ...(others > 0 ? [`You have ${counted(others, "more wrong number")}, hidden for this hint.`] : []),
    ],
    squares: [...new Set([square, ...(reason?.chain.map((link) => link.square) ?? []), ...(reason?.squares ?? [])])],
    entries: Object.fromEntries([...right, [square, step]]),
    supposed: Object.fromEntries(reason?.chain.map((link) => [link.square, link.step]) ?? []),
    lastRight,
  };
}

/** The next square of a Zip path, with what goes wrong on each of the others. */
function hintOnPath(scene: Scene, answer: readonly Square[]): Hint {
  const path = inOrder(writtenOf(scene));
  const next = answer[path.length];
  const rivals = legalMoves({ ...boardOf(scene), through: scene.through, moves: path }).filter(
    (square) => square !== next && square !== scene.end,
  );
  const reasons = rivals.map((square) =>
    explainMistake(withEntries(scene, Object.entries(scene.entries)), square, path.length + 1),
  );
  const lines = reasons.map((reason, at) => {
    if (!reason) return `Going to ${rivals[at]} fails too, but only after a long trial.`;
    const forced = reason.chain.map(({ square, step }) => `step ${step} on ${square}`);
    return sentence(
      `going to ${rivals[at]} would ${forced.length > 0 ? `force ${forced.join(", then ")}, and ` : ""}leave ${reason.lack}`,
    );
  });
  const verdict = `The path goes on to ${next}${rivals.length === 0 ? ", the only square that it can reach without passing a number too soon" : ""}.`;
  return {
    lines: [verdict, ...lines],
    squares: [...new Set([next, ...reasons.flatMap((reason) => reason?.squares ?? [])])],
  };
}

/** A wrong number and why it is wrong, or else the easiest deduction. The puzzle's own numbers must have a solution. */
export function hintFor(scene: Scene): Hint {
  const entries = Object.entries(scene.entries);
  const now = solvePuzzle(withEntries(scene, entries));
  if (now.status === "unique") {
    if (scene.zip) return hintOnPath(scene, now.tour.squares);
    // The end is given without its number, and so may be all that is left to write.
    const [
      { message, square, step, squares } = {
        message: "the last number goes on the end",
        square: scene.end as Square,
        step: now.tour.squares.length,
        squares: [],
      },
    ] = now.deductions;
    return { lines: [sentence(message)], squares: [square, ...squares], step };
  }
  if (now.status === "several") {
    const [one, other] = now.tours.map(({ squares }) => squares);
    const at = one.findIndex((square, place) => square !== other[place]);
    const line = sentence(
      `there is more than one way on, since ${scene.zip ? "step " : ""}${at + 1} can go on ${one[at]} or on ${other[at]}`,
    );
    return { lines: [line], squares: [one[at], other[at]], step: at + 1 };
  }
  const wrong = now.status === "impossible" ? wrongAmong(scene, entries) : [];
  return wrong.length > 0
    ? hintOnMistake(scene, entries, wrong)
    : { lines: ["Time ran out before one was found."], squares: [] };
}
