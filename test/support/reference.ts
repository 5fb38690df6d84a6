// Slow, obvious solvers that share nothing with the library. Squares are names, on boards of at most 26 files.

const fileOf = (square) => square.charCodeAt(0) - 97;
const rankOf = (square) => Number(square.slice(1)) - 1;
export const nameAt = (file, rank) => String.fromCharCode(97 + file) + (rank + 1);

export const isKnightMove = (a, b) => Math.abs((fileOf(a) - fileOf(b)) * (rankOf(a) - rankOf(b))) === 2;

/** In index order. */
export function squaresOf({ width = 8, height = width, holes = [], graph }) {
  if (graph)
    return [...new Set([...(graph.vertices ?? []), ...graph.edges.flat()].map(String))].filter(
      (name) => !holes.includes(name),
    );
  const squares = [];
  for (let rank = 0; rank < height; rank++) for (let file = 0; file < width; file++) squares.push(nameAt(file, rank));
  return squares.filter((square) => !holes.includes(square));
}

// biome-ignore format: a piece a line
const LEAPS = {
  knight: [[1, 2]], camel: [[1, 3]], zebra: [[2, 3]], giraffe: [[1, 4]], antelope: [[3, 4]],
  fiveleaper: [[0, 5], [3, 4]], wazir: [[0, 1]], king: [[0, 1], [1, 1]],
};

const lists = (pairs, a, b) => pairs.some(([from, to]) => String(from) === a && String(to) === b);

/** Whether the piece may go from one square to another, given the walls and the directions. */
export function stepRuleOf(board) {
  const { forbid = [], oneWay = [], graph } = board;
  const isMove = moveRuleOf(board);
  return (a, b) =>
    isMove(a, b) &&
    !(lists(forbid, a, b) || lists(forbid, b, a)) &&
    (lists(oneWay, a, b) || !lists(oneWay, b, a)) &&
    (!graph?.directed || lists(graph.edges, a, b));
}

/** Whether two squares are a move apart. A wrapped board is unrolled into copies, and the leap is made to any copy. */
export function moveRuleOf({ width = 8, height = width, leaper = "knight", surface = "plane", links = [], graph }) {
  if (graph) return (a, b) => a !== b && (lists(graph.edges, a, b) || lists(graph.edges, b, a));
  const leaps = LEAPS[leaper] ?? leaper;
  const longest = Math.max(0, ...leaps.flat());
  const copies = (side) =>
    [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5].filter((copy) => (Math.abs(copy) - 1) * side < longest);
  const across = surface !== "plane" ? copies(width) : [0];
  const up = surface === "torus" || surface === "klein" ? copies(height) : [0];
  const reaches = (a, b, right, above) => {
    const rank = right % 2 !== 0 && (surface === "mobius" || surface === "klein") ? height - 1 - rankOf(b) : rankOf(b);
    const [files, ranks] = [fileOf(b) + right * width - fileOf(a), rank + above * height - rankOf(a)].map(Math.abs);
    return leaps.some(([p, q]) => (p === files && q === ranks) || (p === ranks && q === files));
  };
  return (a, b) =>
    a !== b &&
    (links.some((link) => link.includes(a) && link.includes(b)) ||
      across.some((right) => up.some((above) => reaches(a, b, right, above))));
}

/** A rectangle's turns and reflections: the identity, two mirrors, the half-turn, a diagonal, two quarter-turns, a diagonal. */
export const imagesOf = ({ width = 8, height = width }) =>
  [0, 1, 2, 3, 4, 5, 6, 7].slice(0, width === height ? 8 : 4).map((kind) => (square) => {
    const [file, rank] = [fileOf(square), rankOf(square)];
    const place = [kind & 1 ? width - 1 - file : file, kind & 2 ? height - 1 - rank : rank];
    return nameAt(...(kind & 4 ? place.reverse() : place));
  });

export const SYMMETRIES = { "half-turn": [3], "quarter-turn": [5], mirror: [1, 2], diagonal: [4, 7] };

export function hasSymmetry(tour, problem) {
  const { closed, symmetry } = problem;
  const images = imagesOf(problem).filter((_, kind) => SYMMETRIES[symmetry].includes(kind));
  return images.some((image) => drawingOf(tour.map(image), closed) === drawingOf(tour, closed));
}

