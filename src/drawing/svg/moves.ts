// The shape of one move: a straight line; two stubs, if it crosses an edge of the board; or an arc, if it is a link.
import type { Grid } from "../../board/grid.js";
import { standingIndex } from "../../board/grid.js";
import { aMove, isMove, landing, turnsOver } from "../../board/moves.js";
import { nameOf } from "../../board/names.js";
import type { Move } from "../../board/types.js";
import { KnightwiseError, refuse } from "../../error.js";
import { CELL, centreOf } from "./canvas.js";
import { rounded } from "./markup.js";

/** How far a stub goes on past the edge, which shows that it does not stop there. */
const OVERSHOOT = 4;
/** How far a link bows, as a share of its length. */
const BOW = 0.2;

/** The squares of a move that an option names. `role` is its name in a message. */
export function toMove(grid: Grid, move: Move, role: string): [from: number, to: number] {
  if (!Array.isArray(move) || move.length !== 2) refuse("bad-option", `each ${role}`, "an array of two squares", move);
  const [a, b] = Array.from(move, (square) => standingIndex(grid, square, `a ${role}'s square`));
  if (isMove(grid, a, b)) return [a, b];
  throw new KnightwiseError("bad-option", `the ${role} ${nameOf(grid, a)}, ${nameOf(grid, b)} is not ${aMove(grid)}`);
}

/** From a square along a leap that leaves the board, as far as the edge. */
function stub(grid: Grid, square: number, files: number, ranks: number): string {
  const [x, y] = centreOf(grid, square);
  const shareTo = (place: number, step: number, extent: number): number =>
    step === 0 ? Infinity : ((step > 0 ? CELL * extent + OVERSHOOT : -OVERSHOOT) - place) / (CELL * step);
  const share = Math.min(shareTo(x, files, grid.width), shareTo(y, -ranks, grid.height));
  return `M${x} ${y}l${rounded(share * CELL * files)} ${rounded(-share * CELL * ranks)}`;
}

interface Shape {
  readonly data: string;
  readonly isLink: boolean;
  /** Only if it is one straight line. */
  readonly length?: number;
  /** The direction in which it arrives, as a vector of any length. */
  readonly heading: readonly [x: number, y: number];
}

/** Path data for a legal move. Of the ways to make it, a leap within the board comes first, and a link last. */
export function shapeOfMove(grid: Grid, from: number, to: number): Shape {
  const { fileSteps, rankSteps } = grid.leaper;
  const [[x, y], [toX, toY]] = [centreOf(grid, from), centreOf(grid, to)];
  const leaps = [...fileSteps.keys()].filter((leap) => landing(grid, from, fileSteps[leap], rankSteps[leap]) === to);
  if (grid.named || leaps.some((leap) => x + CELL * fileSteps[leap] === toX && y - CELL * rankSteps[leap] === toY)) {
    return {
      data: `M${x} ${y} ${toX} ${toY}`,
      isLink: false,
      length: Math.hypot(toX - x, toY - y),
      heading: [toX - x, toY - y],
    };
  }
  if (leaps.length === 0) {
    const bend = [(x + toX) / 2 + BOW * (toY - y), (y + toY) / 2 - BOW * (toX - x)].map(rounded);
    return {
      data: `M${x} ${y}Q${bend.join(" ")} ${toX} ${toY}`,
      isLink: true,
      heading: [toX - bend[0], toY - bend[1]],
    };
  }
  // On a small board several leaps may make one move. To choose among equals would spoil a tour's symmetry.
  const edgesCrossed = (leap: number): number =>
    Math.abs(Math.floor((x + CELL * fileSteps[leap]) / (CELL * grid.width))) +
    Math.abs(Math.floor((y - CELL * rankSteps[leap]) / (CELL * grid.height)));
  const fewest = Math.min(...leaps.map(edgesCrossed));
  const ways = leaps
    .filter((leap) => edgesCrossed(leap) === fewest)
    .map((leap) => {
      const [files, ranks] = [fileSteps[leap], rankSteps[leap]];
      // Where the surface turns the ranks over, the move arrives going the other way up.
      const backRanks = turnsOver(grid, from, files) ? ranks : -ranks;
      return {
        data: stub(grid, from, files, ranks) + stub(grid, to, -files, backRanks),
        heading: [files, backRanks] as const,
      };
    });
  return { data: ways.map(({ data }) => data).join(""), isLink: false, heading: ways[0].heading };
}

/** A link's line is dashed. */
export const LINK_STYLE = { class: "links", "stroke-dasharray": "1 5" };
