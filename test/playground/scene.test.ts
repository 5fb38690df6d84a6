import { describe, expect, it } from "vitest";
import { countTours, findTour, legalMoves, makePuzzle, verifyDuelProof } from "../../src/index.js";
import { parseAddress } from "../../src/playground/address.js";
import { countWithin, isKnownToFit } from "../../src/playground/count-limits.js";
import { clashesOf, stepAfter } from "../../src/playground/entries.js";
import { describeLoss, fitted } from "../../src/playground/fit.js";
import { hintFor } from "../../src/playground/hints.js";
import { pairingAfter, toMove } from "../../src/playground/pairing.js";
import { likeliestMove } from "../../src/playground/playouts.js";
import { positionOf, problemOf } from "../../src/playground/scene.js";
import { holesOf } from "../../src/playground/shapes.js";
import { remedyFor } from "../../src/playground/way-out.js";
import { describeTours } from "../../src/playground/wording.js";
import { Random } from "../../src/runtime/random.js";
import { sentence } from "../../src/words.js";
import { refusal } from "../support/cases.js";
import { IS_LONG } from "../support/depth.js";

describe("the duel's pairing", () => {
  it.each([
    "board=8",
    "board=5",
    "board=6x5&holes=a1+c3+d3",
    "board=6&pennies=a1+c2&moves=e3",
    "board=4&surface=torus",
  ])("is a proof at every turn, and changes only when the winner leaves it, on %s", (address) => {
    const random = new Random(1);
    let followed = 0;
    for (let game = 0; game < 10; game++) {
      let scene = parseAddress(address);
      for (let next = legalMoves(positionOf(scene)); next.length > 0; next = legalMoves(positionOf(scene))) {
        const { winner, answer, pairs } = pairingAfter(scene);
        expect(answer !== undefined).toBe(winner === toMove(scene));
        const unvisited = pairs.filter((pair) => !pair.includes(answer));
        expect(verifyDuelProof(positionOf(scene), { winner, first: answer, pairs: unvisited })).toBe(true);
        if (answer && scene.moves.length > 0) expect(pairs).toContainEqual([scene.moves.at(-1), answer]);

        const move = answer && random.below(5) > 0 ? answer : next[random.below(next.length)];
        scene = { ...scene, moves: [...scene.moves, move] };
        if (answer && move !== answer) continue;
        const keys = (list) => list.map((pair) => pair.toSorted().join()).sort();
        expect(keys(pairingAfter(scene).pairs)).toEqual(keys(unvisited));
        followed++;
      }
    }
    expect(followed).toBeGreaterThan(20);
  });

  it("is absent where a move keeps its colour", () => {
    expect(pairingAfter(parseAddress("board=4&leaper=king&moves=a1"))).toBeUndefined();
  });
});

describe("a changed board", () => {
  const before = parseAddress("holes=a8+h8&moves=f2+h1+g3&end=h4&require=c3-e4+f6-h7&clues=b2:60");

  it("keeps what fits, and names the rest", () => {
    const after = fitted({ ...before, width: 7 });
    expect(after).toEqual(parseAddress("board=7x8&holes=a8&moves=f2&require=c3-e4"));
    expect(describeLoss(before, after)).toMatch(/1 hole, 2 moves, the end, 1 required move and 1 clue\./);
    expect(describeLoss(before, fitted({ ...before, width: 9 }))).toBeUndefined();
  });

  it("drops the moves that another piece cannot make", () => {
    expect(fitted({ ...before, leaper: "king" })).toMatchObject({ moves: ["f2"], require: [], holes: before.holes });
  });

  it("grows, if its shape has a tour only then", () => {
    const scene = parseAddress("view=puzzle");
    const remedy = remedyFor({ ...scene, holes: holesOf("ring", scene) }, ["holes"]);
    expect(remedy).toMatchObject({ width: 7, height: 7, holes: ["d4"] });
  });
});

