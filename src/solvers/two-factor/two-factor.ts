// A 2-factor: edges that give each vertex its degree and keep to the choices made, but may form many cycles. It is a
// flow from the dark vertices to the light, and after a choice is mended along paths of alternately unused and used
// edges. If no 2-factor keeps to the choices, no Hamiltonian cycle does.
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Network } from "./network.js";
import type { Propagator } from "./propagator.js";
import { IN, OPEN, OUT } from "./propagator.js";

/** `fill` takes one step of its budget for about this many vertices visited. */
const VISITS_A_STEP = 100_000;

export class TwoFactor {
  readonly used: Uint8Array;
  /** Each vertex's used edges, from `firstLink(vertex)` on. That is `2 * vertex` for all but a second slack vertex. */
  readonly links: Int32Array;
  /** How many used edges each vertex has. */
  readonly loads: Int32Array;
  /** After `fill` fails: a Hall violator, dark vertices that need more edges than their neighbours can give. */
  violator: Int32Array = new Int32Array(0);
  private readonly network: Network;
  private readonly states: Uint8Array;
  private readonly random: Random;
  /** Every dark vertex that is short of its degree is here. */
  private readonly short: number[] = [];
  private readonly queue: Int32Array;
  private readonly cameBy: Int32Array;
  private readonly seenIn: Int32Array;
  private searches = 0;
  private visits = 0;

  constructor(network: Network, states: Uint8Array, random: Random) {
    const { degrees, near, firstSlack } = network;
    this.network = network;
    this.states = states;
    this.random = random;
    this.used = new Uint8Array(near.length);
    this.links = new Int32Array(degrees.subarray(firstSlack).reduce((sum, degree) => sum + degree, 2 * firstSlack));
    this.loads = new Int32Array(degrees.length);
    this.queue = new Int32Array(degrees.length);
    this.cameBy = new Int32Array(degrees.length);
    this.seenIn = new Int32Array(degrees.length);
  }

