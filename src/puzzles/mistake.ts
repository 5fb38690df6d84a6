// Shows why a number cannot go on a square, by a short chain of easy and medium deductions that ends in an impasse.
// Rounds of deductions find some chain, and its needless links are dropped. A search then looks for a shorter one.

import { standingIndex } from "../board/grid.js";
import type { Problem, Square } from "../board/types.js";
import { refuse } from "../error.js";
import { requireAtMost } from "../graph/graph.js";
import { integerFrom } from "../input/allowed.js";
import { checkProblem } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { givensOf, refusePennies } from "../rules/clues/clues.js";
import { MOST_NUMBERED } from "../solvers/numbering/search.js";
import { deductionOf } from "./deduce.js";
import { Reach } from "./reach.js";
import type { Impasse, Inference } from "./rules.js";
import {
  aMoveFromSides,
  boundsOf,
  byLineSum,
  byMove,
  bySymmetry,
  byWays,
  NO_CELL,
  onlyCellFor,
  onlyNumber,
  onlySquare,
  sidesOf,
  squareInReach,
} from "./rules.js";
import type { Deduction } from "./types.js";
import { EMPTY, Worksheet } from "./worksheet.js";

export interface MistakeReason {
  /** What the wrong number forces, in order. */
  chain: Deduction[];
  /** What is then impossible. It follows "That leaves". */
  lack: string;
  /** The squares that show the lack. */
  squares: Square[];
}

/** A longer chain is no help to a person. */
const LONGEST_CHAIN = 6;
/** The search for a shorter chain looks at worksheets with this many cells in all. */
const MOST_CELLS_SEEN = 100_000;

type Lack = Impasse & { readonly cells: readonly number[] };
/** Every easy and medium deduction that a worksheet allows, the easy ones first; or an impasse. */
type Prospect = Inference[] | Lack;

const lacking = (words: () => string, ...cells: number[]): Lack => ({ lack: words, cells });

function prospectOf(sheet: Worksheet, reach: Reach): Prospect {
  const { size, cellAt, placeOn, names, order } = sheet;
  if (order?.update(placeOn, cellAt) === false) return lacking(() => "the waypoints out of order");
  const missing = [...cellAt.keys()].filter((place) => sheet.isMissing(place));
  const links: Inference[] = [];
  for (const place of missing) {
    const cell = onlyCellFor(sheet, place);
    if (cell === NO_CELL)
      return lacking(
        () => `no empty square for ${sheet.numeral(place)} that is ${aMoveFromSides(sheet, place)}`,
        ...sidesOf(sheet, place),
      );
    if (cell >= 0) links.push(byMove(sheet, cell, place));
  }
  for (const outcome of [bySymmetry(sheet), byLineSum(sheet)]) {
    if (outcome && "lack" in outcome) return lacking(outcome.lack);
    if (outcome) links.push(outcome);
  }
  reach.update();
  for (const place of missing) {
    const colour = sheet.colours ? "of the right colour" : "";
    const words = (): string =>
      `for ${sheet.numeral(place)} no ${squareInReach(sheet, reach, place).replace("square", `square ${colour}`.trim())}`;
    if (reach.cellCounts[place] === 0) return lacking(words, ...boundsOf(reach, place));
    if (reach.cellCounts[place] === 1) links.push(onlySquare(sheet, reach, place));
  }
  const empties = Array.from({ length: size }, (_, cell) => cell).filter((cell) => placeOn[cell] === EMPTY);
  for (const cell of empties) {
    const outcome = byWays(sheet, reach, cell);
    if (outcome && "lack" in outcome) return lacking(outcome.lack, cell);
    if (outcome) links.push(outcome);
  }
  for (const cell of empties) {
    if (reach.placeCounts[cell] === 0)
      return lacking(() => `no missing ${sheet.noun} that can reach ${names[cell]}`, cell);
    if (reach.placeCounts[cell] === 1) links.push(onlyNumber(sheet, reach, cell));
  }
  return links;
}

type Link = Pick<Inference, "cell" | "place">;

class ChainFinder {
  private readonly reach: Reach;
  private cellsSeen = 0;

  constructor(private readonly sheet: Worksheet) {
    this.reach = new Reach(sheet);
  }

  /** Writes each link that follows from those before it, as far as an impasse, and then rubs them out again. */
  replay(
    links: readonly Link[],
    tell: (step: Inference | Lack) => void = () => {},
  ): { written: Link[]; prospect: Prospect } {
    const written: Link[] = [];
    let prospect = this.look();
    for (const { cell, place } of links) {
      if (!Array.isArray(prospect)) break;
      const link = prospect.find((each) => each.cell === cell && each.place === place);
      if (!link) continue;
      tell(link);
      this.sheet.write(cell, place);
      written.push(link);
      prospect = this.look();
    }
    if (!Array.isArray(prospect)) tell(prospect);
    for (const { cell } of written) this.sheet.erase(cell);
    return { written, prospect };
  }

