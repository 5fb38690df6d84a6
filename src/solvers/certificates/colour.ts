import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import { coloursAllowEnd } from "../../instance/parity.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import { counted, grouped, listed } from "../../words.js";

/** Whether the numbers of dark and light squares rule out a tour, or one with these ends. */
export function colourReason(instance: Instance, ends: readonly number[] = fixedEnds(instance)): Reason | undefined {
  const { graph, anchor } = instance;
  const { colouring, vertexCount } = graph;
  if (!colouring || colouring.isDisconnected) return undefined;
  const { excess } = colouring;
  const because = (conclusion: string, squares?: string[]): Reason => {
    const darks = (vertexCount + excess) / 2;
    const premise = `the ${graph.pieceName()} changes colour at every move, and there are ${grouped(darks)} ${colouring.names[0]} and ${counted(darks - excess, `${colouring.names[1]} square`)} to cover`;
    return { code: "colour", message: premise + conclusion + colouring.footnote, ...(squares && { squares }) };
  };

  if (anchor !== undefined) return excess === 0 ? undefined : because("; a closed tour needs as many of each");
  if (Math.abs(excess) > 1) return because("; they may differ by one at most");
  const wrong = ends.filter((end) => !coloursAllowEnd(graph, end));
  if (wrong.length > 0) {
    const names = sortedNames(graph, wrong);
    const colour = colouring.of(wrong[0]);
    const fault = `${listed(names)} ${wrong.length > 1 ? "are" : "is"} ${colouring.names[colour]}`;
    return because(`, so both ends must be ${colouring.names[1 - colour]}; but ${fault}`, names);
  }
  if (ends.length < 2 || coloursAllowEnd(graph, ends[0], ends[1])) return undefined;
  const names = sortedNames(graph, ends);
  return because(
    `, so the ends must differ in colour; but ${listed(names)} are both ${colouring.names[colouring.of(ends[0])]}`,
    names,
  );
}
