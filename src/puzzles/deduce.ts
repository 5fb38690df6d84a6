// Solves a puzzle as a person would: always by the easiest deduction that there is. It must have a solution.

import type { Indices } from "../graph/types.js";
import type { Demands } from "../instance/demands.js";
import type { Clue } from "../rules/clues/clues.js";
import type { Budget } from "../runtime/budget.js";
import { listed } from "../words.js";
import { Reach } from "./reach.js";
import type { Inference, Outcome } from "./rules.js";
import { boundsOf, byLineSum, byReach, bySymmetry, onlyCellFor, onlyMove } from "./rules.js";
import type { Deduction, Difficulty } from "./types.js";
import { DIFFICULTIES } from "./types.js";
import { EMPTY, Worksheet } from "./worksheet.js";

/** A hard deduction tries a number that has at most so many squares, and follows each for at most so many more. */
const TRIAL = { squares: 3, numbers: 8 };

export const isHarder = (one: Difficulty, other: Difficulty): boolean =>
  DIFFICULTIES.indexOf(one) > DIFFICULTIES.indexOf(other);

export const hardestOf = (deductions: readonly Deduction[]): Difficulty =>
  deductions.reduce(
    (hardest: Difficulty, { difficulty }) => (isHarder(difficulty, hardest) ? difficulty : hardest),
    "easy",
  );

/** What goes wrong with a number on a cell, and the cells that are written on the way there. */
interface Refutation {
  readonly words: string;
  readonly written: readonly number[];
}

/** An inference in words. It must not be written yet. */
export function deductionOf(sheet: Worksheet, { cell, place, level, rule, reason, grounds }: Inference): Deduction {
  const { names } = sheet;
  const squares = [...new Set(grounds())].filter((other) => other !== cell).map((other) => names[other]);
  const message = `${sheet.numeral(place)} goes on ${names[cell]}${reason()}`;
  return { square: names[cell], step: place + 1, difficulty: level, rule, squares, message };
}

export class Deducer {
  private readonly sheet: Worksheet;
  private readonly reach: Reach;

  constructor(demands: Demands) {
    this.sheet = new Worksheet(demands);
    this.reach = new Reach(this.sheet);
  }

  /** Whether deductions up to a level, short of expert, write the number at `place`; or all, if there is no `place`. */
  derives(givens: readonly Clue[], level: Difficulty, budget: Budget, place?: number): boolean {
    const { sheet } = this;
    sheet.load(givens);
    while (place === undefined ? sheet.cellAt.includes(EMPTY) : sheet.isMissing(place)) {
      const step = this.next(level, budget);
      if (!step) return false;
      sheet.write(step.cell, step.place);
      // A trial leaves the waypoints' bounds as they were under its guess.
      sheet.order?.update(sheet.placeOn, sheet.cellAt);
      // The order of easy steps does not matter here, so all that one pass shows are taken.
      for (let other = 0; other < sheet.size; other++) {
        const cell = sheet.isMissing(other) ? onlyCellFor(sheet, other) : EMPTY;
        if (cell >= 0) sheet.write(cell, other);
      }
    }
    return true;
  }

  setWaypoints(squares: readonly number[]): void {
    this.sheet.setWaypoints(squares);
  }

  /** One for each missing number. `tour` is the only solution. */
  deductions(givens: readonly Clue[], tour: Indices, budget: Budget): Deduction[] {
    const { sheet } = this;
    sheet.load(givens);
    return Array.from({ length: sheet.size - givens.length }, () => {
      budget.check();
      const inference = this.next("hard", budget) ?? this.bySearch(tour);
      const deduction = deductionOf(sheet, inference);
      sheet.write(inference.cell, inference.place);
      return deduction;
    });
  }

  /** The easiest level whose deductions write every number. */
  levelOf(givens: readonly Clue[], budget: Budget): Difficulty {
    return DIFFICULTIES.find((level) => level === "expert" || this.derives(givens, level, budget)) as Difficulty;
  }

