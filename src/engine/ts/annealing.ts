// The twin of assembly/annealing.ts, which explains the method.

import { Random } from "../../runtime/random.js";
import type { Annealing, AnnealingTables } from "../annealing.js";
import { KICKS } from "../annealing.js";

class TsAnnealing implements Annealing {
  readonly tables: AnnealingTables;
  private random = new Random(0);
  private cost = 0;
  private readonly crossingCost: number;
  private readonly movableCount: number;
  private pivotCount = 0;
  private head = 0;
  private tail = 0;
  private age = 0;

  constructor(tables: AnnealingTables, crossingCost: number) {
    this.tables = tables;
    this.crossingCost = crossingCost;
    this.movableCount = tables.movable.length;
  }

  begin(cost: number, random: readonly number[]): void {
    const { links, movable, loads, edgeOf } = this.tables;
    this.cost = cost;
    this.random = new Random(random);
    const slot = links[2 * movable[0]];
    this.open(loads[edgeOf[slot]] === -Infinity ? links[2 * movable[0] + 1] : slot);
  }

  run(steps: number, temperature: number, toll: number, toBeat: number): number {
    const { starts, owners, edgeOf, backs, turnRows, turns, links, loads, tolls, places, pivots, kicks } = this.tables;
    const { random, movableCount } = this;
    for (let step = 0; step < steps; step++) {
      if (++this.age > 16 * movableCount) this.renumber();
      const { tail } = this;
      const bits = random.next();
      const kept = links[2 * tail];
      let slot = starts[tail] + (((bits & 0xffff) * (starts[tail + 1] - starts[tail] - 1)) >>> 16);
      slot += Number(slot >= kept);
      tolls[tail] += toll;
      const back = backs[slot];
      const pivot = owners[back];
      const row = turnRows[back];
      const added = loads[edgeOf[slot]] + turns[turnRows[slot] + kept];
      const one = links[2 * pivot];
      const allowed = temperature * kicks[(bits >>> 16) & (KICKS - 1)] + this.tollAt(tail);
      if (pivot === this.head) {
        toBeat = this.close(slot, added + turns[row + one], allowed, toBeat);
        continue;
      }
      const other = links[2 * pivot + 1];
      const base = added - turns[turnRows[one] + other];
      const oneEnd = owners[backs[one]];
      const otherEnd = owners[backs[other]];
      const oneChange = base + turns[row + other] - this.saving(backs[one]);
      const otherChange = base + turns[row + one] - this.saving(backs[other]);
      const allowsOne = oneChange + this.tollAt(oneEnd) <= allowed;
      const allowsOther = otherChange + this.tollAt(otherEnd) <= allowed;
      if (!allowsOne && !allowsOther) continue;
      let place = places[pivot];
      let onePlace = places[oneEnd];
      const { pivotCount } = this;
      for (let at = 0; at < pivotCount; at++) {
        const after = pivots[at];
        place += (movableCount + after - 2 * place) & ((after - place) >> 31);
        onePlace += (movableCount + after - 2 * onePlace) & ((after - onePlace) >> 31);
      }
      const dropsOne = onePlace > place;
      if (!(dropsOne ? allowsOne : allowsOther)) continue;
      const dropped = dropsOne ? one : other;
      this.cost += dropsOne ? oneChange : otherChange;
      links[2 * pivot + Number(!dropsOne)] = back;
      links[2 * tail + 1] = slot;
      this.tail = this.detach(backs[dropped]);
      this.shiftLoads(slot, this.crossingCost);
      this.shiftLoads(dropped, -this.crossingCost);
      if (pivotCount > 0 && pivots[pivotCount - 1] === place) this.pivotCount--;
      else pivots[this.pivotCount++] = place;
      if (this.pivotCount === pivots.length) this.renumber();
    }
    return toBeat;
  }

  private tollAt(vertex: number): number {
    const { tolls, xs, ys } = this.tables;
    return tolls[vertex] + Math.abs(xs[vertex] - xs[this.head]) + Math.abs(ys[vertex] - ys[this.head]);
  }

  private saving(slot: number): number {
    const { owners, edgeOf, turnRows, turns, links, loads } = this.tables;
    const at = 2 * owners[slot];
    return loads[edgeOf[slot]] + (links[at + 1] < 0 ? 0 : turns[turnRows[links[at]] + links[at + 1]]);
  }

  private detach(slot: number): number {
    const { owners, links } = this.tables;
    const at = 2 * owners[slot];
    links[at] ^= links[at + 1] ^ slot;
    links[at + 1] = -1;
    return owners[slot];
  }

  private shiftLoads(slot: number, change: number): void {
    const { edgeOf, crossingStarts, crossers, loads } = this.tables;
    const end = crossingStarts[edgeOf[slot] + 1];
    for (let at = crossingStarts[edgeOf[slot]]; at < end; at++) loads[crossers[at]] += change;
  }

  private close(slot: number, added: number, allowed: number, toBeat: number): number {
    const { links, bestLinks, backs, owners, tolls, movable } = this.tables;
    const { head, tail } = this;
    const total = this.cost + added;
    if (total < toBeat) {
      bestLinks.set(links);
      bestLinks[2 * tail + 1] = slot;
      bestLinks[2 * head + 1] = backs[slot];
      toBeat = total;
    }
    if (4 * this.age < this.movableCount) return toBeat;
    const bits = this.random.next();
    const chosen = links[2 * movable[(bits >>> 1) % this.movableCount] + (bits & 1)];
    if (chosen < 0) return toBeat;
    const paid = tolls[owners[chosen]] + tolls[owners[backs[chosen]]] - tolls[head];
    if (added - this.edgeSaving(chosen) + paid > allowed) return toBeat;
    links[2 * tail + 1] = slot;
    links[2 * head + 1] = backs[slot];
    this.cost = total;
    this.shiftLoads(slot, this.crossingCost);
    this.open(chosen);
    return toBeat;
  }

  private edgeSaving(slot: number): number {
    const { backs, loads, edgeOf } = this.tables;
    const load = loads[edgeOf[slot]];
    return load === -Infinity ? load : this.saving(slot) + this.saving(backs[slot]) - load;
  }

  private open(slot: number): void {
    const { backs } = this.tables;
    this.cost -= this.edgeSaving(slot);
    this.head = this.detach(slot);
    this.tail = this.detach(backs[slot]);
    this.shiftLoads(slot, -this.crossingCost);
    this.renumber();
  }

  private renumber(): void {
    const { links, backs, owners, places } = this.tables;
    const { head, tail, movableCount } = this;
    if (this.random.next() < 0) {
      this.head = tail;
      this.tail = head;
    }
    for (let place = 0, vertex = this.head, entry = -1; place < movableCount; place++) {
      places[vertex] = place;
      if (place === movableCount - 1) break;
      entry = backs[links[2 * vertex] ^ links[2 * vertex + 1] ^ entry];
      vertex = owners[entry];
    }
    this.pivotCount = 0;
    this.age = 0;
  }
}

export const tsAnnealing = (tables: AnnealingTables, crossingCost: number): Annealing =>
  new TsAnnealing(tables, crossingCost);
