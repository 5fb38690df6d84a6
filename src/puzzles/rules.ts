// The easy and medium deductions. Each rests only on the numbers that are written, and so can be checked on the page.

import { counted, listed } from "../words.js";
import type { Bound, Reach } from "./reach.js";
import type { DeductionRule, Difficulty } from "./types.js";
import type { Worksheet } from "./worksheet.js";
import { EMPTY } from "./worksheet.js";

/** Words are made only when asked for, which must be before the worksheet changes. */
export interface Inference {
  readonly cell: number;
  readonly place: number;
  readonly level: Difficulty;
  readonly rule: DeductionRule;
  /** Follows "12 goes on c3". */
  reason(): string;
  /** The cells that it rests on. */
  grounds(): readonly number[];
}

/** What a wrong number leads to. */
export interface Impasse {
  /** Follows "leave". */
  lack(): string;
}

export type Outcome = Inference | Impasse | undefined;

const noSquareFor = (sheet: Worksheet, place: number): Impasse => ({
  lack: () => `no square for ${sheet.numeral(place)}`,
});

/** Easy: the image of a number's square has the number's own image. */
export function bySymmetry(sheet: Worksheet): Outcome {
  const { size, cellAt, placeOn, symmetry } = sheet;
  let step: Inference | undefined;
  for (let known = 0; symmetry && known < size; known++) {
    if (cellAt[known] === EMPTY) continue;
    const [cell, place] = [symmetry.cells[cellAt[known]], symmetry.places[known]];
    if (cellAt[place] === cell) continue;
    if (cellAt[place] !== EMPTY || placeOn[cell] !== EMPTY)
      return { lack: () => `no way to put ${sheet.phrase(cell, place)}, as the symmetry needs` };
    const rule = sheet.closed ? `are ${size / 2} apart` : `add up to ${size + 1}`;
    const reason = (): string =>
      `, since ${symmetry.name} takes ${sheet.phrase(cellAt[known], known)} there, and the numbers of two such squares ${rule}`;
    step ??= { cell, place, level: "easy", rule: "symmetry", reason, grounds: () => [cellAt[known]] };
  }
  return step;
}

/** What `onlyCellFor` gives in place of a cell. */
export const [NO_CELL, SEVERAL] = [-1, -2];

/** The one empty cell that is a move from the numbers just before and after a missing one; or a negative number. */
export function onlyCellFor(sheet: Worksheet, place: number): number {
  const { placeOn, onward, backward, order } = sheet;
  const before = sheet.cellBeside(place, -1);
  const after = sheet.cellBeside(place, 1);
  if (before === EMPTY && after === EMPTY) return SEVERAL;
  let cell = NO_CELL;
  for (const other of before === EMPTY ? backward[after] : onward[before]) {
    if (placeOn[other] !== EMPTY || (before !== EMPTY && after !== EMPTY && !backward[after].includes(other))) continue;
    if (order && !order.allows(other, place)) continue;
    if (cell !== NO_CELL) return SEVERAL;
    cell = other;
  }
  return cell;
}

/** The cells of the numbers just before and after one, where those are written. */
export const sidesOf = (sheet: Worksheet, place: number): number[] =>
  [sheet.cellBeside(place, -1), sheet.cellBeside(place, 1)].filter((side) => side !== EMPTY);

/** "a move from both 7 on a1 and 9 on c5". */
export function aMoveFromSides(sheet: Worksheet, place: number): string {
  const sides = sidesOf(sheet, place).map((side) => sheet.phrase(side, sheet.placeOn[side]));
  return `a move from ${sides.length > 1 ? "both " : ""}${listed(sides)}${sheet.provisos}`;
}

/** For the cell that `onlyCellFor` gives. */
export function byMove(sheet: Worksheet, cell: number, place: number): Inference {
  const reason = (): string => `, the only empty square that is ${aMoveFromSides(sheet, place)}`;
  return { cell, place, level: "easy", rule: "only-move", reason, grounds: () => sidesOf(sheet, place) };
}