  /** A first guess: each vertex in turn takes the neighbours that have the fewest edges left to choose from. */
  fillGreedily(budget: Budget): void {
    const { states, used, loads, random } = this;
    const { starts, incident, across, degrees, colours, firstDummy, firstDummyEdge } = this.network;
    const chances = new Int16Array(firstDummy);
    for (let vertex = 0; vertex < firstDummy; vertex++) chances[vertex] = starts[vertex + 1] - starts[vertex];
    for (let vertex = 0; vertex < firstDummy; vertex++) {
      while (loads[vertex] < 2) {
        let best = -1;
        let fewest = Infinity;
        for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
          const edge = incident[at];
          const other = vertex ^ across[edge];
          if (edge >= firstDummyEdge || states[edge] !== OPEN || used[edge] || loads[other] === 2) continue;
          const spare = 4 * (chances[other] + loads[other]) + random.below(6);
          if (spare < fewest) [best, fewest] = [edge, spare];
        }
        if (best < 0) break;
        this.use(best);
      }
      for (let at = starts[vertex]; at < starts[vertex + 1] && incident[at] < firstDummyEdge; at++) {
        chances[vertex ^ across[incident[at]]]--;
      }
      budget.tick();
    }
    for (let vertex = degrees.length - 1; vertex >= 0; vertex--) {
      if (colours[vertex] === 0 && loads[vertex] < degrees[vertex]) this.short.push(vertex);
    }
  }

  /** Applies the choices made since the trail had length `from`. Undoing a choice needs no change to the 2-factor. */
  follow({ trail }: Propagator, from: number): void {
    const { states, used } = this;
    const { near, across } = this.network;
    for (let at = from; at < trail.length; at++)
      if (states[trail[at]] === OUT && used[trail[at]]) this.release(trail[at]);
    for (let at = from; at < trail.length; at++) {
      const edge = trail[at];
      if (states[edge] !== IN || used[edge]) continue;
      this.makeRoom(near[edge]);
      this.makeRoom(near[edge] ^ across[edge]);
      this.use(edge);
    }
  }

  /** Gives every vertex its degree. False if that is impossible. */
  fill(budget: Budget): boolean {
    const { short, loads } = this;
    while (short.length > 0) {
      const vertex = short[short.length - 1];
      if (loads[vertex] === this.network.degrees[vertex]) short.pop();
      else if (!this.augment(vertex)) return false;
      if (this.visits < VISITS_A_STEP) continue;
      this.visits = 0;
      budget.check();
    }
    return true;
  }

  /** After `fill` fails: the decided edges round the violator that are enough to leave it short of edges. */
  violatorsCut(): number[] {
    const { states, links, loads, cameBy, seenIn, searches } = this;
    const { starts, incident, across } = this.network;
    const cut: number[] = [];
    for (const dark of this.violator) {
      for (let at = starts[dark]; at < starts[dark + 1]; at++) {
        const edge = incident[at];
        const light = dark ^ across[edge];
        if (seenIn[light] !== searches) {
          if (states[edge] === OUT) cut.push(edge);
        } else if (cameBy[light] === edge) {
          for (let link = this.firstLink(light), end = link + loads[light]; link < end; link++) {
            if (seenIn[light ^ across[links[link]]] !== searches) cut.push(links[link]);
          }
        }
      }
    }
    return cut;
  }

  use(edge: number): void {
    const a = this.network.near[edge];
    const b = a ^ this.network.across[edge];
    this.used[edge] = 1;
    this.links[this.firstLink(a) + this.loads[a]++] = edge;
    this.links[this.firstLink(b) + this.loads[b]++] = edge;
  }

  /** The caller must give each of the edge's two vertices another edge. */
  drop(edge: number): void {
    const a = this.network.near[edge];
    this.used[edge] = 0;
    this.unlink(a, edge);
    this.unlink(a ^ this.network.across[edge], edge);
  }

  private firstLink(vertex: number): number {
    const { firstSlack, degrees } = this.network;
    return vertex <= firstSlack ? 2 * vertex : 2 * firstSlack + degrees[firstSlack];
  }

  private unlink(vertex: number, edge: number): void {
    const { links } = this;
    const first = this.firstLink(vertex);
    let at = first;
    while (links[at] !== edge) at++;
    links[at] = links[first + --this.loads[vertex]];
  }

  /** Drops an edge, and leaves its dark vertex for `fill` to mend. */
  private release(edge: number): void {
    const { near, across, colours } = this.network;
    this.drop(edge);
    this.short.push(colours[near[edge]] === 0 ? near[edge] : near[edge] ^ across[edge]);
  }

  private makeRoom(vertex: number): void {
    const degree = this.network.degrees[vertex];
    if (this.loads[vertex] < degree) return;
    const first = this.firstLink(vertex);
    let at = this.random.below(degree);
    while (this.states[this.links[first + at]] === IN) at = (at + 1) % degree;
    this.release(this.links[first + at]);
  }

  /**
   * Gives `root` one more edge. It searches breadth first, out from dark vertices by unused edges and back by used
   * edges, for a light vertex that is short of its degree.
   */
  private augment(root: number): boolean {
    const { states, used, links, loads, queue, cameBy, seenIn } = this;
    const { starts, incident, across, degrees, firstDummy } = this.network;
    const search = ++this.searches;
    // A dummy vertex reaches half the board, so it waits until nothing nearer is left.
    const waiting: number[] = [];
    let length = 1;
    queue[0] = root;
    seenIn[root] = search;
    for (let head = 0; head < length || waiting.length > 0; head++) {
      if (head === length) queue[length++] = waiting.pop() as number;
      const dark = queue[head];
      const degree = starts[dark + 1] - starts[dark];
      for (let left = degree, at = head === 0 ? this.random.below(degree) : 0; left > 0; left--) {
        const edge = incident[starts[dark] + at];
        if (++at === degree) at = 0;
        const light = dark ^ across[edge];
        if (states[edge] !== OPEN || used[edge] || seenIn[light] === search) continue;
        seenIn[light] = search;
        cameBy[light] = edge;
        if (loads[light] < degrees[light]) {
          this.visits += length;
          this.flip(root, light);
          return true;
        }
        for (let link = this.firstLink(light), end = link + loads[light]; link < end; link++) {
          const next = light ^ across[links[link]];
          if (states[links[link]] !== OPEN || seenIn[next] === search) continue;
          seenIn[next] = search;
          cameBy[next] = links[link];
          if (next < firstDummy) queue[length++] = next;
          else waiting.push(next);
        }
      }
    }
    this.violator = queue.subarray(0, length);
    return false;
  }

  private flip(root: number, light: number): void {
    const { cameBy } = this;
    const { across } = this.network;
    for (;;) {
      const taken = cameBy[light];
      const dark = light ^ across[taken];
      if (dark !== root) this.drop(cameBy[dark]);
      this.use(taken);
      if (dark === root) return;
      light = dark ^ across[cameBy[dark]];
    }
  }
}
