// How Explore and the Puzzle view show a problem that has no tour on it.
import { type DrawOptions, type FindResult, verifyTour } from "../../index.js";
import type { BoardDisplay, Note } from "../board.js";
import { noted, notesOfPosition } from "../board.js";
import { constraintsOf, pictureOfPosition } from "../picture.js";
import { say } from "../report.js";
import type { Scene } from "../scene.js";
import { problemOf } from "../scene.js";
import { describeQuestion, sentence } from "../wording.js";

/** Throws if the scene is not a problem at all, as with an end on a penny. */
export function checkProblem(scene: Scene): void {
  verifyTour([], problemOf(scene));
}

export function notesOfGoals({ end, require, forbid, clues }: Scene): Note[] {
  const both = (moves: Scene["require"], words: string): Note[] =>
    moves.flatMap(([a, b]): Note[] => [
      [a, `${words} ${b}`],
      [b, `${words} ${a}`],
    ]);
  return [
    ...Object.entries(clues).map(([square, step]): Note => [square, `clue ${step}`]),
    ...noted(end === undefined ? [] : [end], "end"),
    ...both(require, "required move to"),
    ...both(forbid, "forbidden move to"),
  ];
}

export function drawProblem(board: BoardDisplay, scene: Scene, options: DrawOptions = {}, notes: Note[] = []): void {
  const { end, clues } = scene;
  const labels = end === undefined || end in clues ? {} : { [end]: "end" };
  const { subject, options: all } = pictureOfPosition(scene, { labels, ...options });
  const picture = { subject: { ...subject, clues }, options: all, overlays: constraintsOf(scene) };
  const allNotes = [...notesOfPosition(scene), ...notes, ...notesOfGoals(scene)];
  board.draw(scene, picture, allNotes, { closeUp: options.marked?.[0] });
}

/** Says that no tour was found, and marks the squares that the reason names. */
export function showNoTour(board: BoardDisplay, scene: Scene, result: Exclude<FindResult, { status: "found" }>): void {
  if (result.status === "unknown") {
    say("The search ran out of time. There may be a tour, or none.", describeQuestion(scene));
    return;
  }
  const { message, squares = [] } = result.reason;
  drawProblem(board, scene, { marked: squares }, noted(squares, "marked"));
  say("There is no tour.", sentence(message), describeQuestion(scene));
}