/** Easy: a number must be a move from those just before and after it. */
export function onlyMove(sheet: Worksheet): Outcome {
  const { size, cellAt, placeOn, order } = sheet;
  if (order?.update(placeOn, cellAt) === false) return { lack: () => "the waypoints out of order" };
  let step: Inference | undefined;
  for (let place = 0; place < size; place++) {
    const cell = cellAt[place] === EMPTY ? onlyCellFor(sheet, place) : SEVERAL;
    if (cell === NO_CELL) return noSquareFor(sheet, place);
    if (cell === SEVERAL || step) continue;
    step = byMove(sheet, cell, place);
  }
  return step;
}

/** Easy: the last empty square of a magic line takes what the line's sum still lacks. */
export function byLineSum(sheet: Worksheet): Outcome {
  const { size, placeOn } = sheet;
  let step: Inference | undefined;
  for (const { name, cells, sum } of sheet.lines) {
    const empties = cells.filter((cell) => placeOn[cell] === EMPTY);
    const lacking = cells.reduce((left, cell) => left - placeOn[cell] - 1, sum);
    if (empties.length > 1 || (empties.length === 0 && lacking === 0)) continue;
    if (empties.length === 0 || lacking < 1 || lacking > size || !sheet.isMissing(lacking - 1))
      return { lack: () => `no way for ${name} to add up to ${sum}` };
    const reason = (): string =>
      `, since ${name} must add up to ${sum}, and its other numbers come to ${sum - lacking}`;
    const grounds = (): number[] => cells.filter((cell) => cell !== empties[0]);
    step ??= { cell: empties[0], place: lacking - 1, level: "easy", rule: "line-sum", reason, grounds };
  }
  return step;
}

/** The written cells on either side of a missing number's gap. */
export function boundsOf(reach: Reach, place: number): number[] {
  const { before, after } = reach.gapOf[place];
  return [before, after].flatMap((bound) => bound?.cell ?? []);
}

/** "empty dark square within 2 moves of 7 on a1, by way of empty squares". */
export function squareInReach(sheet: Worksheet, reach: Reach, place: number, colour = ""): string {
  const { before, after } = reach.gapOf[place];
  const within = (bound: Bound): string =>
    `${counted(Math.abs(reach.placeInGap(place) - bound.place), "move")} of ${sheet.phrase(bound.cell, bound.place % sheet.size)}`;
  const bounds = [before, after].filter((bound) => bound !== undefined).map(within);
  if (bounds.length === 0) return `empty square${sheet.provisos}`;
  return `empty ${colour && `${colour} `}square within ${listed(bounds)}, by way of empty squares${sheet.provisos}`;
}

export function onlySquare(sheet: Worksheet, reach: Reach, place: number): Inference {
  const cell = reach.lastCells[place];
  const reason = (): string => `, the only ${squareInReach(sheet, reach, place, sheet.colours?.[cell])}`;
  return { cell, place, level: "medium", rule: "only-square", reason, grounds: () => boundsOf(reach, place) };
}

export function onlyNumber(sheet: Worksheet, reach: Reach, cell: number): Inference {
  const colour = sheet.colours ? ", or belongs on the other colour" : "";
  const reason = (): string =>
    `, since every other missing ${sheet.noun} is too far from there, counting moves by way of empty squares${sheet.provisos}${colour}`;
  const place = reach.lastPlaces[cell];
  return { cell, place, level: "medium", rule: "only-number", reason, grounds: () => boundsOf(reach, place) };
}

/**
 * An empty cell that must be next to a written one in the tour takes the number before that one's, or the one after.
 * `ways` are the cells that show this: the written one alone, if the move is required.
 */
