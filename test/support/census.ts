// The built-in properties, worked out slowly and obviously from a tour's names.
import { drawingOf, nameAt, squaresOf } from "./reference.js";

const pointOf = (square) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];

function crossings(tour, { closed }) {
  const points = (closed ? [...tour, tour[0]] : tour).map(pointOf);
  const moves = points.slice(1).map((point, at) => [points[at], point]);
  const side = ([[ax, ay], [bx, by]], [x, y]) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  const splits = (move, [a, b]) => side(move, a) * side(move, b) < 0;
  return moves.flatMap((a, at) => moves.slice(0, at).filter((b) => splits(a, b) && splits(b, a))).length;
}

function symmetry(tour, { width, height = width, closed }) {
  const [right, top] = [width - 1, height - 1];
  const keeps = (map) =>
    drawingOf(tour, closed) ===
    drawingOf(
      tour.map((square) => nameAt(...map(...pointOf(square)))),
      closed,
    );
  const mirrors = [(x, y) => [right - x, y], (x, y) => [x, top - y]].filter(keeps).length;
  const diagonals = width === height ? [(x, y) => [y, x], (x, y) => [top - y, right - x]].filter(keeps).length : 0;
  if (tour.length === 1 || (mirrors && diagonals)) return "full";
  if (mirrors) return mirrors === 1 ? "mirror" : "both mirrors";
  if (diagonals) return diagonals === 1 ? "diagonal" : "both diagonals";
  if (width === height && keeps((x, y) => [y, right - x])) return "quarter-turn";
  return keeps((x, y) => [right - x, top - y]) ? "half-turn" : "none";
}

function turns(tour, { closed }) {
  const points = (closed ? [tour.at(-1), ...tour, tour[0]] : tour).map(pointOf);
  const headings = points
    .slice(1)
    .map(([x, y], at) => (Math.atan2(y - points[at][1], x - points[at][0]) * 180) / Math.PI);
  const angles = headings.slice(1).map((heading, at) => 180 - Math.abs(180 - Math.abs(heading - headings[at])));
  const counts = Object.entries(tallyOf(angles, (angle) => Number(angle.toFixed(1))));
  return (
    counts
      .sort((a, b) => a[0] - b[0])
      .map(([angle, count]) => `${angle}°:${count}`)
      .join(" ") || "none"
  );
}

export const PROPERTIES = { crossings, symmetry, turns, ends: (tour) => `${tour[0]}-${tour.at(-1)}` };

export function tallyOf(tours, valueFor) {
  const counts = {};
  for (const value of tours.map(valueFor)) counts[value] = (counts[value] ?? 0n) + 1n;
  return counts;
}

export const countsOf = ({ rows }) => Object.fromEntries(rows.map(({ value, count }) => [value, BigInt(count)]));

/** The board with only these squares left. */
export const shape = (size, squares) => ({
  ...size,
  holes: squaresOf(size).filter((square) => !squares.split(" ").includes(square)),
});
