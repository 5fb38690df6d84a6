// The library draws one subject at a time. The page lays parts of one picture over another, by their classes.
import { type DrawOptions, type Move, type Problem, renderSvg, type Square, type Tour } from "../index.js";
import type { Scene } from "./scene.js";
import { boardOf, positionOf, recordOf } from "./scene.js";

type Theme = "light" | "dark";

interface Drawing {
  readonly subject: Tour | Problem;
  readonly options: DrawOptions;
}

interface Overlay extends Drawing {
  /** A selector of the parts to take. */
  readonly parts: string;
  /** Redraws the pairs that it takes as moves of this kind. */
  readonly constraint?: Constraint;
}

export interface Picture extends Drawing {
  readonly overlays?: readonly Overlay[];
}

type Constraint = keyof typeof CONSTRAINTS;

/** Each differs from a tour's line, and from the other, by more than its colour. */
const CONSTRAINTS = {
  required: { light: "#1c2230", dark: "#f0eee8", dashes: "none" },
  forbidden: { light: "#c21f30", dark: "#ff7b86", dashes: "5 4" },
};

const parsed = (svg: string): Element => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

export function renderPicture({ subject, options, overlays = [] }: Picture, theme: Theme): string {
  const svg = renderSvg(subject, { ...options, theme });
  if (overlays.length === 0) return svg;
  const root = parsed(svg);
  for (const overlay of overlays) {
    const parts = parsed(renderSvg(overlay.subject, { ...overlay.options, theme })).querySelectorAll(overlay.parts);
    if (overlay.constraint) restyle(parts[0], overlay.constraint, theme);
    root.append(...parts);
  }
  // Writing stays on top.
  root.append(...root.querySelectorAll(".clues, .labels"));
  return new XMLSerializer().serializeToString(root);
}

function restyle(pairs: Element, constraint: Constraint, theme: Theme): void {
  const { dashes, [theme]: colour } = CONSTRAINTS[constraint];
  pairs.setAttribute("class", constraint);
  for (const line of pairs.querySelectorAll("[stroke]")) line.setAttribute("stroke-dasharray", dashes);
  for (const paint of ["stroke", "fill"]) {
    for (const part of pairs.querySelectorAll(`[${paint}]`)) part.setAttribute(paint, colour);
  }
}

/** The required moves and the forbidden ones. */
export function constraintsOf(scene: Scene): Overlay[] {
  const overlay = (pairs: readonly Move[], constraint: Constraint): Overlay[] =>
    pairs.length > 0 ? [{ subject: boardOf(scene), options: { pairs }, parts: ".pairs", constraint }] : [];
  return [...overlay(scene.require, "required"), ...overlay(scene.forbid, "forbidden")];
}

/** The piece and its pennies. */
export const pictureOfPosition = (scene: Scene, options: DrawOptions = {}): Picture => ({
  subject: positionOf(scene),
  options: { style: "pennies", ...options },
});

/** A tour of the scene's problem, or its first squares. A tour counts pennies as holes, so they are drawn apart. */
export function pictureOfRoute(scene: Scene, squares: readonly Square[], options: DrawOptions): Picture {
  const { pennies, moves, clues } = scene;
  if (pennies.length === 0) {
    return { subject: { ...boardOf(scene), moves: squares, clues }, options, overlays: constraintsOf(scene) };
  }
  const route = recordOf({ ...scene, pennies: pennies.concat(moves.slice(0, -1)), moves: squares });
  const overlays = [
    { ...pictureOfPosition(scene), parts: ".pennies" },
    { subject: route, options: { style: options.style }, parts: ".line, .numbers, .knight" },
    ...constraintsOf(scene),
  ];
  return { subject: boardOf(scene), options, overlays };
}