function isMagic(tour, magic) {
  return { ranks: [rankOf], files: [fileOf], both: [rankOf, fileOf] }[magic].every((lineOf) => {
    const sums = new Map();
    for (const [at, square] of tour.entries()) sums.set(lineOf(square), (sums.get(lineOf(square)) ?? 0) + at + 1);
    return new Set(sums.values()).size === 1;
  });
}

/** Whether a tour makes every required move and no forbidden one, and meets every rule. */
export function keepsConstraints(tour, problem) {
  const { closed, require = [], forbid = [], clues = {}, symmetry, through = [], magic } = problem;
  const makes = ([a, b]) => {
    const apart = Math.abs(tour.indexOf(a) - tour.indexOf(b));
    return tour.includes(a) && tour.includes(b) && (apart === 1 || (closed && apart === tour.length - 1));
  };
  return (
    require.every(makes) &&
    !forbid.some(makes) &&
    Object.keys(clues).every((square) => tour[clues[square] - 1] === square) &&
    through.every((square, at) => at === 0 || tour.indexOf(through[at - 1]) < tour.indexOf(square)) &&
    (!magic || isMagic(tour, magic)) &&
    (!symmetry || hasSymmetry(tour, problem))
  );
}

function neighboursOf(position, isMove = stepRuleOf(position)) {
  const squares = squaresOf(position);
  return new Map(squares.map((square) => [square, squares.filter((other) => isMove(square, other))]));
}

/** Each in both directions, whatever the walls and one-way moves. */
export const movesOf = (board) =>
  [...neighboursOf(board, moveRuleOf(board))].flatMap(([a, others]) => others.map((b) => [a, b]));

/** Every directed tour, written as the contract says. */
export function allTours(problem) {
  const { start, end, closed, knight, pennies = [], holes = [] } = problem;
  const neighbours = neighboursOf({ ...problem, holes: [...holes, ...pennies] });
  const squares = [...neighbours.keys()];
  let opening = problem.moves?.length ? problem.moves : [knight ?? start].filter(Boolean);
  if (closed && !end && opening.length === 0 && Object.keys(problem.clues ?? {}).length === 0)
    opening = problem.through?.length ? [problem.through[0]] : problem.magic ? [] : [squares[0]];

  const onward = squares.map((square) => neighbours.get(square).map((next) => squares.indexOf(next)));
  const path = opening.map((square) => squares.indexOf(square));
  /** A bit for each square of the path, 32 to a word. */
  const visited = new Int32Array(32);
  const flip = (square) => (visited[square >> 5] ^= 1 << square);
  const tours = [];
  function extend() {
    const head = path[path.length - 1];
    if (path.length === squares.length) {
      const tour = path.map((square) => squares[square]);
      const loops = path.length >= 3 && onward[head].includes(path[0]);
      if ((!end || tour.at(-1) === end) && (!closed || loops) && keepsConstraints(tour, problem)) tours.push(tour);
    }
    for (const next of onward[head] ?? [...squares.keys()]) {
      if (visited[next >> 5] & (1 << next)) continue;
      flip(next);
      path.push(next);
      extend();
      path.pop();
      flip(next);
    }
  }
  path.forEach(flip);
  extend();
  return tours;
}

/** The same for a tour and its reverse: its moves as a set. */
export function drawingOf(tour, closed) {
  const path = closed ? [...tour, tour[0]] : tour;
  return path
    .map((square, at) => [square, path[at + 1] ?? square].sort().join("-"))
    .slice(0, Math.max(1, path.length - 1))
    .sort()
    .join(" ");
}

/** Calls `judge(outcomes, left)` up a game's whole tree, and returns the outcome after each legal move. */
function outcomesAfterMoves(position, judge) {
  const neighbours = neighboursOf(position);
  const path = position.knight ? [...(position.pennies ?? []), position.knight] : [...(position.moves ?? [])];
  const moves = () =>
    (path.length > 0 ? neighbours.get(path.at(-1)) : [...neighbours.keys()]).filter((next) => !path.includes(next));
  function after(square) {
    path.push(square);
    const outcome = judge(moves().map(after), neighbours.size - path.length);
    path.pop();
    return outcome;
  }
  return moves().map((square) => [square, after(square)]);
}

