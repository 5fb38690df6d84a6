import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { legalMoves, playMove, solveDuel, verifyDuelProof } from "../../src/index.js";
import { barredBoards, boards, forAll, positions } from "../support/arbitraries.js";
import { casesOf, ENGINES, refusal } from "../support/cases.js";
import { IS_LONG } from "../support/depth.js";
import { duelWinningMoves, isKnightMove, squaresOf } from "../support/reference.js";
import { expectMisereOpenings } from "./openings.js";

const games = casesOf("positions").map((known) => ({ ...known, position: { moves: known.moves.split(" ") } }));
const visitedIn = ({ moves = [], knight, pennies = [] }) => (knight ? pennies.length + 1 : moves.length);

/** The whole result, from plain minimax. */
function byMinimax(position, misere) {
  const winningMoves = duelWinningMoves(position, misere);
  const moves = legalMoves(position);
  const [toMove, other] = visitedIn(position) % 2 === 0 ? ["starter", "second"] : ["second", "starter"];
  const replies = moves.map((move) => duelWinningMoves(playMove(position, move), misere).length);
  const winner = winningMoves.length > 0 || (misere && moves.length === 0) ? toMove : other;
  return {
    toMove,
    winner,
    winningMoves,
    complete: true,
    bestMove: winningMoves[0] ?? moves[replies.indexOf(Math.min(...replies))],
  };
}

describe("by matching", () => {
  it("agrees with minimax", () =>
    forAll(positions(boards(16), 5), 1000, (position) =>
      expect(solveDuel(position)).toEqual(byMinimax(position, false)),
    ));

  it("finds the known winning moves, and proves each verdict", () => {
    for (const { position, duelWinningMoves: known } of games) {
      const { winningMoves, proof } = solveDuel(position, { proof: true });
      expect(winningMoves.toSorted()).toEqual(known);
      expect(verifyDuelProof(position, proof)).toBe(true);
    }
  });

  it("follows the even and odd rule from 3x3 to 40x40", () => {
    for (let width = 3; width <= 40; width++) {
      for (let height = 3; height <= 40; height++) {
        expect(solveDuel({ width, height }).winner).toBe((width * height) % 2 === 0 ? "second" : "starter");
      }
    }
  });

  it("knows that colour alone does not give the winning squares", () => {
    expect(solveDuel({ width: 3 }).winningMoves).toEqual(["b2"]);
    expect(solveDuel({ width: 5, height: 3 }).winningMoves).toEqual(["a1", "e1", "b2", "d2", "a3", "e3"]);
  });

  it("proves its verdicts on larger boards with many holes", () => {
    const holed = fc
      .tuple(fc.integer({ min: 9, max: 26 }), fc.array(fc.noBias(fc.nat(9999)), { maxLength: 300, size: "max" }))
      .map(([width, picks]) => {
        const squares = squaresOf({ width, height: 30 });
        return { width, height: 30, holes: picks.map((pick) => squares[1 + (pick % (squares.length - 1))]) };
      });
    return forAll(positions(holed, 3), 60, (position) => {
      const { winningMoves, proof } = solveDuel(position, { proof: true });
      expect(verifyDuelProof(position, proof)).toBe(true);
      for (const move of legalMoves(position).slice(0, 4)) {
        const next = solveDuel(playMove(position, move), { proof: true });
        expect(verifyDuelProof(playMove(position, move), next.proof)).toBe(true);
        expect(next.winner !== next.toMove).toBe(winningMoves.includes(move));
      }
    });
  });

  it("settles a million squares", () => {
    expect(solveDuel({ width: 1000 })).toMatchObject({ winner: "second", bestMove: "a1" });
    expect(solveDuel({ width: 1000, holes: ["sf500"] }).winningMoves).toHaveLength(500_000);
  });
});

describe("a proof", () => {
  /** Whether answering by the pairs wins against every line of play. */
  function beatsEveryLine(position, { first, pairs }) {
    const partners = new Map(
      pairs.flatMap(([a, b]) => [
        [a, b],
        [b, a],
      ]),
    );
    const holds = (current) =>
      legalMoves(current).every((move) => holds(playMove(playMove(current, move), partners.get(move))));
    return holds(first ? playMove(position, first) : position);
  }

  it("beats every line of play", () =>
    forAll(positions(boards(18), 4), 300, (position) => {
      const { winner, toMove, proof } = solveDuel(position, { proof: true });
      expect([proof.winner, proof.first !== undefined]).toEqual([winner, winner === toMove]);
      expect(beatsEveryLine(position, proof) && verifyDuelProof(position, proof)).toBe(true);
    }));

  it("passes its check with walls and one-way moves only if it still beats every line", () =>
    forAll(positions(barredBoards(), 3), 1500, (position) => {
      const own = solveDuel(position, { proof: true }).proof;
      if (own) expect(verifyDuelProof(position, own)).toBe(true);
      const graph = position.graph && { ...position.graph, directed: false };
      const { proof } = solveDuel({ ...position, graph, oneWay: [], forbid: [] }, { proof: true });
      if (!proof || !verifyDuelProof(position, proof)) return;
      expect([beatsEveryLine(position, proof), proof.winner]).toEqual([true, byMinimax(position, false).winner]);
    }));

  it.each([{}, { width: 5 }, { moves: ["e4"] }, { moves: ["e4", "f6"] }])(
    "fails its check when altered, for %j",
    (position) => {
      const { proof } = solveDuel(position, { proof: true });
      for (const [at, [square, partner]] of proof.pairs.entries()) {
        expect(verifyDuelProof(position, { ...proof, pairs: proof.pairs.toSpliced(at, 1) })).toBe(false);
        for (const other of squaresOf(position).filter((other) => other !== partner)) {
          const altered = { ...proof, pairs: proof.pairs.with(at, [square, other]) };
          // Only a move to a square that no pair uses can make another true proof.
          const isFresh =
            isKnightMove(square, other) &&
            ![...proof.pairs.flat(), proof.first, ...(position.moves ?? [])].includes(other);
          if (!isFresh) expect(verifyDuelProof(position, altered)).toBe(false);
        }
      }
      expect(verifyDuelProof(position, { ...proof, winner: proof.winner === "second" ? "starter" : "second" })).toBe(
        false,
      );
      for (const junk of [null, {}, { ...proof, pairs: [["a1"], 7] }])
        expect(verifyDuelProof(position, junk)).toBe(false);
    },
  );
});

