import type { SolitaireAnalysis, SolitaireReview } from "../index.js";
import { spaced } from "../notation/vertices.js";
import { counted, listed } from "../words.js";

const scoreText = ({ bestScore, proven }: { bestScore: number; proven: boolean }): string =>
  proven ? String(bestScore) : `${bestScore} or better`;

/** The moves grouped by their best score, the best first. */
export function describeMoves({ moves }: SolitaireAnalysis): string {
  const groups = new Map<string, string[]>();
  for (const move of moves.toSorted((a, b) => a.bestScore - b.bestScore)) {
    groups.set(scoreText(move), [...(groups.get(scoreText(move)) ?? []), move.square]);
  }
  return [...groups].map(([score, squares]) => `  score ${score}: ${spaced(squares)}`).join("\n");
}

export function describeOutlook(analysis: SolitaireAnalysis): string {
  const { bestScore, proven, moves } = analysis;
  if (moves.length === 0) return describeEnd(bestScore);
  if (bestScore === 0) return "Best score: 0. Every square can be visited.";
  return `Best score: ${scoreText(analysis)}. ${proven ? "A full tour is not possible." : "Time ran out before it was proved."}`;
}

export function describeEnd(score: number): string {
  return score === 0 ? "Score: 0. Every square is visited: a win!" : `No move is left. Score: ${score}.`;
}

/** `offset` is how many squares were visited before the first move reviewed. */
export function describeReview({ mistakes, proven }: SolitaireReview, offset = 0): string {
  const lines = mistakes.map(
    ({ at, played, better, cost }) =>
      `Move ${offset + at + 1}, ${played}, cost ${counted(cost, "square")}. Better: ${listed(better, "or")}.`,
  );
  if (!proven) lines.push("Time ran out, so there may be more mistakes.");
  return lines.join("\n") || "No move worsened the best score.";
}
