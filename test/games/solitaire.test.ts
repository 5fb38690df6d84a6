import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BoardGraph } from "../../src/board/board-graph.js";
import { nextSquares, toGame } from "../../src/board/position.js";
import { adjacencyOf } from "../../src/graph/adjacency.js";
import { componentOf } from "../../src/graph/components.js";
import { analyzeSolitaire, legalMoves, parsePosition, playMove, reviewSolitaire } from "../../src/index.js";
import { Budget } from "../../src/runtime/budget.js";
import { Random } from "../../src/runtime/random.js";
import { linesByFrontier } from "../../src/solvers/longest-path/by-frontier.js";
import { CycleMerging } from "../../src/solvers/two-factor/cycle-merging.js";
import { networkOf } from "../../src/solvers/two-factor/network.js";
import { barredBoards, boards, forAll, positions } from "../support/arbitraries.js";
import { casesOf, ENGINES, formText, refusal } from "../support/cases.js";
import { solitaireScores, squaresOf } from "../support/reference.js";

const squaresLeft = (position) =>
  squaresOf(position).length - (position.knight ? position.pennies.length + 1 : (position.moves?.length ?? 0));

/** Analyses a position, and checks that all is proved and that the line is legal and scores what it says. */
function analyzed(position, engine) {
  const analysis = analyzeSolitaire(position, { engine });
  expect([analysis, ...analysis.moves].every(({ proven }) => proven)).toBe(true);
  const end = analysis.line.reduce(playMove, position);
  expect([squaresLeft(end), legalMoves(end)]).toEqual([analysis.bestScore, []]);
  expect(analysis.bestScore).toBe(Math.min(squaresLeft(position), ...analysis.moves.map(({ bestScore }) => bestScore)));
  return analysis;
}

const scoresOf = ({ moves }) => moves.map(({ square, bestScore }) => ({ square, bestScore }));

describe.each(ENGINES)("analyzeSolitaire on %s", (engine) => {
  it("proves every known score", () => {
    for (const { moves, bestScore, after } of [...casesOf("positions"), ...casesOf("hard-positions")]) {
      const analysis = analyzed({ moves: moves.split(" ") }, engine);
      expect(analysis.bestScore, moves).toBe(bestScore);
      if (after) expect(Object.fromEntries(analysis.moves.map((move) => [move.square, move.bestScore]))).toEqual(after);
    }
  });

  it("agrees with exhaustive search", () =>
    forAll(positions(boards(19, 7), 4), 500, (position) => {
      expect(scoresOf(analyzed(position, engine))).toEqual(solitaireScores(position));
    }));

  it("agrees with it on walls, one-way moves and named graphs", () =>
    forAll(positions(barredBoards(), 3), 1500, (position) => {
      expect(scoresOf(analyzed(position, engine))).toEqual(solitaireScores(position));
    }));

  it("proves the scores of a large board without colours", () => {
    // The corners a1 and j10 are dead ends, and a line can have only one of them.
    const position = { width: 10, leaper: "king", holes: ["a2", "b2", "i9", "j9"], start: "c1" };
    expect(analyzed(position, engine).bestScore).toBe(1);
  });

  it("takes more than 32 squares of one colour", () => {
    const light = squaresOf({ width: 9 }).filter((_, index) => index % 2 === 1);
    const position = { width: 9, holes: light.filter((_, at) => at % 4 !== 0), moves: ["a3"] };
    expect(scoresOf(analyzed(position, engine))).toEqual(solitaireScores(position));
  });

  it("scores 0 from every square of the empty chessboard, and after every first move", () => {
    expect(scoresOf(analyzed({}, engine))).toEqual(squaresOf({}).map((square) => ({ square, bestScore: 0 })));
    for (const start of squaresOf({})) expect(analyzed({ moves: [start] }, engine).bestScore).toBe(0);
  });

  it("scores a full bitboard that has no tour from some squares", () => {
    const { moves } = analyzed({ width: 4, height: 16 }, engine);
    for (const { square, bestScore } of moves) expect(bestScore).toBe(/^[ad]/.test(square) ? 0 : 1);
  });

  it("reads a game and its diagram alike", () => {
    const expected = ["c1", "g1", "f4"].map((square) => ({ square, bestScore: 1 }));
    expect(scoresOf(analyzed(parsePosition("…d6 e4 c3 b5 c7 e8 g7 h5 g3 h1 f2 d1 e3 c2 d4 e2"), engine))).toEqual(
      expected,
    );
    expect(scoresOf(analyzed(parsePosition(formText("diagram-midgame.txt")), engine))).toEqual(expected);
    expect(analyzed(parsePosition(formText("diagram-won.txt")), engine)).toEqual({
      bestScore: 0,
      proven: true,
      line: [],
      moves: [],
    });
  });

  it("claims no proof when it has no time", () => {
    for (const { moves, after } of casesOf("hard-positions")) {
      const hurried = analyzeSolitaire({ moves: moves.split(" ") }, { engine, timeoutMs: 0 });
      for (const { square, bestScore, proven } of hurried.moves) {
        expect(bestScore).toBeGreaterThanOrEqual(after[square]);
        expect(proven).toBe(bestScore === 0);
      }
    }
  });

  it.each([10, 12])("proves the scores of random games on a side of %i", (width) =>
    forAll(positions(fc.constant({ width }), 90), 25, (position) => analyzed(position, engine)),
  );

  it("scores every start of a large board", () => {
    const { moves } = analyzed({ width: 9 }, engine);
    expect(moves.map(({ bestScore }) => bestScore)).toEqual(moves.map((_, index) => index % 2));
    for (const { square, bestScore } of analyzed({ width: 4, height: 20 }, engine).moves) {
      expect(bestScore).toBe(/^[ad]/.test(square) ? 0 : 1);
    }
  });

  it("gives a line that it does not call proven, when a large board has no time", () => {
    const position = { width: 4, height: 40, moves: ["b20"] };
    const { bestScore, proven, line } = analyzeSolitaire(position, { engine, timeoutMs: 0 });
    expect([proven, squaresLeft(line.reduce(playMove, position))]).toEqual([false, bestScore]);
  });

  it("states its limit", () => {
    expect(() => analyzeSolitaire({ width: 51 }, { engine })).toThrow(refusal("too-large", /at most 2,500/));
    expect(() => reviewSolitaire({ width: 51, moves: [] }, { engine })).toThrow(refusal("too-large"));
  });
});

