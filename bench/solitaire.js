import assert from "node:assert/strict";
import { analyzeSolitaire, legalMoves } from "knightwise";
import { askPeer, casesOf, ENGINES, figure, meanOf, medianOf, printTable, timed } from "./measure.js";

/** Milliseconds for one position. Every score must be proved, and the line must reach the best. */
function timeAnalysis(moves, engine, bestScore) {
  const { result, seconds } = timed(() => analyzeSolitaire({ moves }, { engine }));
  assert.ok(result.proven && result.moves.every(({ proven }) => proven));
  assert.equal(result.bestScore, bestScore ?? 64 - moves.length - result.line.length);
  return 1000 * seconds;
}

const worstOf = (times) => times.reduce((worst, time) => Math.max(worst, time));

function knownRows(file, peers) {
  const cases = casesOf(file).map(({ moves, bestScore }) => ({ moves: moves.split(" "), bestScore }));
  const solvers = ENGINES.map((engine) => {
    const pass = () => cases.map(({ moves, bestScore }) => timeAnalysis(moves, engine, bestScore));
    const passes = Array.from({ length: 101 }, pass);
    return { name: engine, times: cases.map((_, at) => medianOf(passes.map((times) => times[at]))) };
  });
  const [games, scores] = [cases.map(({ moves }) => moves.join(" ")), cases.map(({ bestScore }) => bestScore)];
  for (const peer of peers.filter(({ work }) => work === "solitaire"))
    solvers.push({ name: peer.name, times: askPeer(peer, games, scores) });
  const against = (summary, times) =>
    `${figure(summary(times))} (${figure(summary(solvers.at(-1).times) / summary(times))}x)`;
  return solvers.map(({ name, times }) => ({
    cases: file,
    solver: name,
    "mean ms": against(meanOf, times),
    "worst ms": against(worstOf, times),
  }));
}

/** Games cut short at random. Half wander blindly, and half mostly follow Warnsdorff's rule, as a good player does. */
function* randomGames(count) {
  const neighbours = new Map(legalMoves().map((square) => [square, legalMoves({ moves: [square] })]));
  let seed = 1048;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const squares = [...neighbours.keys()];
  for (let game = 0; game < count; game++) {
    const visited = new Set([squares[below(64)]]);
    const onward = (square) => neighbours.get(square).filter((next) => !visited.has(next));
    let [knight] = visited;
    for (let left = below(45); left > 0 && onward(knight).length > 0; left--) {
      const options = onward(knight);
      knight = options[below(options.length)];
      if (game % 2 === 1 && below(3) > 0)
        knight = options.reduce((best, next) => (onward(next).length < onward(best).length ? next : best), knight);
      visited.add(knight);
    }
    yield [...visited];
  }
}

function randomRow(count, engine) {
  const times = Array.from(randomGames(count), (moves) => {
    const time = timeAnalysis(moves, engine);
    // A pause of the machine is not the solver's, so a slow position is timed again.
    return time > 1 ? Math.min(time, timeAnalysis(moves, engine)) : time;
  });
  return {
    cases: `${count.toLocaleString("en")} random games`,
    solver: engine,
    "mean ms": figure(meanOf(times)),
    "worst ms": figure(worstOf(times)),
  };
}

export function run({ peers, long }) {
  const known = [...knownRows("positions", peers), ...knownRows("hard-positions", peers)];
  printTable([...known, ...ENGINES.map((engine) => randomRow(long ? 1_000_000 : 50_000, engine))]);
}
