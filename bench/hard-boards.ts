// Seeded boards of walls, doors, corridors and narrow strips. The tests draw on them too.
import type { Problem } from "knightwise";
import { squareName } from "knightwise";

/** An integer from `least` to `most`. */
type Roll = (least: number, most: number) => number;

export function roller(seed: number): Roll {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return (least, most) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5;
    return least + Math.floor(((Math.imul(state ^ (state >>> 13), 0x297a2d39) >>> 0) / 2 ** 32) * (most - least + 1));
  };
}

class Mask {
  readonly width: number;
  readonly height: number;
  readonly isHole: Uint8Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.isHole = new Uint8Array(width * height);
  }

  /** What lies off the board is ignored. */
  fill(left: number, bottom: number, width: number, height: number, isHole: 0 | 1): this {
    for (let rank = Math.max(0, bottom); rank < Math.min(this.height, bottom + height); rank++) {
      const line = this.isHole.subarray(rank * this.width, (rank + 1) * this.width);
      line.fill(isHole, Math.max(0, left), Math.max(0, left + width));
    }
    return this;
  }

  scatter(holes: number, roll: Roll): this {
    for (; holes > 0; holes--) this.isHole[roll(0, this.isHole.length - 1)] = 1;
    return this;
  }

  colourOf(square: number): number {
    return ((square % this.width) + Math.floor(square / this.width)) % 2;
  }

  squares(): number[] {
    return [...this.isHole.keys()].filter((square) => !this.isHole[square]);
  }
}

function walls(roll: Roll, most: number): Mask {
  const mask = new Mask(roll(9, most), roll(9, most));
  for (let count = roll(1, 5); count > 0; count--) {
    const isUpright = roll(0, 1) === 1;
    const [across, along] = isUpright ? [mask.width, mask.height] : [mask.height, mask.width];
    const [at, thickness] = [roll(3, across - 5), roll(2, 4)];
    const fill = (from: number, length: number, isHole: 0 | 1): Mask =>
      isUpright ? mask.fill(at, from, thickness, length, isHole) : mask.fill(from, at, length, thickness, isHole);
    fill(0, along, 1);
    for (let doors = roll(1, 3); doors > 0; doors--) fill(roll(0, along - 1), roll(1, 4), 0);
  }
  return mask;
}

/** A chain of rooms, which is sometimes a ring. */
function corridors(roll: Roll, most: number): Mask {
  const mask = new Mask(roll(20, most), roll(20, most)).fill(0, 0, most, most, 1);
  const centres = Array.from({ length: roll(2, 5) }, () => [roll(0, mask.width - 6), roll(0, mask.height - 6)]);
  for (const [at, [x, y]] of centres.entries()) {
    const [width, height] = [roll(5, mask.width >> 1), roll(5, mask.height >> 1)];
    mask.fill(x - (width >> 1), y - (height >> 1), width, height, 0);
    if (at === 0 && roll(0, 2) > 0) continue;
    const [[toX, toY], breadth] = [centres.at(at - 1) as number[], roll(2, 6)];
    mask.fill(Math.min(x, toX), y, Math.abs(x - toX) + breadth, breadth, 0);
    mask.fill(toX, Math.min(y, toY), breadth, Math.abs(y - toY) + breadth, 0);
  }
  return mask;
}

function strip(roll: Roll, most: number): Mask {
  const [short, long] = [roll(3, roll(4, 8)), roll(22, most)];
  const mask = roll(0, 1) ? new Mask(short, long) : new Mask(long, short);
  return mask.scatter(roll(0, roll(0, 2) ? 6 : (short * long) >> 4), roll);
}

/** A narrow strip round the edge of the board, which is sometimes cut. */
function frame(roll: Roll, most: number): Mask {
  const [width, height, breadth] = [roll(14, most), roll(14, most), roll(3, 6)];
  const mask = new Mask(width, height).fill(breadth, breadth, width - 2 * breadth, height - 2 * breadth, 1);
  if (roll(0, 1)) mask.fill(0, roll(breadth, height - breadth), breadth, roll(2, height), 1);
  return mask.scatter(roll(0, 4), roll);
}

