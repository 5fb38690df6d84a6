// Boards of a few simple outlines, each as the holes that cut it from a rectangle.
import type { Square } from "../index.js";
import { squaresOf } from "./fit.js";
import type { Scene } from "./scene.js";
import { checkSize } from "./scene.js";

/** A square's place along one side, from 0, and that side's length. */
type Place = readonly [at: number, extent: number];

const fromEdge = ([at, extent]: Place): number => Math.min(at, extent - 1 - at);

/** Whether the shape lacks the square in this file and rank. */
const SHAPES: Record<string, (...places: Place[]) => boolean> = {
  rectangle: () => false,
  cross: (...places) => places.every((place) => fromEdge(place) < Math.floor(place[1] / 4)),
  ring: (...places) =>
    places.every((place) => fromEdge(place) >= Math.min(3, Math.floor((place[1] - 1) / 2)) && place[1] > 2),
  ell: (...places) => places.every(([at, extent]) => at >= extent - Math.floor(extent / 3)),
  dark: ([file], [rank]) => (file + rank) % 2 === 1,
};

export function holesOf(shape: string, scene: Scene): Square[] {
  checkSize(scene);
  const { width, height } = scene;
  return squaresOf(scene).filter((_, index) =>
    SHAPES[shape]([index % width, width], [Math.floor(index / width), height]),
  );
}

/** Undefined if the holes make none of these shapes. */
export function shapeOf(scene: Scene): string | undefined {
  const holes = scene.holes.toSorted().join();
  return Object.keys(SHAPES).find((shape) => holesOf(shape, scene).sort().join() === holes);
}
