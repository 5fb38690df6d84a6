// The computer's move in a duel that the exact search cannot settle in time: Monte Carlo tree search, by the rule UCT of
// Kocsis and Szepesvári (2006), with games played out at random.
import { legalMoves, type Square } from "../index.js";
import { squaresOf } from "./fit.js";
import type { Scene } from "./scene.js";
import { boardOf, positionOf } from "./scene.js";

/** A position, reached by `move`. `wins` are those of the player who made that move. */
interface Node {
  readonly move: number;
  visits: number;
  wins: number;
  children?: Node[];
}

const EXPLORATION = 1;
const GAMES_BETWEEN_CLOCKS = 256;

const nodeFor = (move: number): Node => ({ move, visits: 0, wins: 0 });

function mostPromising({ visits, children = [] }: Node): Node {
  const promiseOf = (child: Node): number =>
    child.visits === 0
      ? Infinity
      : child.wins / child.visits + EXPLORATION * Math.sqrt(Math.log(visits) / child.visits);
  return children.reduce((best, child) => (promiseOf(child) > promiseOf(best) ? child : best));
}

/** The scene must have a legal move. `random` gives numbers from 0 up to 1. */
export function likeliestMove(scene: Scene, limit: { ms: number } | { games: number }, random = Math.random): Square {
  const gone = new Set([...scene.holes, ...scene.pennies, ...scene.moves]);
  const names = squaresOf(scene).filter((square) => !gone.has(square));
  const indicesOf = (squares: Square[]): number[] =>
    squares.map((square) => names.indexOf(square)).filter((at) => at >= 0);
  const onward = names.map((square) => indicesOf(legalMoves({ ...boardOf(scene), moves: [square] })));
  const root: Node = { ...nodeFor(-1), children: indicesOf(legalMoves(positionOf(scene))).map(nodeFor) };
  const isVisited = new Uint8Array(names.length);
  const movesFrom = (square: number): number[] => onward[square].filter((next) => !isVisited[next]);

  function playGame(): void {
    isVisited.fill(0);
    const line = [root];
    let node = root;
    do {
      node = mostPromising(node);
      line.push(node);
      isVisited[node.move] = 1;
      if (node.visits > 0) node.children ??= movesFrom(node.move).map(nodeFor);
    } while (node.children?.length);
    let length = line.length - 1;
    for (let moves = movesFrom(node.move); moves.length > 0; length++) {
      const move = moves[Math.floor(random() * moves.length)];
      isVisited[move] = 1;
      moves = movesFrom(move);
    }
    // Whoever made the last move has won the normal game, and lost the misere one.
    for (const [depth, each] of line.entries()) {
      each.visits++;
      each.wins += Number(((length - depth) % 2 === 0) !== scene.misere);
    }
  }

  const deadline = performance.now() + ("ms" in limit ? limit.ms : Infinity);
  do for (let game = 0; game < GAMES_BETWEEN_CLOCKS; game++) playGame();
  while ("games" in limit ? root.visits < limit.games : performance.now() < deadline);
  return names[(root.children as Node[]).reduce((best, child) => (child.visits > best.visits ? child : best)).move];
}
