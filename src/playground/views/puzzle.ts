// Lets the visitor fill in a puzzle, or draw its path.
import { KnightwiseError, type PuzzleSolution, type Square, toTour } from "../../index.js";
import { counted, grouped, sentence } from "../../words.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { input } from "../dom.js";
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
import type { Kind } from "../kinds.js";
import { KIND_NAMES, KINDS, kindOf } from "../kinds.js";
import type { Changes, Page, View } from "../page.js";
import { changesBoard } from "../page.js";
import { constraintsOf } from "../picture.js";
import type { Line } from "../report.js";
import { asTask, offer, on, say } from "../report.js";
import type { Numbering, Scene } from "../scene.js";
import { hasPuzzle, problemOf, squareCountOf } from "../scene.js";
import { holesOf, shapeOf } from "../shapes.js";
import { ask, askAside, recall } from "../solver.js";
import { describeBoard, describeGoals, pieceOf } from "../wording.js";
import { checkProblem, notesOfGoals } from "./problem.js";
import { NEW_PUZZLE, PuzzleMaker } from "./puzzle-maker.js";
import { NO_ENTRIES, paper, printPages, showPanel, stepInHand } from "./puzzle-panel.js";
import { entriesAfter, entriesAfterDrag, pathOf } from "./zip.js";

/** The library's limit. */
const MOST_SQUARES = 2500;

function check(scene: Scene): void {
  if (squareCountOf(scene) > MOST_SQUARES) {
    const message = `a puzzle has at most ${grouped(MOST_SQUARES)} squares, such as 50x50, and ${scene.width}x${scene.height} has more`;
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
    ...(scene.zip ? [] : describeGoals(scene)),
  ];
  const kind = kindOf(scene);
  const name = kind && kind !== "knight" ? KIND_NAMES[kind] : `puzzle for the ${pieceOf(scene)}`;
  const what = `${level.startsWith("e") ? "An" : "A"} ${level}${name} on ${describeBoard(scene)}.`;
  return goals.length > 0 ? `${what} Its tour: ${goals.join("; ")}.` : what;
}

/** Only clues that were pasted or typed can have such a flaw. */
function describeFlaw(solution: PuzzleSolution): Line {
  if (solution.status === "impossible") return `These clues have no solution: ${solution.reason.message}.`;
  if (solution.status === "unknown") return "Time ran out before it was shown to have one solution.";
  return solution.status === "several" && "These clues have more than one solution.";
}

