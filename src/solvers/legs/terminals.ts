// Waypoints cut a tour into _legs_. Close the tour into a cycle, through a dummy vertex if it is a path. The waypoints
// are then in order just if the _terminals_ come round that cycle in order, one way or the other, and so each leg must
// join two terminals that are next to each other in their list.

import type { Instance } from "../../instance/instance.js";
import { freeWaypointsOf } from "../../rules/through/rule.js";
import type { Solver } from "../solver.js";

export const LEGS: Solver = { honours: ["through"], needs: "through" };

export const DUMMY = -1;

/** The anchor or `DUMMY`, and then the waypoints with any end that fixes the direction. There are at least three. */
export function terminalsOf(instance: Instance): number[] {
  const { anchor, first, end } = instance;
  const waypoints = freeWaypointsOf(instance);
  if (anchor !== undefined) return [anchor, ...waypoints];
  if (first !== undefined) return [DUMMY, first, ...waypoints];
  return end === undefined ? [DUMMY, ...waypoints] : [DUMMY, ...waypoints, end];
}

/** The leg that joins two of `count` terminals, or -1 if there is none. Leg n leads from terminal n to the next. */
export function legBetween(one: number, other: number, count: number): number {
  if (other === (one + 1) % count) return one;
  return one === (other + 1) % count ? other : -1;
}
