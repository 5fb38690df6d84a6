// Clues: the steps on which some squares are visited.

import type { Problem } from "../../board/types.js";
import type { Demands, Judge, Rule } from "../../instance/demands.js";
import { moveByMove } from "../../instance/violation.js";
import type { RuleField } from "../field.js";
import type { Clue } from "./clues.js";
import { clueName, givensOf, namedClues, toClues } from "./clues.js";
import { clashIn } from "./givens.js";

/** The same demands with other clues, which must be sorted. */
export function withClues<Asked extends Demands>(demands: Asked, clues: readonly Clue[]): Asked {
  const others = demands.rules.filter(({ field }) => field !== "clues");
  return { ...demands, rules: clues.length > 0 ? [ruleOf(clues), ...others] : others };
}

/** Turns the clues for steps 1, 2, 3... into the opening, and one for the last step into the end. None may clash. */
function withoutOuterClues(demands: Demands): Demands {
  const givens = givensOf(demands);
  const opening = givens.filter(({ place }, at) => place === at).map(({ square }) => square);
  const clues = givens.slice(opening.length);
  const end = clues.at(-1)?.place === demands.whole.vertexCount - 1 ? clues.pop()?.square : demands.end;
  return withClues({ ...demands, opening, end }, clues);
}

/**
 * Reversal keeps the givens if the only one is an open tour's middle, or if a loop has one, or two that are opposite.
 */
function readsBothWays(demands: Demands): boolean {
  const length = demands.whole.vertexCount;
  const givens = givensOf(demands);
  return givens.every(({ place }) =>
    demands.closed ? (2 * (place - givens[0].place)) % length === 0 : 2 * place === length - 1,
  );
}

function judgeOfClues({ whole }: Demands, clues: readonly Clue[]): Judge {
  // A clue is filed under its square, and under the complement of its place.
  const filed = new Map<number, Clue[]>();
  for (const clue of clues)
    for (const key of [clue.square, ~clue.place]) filed.set(key, [...(filed.get(key) ?? []), clue]);
  return moveByMove((path, at) => {
    const broken =
      filed.get(~at)?.find(({ square }) => square !== path[at]) ??
      filed.get(path[at])?.find(({ place }) => place !== at);
    return broken && `a clue puts ${clueName(whole, broken)}`;
  });
}

const ruleOf = (clues: readonly Clue[]): Rule & { clues: readonly Clue[] } => ({
  field: "clues",
  clues,
  anchor: clues[0],
  write: ({ whole }) => namedClues(whole, clues),
  judge: (demands) => judgeOfClues(demands, clues),
  lower: (demands) => clashIn(demands) ?? withoutOuterClues(demands),
  isKeptBy: (image) => clues.every(({ square }) => image(square) === square),
  readsBothWays,
});

export const CLUES: RuleField = {
  field: "clues",
  otherNames: "givens hints numbers steps",
  read(value, game) {
    const clues = toClues(game, value as Problem["clues"]);
    return clues.length > 0 ? ruleOf(clues) : undefined;
  },
};
