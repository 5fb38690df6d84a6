// A scene in words, so that every answer can say what was asked.
import type { Move, Surface, SymmetryName } from "../index.js";
import { counted, listed } from "../words.js";
import type { Scene } from "./scene.js";
import { hasClues } from "./scene.js";

export const pieceOf = ({ leaper }: Scene): string => (typeof leaper === "string" ? leaper : "piece");

const SURFACES: Record<Surface, string> = {
  plane: "board",
  cylinder: "cylinder",
  torus: "torus",
  mobius: "Möbius strip",
  klein: "Klein bottle",
};

const SYMMETRIES: Record<SymmetryName, string> = {
  "half-turn": "unchanged by a half turn",
  "quarter-turn": "unchanged by a quarter turn",
  mirror: "unchanged by a mirror",
  diagonal: "unchanged by reflection in a diagonal",
};

const named = (moves: readonly Move[]): string[] => moves.map((move) => move.join("-"));

/** "the 5x5 torus with 2 holes". */
export function describeBoard({ width, height, surface, holes, links, pennies }: Scene): string {
  const extras = [
    holes.length > 0 && counted(holes.length, "hole"),
    links.length > 0 && counted(links.length, "link"),
    pennies.length > 0 && (pennies.length === 1 ? "1 penny" : `${pennies.length} pennies`),
  ].filter((words) => words !== false);
  return `the ${width}x${height} ${SURFACES[surface]}${extras.length > 0 ? ` with ${listed(extras)}` : ""}`;
}

/** What is asked of a tour beyond its board, its being closed and its clues. */
export function describeGoals({ moves, end, symmetry, require, forbid, oneWay, through, magic }: Scene): string[] {
  return [
    moves.length === 1 && `starting on ${moves[0]}`,
    moves.length > 1 && `starting with the ${moves.length} squares from ${moves[0]} to ${moves.at(-1)}`,
    end !== undefined && `ending on ${end}`,
    require.length > 0 && `using ${listed(named(require))}`,
    forbid.length > 0 && `without ${listed(named(forbid), "or")}`,
    oneWay.length > 0 && `with ${listed(oneWay.map((move) => move.join(" to ")))} one way`,
    through.length > 0 && `through ${listed(through)}${through.length > 1 ? " in that order" : ""}`,
    symmetry !== undefined && SYMMETRIES[symmetry],
    magic !== undefined && `with magic ${magic === "both" ? "ranks and files" : magic}`,
  ].filter((words) => words !== false);
}

/** "closed knight's tours of the 6x6 board, starting on a1". */
export function describeTours(scene: Scene, noun = "tours"): string {
  const { closed, leaper, clues } = scene;
  const leaps = typeof leaper === "string" ? [] : leaper.map((leap) => `(${leap})`);
  return [
    `${closed && noun === "tours" ? "closed " : ""}${typeof leaper === "string" ? `${leaper}'s ` : ""}${noun} of ${describeBoard(scene)}`,
    ...(typeof leaper === "string" ? [] : [leaps.length > 0 ? `by leaps of ${listed(leaps)}` : "by links alone"]),
    ...describeGoals(scene),
    ...(hasClues(scene) ? [`meeting ${counted(Object.keys(clues).length, "clue")}`] : []),
  ].join(", ");
}

export const describeQuestion = (scene: Scene, noun = "tour"): string =>
  `Asked for: ${describeTours(scene, `${noun}s`)}.`;
