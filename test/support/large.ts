// Checks on boards too large for the reference solver.
import assert from "node:assert/strict";
import { findTour, squareIndex, squareName } from "../../src/index.js";

/** Rolls integers below `sides`, the same for one seed. */
export function roller(seed) {
  return (sides) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * sides);
  };
}

/** Without the library's checker. */
export function assertMeets(
  indices,
  { width, height = width, holes = [], moves = [], start, end, closed, ...constraints },
) {
  const indexOf = (square) => squareIndex(square, { width, height });
  const isLeap = (a, b) =>
    Math.abs(((a % width) - (b % width)) * (Math.floor(a / width) - Math.floor(b / width))) === 2;
  const visited = new Uint8Array(width * height);
  for (const hole of holes) visited[indexOf(hole)] = 1;
  const lowest = visited.indexOf(0);
  assert.ok(indices.every((square, at) => visited[square]++ === 0 && (at === 0 || isLeap(indices[at - 1], square))));
  assert.ok(!visited.includes(0));
  assert.deepEqual([...indices.subarray(0, moves.length)], moves.map(indexOf));
  if (start) assert.equal(indices[0], indexOf(start));
  if (end) assert.equal(indices.at(-1), indexOf(end));
  if (closed) assert.ok(isLeap(indices[0], indices.at(-1)));
  const makes = (move) => {
    const [a, b] = move.map((square) => indices.indexOf(indexOf(square)));
    return Math.abs(a - b) === 1 || Boolean(closed && Math.abs(a - b) === indices.length - 1);
  };
  assert.ok((constraints.require ?? []).every(makes) && !(constraints.forbid ?? []).some(makes));
  if (closed && !start && !end && moves.length === 0) assert.equal(indices[0], lowest);
}

export function assertDecided(problem, hasTour, options) {
  const { status, tour } = findTour(problem, options);
  assert.equal(status, hasTour ? "found" : "impossible", `${JSON.stringify([problem, options])} is ${status}`);
  if (tour) assertMeets(tour.indices, problem);
}

/** The theorems, for a rectangle past 64 squares. With both ends, its sides must be at least 6. */
export function rectangleHasTour({ width, height, start, end, closed }) {
  const side = Math.min(width, height);
  const isOdd = (width * height) % 2 === 1;
  if (side < 3 || (closed && (isOdd || side === 4))) return false;
  const ends = [start, end].filter(Boolean).map((square) => {
    const index = squareIndex(square, { width, height });
    const [file, rank] = [index % width, Math.floor(index / width)];
    return { colour: (file + rank) % 2, line: width === side ? file : rank };
  });
  if (side === 4 && ends.some(({ line }) => line === 1 || line === 2)) return false;
  if (isOdd) return (!end || start !== end) && ends.every(({ colour }) => colour === 0);
  return ends.length < 2 || ends[0].colour !== ends[1].colour;
}

/** A board of these sides, either way round, and a way to pick its squares. */
export function rectangle(roll, short, long) {
  const [width, height] = roll(2) ? [short, long] : [long, short];
  return { size: { width, height }, square: () => squareName(roll(width * height), { width, height }) };
}

/** Closed or open, from a square, to one, or on a wide board between two. */
export function randomProblem(roll, short, long) {
  const { size, square } = rectangle(roll, short, long);
  const kinds = [{}, { closed: true }, { closed: true, start: square() }, { closed: true, end: square() }];
  kinds.push({ start: square() }, { start: square() }, { end: square() });
  if (Math.min(short, long) >= 6) for (let more = 0; more < 4; more++) kinds.push({ start: square(), end: square() });
  return { ...size, ...kinds[roll(kinds.length)] };
}

/** A few holes, as many of each colour, and any of a start, an end and an opening. */
export function holeyProblem(roll, short, long, pairs) {
  const { size, square } = rectangle(roll, short, long);
  const colourOf = (name) => {
    const index = squareIndex(name, size);
    return ((index % size.width) + Math.floor(index / size.width)) % 2;
  };
  const picked = [];
  while (picked.length < 2 * pairs + 2) {
    const name = square();
    if (!picked.includes(name) && colourOf(name) === picked.length % 2) picked.push(name);
  }
  const [start, end, ...holes] = picked;
  return { ...size, holes, ...[{}, { closed: true }, { start }, { end }, { start, end }][roll(5)] };
}
