// Exactly uniform tours from decision diagrams. The diagrams number all the drawings, and a number is picked at random.

import type { Indices } from "../../graph/types.js";
import { Drawing } from "../../instance/drawing.js";
import type { Instance } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { isRefuted } from "../certificates/certify.js";
import { repeatTest } from "../quotient/list.js";
import { casesOf } from "../quotient/quotient.js";
import { withVoltages } from "../quotient/voltages.js";
import type { CountedDiagram } from "../sweep/counted-diagram.js";
import type { Draw } from "./sampler.js";

/** Some of an instance's drawings: all of them, or those of one quotient. */
interface Source {
  readonly swept: Instance;
  /** Whether a tour is one that an earlier source has too. */
  readonly repeats?: (tours: Indices, from: number) => boolean;
}

/** Undefined if some quotient's lifts may include drawings that are not tours of the instance. */
function sourcesOf(instance: Instance, budget: Budget): Source[] | undefined {
  if (!instance.features.includes("symmetry")) return [{ swept: instance }];
  const quotients = casesOf(instance, budget).quotients.filter((quotient) => !isRefuted(quotient.instance, budget));
  if (!quotients.every(({ allLiftsCount }) => allLiftsCount)) return undefined;
  return quotients.map((quotient) => ({
    swept: withVoltages(quotient),
    repeats: repeatTest(instance, quotient.group),
  }));
}

/** For an instance with no rule but symmetry. Undefined if it has no tour, or if `diagramOf` gives up on any source. */
export function drawByDiagrams(
  instance: Instance,
  budget: Budget,
  diagramOf: (swept: Instance) => CountedDiagram | undefined,
): Draw | undefined {
  const sources = sourcesOf(instance, budget) ?? [];
  const diagrams: CountedDiagram[] = [];
  for (const { swept } of sources) {
    const diagram = diagramOf(swept);
    if (!diagram) return undefined;
    diagrams.push(diagram);
  }
  const all = diagrams.reduce((sum, { total }) => sum + total, 0n);
  if (all === 0n) return undefined;
  const drawing = new Drawing(instance);
  return (random) => {
    for (;;) {
      let [ordinal, at] = [random.bigBelow(all), 0];
      while (ordinal >= diagrams[at].total) ordinal -= diagrams[at++].total;
      diagrams[at].draw(ordinal, drawing);
      const tour = drawing.toTour(random);
      if (!sources[at].repeats?.(tour, 0)) return tour;
    }
  };
}