it("words every part of a question, and leaves a square in lower case", () => {
  const address =
    "board=6&leaper=zebra&surface=torus&holes=b2&closed&start=a1&end=c4&forbid=a1-d3&symmetry=mirror&clues=e5:9";
  expect(describeTours(parseAddress(address))).toBe(
    "closed zebra's tours of the 6x6 torus with 1 hole, starting on a1, ending on c4, without a1-d3, " +
      "unchanged by a mirror, meeting 1 clue",
  );
  expect(["a1 is a dead end", "aa10 is a hole", "a tour"].map(sentence)).toEqual([
    "a1 is a dead end.",
    "aa10 is a hole.",
    "A tour.",
  ]);
});

it("finds a puzzle's clashes, and follows a chain of numbers either way", () => {
  const scene = parseAddress("board=5&clues=a1:1+c5:9&entries=c3:2+e5:9");
  expect(clashesOf(scene).map(({ message }) => message)).toEqual([
    "9 is on both e5 and c5",
    "the knight cannot go from 1 on a1 to 2 on c3",
  ]);
  expect([1, 2, 8, 25].map((step) => stepAfter(scene, step))).toEqual([3, 3, 7, 24]);
});

it("puts on trial the counts that may not fit, and words the library's refusal", async () => {
  const fits = (address, isEveryStart = false) => isKnownToFit(parseAddress(address), isEveryStart);
  expect(["closed", "board=7x8", "board=6x18"].map((address) => fits(address))).not.toContain(false);
  const doubtful = ["start=e4", "holes=a1", "board=9x8&closed", "board=6&surface=torus", "board=6&clues=a1:5"];
  expect([...doubtful.map((address) => fits(address)), fits("board=7x8", true)]).not.toContain(true);
  const count = (problem) =>
    countWithin(
      (options) => countTours(problem, options),
      true,
      () => {},
    );
  await expect(count({ width: 100 })).rejects.toThrow(refusal("too-large", /a browser can count/));
  expect(await count({ width: 5 })).toEqual({ directed: 1728n, undirected: 864n });
});

it("beats a random player at the misere duel of 8x8 in nine games of ten, by sample games alone", () => {
  const random = new Random(1);
  const games = IS_LONG ? 100 : 10;
  let wins = 0;
  for (let game = 0; game < games; game++) {
    const own = game % 2 === 0 ? "starter" : "second";
    let scene = parseAddress("view=duel&misere=1");
    for (let next = legalMoves(positionOf(scene)); next.length > 0; next = legalMoves(positionOf(scene))) {
      const move =
        toMove(scene) === own
          ? likeliestMove(scene, { games: 1000 }, () => random.fraction())
          : next[random.below(next.length)];
      scene = { ...scene, moves: [...scene.moves, move] };
    }
    wins += Number(toMove(scene) === own);
  }
  expect(wins / games).toBeGreaterThanOrEqual(0.9);
});

it.each([
  "leaper=camel",
  "leaper=zebra",
  "leaper=antelope",
  "symmetry=half-turn",
  "symmetry=mirror",
  "board=5&closed=1",
])("finds a way out of a puzzle with %s", (fields) => {
  const scene = parseAddress(`view=puzzle&${fields}`);
  expect(findTour(problemOf(scene)).status).toBe("impossible");
  expect(findTour(problemOf({ ...scene, ...remedyFor(scene) })).status).toBe("found");
});

it("gives the reason of the wrong number that it marks, when two are wrong", () => {
  const { puzzle, tour } = makePuzzle({ width: 5 }, { difficulty: "easy", seed: 1 });
  const free = tour.squares.map((square, at) => [square, at + 1]).filter(([square]) => !(square in puzzle.clues));
  const [right, one, other] = [free[0], free[3], free[9]];
  const entries = Object.fromEntries([right, [one[0], other[1]], [other[0], one[1]]]);
  const hint = hintFor({ ...parseAddress("view=puzzle&board=5"), clues: puzzle.clues, entries });
  const [marked] = hint.squares;
  expect(hint.lines[0]).toBe(`${entries[marked]} does not go on ${marked}.`);
  expect(hint.entries).toEqual({ [right[0]]: right[1], [marked]: entries[marked] });
  expect(hint.lines.slice(-2)).toEqual([
    expect.stringMatching(/^It would leave no /),
    "You have 1 more wrong number, hidden for this hint.",
  ]);
  expect(hint.lastRight).toEqual({ [right[0]]: right[1] });
});
