// A loop's only clue rules no drawing out, since a loop can be numbered from anywhere. So its tours are those that
// start on the clue's square, each moved round, and the methods that know no clues can list them.

import type { Instance } from "../../instance/instance.js";
import { compile } from "../../instance/instance.js";
import { givensOf } from "../../rules/clues/clues.js";
import { withClues } from "../../rules/clues/rule.js";
import type { Slices } from "../batch.js";
import type { AnyLister, Lister, NestedLayout, Sublisting } from "../lister.js";
import type { Solver } from "../solver.js";

export const LONE_CLUE: Solver = {
  honours: ["clues", "symmetry", "oneWay"],
  needs: "clues",
  fits: (instance) => instance.closed && givensOf(instance).length === 1,
};

/** The instance whose tours start on the clue's square. */
export const fromClue = (instance: Instance): Instance =>
  compile(withClues({ ...instance, opening: [givensOf(instance)[0].square] }, []));

function* movedRound(slices: Slices, place: number): Slices {
  for (const slice of slices) {
    const { count, length, indices } = slice;
    // All the tours move at once, which puts each one's last squares at the start of the next.
    const lasts = indices.slice();
    indices.copyWithin(place, 0);
    for (let from = 0; from < count * length; from += length)
      for (let at = from; at < from + place; at++) indices[at] = lasts[at + length - place];
    yield slice;
  }
}

const renumbered = (instance: Instance, inner: Sublisting): Sublisting<NestedLayout> => ({
  ...inner,
  list: (budget, range) => movedRound(inner.list(budget, range), givensOf(instance)[0].place),
  layout: () => ({ method: "lone-clue", inner: inner.layout() }),
});

export const loneClueLister = (lister: AnyLister): Lister<NestedLayout> => ({
  ...LONE_CLUE,
  name: "lone-clue",
  usesKernel: true,
  *split(instance, request) {
    for (const inner of lister.split(fromClue(instance), request)) yield renumbered(instance, inner);
  },
  restore: (instance, request, { inner }) => renumbered(instance, lister.restore(fromClue(instance), request, inner)),
});
