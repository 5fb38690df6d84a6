// A symmetry that must leave a tour's drawing unchanged.

import { BoardGraph, requireGrid } from "../../board/board-graph.js";
import { NAMED_GROUPS, TRIVIAL } from "../../board/symmetry.js";
import type { SymmetryName } from "../../board/types.js";
import { refuse } from "../../error.js";
import type { Symmetry } from "../../graph/types.js";
import type { Demands, Judge, Rule } from "../../instance/demands.js";
import { listed } from "../../words.js";
import type { RuleField } from "../field.js";
import { actingPart, asymmetry, generatorsOf, groupsOf, keepsDrawing } from "./groups.js";

const IN_WORDS: Record<SymmetryName, string> = {
  "half-turn": "after a half turn of the board",
  "quarter-turn": "after a quarter turn of the board",
  mirror: "in a mirror, either left to right or top to bottom",
  diagonal: "when reflected in one of the board's two diagonals",
};

/** The first place at which a path and its images under a symmetry cannot all be parts of one tour; or Infinity. */
function firstBreak({ whole, closed }: Demands, path: ArrayLike<number>, image: Symmetry): number {
  const last = whole.vertexCount - 1;
  // Each square's two partners, as one more than their indices.
  const links = new Int32Array(2 * whole.span);
  function attach(a: number, b: number): boolean {
    const slot = links[2 * a] === 0 || links[2 * a] === b + 1 ? 2 * a : 2 * a + 1;
    links[slot] ||= b + 1;
    return links[slot] === b + 1;
  }
  for (let at = 1; at < path.length; at++) {
    let [a, b] = [path[at - 1], path[at]];
    for (let turns = 0; turns < 4; turns++, a = image(a), b = image(b))
      if (!whole.isMove(a, b) || whole.removed.has(a, b) || !attach(a, b) || !attach(b, a)) return at;
  }
  return path.length <= last || keepsDrawing(image, Uint32Array.from(path), 0, path.length, closed) ? Infinity : last;
}

function judgeOfSymmetry(demands: Demands, name: SymmetryName): Judge {
  const { whole } = demands;
  const reason = asymmetry(demands, name);
  const images = generatorsOf(demands);
  return (path) => {
    if (reason) return path.length > 0 ? { at: 0, message: reason.message } : undefined;
    const at = Math.max(...images.map((image) => firstBreak(demands, path, image)));
    if (at === Infinity) return undefined;
    return { at, message: `${whole.nameOf(path[at - 1])} to ${whole.nameOf(path[at])} breaks the ${name} symmetry` };
  };
}

const ruleOf = (name: SymmetryName): Rule & { name: SymmetryName } => ({
  field: "symmetry",
  name,
  isOfDrawing: true,
  write: () => name,
  judge: (demands) => judgeOfSymmetry(demands, name),
  lower: (demands) => asymmetry(demands, name) ?? demands,
  // If all the squares lie on the axis of the mirror that is asked for, every tour has that symmetry.
  holdsAlways: (demands) =>
    groupsOf(demands).some((group) => actingPart(requireGrid(demands.whole), group) === TRIVIAL),
  // A name covers both axes or both diagonals, so a turned or reflected tour still has it.
  isKeptBy: () => true,
  inWords: ({ closed }) =>
    `The line through the numbers in order${closed ? ", and back to 1," : ""} looks the same ${IN_WORDS[name]}.`,
});

/** The same demands, which must have no symmetry, with one. */
export const withSymmetry = (demands: Demands, name: SymmetryName): Demands => ({
  ...demands,
  rules: [...demands.rules, ruleOf(name)],
});

export const SYMMETRY: RuleField = {
  field: "symmetry",
  otherNames: "symmetric",
  read(value, { grid }) {
    // A tour's measures name the lack of a symmetry "none", and that asks for nothing.
    if (!value || value === "none") return undefined;
    const names = Object.keys(NAMED_GROUPS);
    if (!names.includes(value as string)) refuse("bad-position", "symmetry", listed(names, "or"), value);
    requireGrid(new BoardGraph(grid), "symmetry");
    return ruleOf(value as SymmetryName);
  },
};
