// Gives the Puzzle view a puzzle when its scene has none, and keeps the one before within reach.
import { toTour } from "../../index.js";
import { button } from "../dom.js";
import { givensOf } from "../entries.js";
import { fitted } from "../fit.js";
import type { Changes, Page } from "../page.js";
import { offer, on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { hasPuzzle, NO_POSITION, problemOf } from "../scene.js";
import { ask, recall } from "../solver.js";
import { describeRemedy, drawProblem, showNoTour } from "./problem.js";
import { NO_ENTRIES } from "./puzzle-panel.js";

const NO_PUZZLE = { ...NO_ENTRIES, ...NO_POSITION, clues: {}, seed: 0, random: undefined } as const;
/** These have no control here. They come with a puzzle, and go with it. */
export const NEW_PUZZLE = {
  ...NO_PUZZLE,
  end: undefined,
  require: [],
  forbid: [],
  oneWay: [],
  through: [],
  magic: undefined,
} as const;

const keyOf = (scene: Scene): string => JSON.stringify(problemOf(scene));

export class PuzzleMaker {
  /** The settings that the visitor has just chosen from a menu, and the values that they had before. */
  private choice: { readonly settings: Changes; readonly before: Scene } | undefined;
  private readonly madeHere = new Set<string>();
  /** The puzzle on show, if it would be missed; and the last such puzzle that made way for another. */
  private valued: Scene | undefined;
  private shelved: Scene | undefined;

  constructor(private readonly page: Page) {
    on("previous-puzzle", "click", () => this.shelved && page.change({ ...this.shelved, show: undefined }));
  }

  /** A size is typed a side at a time, so a board on the way that has no tour is left as it is. */
  noteSettings(before: Scene, settings: Changes): void {
    const isTyped = Object.keys(settings).every((name) => name === "width" || name === "height");
    this.choice = isTyped ? undefined : { settings, before };
  }

  /** Is told of every scene. A puzzle would be missed if it has entries, or came from elsewhere. */
  track(scene: Scene): void {
    if (this.valued && keyOf(this.valued) !== keyOf(scene)) {
      this.shelved = this.valued;
      this.page.addNotice("Previous puzzle brings back the one that you had.");
    }
    const isValued = hasPuzzle(scene) && (Object.keys(scene.entries).length > 0 || !this.madeHere.has(keyOf(scene)));
    this.valued = isValued ? scene : undefined;
    if (this.shelved && keyOf(this.shelved) === keyOf(scene)) this.shelved = undefined;
    button("previous-puzzle").disabled = !this.shelved;
  }

  async make(scene: Scene): Promise<void> {
    const { page, choice } = this;
    this.choice = undefined;
    drawProblem(page.board, scene);
    say("Making a puzzle…");
    const result = await ask("newPuzzle", scene);
    if (result.status !== "found") return this.leadOut(scene, choice, () => showNoTour(page.board, scene, result));
    const { through = [], end, forbid = [] } = result.puzzle;
    const clues = { ...givensOf(scene), ...result.puzzle.clues };
    // The problem may have had one tour already, but a scene without clues would ask for another puzzle.
    if (Object.keys(clues).length === 0) clues[toTour(result.tour).squares[0]] = 1;
    const made = { ...NO_PUZZLE, ...(scene.zip ? { moves: through.slice(0, 1), through, end, forbid } : { clues }) };
    this.madeHere.add(keyOf({ ...scene, ...made }));
    if (result.difficulty !== scene.difficulty)
      page.addNotice(`No ${scene.difficulty} puzzle was found for this board.`);
    await page.complete(made);
  }

  /** After a choice from a menu, goes to the nearest board that has a tour, or takes the choice back. Otherwise offers to. */
  private async leadOut(scene: Scene, choice: PuzzleMaker["choice"], explain: () => void): Promise<void> {
    const { page } = this;
    if (!choice) explain();
    const remedy = await recall("remedyFor", scene, Object.keys(choice?.settings ?? {}));
    if (!choice)
      return (
        remedy && offer(`Use ${describeRemedy(scene, remedy)}`, () => page.change(fitted({ ...scene, ...remedy })))
      );
    const { before } = choice;
    page.addNotice(
      remedy
        ? `Those settings gave no tour, so this puzzle is ${describeRemedy(scene, remedy)}.`
        : "No board near this one has such a tour, so that choice is taken back.",
    );
    await page.complete(remedy ? fitted({ ...scene, ...remedy }) : before);
  }
}
