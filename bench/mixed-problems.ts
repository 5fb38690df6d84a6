// Seeded problems that mix pieces, surfaces, holes, ends and constraints. The tests draw on them too.
import type { Move, Problem, Square } from "knightwise";
import { legalMoves, squareName } from "knightwise";
import { roller } from "./hard-boards.js";

// biome-ignore format: a list of choices
const LEAPERS: readonly Problem["leaper"][] = [
  "knight", "knight", "knight", "knight", "king", "wazir", "zebra", "giraffe",
  [[0, 5], [3, 4]], [[1, 2], [0, 1]], [[0, 3], [2, 2]], [[1, 2], [1, 3]], [[0, 1], [2, 2]], [[1, 2], [2, 3]],
];
const SURFACES = ["plane", "plane", "plane", "plane", "cylinder", "torus", "mobius", "klein"] as const;

/** A problem of about `least` to `most` squares. It may have no tour. */
export function mixedProblem(seed: number, least: number, most: number): Problem {
  const roll = roller(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[roll(0, items.length - 1)];
  const area = Math.round(least * (most / least) ** (roll(0, 1000) / 1000));
  const width = Math.max(3, Math.round(Math.sqrt(area) * pick([1, 1, 1, 0.8, 0.6, 0.4])));
  const height = Math.max(Math.ceil(least / width), Math.floor(area / width));
  const anySquare = (): Square => squareName(roll(0, width * height - 1), { width, height });
  const holes = [...new Set(Array.from({ length: pick([0, 0, 0, 1, 2, 4, area >> 4]) }, anySquare))];
  const board = { width, height, holes, leaper: pick(LEAPERS), surface: pick(SURFACES) };
  function square(): Square {
    const name = anySquare();
    return holes.includes(name) ? square() : name;
  }
  const moves = (count: number): Move[] =>
    Array.from({ length: count }, square).flatMap((from): Move[] => {
      const targets = legalMoves({ ...board, moves: [from] });
      return targets.length > 0 ? [[from, pick(targets)]] : [];
    });
  const [start, end] = [square(), square()];
  const ends = pick([
    { closed: true },
    { closed: true },
    { closed: true, start },
    {},
    { start },
    start === end ? { end } : { start, end },
  ]);
  const require = moves(pick([0, 0, 0, 1, 3]));
  const forbid = moves(pick([0, 0, 0, 1, 3])).filter(([from]) => !require.some((move) => move.includes(from)));
  return { ...board, ...ends, require, forbid };
}
