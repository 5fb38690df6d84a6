// Where the vertices of a named graph and their names go. Lengths are in squares, from the top left.

import type { Named } from "../../board/named-graph.js";
import type { Point } from "../../graph/plane.js";
import { widthOf } from "./markup.js";

export interface NamePlace {
  readonly at: Point;
  readonly anchor: "start" | "middle" | "end";
  /** In degrees, clockwise. */
  readonly turn: number;
}

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  readonly points: readonly Point[];
  /** The names as they are shown, with their font size and their places. */
  readonly names: readonly string[];
  readonly nameSize: number;
  readonly namePlaces: readonly NamePlace[];
}

const NAME_SIZE = 0.32;
const LONGEST_NAME = 24;
/** From the centre of a vertex to its name. */
const NAME_OFFSET = 0.62;
/** Between the centres of two vertices: on a circle; and at the caller's points, where a name lies under each. */
const SPACING = { circle: 1.3, least: 1.9, most: 3.2 };
/** The names round a circle of more vertices than this lie along its radii, unless they are short. */
const MOST_LEVEL_NAMES = 16;

const largest = (values: readonly number[]): number => values.reduce((most, value) => Math.max(most, value), -Infinity);

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** Clockwise from the top, in the order of the indices. */
function onCircle(names: readonly string[], nameWidth: number): GraphLayout {
  // Where it costs little room, an edge that passes one vertex by is kept clear of it.
  const clear = Math.min(0.65 / (1 - Math.cos((2 * Math.PI) / names.length)), 0.45 * names.length, 9);
  const radius = names.length === 1 ? 0 : Math.max(2, clear, (SPACING.circle * names.length) / (2 * Math.PI));
  const areTurned = names.length > MOST_LEVEL_NAMES && nameWidth > 0.7;
  const reach = radius + NAME_OFFSET + 0.3;
  const [middleX, middleY] = [reach + nameWidth, reach + (areTurned ? nameWidth : NAME_SIZE)];
  const angles = names.map((_, at) => (2 * Math.PI * at) / names.length);
  const pointAt = (angle: number, away: number): Point => [
    middleX + away * Math.sin(angle),
    middleY - away * Math.cos(angle),
  ];
  const namePlaces = angles.map((angle): NamePlace => {
    const isRight = angle < Math.PI;
    const isCentred = !areTurned && Math.abs(Math.sin(angle)) < (nameWidth > 0.7 ? 0.1 : 0.7);
    return {
      at: pointAt(angle, radius + NAME_OFFSET + (isCentred ? 0.1 : 0)),
      anchor: isCentred ? "middle" : isRight ? "start" : "end",
      turn: areTurned ? (180 * angle) / Math.PI + (isRight ? -90 : 90) : 0,
    };
  });
  const points = angles.map((angle) => pointAt(angle, radius));
  return { width: 2 * middleX, height: 2 * middleY, points, names, nameSize: NAME_SIZE, namePlaces };
}

/** Each point is compared with so many of those that follow it from left to right. */
const MOST_COMPARED = 600;

/** About the least distance between two points that differ; or Infinity. */
function closestIn(points: readonly Point[]): number {
  const sorted = points.toSorted((p, q) => p[0] - q[0] || p[1] - q[1]);
  let closest = Infinity;
  for (const [at, [x, y]] of sorted.entries()) {
    const last = Math.min(sorted.length, at + MOST_COMPARED);
    for (let other = at + 1; other < last && sorted[other][0] - x < closest; other++)
      closest = Math.min(closest, Math.hypot(sorted[other][0] - x, sorted[other][1] - y) || Infinity);
  }
  return closest;
}

/** The caller's y runs upwards, as ranks do. The scale parts the closest vertices, unless that would dwarf the rest. */
function atPoints(given: readonly Point[], names: readonly string[], nameWidth: number): GraphLayout {
  const unit = largest(given.flat().map(Math.abs)) || 1;
  const [xs, ys] = [given.map(([x]) => x / unit), given.map(([, y]) => -y / unit)];
  const [left, top] = [xs, ys].map((values) => -largest(values.map((value) => -value)));
  const [across, down] = [largest(xs) - left, largest(ys) - top];
  const spacing = Math.min(SPACING.most, Math.max(SPACING.least, nameWidth + 0.3));
  const slimness = Math.min(names.length, Math.max(across / down, down / across) || 1);
  const longestSide = spacing * Math.max(12, 2 * Math.sqrt(names.length * slimness));
  const scale = Math.min(
    spacing / closestIn(xs.map((x, at) => [x, ys[at]])),
    longestSide / (Math.max(across, down) || 1),
  );
  const shrink = Math.min(1, (spacing - 0.3) / nameWidth);
  const side = Math.max(0.7, (shrink * nameWidth) / 2 + 0.2);
  const points = xs.map((x, at): Point => [side + scale * (x - left), 0.7 + scale * (ys[at] - top)]);
  const namePlaces = points.map(
    ([x, y]): NamePlace => ({ at: [x, y + NAME_OFFSET + 0.08], anchor: "middle", turn: 0 }),
  );
  return {
    width: 2 * side + scale * across,
    height: 1.8 + scale * down,
    points,
    names,
    nameSize: shrink * NAME_SIZE,
    namePlaces,
  };
}

const layouts = new WeakMap<Named, GraphLayout>();

export function layoutOf(named: Named): GraphLayout {
  if (!layouts.has(named)) {
    const names = named.names.map(shortened);
    const nameWidth = NAME_SIZE * largest(names.map(widthOf));
    layouts.set(named, named.at ? atPoints(named.at, names, nameWidth) : onCircle(names, nameWidth));
  }
  return layouts.get(named) as GraphLayout;
}
