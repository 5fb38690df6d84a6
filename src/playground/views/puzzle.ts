// Makes a puzzle when the scene has none, and lets the visitor fill it in.
import { KnightwiseError, type PuzzleSolution, type Square, toTour } from "../../index.js";
import { counted } from "../../words.js";
import { formatAddress } from "../address.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { button, byId, input } from "../dom.js";
import {
  checkEntries,
  clashesOf,
  givensOf,
  inOrder,
  missingSteps,
  requireStep,
  stepAfter,
  writtenOf,
} from "../entries.js";
import type { Changes, Page, View } from "../page.js";
import { changesBoard } from "../page.js";
import { constraintsOf } from "../picture.js";
import type { Line } from "../report.js";
import { notify, on, say } from "../report.js";
import type { Numbering, Scene } from "../scene.js";
import { boardOf, hasClues, NO_POSITION, problemOf, squareCountOf } from "../scene.js";
import { holesOf, shapeOf } from "../shapes.js";
import { ask, askAside, recall } from "../solver.js";
import { describeBoard, describeGoals, pieceOf, sentence } from "../wording.js";
import { findHint } from "./hint.js";
import { checkProblem, drawProblem, notesOfGoals, showNoTour } from "./problem.js";

/** The library's limit. */
const MOST_SQUARES = 400;

const NO_ENTRIES = { entries: {}, number: undefined } as const;
const NO_PUZZLE = { ...NO_ENTRIES, ...NO_POSITION, clues: {}, seed: 0, random: undefined } as const;
/** These have no control here. They come with a puzzle that is pasted or made in Explore, and go with it. */
const NEW_PUZZLE = { ...NO_PUZZLE, end: undefined, require: [], forbid: [] } as const;

function check(scene: Scene): void {
  if (squareCountOf(scene) > MOST_SQUARES) {
    const message = `a puzzle has at most ${MOST_SQUARES} squares, such as 20x20, and ${scene.width}x${scene.height} has more`;
    throw new KnightwiseError("too-large", message);
  }
  if (scene.pennies.length > 0) throw new KnightwiseError("bad-position", "a puzzle cannot have pennies");
  checkProblem(scene);
  checkEntries(scene);
}

function describePuzzle(scene: Scene, solution?: PuzzleSolution): string {
  const level = solution?.status === "unique" ? `${solution.difficulty} ` : "";
  const goals = [
    ...(scene.closed ? ["closed, so that the last number is a move from 1"] : []),
    ...describeGoals(scene),
  ];
  const what = `${level.startsWith("e") ? "An" : "A"} ${level}puzzle for the ${pieceOf(scene)} on ${describeBoard(scene)}.`;
  return goals.length > 0 ? `${what} Its tour: ${goals.join("; ")}.` : what;
}

/** Only clues that were pasted or typed can have such a flaw. */
function describeFlaw(solution: PuzzleSolution): Line {
  if (solution.status === "impossible") return `These clues have no solution: ${solution.reason.message}.`;
  if (solution.status === "unknown") return "Time ran out before it was shown to have one solution.";
  return solution.status === "several" && "These clues have more than one solution.";
}

const stepInHand = (scene: Scene): number | undefined => scene.number ?? missingSteps(scene).at(0);