/** Parallel walls with a gap at one end, which make a comb or one winding corridor. */
function winding(roll: Roll, most: number): Mask {
  const mask = new Mask(roll(14, roll(14, most)), roll(14, most));
  const [breadth, gap, isComb] = [roll(3, 8), roll(2, 6), roll(0, 2) === 0];
  for (let file = breadth, turn = 0; file + 2 + breadth <= mask.width; file += breadth + 2, turn++) {
    mask.fill(file, isComb || turn % 2 ? gap : -gap, 2, mask.height, 1);
  }
  return mask;
}

/** A grid of rooms, with a door in most of the walls between them. */
function rooms(roll: Roll, most: number): Mask {
  const [room, wall] = [roll(5, roll(5, 30)), roll(2, 3)];
  const pitch = room + wall;
  const [across, up] = [2, 1].map((least) => roll(least, Math.max(least, roll(1, Math.floor((most + wall) / pitch)))));
  const mask = new Mask(across * pitch - wall, up * pitch - wall);
  for (let at = room; at < most; at += pitch) mask.fill(at, 0, wall, most, 1).fill(0, at, most, wall, 1);
  const [least, widest] = [roll(1, 2), roll(2, 4)];
  for (let left = 0; left < mask.width; left += pitch) {
    for (let bottom = 0; bottom < mask.height; bottom += pitch) {
      const door = roll(least, widest);
      mask.fill(left + room, bottom + roll(0, room - door), wall, door, 0);
      if (left === 0 || roll(0, 2) > 0) mask.fill(left + roll(0, room - door), bottom + room, door, wall, 0);
    }
  }
  return mask;
}

/** Two rooms and one long corridor, with a few holes in it. */
function dumbbell(roll: Roll, most: number): Mask {
  const [left, right, breadth] = [roll(5, most >> 2), roll(5, most >> 2), roll(3, 5)];
  const [length, height] = [roll(2, most - left - right), roll(6, roll(6, most))];
  const bottom = roll(0, height - breadth);
  const mask = new Mask(left + length + right, height).fill(left, 0, length, height, 1);
  mask.fill(left, bottom, length, breadth, 0);
  for (let holes = roll(0, 4); holes > 0; holes--)
    mask.fill(left + roll(0, length), bottom + roll(0, breadth), 1, 1, 1);
  return mask;
}

/** The strips that leave a tour the least freedom. */
function thinStrip(roll: Roll, most: number): Mask {
  return new Mask(roll(22, most), roll(3, 4)).scatter(roll(1, 8), roll);
}

export const SHAPES = { walls, rooms, corridors, dumbbell, strip, thinStrip, frame, winding };

/** The shapes take turns. The colours fit the ends, so that no count of them settles a problem. */
export function hardBoard(seed: number, mostASide = 200): Problem {
  const roll = roller(seed);
  const shapes = Object.values(SHAPES);
  const mask = shapes[seed % shapes.length](roll, mostASide);
  const all = mask.squares();
  const byColour = [0, 1].map((colour) => all.filter((square) => mask.colourOf(square) === colour));
  const take = (colour: number): number => byColour[colour].splice(roll(0, byColour[colour].length - 1), 1)[0];
  const kind = roll(0, 4);
  const major = Number(byColour[1].length > byColour[0].length);
  while (byColour[major].length > byColour[1 - major].length + Number(kind > 1)) mask.isHole[take(major)] = 1;

  const size = { width: mask.width, height: mask.height };
  const name = (square: number): string => squareName(square, size);
  const isOdd = byColour[0].length !== byColour[1].length;
  const [start, end] = [take(major), take(isOdd ? major : 1 - major)].map(name);
  const holes = [...mask.isHole.keys()].filter((square) => mask.isHole[square]).map(name);
  return { ...size, holes, ...[{ closed: true }, { closed: true }, {}, { start }, { start, end }][kind] };
}