  shortestChain(): Link[] | undefined {
    let chain = this.someChain();
    for (let at = (chain?.length ?? 0) - 1; chain && at >= 0 && this.cellsSeen < 100 * MOST_CELLS_SEEN; at--) {
      const { written, prospect } = this.replay(chain.toSpliced(at, 1));
      if (!Array.isArray(prospect)) [chain, at] = [written, Math.min(at, written.length)];
    }
    this.cellsSeen = 0;
    for (let length = 1; chain && length < Math.min(chain.length, LONGEST_CHAIN + 1); length++)
      chain = this.chainOf(length, [], new Set()) ?? chain;
    return chain && chain.length <= LONGEST_CHAIN ? chain : undefined;
  }

  private look(): Prospect {
    this.cellsSeen += this.sheet.size;
    return prospectOf(this.sheet, this.reach);
  }

  /** Each round takes all the deductions that there are, so no chain has fewer links than this has rounds. */
  private someChain(): Link[] | undefined {
    let { written, prospect } = this.replay([]);
    for (let round = 0; Array.isArray(prospect) && round < LONGEST_CHAIN; round++)
      ({ written, prospect } = this.replay([...written, ...prospect]));
    return Array.isArray(prospect) ? undefined : written;
  }

  /** A chain of at most `length` links that begins with `written`, which are on the worksheet. */
  private chainOf(length: number, written: readonly Link[], seen: Set<string>): Link[] | undefined {
    const key = written
      .map(({ cell, place }) => `${cell}:${place}`)
      .sort()
      .join();
    if (seen.has(key) || this.cellsSeen > MOST_CELLS_SEEN) return undefined;
    seen.add(key);
    const prospect = this.look();
    if (!Array.isArray(prospect)) return [...written];
    for (const link of written.length < length ? prospect : []) {
      this.sheet.write(link.cell, link.place);
      const chain = this.chainOf(length, [...written, link], seen);
      this.sheet.erase(link.cell);
      if (chain) return chain;
    }
    return undefined;
  }
}

/** What is wrong with a number at a glance, before it is written. */
function clashOf(sheet: Worksheet, cell: number, place: number): Lack | undefined {
  const { cellAt, placeOn, onward, names } = sheet;
  if (cellAt[place] === cell) return undefined;
  if (placeOn[cell] !== EMPTY)
    return lacking(() => `no square for ${sheet.numeral(placeOn[cell])}, which is given on ${names[cell]}`, cell);
  if (cellAt[place] !== EMPTY)
    return lacking(() => `${sheet.numeral(place)} on both ${names[cell]} and ${names[cellAt[place]]}`, cellAt[place]);
  const [before, after] = [sheet.cellBeside(place, -1), sheet.cellBeside(place, 1)];
  const [from, to] = before !== EMPTY && !onward[before].includes(cell) ? [before, cell] : [cell, after];
  if (to === EMPTY || onward[from].includes(to)) return undefined;
  const phraseOf = (each: number): string => sheet.phrase(each, each === cell ? place : placeOn[each]);
  return lacking(() => `no move from ${phraseOf(from)} to ${phraseOf(to)}`, from, to);
}

const EXPLAIN_MISTAKE: Signature = { name: "explainMistake", fields: PROBLEM_FIELDS };

/**
 * Why a step cannot be on a square, given a puzzle whose own numbers are right. Undefined if no short chain of deductions
 * shows it, as none does where the step is right.
 */
export function explainMistake(puzzle: Problem, square: Square, step: number): MistakeReason | undefined {
  checkCall(EXPLAIN_MISTAKE, puzzle);
  const problem = checkProblem(puzzle);
  requireAtMost(MOST_NUMBERED, problem.whole, "a puzzle");
  refusePennies(puzzle);
  const sheet = new Worksheet(problem);
  if (!integerFrom(step, 1, sheet.size)) refuse("bad-option", "step", `an integer from 1 to ${sheet.size}`, step);
  const cell = sheet.cellFor(standingIndex(problem.grid, square, "square"));
  sheet.load(givensOf(problem));
  const namesOf = (cells: readonly number[]): Square[] => [...new Set(cells)].map((each) => sheet.names[each]);
  const clash = clashOf(sheet, cell, step - 1);
  if (clash) return { chain: [], lack: clash.lack(), squares: namesOf(clash.cells) };

  sheet.write(cell, step - 1);
  const finder = new ChainFinder(sheet);
  const links = finder.shortestChain();
  if (!links) return undefined;
  const reason: MistakeReason = { chain: [], lack: "", squares: [] };
  finder.replay(links, (told) => {
    if ("lack" in told) Object.assign(reason, { lack: told.lack(), squares: namesOf(told.cells) });
    else reason.chain.push(deductionOf(sheet, told));
  });
  return reason;
}
