// A puzzle as a person sees it: the numbers written so far. Squares go by their ordinals, and numbers by their places.

import { requireGrid } from "../board/board-graph.js";
import { HALF_TURN, QUARTER_TURNS } from "../board/symmetry.js";
import type { Square } from "../board/types.js";
import type { Symmetry } from "../graph/types.js";
import type { Demands } from "../instance/demands.js";
import { barredIn, UNCONSTRAINED } from "../instance/demands.js";
import { compile } from "../instance/instance.js";
import type { Clue } from "../rules/clues/clues.js";
import { magicLinesOf } from "../rules/magic/rule.js";
import { generatorOf, symmetryAskedBy, symmetryName } from "../rules/symmetry/groups.js";
import { hasFirstStep, waypointsOf } from "../rules/through/rule.js";
import { Budget } from "../runtime/budget.js";
import { casesOf } from "../solvers/quotient/quotient.js";
import { WaypointOrder } from "./waypoint-order.js";

export const EMPTY = -1;

/** A symmetry that must run an open tour backwards, or must shift a loop by half. Other rules are not looked at. */
function pairingSymmetry(demands: Demands): Symmetry | undefined {
  const instance =
    symmetryAskedBy(demands) && compile({ ...demands, rules: demands.rules.filter(({ isOfDrawing }) => isOfDrawing) });
  if (!instance?.features.includes("symmetry")) return undefined;
  const { quotients } = casesOf(instance, new Budget());
  const { group } = quotients[0];
  const isCertain = quotients.every(
    (each) => each.allLiftsCount && each.group === group && each.lastKind === undefined,
  );
  return isCertain ? generatorOf(requireGrid(demands.whole), group === QUARTER_TURNS ? HALF_TURN : group) : undefined;
}

export class Worksheet {
  readonly size: number;
  readonly closed: boolean;
  readonly squares: readonly number[];
  readonly neighbours: readonly (readonly number[])[];
  /** The cells that each one may be left for, and entered from. They differ from `neighbours` only by one-way moves. */
  readonly onward: readonly (readonly number[])[];
  readonly backward: readonly (readonly number[])[];
  readonly lines: readonly { readonly name: string; readonly cells: readonly number[]; readonly sum: number }[];
  order: WaypointOrder | undefined;
  /** What a place is called. Waypoints are shown with numbers of their own, so among them it is a step. */
  readonly noun: "number" | "step";
  private readonly hasArrows: boolean;
  /** Otherwise a gap may run round the loop, and the order of the waypoints is left to the search. */
  private readonly hasFirstStep: boolean;
  /** Each cell's neighbours by a required move. */
  readonly partners: readonly (readonly number[])[];
  /** Each cell's colour as a word, if every move changes it. */
  readonly colours: readonly string[] | undefined;
  readonly names: readonly Square[];
  /** A symmetry that every solution has, if it is known what it does to the numbers: each cell's image, and each place's. */
  readonly symmetry: { readonly name: string; readonly cells: number[]; readonly places: number[] } | undefined;
  readonly cellAt: Int16Array;
  readonly placeOn: Int16Array;
  private readonly cellOf: ReadonlyMap<number, number>;

  constructor(demands: Demands) {
    const { whole, closed, demanded } = demands;
    const { graph } = compile({ ...UNCONSTRAINED, whole, demanded });
    const { colouring } = graph;
    this.squares = graph.vertices();
    this.size = this.squares.length;
    this.closed = closed;
    this.cellOf = new Map(this.squares.map((square, cell) => [square, cell]));
    const cells = (squares: readonly number[]): number[] => squares.map((square) => this.cellOf.get(square) as number);
    this.neighbours = this.squares.map((square) => cells(graph.neighbours(square)));
    const barred = barredIn(demands);
    const { squares } = this;
    this.hasFirstStep = hasFirstStep(demands);
    this.noun = waypointsOf(demands).length > 0 ? "step" : "number";
    this.hasArrows = barred.size > 0;
    this.onward = this.neighbours.map((others, cell) =>
      others.filter((other) => !barred.has(squares[cell], squares[other])),
    );
    this.backward = this.neighbours.map((others, cell) =>
      others.filter((other) => !barred.has(squares[other], squares[cell])),
    );
    this.lines = magicLinesOf(demands).map((line) => ({ name: line.name, cells: cells(line.squares), sum: line.sum }));
    this.setWaypoints(waypointsOf(demands));
    this.partners = this.squares.map((square) => cells(demanded.at(square)));
    this.colours = colouring?.isChequered
      ? this.squares.map((square) => colouring.names[colouring.of(square)])
      : undefined;
    this.names = this.squares.map((square) => whole.nameOf(square));
    const image = pairingSymmetry(demands);
    this.symmetry = image && {
      name: symmetryName(image),
      cells: cells(this.squares.map(image)),
      places: this.squares.map((_, place) => (closed ? (place + this.size / 2) % this.size : this.size - 1 - place)),
    };
    this.cellAt = new Int16Array(this.size);
    this.placeOn = new Int16Array(this.size);
  }

  setWaypoints(squares: readonly number[]): void {
    this.order =
      squares.length > 1 && this.hasFirstStep
        ? new WaypointOrder(
            squares.map((square) => this.cellFor(square)),
            this.size,
          )
        : undefined;
  }

  /** Ends a sentence that speaks of moves, with what else must hold of them. */
  get provisos(): string {
    const parts = [this.hasArrows && "the arrows", this.order && "the order of the waypoints"].filter(Boolean);
    return parts.length > 0 ? `, keeping to ${parts.join(" and ")}` : "";
  }

  /** Rubs everything out, and writes these. */
  load(givens: readonly Clue[]): void {
    this.cellAt.fill(EMPTY);
    this.placeOn.fill(EMPTY);
    for (const { square, place } of givens) this.write(this.cellFor(square), place);
  }

  cellFor(square: number): number {
    return this.cellOf.get(square) as number;
  }

  write(cell: number, place: number): void {
    this.cellAt[place] = cell;
    this.placeOn[cell] = place;
  }

  erase(cell: number): void {
    this.cellAt[this.placeOn[cell]] = EMPTY;
    this.placeOn[cell] = EMPTY;
  }

  /** The place before or after, round the loop if there is one; or EMPTY, past an end. */
  beside(place: number, direction: 1 | -1): number {
    const other = place + direction;
    if (other >= 0 && other < this.size) return other;
    return this.closed ? other - direction * this.size : EMPTY;
  }

  /** The cell of the number before or after, if that is written. */
  cellBeside(place: number, direction: 1 | -1): number {
    const other = this.beside(place, direction);
    return other === EMPTY ? EMPTY : this.cellAt[other];
  }

  isMissing(place: number): boolean {
    return place !== EMPTY && this.cellAt[place] === EMPTY;
  }

  /** "12", or "step 12". */
  numeral(place: number): string {
    return `${this.noun === "step" ? "step " : ""}${place + 1}`;
  }

  /** "12 on c3". */
  phrase(cell: number, place: number): string {
    return `${this.numeral(place)} on ${this.names[cell]}`;
  }
}
