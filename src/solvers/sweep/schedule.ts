// The steps of a sweep (spec.ts has the idea). A step takes the next vertex and gives it the rest of its edges. The
// frontier is the vertices still to come that touch one already taken. Each frontier vertex holds a slot, which is its
// place in a state.

import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import { coloursAllowEnd } from "../../instance/parity.js";

/**
 * Lends slot numbers, from 0 up. Returned slots are lent again first, so no more are used than are ever held at once.
 */
export class Slots {
  /** Each holder's slot. */
  readonly held = new Map<number, number>();
  private readonly free: number[] = [];

  /** The slot that a vertex holds, which it is given now if it has none. */
  of(vertex: number): number {
    if (!this.held.has(vertex)) this.held.set(vertex, this.free.pop() ?? this.held.size);
    return this.held.get(vertex) as number;
  }

  /** Takes back a vertex's slot, and returns it. */
  release(vertex: number): number {
    const slot = this.of(vertex);
    this.held.delete(vertex);
    this.free.push(slot);
    return slot;
  }
}

/** Whether a tour may end on a vertex. */
export type EndRule = "never" | "may" | "must";

/** Ends of the wrong colour are refused here. Their states would die later anyway, but only after multiplying. */
export function endRuleOf(instance: Instance): (vertex: number) => EndRule {
  const { graph, anchor, lasts } = instance;
  const fixed = fixedEnds(instance);
  const candidates = instance.first === undefined ? undefined : lasts;
  return (vertex) => {
    if (fixed.includes(vertex)) return "must";
    const isAllowed = anchor === undefined && fixed.length < 2 && (candidates?.includes(vertex) ?? true);
    return isAllowed && coloursAllowEnd(graph, vertex, fixed[0]) ? "may" : "never";
  };
}

/** An edge from the vertex of a step to one that comes later. */
export interface Outlet {
  readonly slot: number;
  readonly isOdd: boolean;
  readonly isRequired: boolean;
}

export interface Step {
  readonly vertex: number;
  /** The slot that `vertex` held. A vertex that enters the frontier in this step may take it over. */
  readonly slot: number;
  /** Parallel edges have an outlet each, and `ordinal` tells them apart. */
  readonly outlets: readonly (Outlet & { readonly target: number; readonly ordinal: number })[];
  readonly end: EndRule;
}

export type Swept = Pick<Instance, "graph" | "required" | "voltages">;

export class Schedule {
  readonly slots = new Slots();
  /** The vertices that have not yet been on the frontier. */
  unseen: number;
  private readonly swept: Swept;
  private readonly isTaken: Uint8Array;
  private readonly endRule: (vertex: number) => EndRule;
  private readonly onEnter: ((vertex: number) => void) | undefined;

  constructor(swept: Swept, endRule: (vertex: number) => EndRule, onEnter?: (vertex: number) => void) {
    this.swept = swept;
    this.unseen = swept.graph.vertexCount;
    this.isTaken = new Uint8Array(swept.graph.span);
    this.endRule = endRule;
    this.onEnter = onEnter;
  }

  /** Puts a vertex on the frontier, unless it has been there. A hole may hold a slot too. */
  admit(vertex: number): void {
    if (this.isTaken[vertex] || this.slots.held.has(vertex)) return;
    this.slots.of(vertex);
    if (!this.swept.graph.has(vertex)) return;
    this.unseen--;
    this.onEnter?.(vertex);
  }

  /** A vertex's neighbours that are still to come. */
  ahead(vertex: number): number[] {
    return this.swept.graph.neighbours(vertex).filter((next) => !this.isTaken[next]);
  }

  /** Takes a vertex off the frontier, and puts on the vertices of `reach`, which must include its later neighbours. */
  take(vertex: number, reach = this.ahead(vertex)): Step {
    const { slots } = this;
    const { required, voltages } = this.swept;
    this.admit(vertex);
    const slot = slots.release(vertex);
    this.isTaken[vertex] = 1;
    for (const next of reach) this.admit(next);
    const outlets = this.ahead(vertex).flatMap((target) =>
      (voltages?.paritiesOf(vertex, target) ?? [false]).map((isOdd, ordinal) => {
        return { target, ordinal, slot: slots.of(target), isOdd, isRequired: required.has(vertex, target) };
      }),
    );
    return { vertex, slot, outlets, end: this.endRule(vertex) };
  }
}

/** In place of a slot: the tour ends here. */
export const ENDING = -1;

/** One way for a vertex to get the edges that it still needs. */
export interface Choice {
  /** The indices of the outlets taken. Ending the tour counts as one more outlet, after the rest. */
  readonly places: readonly number[];
  readonly slots: readonly number[];
  readonly isOdd: boolean;
}

/** Three lists: the choices for a vertex that needs no more edges, one more, and two more. */
export function choicesOf(outlets: readonly Outlet[], end: EndRule): Choice[][] {
  const all = end === "never" ? outlets : [...outlets, { slot: ENDING, isOdd: false, isRequired: end === "must" }];
  const choice = (...places: number[]): Choice => ({
    places,
    slots: places.map((place) => all[place].slot),
    isOdd: places.filter((place) => all[place].isOdd).length === 1,
  });
  const pairs = all.flatMap((a, first) =>
    all.flatMap((b, second) => (first < second && a.slot !== b.slot ? [choice(first, second)] : [])),
  );
  const isAllowed = ({ slots }: Choice): boolean =>
    all.every(({ slot, isRequired }) => !isRequired || slots.includes(slot));
  return [[choice()], all.map((_, place) => choice(place)), pairs].map((choices) => choices.filter(isAllowed));
}
