// The library draws one subject at a time. The page lays parts of one picture over another, by their classes.
import { type DrawOptions, type Move, type Problem, renderSvg, type Square, type Tour } from "../index.js";
import type { Scene } from "./scene.js";
import { boardOf, positionOf, recordOf } from "./scene.js";

interface Drawing {
  readonly subject: Tour | Problem;
  readonly options: DrawOptions;
}

interface Overlay extends Drawing {
  /** A selector of the parts to take. */
  readonly parts: string;
  /** Moves to be drawn as barred, and not as wanted. */
  readonly isForbidden?: boolean;
}

export interface Picture extends Drawing {
  readonly overlays?: readonly Overlay[];
}

const FORBIDDEN_COLOUR = { light: "#c21f30", dark: "#ff7b86" };

const parsed = (svg: string): Element => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

export function renderPicture({ subject, options, overlays = [] }: Picture, theme: "light" | "dark"): string {
  const svg = renderSvg(subject, { ...options, theme });
  if (overlays.length === 0) return svg;
  const root = parsed(svg);
  for (const overlay of overlays) {
    const parts = parsed(renderSvg(overlay.subject, { ...overlay.options, theme })).querySelectorAll(overlay.parts);
    if (overlay.isForbidden) for (const part of parts) bar(part, FORBIDDEN_COLOUR[theme]);
    root.append(...parts);
  }
  // Writing stays on top.
  root.append(...root.querySelectorAll(".clues, .labels"));
  return new XMLSerializer().serializeToString(root);
}

/** Turns the library's pairs into dashed lines of another colour. */
function bar(pairs: Element, colour: string): void {
  pairs.setAttribute("class", "forbidden");
  pairs.querySelector("[stroke]")?.setAttribute("stroke-dasharray", "5 4");
  for (const paint of ["stroke", "fill"]) pairs.querySelector(`[${paint}]`)?.setAttribute(paint, colour);
}

/** The required moves and the forbidden ones. */
export function constraintsOf(scene: Scene): Overlay[] {
  const overlay = (pairs: readonly Move[], isForbidden: boolean): Overlay[] =>
    pairs.length > 0 ? [{ subject: boardOf(scene), options: { pairs }, parts: ".pairs", isForbidden }] : [];
  return [...overlay(scene.require, false), ...overlay(scene.forbid, true)];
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
