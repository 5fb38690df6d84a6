import { pieceName } from "../../board/moves.js";
import type { Square } from "../../board/types.js";
import type { Instance } from "../../problem/instance.js";
import { fixedEnds } from "../../problem/instance.js";
import { coloursAllowEnd } from "../../problem/parity.js";
import type { Reason } from "../../problem/reason.js";
import { sortedNames } from "../../problem/reason.js";
import { counted, grouped, listed } from "../../words.js";

/** Whether the numbers of dark and light squares rule out a tour, or one with these ends. */
export function colourReason(instance: Instance, ends: readonly number[] = fixedEnds(instance)): Reason | undefined {
  const { graph, anchor } = instance;
  const { grid, colouring, vertexCount } = graph;
  if (!colouring || colouring.isDisconnected) return undefined;
  const { excess } = colouring;
  const because = (conclusion: string, squares?: Square[]): Reason => {
    const darks = (vertexCount + excess) / 2;
    const premise = `the ${pieceName(grid)} changes colour at every move, and there are ${grouped(darks)} ${colouring.nameOf(0)} and ${counted(darks - excess, `${colouring.nameOf(1)} square`)} to cover`;
    return { code: "colour", message: premise + conclusion + colouring.footnote(), ...(squares && { squares }) };
  };

  if (anchor !== undefined) return excess === 0 ? undefined : because("; a closed tour needs as many of each");
  if (Math.abs(excess) > 1) return because("; they may differ by one at most");
  const wrong = ends.filter((end) => !coloursAllowEnd(graph, end));
  if (wrong.length > 0) {
    const names = sortedNames(grid, wrong);
    const colour = colouring.of(wrong[0]);
    const fault = `${listed(names)} ${wrong.length > 1 ? "are" : "is"} ${colouring.nameOf(colour)}`;
    return because(`, so both ends must be ${colouring.nameOf(1 - colour)}; but ${fault}`, names);
  }
  if (ends.length < 2 || coloursAllowEnd(graph, ends[0], ends[1])) return undefined;
  const names = sortedNames(grid, ends);
  return because(
    `, so the ends must differ in colour; but ${listed(names)} are both ${colouring.nameOf(colouring.of(ends[0]))}`,
    names,
  );
}
