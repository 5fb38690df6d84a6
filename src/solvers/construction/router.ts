// A tour of a rectangle between two given squares. While the two are far apart, the piece is split between them, and
// the knight covers one part and then crosses to the other. The parts repeat, so few kinds are ever worked out.

import { halfOf } from "../../board/knight.js";
import { colourOf } from "../../board/moves.js";
import type { Indices } from "../../graph/types.js";
import { otherEndColour } from "../../instance/parity.js";
import type { Box, Piece } from "./decomposition.js";
import { areaOf } from "./decomposition.js";
import type { Tiler } from "./tiler.js";

export interface Route {
  readonly piece: Piece;
  readonly first: number;
  readonly last: number;
}

export class Router {
  private readonly tiler: Tiler;
  /** How far a block reaches past the squares that it is cut round. */
  private readonly margin: number;
  /** For each kind of route, the leap between its parts, from the piece's corner; undefined if none will do. */
  private readonly crossings = new Map<string, readonly [number, number] | undefined>();

  constructor(tiler: Tiler, margin: number) {
    this.tiler = tiler;
    this.margin = margin;
  }

  isPassable(route: Route): boolean {
    const { piece, first, last } = route;
    if (first === last || !this.suitsColour(route)) return false;
    const halves = this.halve(route);
    if (halves !== "whole") return halves !== undefined;
    return this.tiler.tileOf(piece, this.blockOf(route), first, last) !== undefined;
  }

  /** Writes a passable route from `at` on. False if some block of it has no tile. */
  write(route: Route, tour: Indices, at: number): boolean {
    const halves = this.halve(route);
    if (halves !== "whole") {
      return halves?.every((half, place) => this.write(half, tour, at + place * areaOf(halves[0].piece))) ?? false;
    }
    const block = this.blockOf(route);
    const tile = this.tiler.tileOf(route.piece, block, route.first, route.last);
    return tile !== undefined && this.tiler.write(route.piece, block, tile, tour, at);
  }

  private blockOf({ piece, first, last }: Route): Box {
    const { decomposition } = this.tiler;
    return decomposition.blockRound(piece, decomposition.spanOf([first, last]), this.margin);
  }

  private suitsColour({ piece, first, last }: Route): boolean {
    const { decomposition } = this.tiler;
    const [corner, from, to] = [decomposition.cornerOf(piece), first, last].map((square) =>
      colourOf(decomposition.board, square),
    );
    return otherEndColour((areaOf(piece) % 2) * (1 - 2 * corner), from) === to;
  }

  /** Splits a route into two passable routes; "whole" if its ends are close; undefined if no leap will do. */
  private halve({ piece, first, last }: Route): Route[] | "whole" | undefined {
    const { tiler } = this;
    const { decomposition } = tiler;
    const split = decomposition.split(piece, first, last, this.margin);
    if (!split) return "whole";
    const isIn = (part: Piece, square: number): boolean =>
      decomposition.holds(part, square) &&
      (part.half === undefined || part.half === halfOf(decomposition.board, square));
    const [head, tail] = isIn(split.parts[0], first) ? split.parts : split.parts.toReversed();
    const routesBy = (from: number, to: number): Route[] => [
      { piece: head, first, last: from },
      { piece: tail, first: to, last },
    ];

    const corner = decomposition.cornerOf(piece);
    const key = tiler.keyOf(piece, piece.half, first, last);
    if (!this.crossings.has(key)) {
      const leap = decomposition
        .squaresIn(split.crossing)
        .filter((from) => isIn(head, from) && isIn(tail, last))
        .flatMap((from) => tiler.leapsInto(tail, tail.half, from).map((to) => [from, to]))
        .find(([from, to]) => routesBy(from, to).every((route) => this.isPassable(route)));
      this.crossings.set(key, leap && [leap[0] - corner, leap[1] - corner]);
    }
    const crossing = this.crossings.get(key);
    return crossing && routesBy(corner + crossing[0], corner + crossing[1]);
  }
}
