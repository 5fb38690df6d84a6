// Keeps the order of the vertices along one open path and some loops, as a worm changes them. The path and each loop is
// a splay tree whose subtrees can be marked as reversed, so a change takes logarithmic time on average.

const NONE = -1;

export class Pieces {
  /** Each vertex's two children, from `2 * vertex` on. */
  private readonly children: Int32Array;
  private readonly parents: Int32Array;
  /** Whether a vertex's subtree is still to be reversed. */
  private readonly isReversed: Uint8Array;
  private readonly ancestors: Int32Array;
  /** The root of the open path's tree. That path runs from the worm's tail to its head. */
  private path = NONE;

  /** Each loop lists its vertices in order. */
  constructor(size: number, loops: readonly (readonly number[])[]) {
    this.children = new Int32Array(2 * size);
    this.parents = new Int32Array(size);
    this.isReversed = new Uint8Array(size);
    this.ancestors = new Int32Array(size);
    for (const loop of loops) this.build(loop, 0, loop.length, NONE);
  }

  /**
   * Returns the vertex after this one on the open path, or -1 if this one is on a loop. It also makes the vertex the
   * root of its tree, which `reverseAfter`, `splitAt` and `absorb` require.
   */
  visit(vertex: number): number {
    this.splay(vertex);
    if (this.path === NONE || (this.path !== vertex && this.parents[this.path] === NONE)) return NONE;
    this.path = vertex;
    return this.outermost(this.children[2 * vertex + 1], 0);
  }

  /** Reverses the part of the open path that comes after a vertex. */
  reverseAfter(vertex: number): void {
    this.isReversed[this.children[2 * vertex + 1]] ^= 1;
  }

  /** Makes a loop of the part of the open path from a vertex on. */
  splitAt(vertex: number): void {
    this.path = this.children[2 * vertex];
    this.parents[this.path] = NONE;
    this.children[2 * vertex] = NONE;
  }

  /** Extends the open path by a loop, from one of its vertices round to `last`, which is next to that vertex. */
  absorb(vertex: number, last: number): void {
    const { children, parents } = this;
    const before = children[2 * vertex];
    let rest = children[2 * vertex + 1];
    if (rest === NONE) {
      rest = before;
    } else if (before !== NONE) {
      parents[rest] = NONE;
      rest = this.outermost(rest, 1);
      this.splay(rest);
      this.attach(rest, 1, before);
    }
    this.attach(vertex, 0, this.path);
    this.attach(vertex, 1, rest);
    if (this.outermost(rest, 0) === last) this.isReversed[rest] ^= 1;
    this.path = vertex;
  }

  /** Makes a loop of the whole open path. */
  close(): void {
    this.path = NONE;
  }

  private build(loop: readonly number[], from: number, to: number, parent: number): number {
    if (from === to) return NONE;
    const middle = (from + to) >> 1;
    const vertex = loop[middle];
    this.parents[vertex] = parent;
    this.children[2 * vertex] = this.build(loop, from, middle, vertex);
    this.children[2 * vertex + 1] = this.build(loop, middle + 1, to, vertex);
    return vertex;
  }

  private attach(parent: number, side: number, child: number): void {
    this.children[2 * parent + side] = child;
    if (child !== NONE) this.parents[child] = parent;
  }

  /** Carries out a vertex's reversal, and leaves those of its children to be done. */
  private settle(vertex: number): void {
    const { children, isReversed } = this;
    const left = children[2 * vertex];
    const right = children[2 * vertex + 1];
    children[2 * vertex] = right;
    children[2 * vertex + 1] = left;
    isReversed[vertex] = 0;
    if (left !== NONE) isReversed[left] ^= 1;
    if (right !== NONE) isReversed[right] ^= 1;
  }

  /** The first vertex of a subtree, for side 0, or its last. */
  private outermost(root: number, side: number): number {
    for (let vertex = root; ; vertex = this.children[2 * vertex + side]) {
      if (this.isReversed[vertex]) this.settle(vertex);
      if (this.children[2 * vertex + side] === NONE) return vertex;
    }
  }

  /** Puts a vertex in its parent's place, and keeps the order. */
  private lift(vertex: number): void {
    const { children, parents } = this;
    const parent = parents[vertex];
    const above = parents[parent];
    const side = Number(children[2 * parent + 1] === vertex);
    const inner = children[2 * vertex + 1 - side];
    children[2 * parent + side] = inner;
    if (inner !== NONE) parents[inner] = parent;
    children[2 * vertex + 1 - side] = parent;
    parents[parent] = vertex;
    parents[vertex] = above;
    if (above !== NONE) children[2 * above + Number(children[2 * above + 1] === parent)] = vertex;
  }

  /** Lifts a vertex to the root of its tree. */
  private splay(vertex: number): void {
    const { children, parents, ancestors, isReversed } = this;
    let depth = 0;
    for (let at = vertex; at !== NONE; at = parents[at]) ancestors[depth++] = at;
    for (let level = depth - 1; level >= 0; level--) if (isReversed[ancestors[level]]) this.settle(ancestors[level]);
    for (; depth > 2; depth -= 2) {
      const parent = parents[vertex];
      const isStraight = (children[2 * parent] === vertex) === (children[2 * parents[parent]] === parent);
      this.lift(isStraight ? parent : vertex);
      this.lift(vertex);
    }
    if (depth === 2) this.lift(vertex);
  }
}