export function solitaireScores(position) {
  const scores = outcomesAfterMoves(position, (outcomes, left) => Math.min(left, ...outcomes));
  return scores.map(([square, bestScore]) => ({ square, bestScore }));
}

export function duelWinningMoves(position, misere = false) {
  const moverWins = (outcomes) => (outcomes.length === 0 ? misere : outcomes.includes(false));
  return outcomesAfterMoves(position, moverWins)
    .filter(([, wins]) => !wins)
    .map(([square]) => square);
}

/** The same for all the tours that reversal and the problem's symmetries make alike. */
export function classOf(tour, problem) {
  const { holes = [], pennies = [], moves = [], knight, start, end, closed } = problem;
  const images = problem.graph
    ? [(square) => square]
    : imagesOf(problem).slice(0, problem.magic && problem.magic !== "both" ? 4 : 8);
  const gaps = [...holes, ...pennies];
  const fixed = [...moves, knight, start, end, ...Object.keys(problem.clues ?? {}), ...(problem.through ?? [])].filter(
    Boolean,
  );
  const isFree = (move) => move.every((square) => !gaps.includes(square));
  const walls = (problem.forbid ?? []).filter(isFree);
  const mayGo = stepRuleOf(problem);
  const arrows = (problem.oneWay ?? []).filter(([a, b]) => isFree([a, b]) && mayGo(a, b) && !mayGo(b, a));
  const asSet = (some, image = (square) => square) =>
    String([...new Set(some.map((move) => drawingOf(move.map(image))))].sort());
  const allMoves = problem.leaper || problem.surface || problem.links ? movesOf({ ...problem, holes: gaps }) : [];
  const symmetries = images.filter(
    (image) =>
      gaps.every((gap) => gaps.includes(image(gap))) &&
      fixed.every((square) => image(square) === square) &&
      arrows.every(([a, b]) => lists(arrows, image(a), image(b))) &&
      [problem.require ?? [], walls, allMoves].every((some) => asSet(some, image) === asSet(some)),
  );
  return symmetries.map((image) => drawingOf(tour.map(image), closed)).sort()[0];
}

/** Whether two moves cross, at a point that is inside both. */
export function crossRuleOf({ graph }) {
  const pointOf = (square) => graph?.at[square] ?? [fileOf(square), rankOf(square)];
  return (one, other) => {
    const [[ax, ay], [bx, by], [cx, cy], [dx, dy]] = [...one, ...other].map(pointOf);
    const slant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
    const shares = [(cx - ax) * (dy - cy) - (cy - ay) * (dx - cx), (cx - ax) * (by - ay) - (cy - ay) * (bx - ax)];
    return shares.every((share) => share / slant > 0 && share / slant < 1);
  };
}

const openingOf = ({ moves, knight, start }) => (moves?.length ? moves : [knight ?? start].filter(Boolean));

/** Whether some squares are a path that the problem allows, or with `closed` a loop. */
export function isPathOf(squares, problem, uncrossed) {
  const { end, closed, pennies = [] } = problem;
  const [free, mayGo, cross] = [squaresOf(problem), stepRuleOf(problem), crossRuleOf(problem)];
  const moves = squares.map((square, at) => [square, squares[at + 1] ?? squares[0]]).slice(0, closed ? undefined : -1);
  return (
    squares.length >= (closed ? 3 : 1) &&
    squares.every(
      (square, at) => free.includes(square) && !pennies.includes(square) && squares.indexOf(square) === at,
    ) &&
    openingOf(problem).every((square, at) => squares[at] === square) &&
    (!end || squares.at(-1) === end) &&
    moves.every((move) => mayGo(...move) && !(uncrossed && moves.some((other) => cross(move, other))))
  );
}

/** The most squares on such a path, or 0 if there is none. */
export function longestLength(problem, uncrossed) {
  const { holes = [], pennies = [] } = problem;
  const neighbours = neighboursOf({ ...problem, holes: [...holes, ...pennies] });
  const path = [...openingOf(problem)];
  let longest = 0;
  function extend() {
    if (path.length > longest && isPathOf(path, problem, uncrossed)) longest = path.length;
    for (const next of neighbours.get(path.at(-1)) ?? neighbours.keys()) {
      if (path.includes(next)) continue;
      path.push(next);
      extend();
      path.pop();
    }
  }
  extend();
  return longest;
}
