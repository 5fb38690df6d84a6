import { expect } from "vitest";
import { solveDuel } from "../../src/index.js";
import { nameAt } from "../support/reference.js";

/** The cases give one square of each symmetric set. */
export function expectMisereOpenings({ width, height, winning }, options) {
  const images = winning.flatMap((square) => {
    const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
    const mirrored = [file, width - 1 - file].flatMap((f) => [rank, height - 1 - rank].map((r) => [f, r]));
    return mirrored.flatMap(([f, r]) => (width === height ? [nameAt(f, r), nameAt(r, f)] : [nameAt(f, r)]));
  });
  const { winningMoves, complete } = solveDuel({ width, height }, { ...options, misere: true, timeoutMs: Infinity });
  expect([new Set(winningMoves), complete]).toEqual([new Set(images), true]);
}
