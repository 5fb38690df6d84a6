// Nogoods: sets of choices that no Hamiltonian cycle makes all together. Once all but one are made, the opposite of the
// last is forced. A nogood is _watched_ by two choices not yet made, and is looked at only when one of the two is made.
import type { Decision } from "./propagator.js";
import { IN, OPEN, OUT } from "./propagator.js";

/** An edge and a choice for it, as one number. */
export type Literal = number;
export type Nogood = Literal[];

export const literalOf = (edge: number, state: number): Literal => 2 * edge + Number(state === OUT);
export const edgeOf = (literal: Literal): number => literal >> 1;
export const oppositeOf = (literal: Literal): Decision => (literal & 1 ? IN : OUT);

export class Nogoods {
  private readonly states: Uint8Array;
  /** A nogood is watched by its first two literals. */
  private readonly watchers = new Map<Literal, Nogood[]>();

  constructor(states: Uint8Array) {
    this.states = states;
  }

  /** The nogood's first two literals must be the last to have come true. */
  add(nogood: Nogood): void {
    if (nogood.length > 1) for (const literal of nogood.slice(0, 2)) this.watch(literal, nogood);
  }

  /**
   * Must be called for each edge that is decided. It calls `refute` with each nogood whose literals, except perhaps the
   * first, are now all true, and stops if `refute` returns a conflict.
   */
  notice(edge: number, refute: (nogood: Nogood) => number[] | undefined): number[] | undefined {
    const { states } = this;
    const literal = literalOf(edge, states[edge]);
    const watching = this.watchers.get(literal) ?? [];
    for (let at = watching.length - 1; at >= 0; at--) {
      const nogood = watching[at];
      if (nogood[0] === literal) [nogood[0], nogood[1]] = [nogood[1], literal];
      if (states[edgeOf(nogood[0])] === oppositeOf(nogood[0])) continue;
      let next = 2;
      while (next < nogood.length && this.holds(nogood[next])) next++;
      if (next < nogood.length) {
        [nogood[1], nogood[next]] = [nogood[next], literal];
        this.watch(nogood[1], nogood);
        watching[at] = watching[watching.length - 1];
        watching.pop();
        continue;
      }
      const conflict = refute(nogood);
      if (conflict) return conflict;
    }
    return undefined;
  }

  private holds(literal: Literal): boolean {
    const state = this.states[edgeOf(literal)];
    return state !== OPEN && state !== oppositeOf(literal);
  }

  private watch(literal: Literal, nogood: Nogood): void {
    const watching = this.watchers.get(literal);
    if (watching) watching.push(nogood);
    else this.watchers.set(literal, [nogood]);
  }
}
