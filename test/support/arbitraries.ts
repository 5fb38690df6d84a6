import fc from "fast-check";
import { share } from "./depth.js";
import {
  allTours,
  imagesOf,
  keepsConstraints,
  movesOf,
  nameAt,
  SYMMETRIES,
  squaresOf,
  stepRuleOf,
} from "./reference.js";

const pick = (items, choice) => items[choice % items.length];
const choices = (most) => fc.array(fc.noBias(fc.nat(9999)), { maxLength: most, size: "max" });

/** Checks a property on the same inputs every time. */
export const forAll = (arbitrary, numRuns, check) =>
  fc.assert(
    fc.asyncProperty(arbitrary, async (value) => void (await check(value))),
    { seed: 1048, numRuns: share(numRuns) },
  );

/** A random walk, steered by `steps`. */
export function walkOn(board, steps) {
  const squares = squaresOf(board);
  const isMove = stepRuleOf(board);
  const path = [];
  for (const step of steps) {
    const moves = squares.filter(
      (square) => !path.includes(square) && (path.length === 0 || isMove(path.at(-1), square)),
    );
    if (moves.length > 0) path.push(pick(moves, step));
  }
  return path;
}

/**
 * Boards of at most `most` squares. Random holes seldom leave a tour, so most boards are instead
 * the trail of a walk; and some are made symmetric, since symmetry is where listings go wrong.
 */
export function boards(most, longestSide = 6) {
  const side = fc.noBias(fc.integer({ min: 3, max: longestSide }));
  const steps = fc.array(fc.noBias(fc.nat(9999)), { minLength: most, maxLength: most });
  return fc
    .tuple(side, side, steps, fc.noBias(fc.nat(7)), fc.noBias(fc.nat(most)))
    .map(([width, height, steps, kind, length]) => {
      const size = { width, height: kind === 7 ? width : height };
      const all = squaresOf(size);
      const imagesAt = (square) => {
        const [file, rank] = [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];
        const [left, down] = [size.width - 1 - file, size.height - 1 - rank];
        const turns = [nameAt(left, down), nameAt(rank, left), nameAt(down, file)];
        return { 5: [nameAt(left, rank)], 6: turns.slice(0, 1), 7: [...turns, nameAt(rank, file)] }[kind] ?? [];
      };
      const chosen =
        kind === 0
          ? steps.map((step) => pick(all, step))
          : walkOn(size, steps.slice(0, kind === 1 ? length + 1 : most));
      const kept = new Set();
      for (const square of chosen) {
        const group = [square, ...imagesAt(square).flatMap((image) => [image, ...imagesAt(image)])];
        if (new Set([...kept, ...group]).size <= most) for (const image of group) kept.add(image);
      }
      return { ...size, holes: all.filter((square) => !kept.has(square)) };
    });
}

// biome-ignore format: a list of pieces
const LEAPERS = [
  "knight", "knight", "king", "wazir", "wazir", "zebra", "camel", "giraffe", "fiveleaper", [],
  [[1, 2], [2, 2]], [[0, 1], [1, 2]], [[0, 2], [1, 1], [0, 1], [1, 2]],
];

/** Boards with any piece, surface and links. They lose squares until they have at most about `mostTours` tours. */
export function otherBoards(mostTours) {
  const [side, choice] = [fc.integer({ min: 1, max: 5 }), fc.nat(9999)].map((arbitrary) => fc.noBias(arbitrary));
  return fc.tuple(side, side, choice, choice, choices(12)).map(([width, height, piece, kind, picks]) => {
    const surface = pick(["plane", "plane", "plane", "cylinder", "torus", "mobius", "klein"], kind);
    const board = {
      width,
      height: kind & 32 ? width : height,
      leaper: pick(LEAPERS, piece),
      surface,
      holes: [],
      links: [],
    };
    const all = squaresOf(board);
    const links = (kind & 64 || board.leaper.length === 0 ? picks : []).map((at) => [
      pick(all, at),
      pick(all, at >> 5),
    ]);
    for (let turn = kind; ; turn = 7 * turn + 3) {
      const squares = squaresOf(board);
      board.links = links.filter(([a, b]) => a !== b && squares.includes(a) && squares.includes(b));
      const degree = movesOf(board).length / squares.length;
      if (squares.length === 1 || Math.max(1.3, degree / 2.2) ** squares.length * squares.length <= mostTours)
        return board;
      turn %= 10_007;
      // Opposite holes keep some boards symmetric.
      const hole = pick(squares, turn);
      const opposite = all[all.length - 1 - all.indexOf(hole)];
      board.holes.push(...new Set(kind & 128 && squares.length > 2 ? [hole, opposite] : [hole]));
    }
  });
}

/**
 * Boards whose holes and links have some of the rectangle's symmetries, with one of those as the problem's `symmetry`.
 * They lose squares until they have at most about `mostTours` tours.
 */
