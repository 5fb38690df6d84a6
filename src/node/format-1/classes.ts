// Two of the rules by which 0.1.0 chose one tour of each class. They settle which shard a class is counted in.

import { EdgeSet, edgesAlong } from "../../graph/edge-set.js";
import type { Indices } from "../../graph/types.js";
import { Classes } from "../../instance/canonical.js";

/** As today, but without the keys. */
export class ClassesByNeighbours extends Classes {
  override isCanonical(tours: Indices, from: number): boolean {
    const ties = this.compareEnds(tours[from], tours[from + this.squares.length - 1]);
    return ties === 1 || (ties > 1 && this.leastImage(tours, from, ties) === 0);
  }
}

/** For cycles. Where keys tied, it took the image with the least neighbours, and then that one's first of lowest key. */
export class ClassesByKey extends Classes {
  override isCanonical(tours: Indices, from: number): boolean {
    const { symmetries } = this;
    const cycle = tours.slice(from, from + this.squares.length);
    const least = cycle.map(symmetries[this.leastImage(cycle, 0, -1)]);
    const keys = this.keysOf(least, 0).subarray(0, symmetries.length);
    const chosen = least.map(symmetries[keys.indexOf(Math.min(...keys))]);
    const drawing = new EdgeSet(edgesAlong([...cycle, cycle[0]]));
    return edgesAlong([...chosen, chosen[0]]).every(([a, b]) => drawing.has(a, b));
  }
}