  private next(level: Difficulty, budget: Budget): Inference | undefined {
    const step = (level === "easy" ? this.easyOutcome() : this.plainOutcome()) as Inference | undefined;
    return step ?? (level === "hard" ? this.byTrial(budget) : undefined);
  }

  private easyOutcome(): Outcome {
    return bySymmetry(this.sheet) ?? onlyMove(this.sheet) ?? byLineSum(this.sheet);
  }

  private plainOutcome(): Outcome {
    return this.easyOutcome() ?? byReach(this.sheet, this.reach);
  }

  /** The missing numbers, those with the fewest squares first. */
  private missingPlaces(): number[] {
    const { sheet, reach } = this;
    reach.update();
    const places = [...sheet.cellAt.keys()].filter((place) => sheet.isMissing(place));
    return places.sort((a, b) => reach.cellCounts[a] - reach.cellCounts[b]);
  }

  /** Hard: on each of its other squares, a number soon leads to an impasse. */
  private byTrial(budget: Budget): Inference | undefined {
    const { sheet, reach } = this;
    const places = this.missingPlaces().filter((place) => reach.cellCounts[place] <= TRIAL.squares);
    for (const [place, cells, bounds] of places.map(
      (place) => [place, reach.cellsFor(place), boundsOf(reach, place)] as const,
    )) {
      budget.check();
      const open: number[] = [];
      const failures: Refutation[] = [];
      for (let at = 0; at < cells.length && open.length < 2; at++) {
        // One square is right, so the last needs no trial if the others have failed.
        const failure = (open.length > 0 || at < cells.length - 1) && this.refutation(cells[at], place);
        if (failure) failures.push(failure);
        else open.push(cells[at]);
      }
      if (open.length > 1) continue;
      const reason = (): string =>
        `, since it can reach only ${listed(cells.map((cell) => sheet.names[cell]))}: ${failures
          .map(({ words }) => words)
          .join("; ")}`;
      const grounds = (): number[] => [...bounds, ...failures.flatMap(({ written }) => written)];
      return { cell: open[0], place, level: "hard", rule: "trial", reason, grounds };
    }
    return undefined;
  }

  /** What goes wrong with a number on a cell, if easy and medium deductions soon show it. */
  private refutation(cell: number, place: number): Refutation | undefined {
    const { sheet } = this;
    const written = [cell];
    sheet.write(cell, place);
    let outcome = this.plainOutcome();
    for (; outcome && "cell" in outcome && written.length <= TRIAL.numbers; outcome = this.plainOutcome()) {
      sheet.write(outcome.cell, outcome.place);
      written.push(outcome.cell);
    }
    let words: string | undefined;
    if (outcome && "lack" in outcome) {
      const forced = written.slice(1).map((other) => sheet.phrase(other, sheet.placeOn[other]));
      words = `on ${sheet.names[cell]} it would ${forced.length > 0 ? `force ${listed(forced)}, and ` : ""}leave ${outcome.lack()}`;
    }
    for (const other of written) sheet.erase(other);
    return words === undefined ? words : { words, written };
  }

  /** Expert: no short argument is left, so it takes the number that has the fewest squares to try. */
  private bySearch(tour: Indices): Inference {
    const { sheet, reach } = this;
    const [place] = this.missingPlaces();
    const cell = sheet.cellFor(tour[place]);
    const rivals = reach.cellsFor(place).filter((other) => other !== cell);
    const reason = (): string => {
      const others = rivals.map((other) => sheet.names[other]);
      return `, since the only other ${others.length > 1 ? "squares" : "square"} that it can reach, ${listed(others)}, ${others.length > 1 ? "fail" : "fails"} however one goes on; this takes a long trial`;
    };
    return { cell, place, level: "expert", rule: "search", reason, grounds: () => rivals };
  }
}