export function puzzleView(page: Page): View {
  const { board } = page;
  const maker = new PuzzleMaker(page);
  /** Whether the puzzle on show has no solution. Another piece is then tried on the same numbers. */
  let isUnsolvable = false;

  /** A whole tour has its line drawn under the numbers. `supposed` are the numbers of a hint's argument. */
  function draw(
    scene: Scene,
    entries: Numbering,
    marks: readonly Note[],
    tour?: readonly Square[],
    supposed: Numbering = {},
  ): void {
    const { zip, end } = scene;
    const clues = zip ? {} : givensOf(scene);
    const path = tour ?? (zip ? pathOf({ ...scene, entries }) : undefined);
    const written = Object.entries(entries).map(
      ([square, step]): Note => [square, zip ? `step ${step}` : String(step)],
    );
    const guessed = Object.entries(supposed).map(([square, step]): Note => [square, `${step}?`]);
    const ends = noted(zip || end === undefined || end in clues ? [] : [end], "end");
    const marked = marks.map(([square]) => square);
    const picture = {
      subject: { ...problemOf(scene), moves: path, clues, ...(!zip && { end: undefined }) },
      options: {
        marked,
        style: "line" as const,
        labels: Object.fromEntries([...ends, ...(zip ? [] : written), ...guessed]),
      },
      overlays: constraintsOf(scene),
    };
    const notes = [...notesOfGoals({ ...scene, clues }), ...written, ...guessed, ...marks];
    board.draw(scene, picture, notes, {
      moves: path ?? [],
      closeUp: marked[0] ?? Object.keys(entries).at(-1) ?? inOrder(givensOf(scene))[0],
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

  /** Numbers that were pasted seldom name their piece. */
  async function offerPiece(scene: Scene): Promise<void> {
    const leaper = await recall("pieceFor", { ...scene, ...NO_ENTRIES });
    if (!leaper) return;
    const kind = kindOf({ ...scene, leaper });
    offer(`Solve it ${kind && kind !== "knight" ? `as ${KIND_NAMES[kind]}, ` : ""}with the ${leaper}`, () =>
      page.set({ leaper }),
    );
  }

  async function showHint(scene: Scene, solution: PuzzleSolution): Promise<void> {
    const { lines, squares, step, entries = scene.entries, supposed, lastRight } = await ask("hintFor", scene);
    draw(scene, entries, noted(squares, "hint"), undefined, supposed);
    say(`Hint: ${lines.join("\n")}`, describePuzzle(scene, solution));
    if (lastRight)
      offer("Go back to the last right position", () => page.change({ entries: lastRight, number: undefined }));
    if (step === undefined) return;
    page.note({ number: step });
    showPanel(page.scene);
  }

  async function show(scene: Scene): Promise<void> {
    showPanel(scene);
    maker.track(scene);
    isUnsolvable = false;
    if (!hasPuzzle(scene)) return maker.make(scene);
    const clashes = clashesOf(scene);
    const left = squareCountOf(scene) - Object.keys(writtenOf(scene)).length;
    const isSolved = left === 0 && clashes.length === 0;
    const marks = noted([...new Set(clashes.flatMap(({ squares }) => squares))], "clashes");
    draw(scene, scene.entries, marks, isSolved ? inOrder(writtenOf(scene)) : undefined);
    const progress = isSolved
      ? `Solved! ${scene.zip ? "The path visits every square" : "Every number is in its place"}.`
      : clashes.length > 0
        ? sentence(clashes[0].message)
        : scene.zip
          ? `${counted(left, "square")} to go. The path has reached ${pathOf(scene).at(-1)}.`
          : `${counted(left, "number")} to go. Choose the square for ${stepInHand(scene)}.`;
    say(progress, describePuzzle(scene));

    const solution = await recall("solvePuzzle", problemOf(scene));
    if (solution.status === "impossible") draw(scene, scene.entries, noted(solution.reason.squares ?? [], "marked"));
    say(describeFlaw(solution), solution.status !== "impossible" && progress, describePuzzle(scene, solution));
    isUnsolvable = solution.status === "impossible";
    if (solution.status === "impossible") return offerPiece(scene);
    if (solution.status === "unknown") return;
    if (scene.show === "solution") return showSolution(scene, solution);
    if (scene.show === "hint" && !isSolved) await showHint(scene, solution);
  }

  function write(scene: Scene, square: Square, step: number | undefined): Changes {
    const { [square]: erased, ...others } = scene.entries;
    if (step === undefined) return { entries: others, number: erased ?? scene.number };
    const entries = { ...others, [square]: step };
    return { entries, number: stepAfter({ ...scene, entries }, step) };
  }

  /** An empty square takes the number in hand, one's own number is rubbed out, and a clue hands over the next. */
  function choose(scene: Scene, square: Square): Promise<void> | void {
    if (!hasPuzzle(scene)) return;
    if (scene.show === "solution") return page.change({ show: undefined });
    if (scene.zip) return page.change({ entries: entriesAfter(scene, square) });
    const clue = givensOf(scene)[square];
    if (clue !== undefined) return page.complete({ number: stepAfter(scene, clue), show: undefined });
    return page.change(write(scene, square, square in scene.entries ? undefined : stepInHand(scene)));
  }

  function drag(scene: Scene, square: Square): Promise<void> | void {
    const entries = hasPuzzle(scene) && scene.show !== "solution" && entriesAfterDrag(scene, square);
    if (entries) return page.change({ entries });
  }

  /** A digit goes on with the number that is being typed if that leaves a number of the puzzle, and else replaces it. */
  function type(scene: Scene, square: Square, digit: string | undefined, followsDigit: boolean): Promise<void> | void {
    if (!hasPuzzle(scene) || scene.zip) return;
    if (digit === undefined) return page.change(write(scene, square, undefined));
    const longer = followsDigit && square in scene.entries ? Number(scene.entries[square] + digit) : Infinity;
    if (longer <= squareCountOf(scene)) return page.complete(write(scene, square, longer));
    return page.change(write(scene, square, Number(digit)));
  }

  function takeInHand(step: number | undefined): Promise<void> {
    showPanel(page.scene);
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
  on("shape", "change", () => {
    const shape = input("shape").value;
    showPanel(page.scene);
    return page.set({ holes: holesOf(shape, page.scene) });
  });
  on("kind", "change", () => {
    const kind = input("kind").value as Kind;
    showPanel(page.scene);
    return page.set(KINDS[kind]);
  });
  on("print-puzzle", "click", async () => printPages(await askAside("pagesOfPuzzle", page.scene, paper())));
  on("print-sheet", "click", async function printSheet(): Promise<void> {
    await page.refresh();
    await asTask(
      async () => printPages(await ask("pagesOfSheet", { ...page.scene, ...NEW_PUZZLE }, paper())),
      printSheet,
    );
  });

  return {
    check,
    show,
    choose,
    drag,
    type,
    // Every setting here describes the puzzle, so a change makes a new one. A shape keeps its outline as it grows.
    consequences(scene, settings) {
      const isNewRule = ["leaper", "surface", "closed"].some((name) => name in settings);
      if (isUnsolvable && isNewRule && (settings.zip ?? scene.zip) === scene.zip) return scene.zip ? NO_ENTRIES : {};
      maker.noteSettings(scene, settings);
      const shape = changesBoard(settings) && !settings.holes && shapeOf(scene);
      return { ...NEW_PUZZLE, ...(shape && { holes: holesOf(shape, { ...scene, ...settings }) }) };
    },
  };
}
