// The edges that all 2-factors agree on (Dulmage and Mendelsohn). Two 2-factors differ along alternating cycles, and an
// edge lies on such a cycle only if both its vertices are in the same strong component of the residual graph.
import type { Budget } from "../../runtime/budget.js";
import type { Network } from "./network.js";
import { OPEN } from "./propagator.js";

/** Tarjan's search. The residual graph has the open edges: unused from dark to light, and used from light to dark. */
function strongComponents(network: Network, states: Uint8Array, used: Uint8Array, budget: Budget): Int32Array {
  const { starts, incident, across, colours, degrees } = network;
  // A vertex's number is its low link while its component is unfinished, and then that component's root, negated.
  const numbers = new Int32Array(degrees.length);
  const untried = starts.slice();
  const unfinished: number[] = [];
  for (let root = 0; root < degrees.length; root++) {
    for (const path = numbers[root] === 0 ? [root] : []; path.length > 0; budget.tick()) {
      const vertex = path[path.length - 1];
      numbers[vertex] ||= unfinished.push(vertex);
      for (; untried[vertex] < starts[vertex + 1]; untried[vertex]++) {
        const edge = incident[untried[vertex]];
        if (states[edge] !== OPEN || used[edge] !== colours[vertex]) continue;
        const number = numbers[vertex ^ across[edge]];
        if (number === 0) break;
        if (number > 0 && number < numbers[vertex]) numbers[vertex] = number;
      }
      if (untried[vertex] < starts[vertex + 1]) path.push(vertex ^ across[incident[untried[vertex]]]);
      else if (unfinished[numbers[vertex] - 1] === path.pop()) {
        for (const member of unfinished.splice(numbers[vertex] - 1)) numbers[member] = -1 - vertex;
      }
    }
  }
  return numbers;
}

/** The open edges that every 2-factor uses, and those that none uses. `used` must be a 2-factor. */
export function rigidEdges(network: Network, states: Uint8Array, used: Uint8Array, budget: Budget): number[] {
  const { near, across } = network;
  const components = strongComponents(network, states, used, budget);
  const rigid: number[] = [];
  for (let edge = 0; edge < near.length; edge++) {
    if (states[edge] === OPEN && components[near[edge]] !== components[near[edge] ^ across[edge]]) rigid.push(edge);
  }
  return rigid;
}