describe("each method for more than 64 squares", () => {
  function withScores(position, check) {
    const game = toGame(position);
    const free = adjacencyOf(new BoardGraph(game.grid).without(game.pennies.concat(game.path)));
    const lengths = analyzeSolitaire(position).moves.map(({ bestScore }) => squaresLeft(position) - bestScore);
    if (lengths.length > 0) check(free, nextSquares(game).slice(0, 8), lengths.slice(0, 8));
  }

  it("finds by cycle merging the lengths that bitboards prove, and none longer", () =>
    forAll(positions(boards(50, 9), 8), 150, (position) =>
      withScores(position, (free, moves, lengths) => {
        const hasPath = (first, length) => {
          const network = networkOf(componentOf(free, first), { first, length }, new Budget());
          return Boolean(network && new CycleMerging(network, new Random(0), new Budget()).begin());
        };
        for (const [at, first] of moves.entries()) {
          expect([lengths[at] < 2 || hasPath(first, lengths[at]), hasPath(first, lengths[at] + 1)]).toEqual([
            true,
            false,
          ]);
        }
      }),
    ));

  it("finds them by the frontier", () =>
    forAll(positions(boards(24, 9), 4), 200, (position) =>
      withScores(position, (free, moves, lengths) => {
        const paths = linesByFrontier(free, moves, Infinity, new Budget()).map(({ path }) => path);
        expect(paths.map((path) => [path[0], new Set(path).size])).toEqual(
          moves.map((move, at) => [move, lengths[at]]),
        );
        for (const path of paths)
          expect(path.slice(1).every((next, at) => free.graph.neighbours(path[at]).includes(next))).toBe(true);
      }),
    ));
});

it.each(ENGINES)("proves the scores of narrow boards with holes on %s", (engine) => {
  const holes = "a1 a2 a6 a10 a12 a20 a21 a22 b9 b13 b14 b18 b21 b27 c5 c10 c13 c20 c23 c25".split(" ");
  const upright = analyzed({ width: 3, height: 28, holes }, engine);
  const flip = (square) => square[0] + (29 - square.slice(1));
  const { moves } = analyzed({ width: 3, height: 28, holes: holes.map(flip) }, engine);
  expect(moves).toEqual(expect.arrayContaining(upright.moves.map((move) => ({ ...move, square: flip(move.square) }))));
  expect(analyzed({ width: 3, height: 60, holes }, engine).bestScore).toBeGreaterThan(0);
});

it("gives the same analysis on both engines", () =>
  forAll(positions(boards(64, 10), 20), 300, (position) => {
    expect(analyzed(position, "ts")).toEqual(analyzeSolitaire(position, { engine: "wasm" }));
  }));

describe.each(ENGINES)("reviewSolitaire on %s", (engine) => {
  it("agrees with exhaustive search", () =>
    forAll(
      positions(fc.oneof(boards(16), barredBoards()), 16).filter(({ moves }) => moves),
      400,
      (game) => {
        const mistakes = game.moves.flatMap((played, at) => {
          const scores = solitaireScores({ ...game, moves: game.moves.slice(0, at) });
          const best = Math.min(...scores.map(({ bestScore }) => bestScore));
          const cost = scores.find(({ square }) => square === played).bestScore - best;
          const better = scores.filter(({ bestScore }) => bestScore === best).map(({ square }) => square);
          return cost > 0 ? [{ at, played, better, cost }] : [];
        });
        expect(reviewSolitaire(game, { engine })).toEqual({ score: squaresLeft(game), proven: true, mistakes });
      },
    ));

  it("accounts for every lost square on the chessboard", () => {
    for (const { moves, bestScore } of casesOf("hard-positions")) {
      const { mistakes } = reviewSolitaire({ moves: moves.split(" ") }, { engine });
      expect(mistakes.reduce((sum, { cost }) => sum + cost, 0)).toBe(bestScore);
    }
  });

  it("accounts for every lost square on 10x10", () =>
    forAll(
      positions(fc.constant({ width: 10 }), 40).filter(({ moves }) => moves),
      3,
      (game) => {
        const { mistakes, proven } = reviewSolitaire(game, { engine, timeoutMs: Infinity });
        const cost = mistakes.reduce((sum, mistake) => sum + mistake.cost, 0);
        expect([proven, cost]).toEqual([true, analyzeSolitaire(game, { engine }).bestScore]);
      },
    ));

  it("needs the moves", () => {
    expect(() => reviewSolitaire({ width: 5 }, { engine })).toThrow(refusal("bad-square", /moves/));
  });
});

it("reviews a start as the first move, and says why it cannot review a diagram", () => {
  expect(reviewSolitaire({ width: 5, start: "b1" }).mistakes).toMatchObject([{ at: 0, played: "b1", cost: 1 }]);
  expect(() => reviewSolitaire({ knight: "b3", pennies: ["a1"] })).toThrow(refusal("bad-position", /in order/));
});