export function symmetricBoards(mostTours) {
  const choice = fc.noBias(fc.nat(99_999));
  return fc.tuple(choice, choice, choice, choices(8)).map(([size, piece, kind, picks]) => {
    const symmetry = pick(["half-turn", "half-turn", "mirror", "mirror", "quarter-turn", "diagonal"], kind);
    const isSquare = symmetry === "quarter-turn" || symmetry === "diagonal" || size % 3 === 0;
    const width = isSquare ? 3 + ((size >> 2) % 4) : 1 + ((size >> 2) % 6);
    const board = {
      width,
      height: isSquare ? width : 2 + ((size >> 6) % 5),
      leaper: pick([...LEAPERS.slice(0, 5), "king", "wazir", ...LEAPERS.slice(-4)], piece),
      surface: pick(["plane", "plane", "plane", "plane", "cylinder", "torus", "mobius", "klein"], piece >> 5),
      symmetry,
      holes: [],
    };
    const images = imagesOf(board);
    const kept = (kind >> 4) % 3 === 0 ? images : [images[pick(SYMMETRIES[symmetry], kind >> 6)]];
    const orbitOf = (squares) => {
      const orbit = new Map([[String(squares), squares]]);
      for (const some of orbit.values()) for (const image of kept) orbit.set(String(some.map(image)), some.map(image));
      return [...orbit.values()];
    };
    const all = squaresOf(board);
    const links = (kind & 256 || board.leaper.length === 0 ? picks : []).flatMap((at, place) =>
      orbitOf([pick(all, at), pick(all, at >> 5)]).slice(0, place === 7 ? 1 : 8),
    );
    for (let turn = kind; ; turn = (7 * turn + 3) % 10_007) {
      const squares = squaresOf(board);
      board.links = links.filter(([a, b]) => a !== b && squares.includes(a) && squares.includes(b));
      const degree = movesOf(board).length / squares.length;
      const gone = orbitOf([pick(squares, turn)]).flat();
      const isSmall = Math.max(1.3, degree / 2.2) ** squares.length * squares.length <= mostTours;
      if (isSmall || gone.length === squares.length) return board;
      board.holes.push(...gone);
    }
  });
}

/** Positions, as moves or as a knight and pennies. */
export function positions(boardArbitrary, mostMoves) {
  return fc.tuple(boardArbitrary, choices(mostMoves), fc.nat(3)).map(([board, steps, form]) => {
    const moves = walkOn(board, steps);
    return form === 0 && moves.length > 0
      ? { ...board, knight: moves.at(-1), pennies: moves.slice(0, -1) }
      : { ...board, moves };
  });
}

/**
 * Adds required and forbidden moves. Random ones seldom leave a tour, so most are chosen to suit one that `findSome`
 * gives; and some come with their images under a half-turn, so that a symmetric problem stays so.
 */
export function withConstraints(problemArbitrary, findSome = allTours) {
  return fc
    .tuple(problemArbitrary, choices(4), choices(3), fc.noBias(fc.nat(9999)))
    .map(([problem, ins, outs, kind]) => {
      const squares = squaresOf(problem).filter((square) => !problem.pennies?.includes(square));
      const all = movesOf(problem).filter((move) => move.every((square) => squares.includes(square)));
      const tours = kind % 4 === 0 ? [] : findSome(problem);
      const tour = tours.length > 0 ? pick(tours, kind >> 4) : [];
      const isMade = (move) => !keepsConstraints(tour, { closed: problem.closed, forbid: [move] });
      const turned = (square) =>
        nameAt(problem.width - 1 - (square.charCodeAt(0) - 97), problem.height - square.slice(1));
      const some = (moves, picks) =>
        (moves.length > 0 ? picks.map((choice) => pick(moves, choice)) : [])
          .flatMap((move) => (kind & 12 ? [move] : [move, move.map(turned)]))
          .filter((move) => all.some((other) => String(other) === String(move)));
      const [made, others] = tour.length > 0 ? [all.filter(isMade), all.filter((move) => !isMade(move))] : [all, all];
      return { ...problem, require: some(made, ins), forbid: some(others, outs) };
    });
}

/** Adds clues: mostly from one of its tours, which if it is a free loop is numbered from any square. */
export function withClues(problemArbitrary) {
  const unmarked = problemArbitrary.filter(({ pennies = [] }) => pennies.length === 0);
  return fc.tuple(unmarked, choices(4), fc.noBias(fc.nat(9999))).map(([problem, places, kind]) => {
    const squares = squaresOf(problem);
    const tours = allTours(problem);
    const tour = tours.length > 0 ? pick(tours, kind >> 4) : squares;
    const shift = problem.closed && kind & 8 ? kind >> 4 : 0;
    // The middle of a path, and opposite squares of a loop, are the clues that a reversed tour can keep.
    const special = kind % 8 === 1 ? [tour.length >> 1, ...(problem.closed ? [0] : [])] : [kind, ...places];
    const clues = special.map((place) => [pick(tour, place), ((place + shift) % tour.length) + 1]);
    if (kind % 8 === 0) clues.push([pick(squares, kind >> 3), ((kind >> 5) % tour.length) + 1]);
    return { ...problem, clues: Object.fromEntries(clues) };
  });
}

