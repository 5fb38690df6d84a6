// The library draws one subject at a time. The page lays parts of one picture over another, by their classes.

import { type DrawOptions, type Move, type Problem, renderSvg, type Square, type Tour } from "../index.js";
import { squaresOf } from "./fit.js";
import type { Scene } from "./scene.js";
import { boardOf, isMoveOn, openBoardOf, positionOf, recordOf } from "./scene.js";

type Theme = "light" | "dark";

interface Drawing {
  readonly subject: Tour | Problem;
  readonly options: DrawOptions;
}

interface Overlay extends Drawing {
  /** A selector of the parts to take. */
  readonly parts: string;
}

export interface Picture extends Drawing {
  readonly overlays?: readonly Overlay[];
}

const INKS = { light: "#1c2230", dark: "#f0eee8" };

const parsed = (svg: string): Element => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

export function renderPicture({ subject, options, overlays = [] }: Picture, theme: Theme): string {
  const svg = renderSvg(subject, { ...options, theme });
  if (overlays.length === 0) return svg;
  const root = parsed(svg);
  for (const overlay of overlays) {
    const parts = parsed(renderSvg(overlay.subject, { ...overlay.options, theme })).querySelectorAll(overlay.parts);
    for (const part of parts) root.querySelector(`:scope > .${part.getAttribute("class")}`)?.remove();
    if (overlay.parts === ".pairs") showAsRequired(parts[0], theme);
    root.append(...parts);
  }
  // The route and all writing stay on top.
  for (const part of [".line", ".numbers", ".knight", ".clues", ".waypoints", ".labels", ".weights"])
    root.append(...root.querySelectorAll(part));
  return new XMLSerializer().serializeToString(root);
}

/** A required move is a broad, pale band, through which a line or a number still shows. */
function showAsRequired(pairs: Element, theme: Theme): void {
  pairs.querySelector(":scope > [fill]")?.remove();
  const pen = { stroke: INKS[theme], "stroke-width": "11", "stroke-opacity": "0.22", "stroke-linecap": "round" };
  for (const [name, value] of Object.entries(pen)) pairs.firstElementChild?.setAttribute(name, value);
  pairs.setAttribute("class", "required");
}

/** The required moves; and every wall and one-way move, which the library leaves out from under a whole tour. */
export function constraintsOf(scene: Scene): Overlay[] {
  const { require, forbid, oneWay } = scene;
  const subject = boardOf(scene);
  return [
    ...(require.length > 0 ? [{ subject, options: { pairs: require }, parts: ".pairs" }] : []),
    ...(forbid.length + oneWay.length > 0 ? [{ subject, options: {}, parts: ".walls, .one-way" }] : []),
  ];
}

/** What a picture shows of a problem, besides its board. */
export const marksOf = ({ clues, through, magic }: Scene): Problem => ({ clues, through, magic });

/** The piece and its pennies. */
export const pictureOfPosition = (scene: Scene, options: DrawOptions = {}): Picture => ({
  subject: positionOf(scene),
  options: { style: "pennies", ...options },
});

/** A tour of the scene's problem, or its first squares. A tour counts pennies as holes, so they are drawn apart. */
export function pictureOfRoute(scene: Scene, squares: readonly Square[], options: DrawOptions): Picture {
  const { pennies, moves } = scene;
  if (pennies.length === 0) {
    return {
      subject: { ...boardOf(scene), moves: squares, ...marksOf(scene) },
      options,
      overlays: constraintsOf(scene),
    };
  }
  const route = recordOf({ ...scene, pennies: pennies.concat(moves.slice(0, -1)), moves: squares });
  const overlays = [
    { ...pictureOfPosition(scene), parts: ".pennies" },
    { subject: route, options: { style: options.style }, parts: ".line, .numbers, .knight" },
    ...constraintsOf(scene),
  ];
  return { subject: { ...boardOf(scene), through: scene.through }, options, overlays };
}

/**
 * A path or a loop that may leave squares out. It is drawn as a tour of its own squares, so that it has both of its
 * ends; and it is closed only if a loop was asked for.
 */
export function pictureOfPath(scene: Scene, squares: readonly Square[], options: DrawOptions): Picture {
  const visited = new Set(squares);
  const holes = squaresOf(scene).filter((square) => !visited.has(square));
  const board = {
    ...openBoardOf(scene),
    holes,
    links: scene.links.filter((link) => link.every((end) => visited.has(end))),
  };
  const ends: Move = [squares[squares.length - 1], squares[0]];
  const forbid = !scene.closed && squares.length > 2 && isMoveOn(board, ends) ? [ends] : [];
  const route = { subject: { ...board, forbid, moves: squares }, options, parts: ".line, .numbers" };
  const pennies = scene.pennies.length > 0 ? [{ ...pictureOfPosition(scene), parts: ".pennies" }] : [];
  return {
    subject: { ...boardOf(scene), ...marksOf(scene) },
    options: {},
    overlays: [...pennies, route, ...constraintsOf(scene)],
  };
}