function nextTo(
  sheet: Worksheet,
  reach: Reach,
  cell: number,
  other: number,
  ways: readonly number[],
  why: () => string,
): Outcome {
  const known = sheet.placeOn[other];
  const missing = [sheet.beside(known, -1), sheet.beside(known, 1)].filter((place) => sheet.isMissing(place));
  const places = missing.filter((place) => reach.allows(cell, place));
  if (places.length === 0)
    return { lack: () => `no ${sheet.noun} for ${sheet.names[cell]}, which must be next to ${sheet.numeral(known)}` };
  if (places.length > 1) return undefined;
  const [place] = places;
  function reason(): string {
    const tooFar = missing
      .filter((rival) => rival !== place)
      .map((rival) => `, and it is too far for ${sheet.numeral(rival)}`);
    return `, since ${why()}: so it is next to ${sheet.phrase(other, known)}${tooFar.join("")}${tooFar.length > 0 ? sheet.provisos : ""}`;
  }
  return {
    cell,
    place,
    level: "medium",
    rule: ways.length > 1 ? "two-ways" : "required-move",
    reason,
    grounds: () => ways,
  };
}

/** Whether the tour can still pass between a cell and an empty neighbour. */
function isWay(sheet: Worksheet, cell: number): boolean {
  const place = sheet.placeOn[cell];
  return place === EMPTY || sheet.isMissing(sheet.beside(place, -1)) || sheet.isMissing(sheet.beside(place, 1));
}

/** A square needs a way in and a way out, unless the tour can end there. A required move is one of them. */
export function byWays(sheet: Worksheet, reach: Reach, cell: number): Outcome {
  const around = sheet.neighbours[cell];
  let count = 0;
  for (let at = 0; at < around.length && count <= 2; at++) if (isWay(sheet, around[at])) count++;
  const required = sheet.partners[cell].length > 0 ? byRequiredMove(sheet, reach, cell) : undefined;
  return required ?? (count > 2 ? undefined : byTwoWays(sheet, reach, cell));
}

function byRequiredMove(sheet: Worksheet, reach: Reach, cell: number): Outcome {
  const { names, placeOn, partners } = sheet;
  for (const other of partners[cell]) {
    const why = (): string => `the move ${names[other]}-${names[cell]} is required`;
    const outcome = placeOn[other] !== EMPTY && nextTo(sheet, reach, cell, other, [other], why);
    if (outcome) return outcome;
  }
  return undefined;
}

/** For a cell that has no more than two. */
function byTwoWays(sheet: Worksheet, reach: Reach, cell: number): Outcome {
  const { size, closed, names, placeOn, neighbours } = sheet;
  const ways = neighbours[cell].filter((other) => isWay(sheet, other));
  const openEnds = closed ? [] : [0, size - 1].filter((place) => sheet.isMissing(place));
  if (openEnds.some((place) => reach.allows(cell, place))) return undefined;
  if (ways.length < 2) return { lack: () => `no way both into ${names[cell]} and out` };
  const why = (): string => {
    const ends =
      openEnds.length > 0
        ? ` cannot take ${listed(
            openEnds.map((place) => sheet.numeral(place)),
            "or",
          )}, and`
        : "";
    return `${names[cell]}${ends} can be entered and left only by ${listed(ways.map((way) => names[way]))}`;
  };
  for (const other of ways) {
    const outcome = placeOn[other] !== EMPTY && nextTo(sheet, reach, cell, other, ways, why);
    if (outcome) return outcome;
  }
  return undefined;
}

/** Medium: a number that has one square within reach, a square with just two ways, or one that one number can reach. */
export function byReach(sheet: Worksheet, reach: Reach): Outcome {
  const { size, cellAt, placeOn, names } = sheet;
  reach.update();
  let step: Inference | undefined;
  for (let place = 0; place < size; place++) {
    if (cellAt[place] !== EMPTY || reach.cellCounts[place] > 1) continue;
    if (reach.cellCounts[place] === 0) return noSquareFor(sheet, place);
    step ??= onlySquare(sheet, reach, place);
  }
  let lone = EMPTY;
  for (let cell = 0; cell < size; cell++) {
    if (placeOn[cell] !== EMPTY) continue;
    if (reach.placeCounts[cell] === 0) return { lack: () => `no ${sheet.noun} for ${names[cell]}` };
    if (reach.placeCounts[cell] === 1 && lone === EMPTY) lone = cell;
    const outcome = byWays(sheet, reach, cell);
    if (outcome && "lack" in outcome) return outcome;
    step ??= outcome;
  }
  return step ?? (lone === EMPTY ? undefined : onlyNumber(sheet, reach, lone));
}