/** Every allowed combination of a position, ends and closure. */
export function problems(boardArbitrary) {
  const maybe = fc.option(fc.noBias(fc.nat(9999)), { freq: 2, nil: undefined });
  const position = fc.oneof(boardArbitrary, boardArbitrary, positions(boardArbitrary, 4));
  return fc.tuple(position, maybe, maybe, fc.boolean()).map(([position, start, end, closed]) => {
    const { pennies = [], knight, moves = [] } = position;
    const squares = squaresOf(position).filter((square) => !pennies.includes(square));
    return {
      ...position,
      start: start === undefined ? undefined : (knight ?? moves[0] ?? pick(squares, start)),
      end: end === undefined ? undefined : pick(squares, end),
      closed: closed && pennies.length === 0,
    };
  });
}

const VERTEX_NAMES = ["Room A", "a1", "A1", "7", "x,y", "<b>", "__proto__", "Zo\u00eb", '"q"', "end"];

/** Small named graphs, some directed, with repeated edges, self-loops and holes. */
export function namedGraphs(most = 8) {
  const choice = fc.noBias(fc.nat(99_999));
  return fc.tuple(choice, fc.array(choice, { minLength: 24, maxLength: 24 })).map(([kind, picks]) => {
    const vertices = VERTEX_NAMES.slice(0, 1 + (kind % most));
    const edges = picks
      .slice(0, (2 + ((kind >> 4) % 3)) * vertices.length)
      .map((at) => [pick(vertices, at), pick(vertices, at >> 6)]);
    const graph = {
      edges,
      ...(kind & 256 && { vertices: vertices.toReversed() }),
      ...(kind % 3 === 0 && { directed: true }),
    };
    const squares = squaresOf({ graph });
    return { graph, holes: kind % 5 === 0 && squares.length > 1 ? [pick(squares, kind >> 9)] : [] };
  });
}

/** Adds walls and one-way moves to a board. Some touch holes, and some come with their images under a half-turn. */
export function withBarriers(boardArbitrary) {
  return fc
    .tuple(boardArbitrary, choices(6), choices(2), fc.noBias(fc.nat(9999)))
    .map(([board, arrows, walls, kind]) => {
      const mayGo = stepRuleOf(board);
      const all = movesOf(kind & 1 ? board : { ...board, holes: [] }).filter((move) => mayGo(...move));
      const turned = board.graph || kind & 6 ? undefined : imagesOf(board)[3];
      const some = (picks) =>
        (all.length > 0 ? picks.map((choice) => pick(all, choice)) : [])
          .flatMap((move) => (turned ? [move, move.map(turned)] : [move]))
          .filter((move) => mayGo(...move));
      return { ...board, oneWay: some(arrows), forbid: some(walls) };
    });
}

/** Small boards of every kind, with walls and one-way moves. */
export const barredBoards = () =>
  fc.oneof(withBarriers(boards(15)), withBarriers(otherBoards(500)), withBarriers(namedGraphs()), namedGraphs());

/** Adds waypoints: mostly in the order of one of its tours. */
export function withWaypoints(problemArbitrary) {
  return fc.tuple(problemArbitrary, choices(6), fc.noBias(fc.nat(9999))).map(([problem, picks, kind]) => {
    const squares = squaresOf(problem).filter((square) => !problem.pennies?.includes(square));
    const tours = kind % 6 === 0 ? [] : allTours(problem);
    const through = [...new Set([kind >> 3, ...picks].map((choice) => pick(squares, choice)))];
    const tour = tours.length > 0 ? pick(tours, kind >> 4) : through;
    return { ...problem, through: tour.filter((square) => through.includes(square)) };
  });
}

/** Small boards on which magic lines are not rare. */
export function magicBoards() {
  const choice = fc.noBias(fc.nat(99_999));
  return fc.tuple(choice, choice).map(([size, kind]) => {
    // biome-ignore format: a board a line
    const board = pick([
      { width: 2, height: 4, leaper: "king" }, { width: 4, height: 2, leaper: "king", surface: "cylinder" },
      { width: 3, height: 3, leaper: "king" }, { width: 3, height: 3, leaper: "king", holes: ["b2"] },
      { width: 3, height: 3, leaper: [[0, 1], [1, 2]] }, { width: 2, height: 3, leaper: "king", surface: "torus" },
      { width: 4, height: 3, leaper: "wazir", surface: "torus" }, { width: 4, height: 3, surface: "cylinder" },
      { width: 3, height: 3, leaper: "king", holes: ["a1", "b1", "c1", "b2"] }, { width: 1, height: 1 },
      { width: 4, height: 3, leaper: "wazir" }, { width: 2, height: 2, leaper: "king" },
    ], size);
    return { holes: [], ...board, magic: pick(["ranks", "files", "ranks", "files", "both"], kind) };
  });
}