describe.each(ENGINES)("by search on %s", (engine) => {
  it.each([false, true])("agrees with minimax (misere: %s)", (misere) =>
    forAll(positions(boards(17), 4), 600, (position) => {
      expect(solveDuel(position, { engine, misere, method: "search" })).toEqual(byMinimax(position, misere));
    }),
  );

  it.each([false, true])("agrees with it on walls, one-way moves and named graphs (misere: %s)", (misere) =>
    forAll(positions(barredBoards(), 3), 1500, (position) => {
      const expected = byMinimax(position, misere);
      for (const method of ["auto", "search"])
        expect(solveDuel(position, { engine, misere, method })).toEqual(expected);
    }),
  );

  it("takes a vertex with 63 moves", () => {
    const edges = squaresOf({}).flatMap((a, at, all) =>
      all.slice(0, at < 63 ? Math.min(at, 3) : at).map((b) => [a, b]),
    );
    // The player who moves to one of the 60 rim squares can answer each of the three hubs with another.
    const { winningMoves } = solveDuel({ graph: { edges }, start: "h8" }, { engine });
    expect(winningMoves).toEqual(squaresOf({}).slice(3, 63));
  });

  it("agrees with matching, also when its table is far too small", () =>
    forAll(positions(boards(40, 8), 6), 150, (position) => {
      expect(solveDuel(position, { engine, method: "search", memoryLimitMb: 0.01 })).toEqual(solveDuel(position));
    }));

  it("takes more than 32 squares of one colour", () => {
    const light = squaresOf({ width: 9 }).filter((_, index) => index % 2 === 1);
    const position = { width: 9, holes: light.filter((_, at) => at % 5 !== 0 && at % 7 !== 0) };
    expect(solveDuel(position, { engine, method: "search" })).toEqual(solveDuel(position));
  });

  it("finds the known winning moves of both games", () => {
    for (const { position, duelWinningMoves: normal, misereWinningMoves } of games.filter(
      (game) => game.misereWinningMoves,
    )) {
      expect(solveDuel(position, { engine, method: "search" }).winningMoves.toSorted()).toEqual(normal);
      expect(solveDuel(position, { engine, misere: true }).winningMoves.toSorted()).toEqual(misereWinningMoves);
    }
  });

  it.each(
    casesOf("misere-openings").filter(
      ({ confirmed, width, height }) => confirmed && (IS_LONG || engine === "wasm" || width * height < 42),
    ),
  )("finds the misere openings of $width x $height", (known) => expectMisereOpenings(known, { engine }));

  it("says unknown when time runs out", () => {
    expect(solveDuel({}, { engine, misere: true, timeoutMs: 30 })).toEqual({
      toMove: "starter",
      winner: "unknown",
      winningMoves: [],
      complete: false,
    });
  });

  it("refuses what it cannot do", () => {
    expect(() => solveDuel({ width: 9 }, { engine, misere: true })).toThrow(refusal("too-large", /at most 64 squares/));
    const oneWay = [["a1", "b3"]];
    expect(() => solveDuel({ width: 9, oneWay }, { engine })).toThrow(refusal("too-large", /one-way.*at most 64/));
    expect(() => solveDuel({ oneWay }, { engine, method: "matching" })).toThrow(refusal("bad-option", /one-way/));
    expect(() => solveDuel({ width: 4000 }, { engine })).toThrow(refusal("too-large", /10 million/));
    expect(() => solveDuel({}, { engine, misere: true, method: "matching" })).toThrow(refusal("bad-option", /misere/));
  });
});

it("searches the same nodes on both engines", () => {
  const [wasm, ts] = ENGINES.map((engine) => solveDuel({ width: 6 }, { engine, misere: true, stats: true }));
  expect(ts).toEqual(wasm);
  expect(wasm.nodes).toBeGreaterThan(10_000);
});
