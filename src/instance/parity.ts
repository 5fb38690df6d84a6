// The one rule of colour: a path alternates, so its ends settle how many vertices of each colour it has.
import type { Graph } from "../graph/graph.js";

/**
 * The colour on which a path finishes, if it begins on `colour` and has `excess` more vertices of colour 0 than of 1.
 * Undefined if there is no such path.
 */
export function otherEndColour(excess: number, colour: number): number | undefined {
  if (excess === 0) return 1 - colour;
  return excess === 1 - 2 * colour ? colour : undefined;
}

/** Whether colour allows a Hamiltonian path with an end on `vertex`, and its other end on `other` if that is given. */
export function coloursAllowEnd({ colouring }: Graph, vertex: number, other?: number): boolean {
  if (!colouring) return true;
  const colour = otherEndColour(colouring.excess, colouring.of(vertex));
  return colour !== undefined && (other === undefined || colour === colouring.of(other));
}
