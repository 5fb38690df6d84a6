// How Explore and the Puzzle view show a problem that has no tour on it.

import { type DrawOptions, type FindResult, verifyTour } from "../../index.js";
import { sentence } from "../../words.js";
import type { BoardDisplay, Note } from "../board.js";
import { noted, notesOfPosition } from "../board.js";
import { constraintsOf, marksOf, pictureOfPosition } from "../picture.js";
import { say } from "../report.js";
import type { Scene } from "../scene.js";
import { problemOf } from "../scene.js";
import type { Remedy } from "../way-out.js";
import { describeBoard, describeQuestion } from "../wording.js";

/** Throws if the scene is not a problem at all, as with an end on a penny. */
export function checkProblem(scene: Scene): void {
  verifyTour([], problemOf(scene));
}

export function notesOfGoals({ end, require, forbid, oneWay, through, clues }: Scene): Note[] {
  const both = (moves: Scene["require"], words: string): Note[] =>
    moves.flatMap(([a, b]): Note[] => [
      [a, `${words} ${b}`],
      [b, `${words} ${a}`],
    ]);
  return [
    ...Object.entries(clues).map(([square, step]): Note => [square, `clue ${step}`]),
    ...noted(end === undefined ? [] : [end], "end"),
    ...both(require, "required move to"),
    ...both(forbid, "wall to"),
    ...oneWay.flatMap(([from, to]): Note[] => [
      [from, `one way to ${to}`],
      [to, `one way from ${from}`],
    ]),
    ...through.map((square, at): Note => [square, `waypoint ${at + 1}`]),
  ];
}

export function drawProblem(board: BoardDisplay, scene: Scene, options: DrawOptions = {}, notes: Note[] = []): void {
  const { end, clues } = scene;
  const labels = end === undefined || end in clues || scene.through.includes(end) ? {} : { [end]: "end" };
  const { subject, options: all } = pictureOfPosition(scene, { labels, ...options });
  const picture = { subject: { ...subject, ...marksOf(scene) }, options: all, overlays: constraintsOf(scene) };
  const allNotes = [...notesOfPosition(scene), ...notes, ...notesOfGoals(scene)];
  board.draw(scene, picture, allNotes, { closeUp: options.marked?.[0] });
}

/** Says that no tour was found, and marks the squares that the reason names. */
export function showNoTour(
  board: BoardDisplay,
  scene: Scene,
  result: Exclude<FindResult, { status: "found" }>,
  noun = "tour",
): void {
  if (result.status === "unknown") {
    say(`The search ran out of time. There may be a ${noun}, or none.`, describeQuestion(scene, noun));
    return;
  }
  const { message, squares = [] } = result.reason;
  drawProblem(board, scene, { marked: squares }, noted(squares, "marked"));
  say(`There is no ${noun}.`, sentence(message), describeQuestion(scene, noun));
}

/** "a closed tour", or "a tour of the 10x10 board": what a remedy makes of a scene. */
export function describeRemedy(scene: Scene, remedy: Remedy): string {
  const changed = describeBoard({ ...scene, ...remedy });
  const tour = remedy.closed ? "a closed tour" : scene.closed ? "an open tour" : "a tour";
  return changed === describeBoard(scene) ? tour : `${tour} of ${changed}`;
}
