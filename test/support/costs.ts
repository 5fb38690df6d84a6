// What a tour costs, worked out in the most obvious way. It shares nothing with the library.

const pointOf = (square, { graph }) => graph?.at[square] ?? [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];

/** Solves for where the two lines meet, as a share of each. */
function cross([[ax, ay], [bx, by]], [[cx, cy], [dx, dy]]) {
  const divisor = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
  const shares = [(cx - ax) * (dy - cy) - (cy - ay) * (dx - cx), (cx - ax) * (by - ay) - (cy - ay) * (bx - ax)];
  return shares.every((share) => share / divisor > 0 && share / divisor < 1);
}

function angleOf([[ax, ay], [bx, by]], [, [cx, cy]]) {
  const degrees = (Math.abs(Math.atan2(by - ay, bx - ax) - Math.atan2(cy - by, cx - bx)) * 180) / Math.PI;
  return Number(Math.min(degrees, 360 - degrees).toFixed(1));
}

export function costOf(tour, problem, cost) {
  const path = problem.closed ? [...tour, tour[0]] : tour;
  const moves = path.slice(1).map((square, at) => [path[at], square]);
  if (cost.weights) {
    const isMade = (a, b) => moves.some(([from, to]) => from === String(a) && to === String(b));
    const paid = cost.weights.filter(([a, b]) => isMade(a, b) || (!problem.graph?.directed && isMade(b, a)));
    return paid.reduce((sum, [, , weight]) => sum + weight, 0);
  }
  const lines = moves.map((move) => move.map((square) => pointOf(square, problem)));
  if (cost === "crossings")
    return lines.reduce((sum, line, at) => sum + lines.slice(0, at).filter((other) => cross(line, other)).length, 0);
  const angles = lines
    .slice(problem.closed ? 0 : 1)
    .map((line, at) => angleOf(lines.at(problem.closed ? at - 1 : at), line));
  return angles.filter((angle) => (cost === "turns" ? angle !== 0 : cost.angles.includes(angle))).length;
}