export function puzzleView(page: Page): View {
  const { board } = page;

  function showSettings(scene: Scene): void {
    input("shape").value = shapeOf(scene) ?? "holes";
    input("number").max = String(squareCountOf(scene));
    input("number").value = String(stepInHand(scene) ?? "");
    for (const id of ["hint", "solution", "erase"]) button(id).disabled = !hasClues(scene);
    const link = formatAddress({ ...scene, ...NO_ENTRIES, show: undefined });
    byId<HTMLTextAreaElement>("link").value = new URL(link, location.href).href;
  }

  async function make(scene: Scene): Promise<void> {
    const { difficulty, random } = scene;
    drawProblem(board, scene);
    say("Making a puzzle…");
    const result = await ask("makePuzzle", problemOf(scene), { difficulty, seed: random });
    if (result.status !== "found") return showNoTour(board, scene, result);
    const clues = { ...givensOf(scene), ...result.puzzle.clues };
    // The problem may have had one tour already, but a scene without clues would ask for another puzzle.
    if (Object.keys(clues).length === 0) clues[toTour(result.tour).squares[0]] = 1;
    const notice = result.difficulty === difficulty ? undefined : `No ${difficulty} puzzle was found for this board.`;
    await page.complete({ ...NO_PUZZLE, clues }, notice);
  }

  /** A whole tour has its line drawn under the numbers. */
  function draw(scene: Scene, entries: Numbering, marks: readonly Note[], tour?: readonly Square[]): void {
    const clues = givensOf(scene);
    const written = Object.entries(entries).map(([square, step]): Note => [square, String(step)]);
    const ends = noted(scene.end === undefined || scene.end in clues ? [] : [scene.end], "end");
    const marked = marks.map(([square]) => square);
    const picture = {
      subject: { ...boardOf(scene), moves: tour, clues },
      options: { marked, labels: Object.fromEntries([...ends, ...written]) },
      overlays: constraintsOf(scene),
    };
    const notes = [...notesOfGoals({ ...scene, clues }), ...written, ...marks];
    board.draw(scene, picture, notes, {
      moves: tour ?? [],
      closeUp: marked[0] ?? Object.keys(entries).at(-1) ?? inOrder(clues)[0],
    });
  }

  function showSolution(scene: Scene, solution: Extract<PuzzleSolution, { status: "unique" | "several" }>): void {
    const { squares } = toTour(solution.status === "unique" ? solution.tour : solution.tours[0]);
    const givens = givensOf(scene);
    const rest = squares.map((square, at) => [square, at + 1] as const).filter(([square]) => !(square in givens));
    draw(scene, Object.fromEntries(rest), [], squares);
    const which = solution.status === "unique" ? "the solution" : "one of the solutions";
    say(`This is ${which}. Press Solution again to go back to your own numbers.`, describePuzzle(scene, solution));
  }

  async function show(scene: Scene): Promise<void> {
    showSettings(scene);
    button("solution").ariaPressed = String(scene.show === "solution");
    if (!hasClues(scene)) return make(scene);
    const clashes = clashesOf(scene);
    const left = squareCountOf(scene) - Object.keys(writtenOf(scene)).length;
    const isSolved = left === 0 && clashes.length === 0;
    const marks = noted([...new Set(clashes.flatMap(({ squares }) => squares))], "clashes");
    draw(scene, scene.entries, marks, isSolved ? inOrder(writtenOf(scene)) : undefined);
    const progress = isSolved
      ? "Solved! Every number is in its place."
      : clashes.length > 0
        ? sentence(clashes[0].message)
        : `${counted(left, "number")} to go. Choose the square for ${stepInHand(scene)}.`;
    say(progress, describePuzzle(scene));

    const solution = await recall("solvePuzzle", problemOf(scene));
    if (solution.status === "impossible") draw(scene, scene.entries, noted(solution.reason.squares ?? [], "marked"));
    say(describeFlaw(solution), solution.status !== "impossible" && progress, describePuzzle(scene, solution));
    if (solution.status === "impossible" || solution.status === "unknown") return;
    if (scene.show === "solution") return showSolution(scene, solution);
    if (scene.show !== "hint" || isSolved) return;
    const { message, squares, step } = await findHint(scene, solution);
    draw(scene, scene.entries, noted(squares, "hint"));
    say(`Hint: ${message}.`, describePuzzle(scene, solution));
    if (step === undefined) return;
    page.note({ number: step });
    showSettings(page.scene);
  }

  function write(scene: Scene, square: Square, step: number | undefined): Changes {
    const { [square]: erased, ...others } = scene.entries;
    if (step === undefined) return { entries: others, number: erased ?? scene.number };
    const entries = { ...others, [square]: step };
    return { entries, number: stepAfter({ ...scene, entries }, step) };
  }

  /** An empty square takes the number in hand, one's own number is rubbed out, and a clue hands over the next. */
  function choose(scene: Scene, square: Square): Promise<void> | void {
    if (!hasClues(scene)) return;
    if (scene.show === "solution") return page.change({ show: undefined });
    const clue = givensOf(scene)[square];
    if (clue !== undefined) return page.complete({ number: stepAfter(scene, clue), show: undefined });
    return page.change(write(scene, square, square in scene.entries ? undefined : stepInHand(scene)));
  }

  function type(scene: Scene, square: Square, digit: string | undefined, followsDigit: boolean): Promise<void> | void {
    if (!hasClues(scene)) return;
    if (digit === undefined) return page.change(write(scene, square, undefined));
    const begun = followsDigit ? String(scene.entries[square] ?? "") : "";
    if (begun && begun.length < String(squareCountOf(scene)).length) {
      return page.complete(write(scene, square, Number(begun + digit)));
    }
    return page.change(write(scene, square, Number(digit)));
  }

  function takeInHand(step: number | undefined): Promise<void> {
    showSettings(page.scene);
    if (step !== undefined) requireStep(page.scene, step);
    return page.complete({ number: step, show: undefined });
  }

  /** Goes round the missing numbers. */
  function turn(direction: 1 | -1): Promise<void> {
    const missing = direction > 0 ? missingSteps(page.scene) : missingSteps(page.scene).reverse();
    const now = stepInHand(page.scene) ?? 0;
    return takeInHand(missing.find((step) => direction * (step - now) > 0) ?? missing.at(0));
  }

  on("number", "change", () => takeInHand(Number(input("number").value)));
  on("lower", "click", () => turn(-1));
  on("higher", "click", () => turn(1));
  on("new-puzzle", "click", () => page.change(NEW_PUZZLE));
  on("hint", "click", () => page.change({ show: "hint" }));
  on("solution", "click", () => page.change({ show: page.scene.show === "solution" ? undefined : "solution" }));
  on("erase", "click", () => page.change({ ...NO_ENTRIES, show: undefined }));
  on("shape", "change", async () => {
    const shape = input("shape").value;
    showSettings(page.scene);
    return page.set(await askAside("boardOfShape", shape, { ...page.scene, ...NEW_PUZZLE }));
  });
  on("copy-link", "click", async () => {
    const link = byId<HTMLTextAreaElement>("link");
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      notify("The link is copied. It has the clues, and none of your numbers.");
    } catch {
      notify("This browser does not let the page copy. The link is selected, for you to copy.");
    }
  });

  return {
    check,
    show,
    choose,
    type,
    // Every setting here describes the puzzle, so a change makes a new one. A shape keeps its outline as it grows.
    consequences(scene, settings) {
      const shape = changesBoard(settings) && !settings.holes && shapeOf(scene);
      return { ...NEW_PUZZLE, ...(shape && { holes: holesOf(shape, { ...scene, ...settings }) }) };
    },
  };
}
