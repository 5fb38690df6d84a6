// Exactly uniform symmetric tours. The quotients' decision diagrams number all the drawings, and one number is drawn.

import type { Edge } from "../../board/edge-set.js";
import { newIndices } from "../../board/grid.js";
import type { Indices } from "../../board/types.js";
import type { Instance } from "../../problem/instance.js";
import { reverseTour, tourLength } from "../../problem/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import { isRefuted } from "../certificates/certify.js";
import type { Diagram } from "../frontier/diagram.js";
import { diagramOf, followTour } from "../frontier/diagram.js";
import { sweepOrderOf } from "../frontier/order.js";
import type { Choice } from "../frontier/wide-steps.js";
import type { Draw, Means } from "../sampling/draw.js";
import { casesOf } from "./find.js";
import { placerOf } from "./lift.js";
import { isRepeat } from "./list.js";
import type { Quotient } from "./quotient.js";
import { movesOfChoice, withVoltages } from "./voltages.js";

/** Each integer from 0 to `count` - 1 is exactly as likely. */
function bigBelow(random: Random, count: bigint): bigint {
  const bits = count.toString(2).length;
  for (;;) {
    let value = 0n;
    for (let made = 0; made < bits; made += 32) value = (value << 32n) | BigInt(random.next() >>> 0);
    value = BigInt.asUintN(bits, value);
    if (value < count) return value;
  }
}

/** Writes the drawing of an ordinal, from an end if it has one. */
function drawerOf(quotient: Quotient, diagram: Diagram, drawing: Indices): (ordinal: bigint) => void {
  const { whole, orbits } = quotient;
  const links = new Int32Array(2 * orbits.area);
  const squares = whole.graph.vertices().concat(whole.prefix);
  const known = new Map<Choice, Edge[]>();
  return (ordinal) => {
    links.fill(-1);
    followTour(diagram, ordinal, (vertex, choice) => {
      if (!known.has(choice)) known.set(choice, movesOfChoice(quotient, vertex, choice));
      for (const [a, b] of known.get(choice) as Edge[]) {
        links[2 * a + Number(links[2 * a] >= 0)] = b;
        links[2 * b + Number(links[2 * b] >= 0)] = a;
      }
    });
    drawing[0] = squares.find((square) => links[2 * square + 1] < 0) ?? squares[0];
    for (let at = 1; at < drawing.length; at++) {
      const link = 2 * drawing[at - 1];
      drawing[at] = links[link + Number(links[link] === (at > 1 ? drawing[at - 2] : -1))];
    }
  };
}

function finish<Result>(work: Iterator<unknown, Result>, budget: Budget): Result {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    budget.check();
  }
}

/** Undefined if a quotient has lifts that do not count, or is too wide to sweep. It throws `too-large` if a diagram does not fit. */
export function drawByDiagrams(whole: Instance, { random, memory, budget }: Means): Draw | undefined {
  const sources: { total: bigint; write(ordinal: bigint): boolean }[] = [];
  const tour = newIndices(whole.graph.grid, tourLength(whole));
  for (const quotient of casesOf(whole, budget).quotients) {
    if (isRefuted(quotient.instance, budget)) continue;
    const order = quotient.allLiftsCount && sweepOrderOf(withVoltages(quotient), () => false);
    if (!order) return undefined;
    const diagram = finish(diagramOf(order, memory), budget);
    const [draw, place, repeats] = [drawerOf(quotient, diagram, tour), placerOf(quotient), isRepeat(quotient)];
    function write(ordinal: bigint): boolean {
      draw(ordinal);
      return place(tour, 0) && !repeats?.(tour, 0);
    }
    sources.push({ total: diagram.total, write });
  }
  const all = sources.reduce((sum, { total }) => sum + total, 0n);
  return () => {
    for (;;) {
      let [ordinal, at] = [bigBelow(random, all), 0];
      while (ordinal >= sources[at].total) ordinal -= sources[at++].total;
      if (sources[at].write(ordinal)) return whole.reversible && random.next() < 0 ? reverseTour(whole, tour) : tour;
    }
  };
}
