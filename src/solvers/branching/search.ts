// Walks the tree depth first, with the kernel below it.
//
// Depth-first search can spend hours below one bad early choice. So when it has found nothing for a while, a finder is
// asked about the earliest choice that has given no tour yet. If there is none below, the choice is dropped. If there
// is, the search starts again from that choice, and goes straight to the tour that was found: its _guide_.

import type { Branching } from "../../engine/branching.js";
import { newBranching } from "../../engine/index.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { Budget } from "../../runtime/budget.js";
import { hash32 } from "../../runtime/random.js";
import type { Slice } from "../batch.js";
import type { ListRequest } from "../lister.js";
import type { MarkRange } from "../marks.js";
import { EVERYTHING, isEverything, rangeAfter } from "../marks.js";
import type { Find } from "../solver.js";
import { isTour } from "../solver.js";
import type { Relabelling } from "./cycle-graph.js";
import { Finisher } from "./finisher.js";
import type { Fork, Tree } from "./tree.js";

// Work is reckoned in the kernel's steps, so that both engines search alike.
const SLICE_STEPS = 2 ** 15;
const STEPS_A_FORK = 64;
/** The work without a tour after which the finder is asked: about what its answer costs. */
const PATIENCE = { steps: 20_000, stepsAVertex: 500 };
/** The steps of its budget that the finder gets. Both this and the patience double whenever it cannot answer. */
const FINDER_STEPS = 256;
/** A guide is followed until so few vertices are visible that no search of them can take long. */
const GUIDED_ABOVE = 24;
const PROGRESS_LEVELS = 8;

/** A fork on the way to the one at hand. */
interface Level {
  fork: Fork;
  readonly range: MarkRange;
  /** Those still to try, the next last. Undefined while the kernel has the fork, or before it is visited. */
  choices?: number[];
  choiceCount: number;
  /** A cycle that lies below, as the exits of its ports. */
  guide?: Uint16Array;
  /** The finder may be asked about it once there have been this many rescues. */
  nextAsked: number;
}

const isInGuide = (guide: Level["guide"], { vertex }: Fork, choice: number): boolean =>
  guide !== undefined && (guide[2 * vertex] >> 1 === choice || guide[2 * vertex + 1] >> 1 === choice);

export interface Work {
  /** Rescues the search from choices that have no tour below them. */
  readonly find: Find;
  readonly request: ListRequest;
  readonly budget: Budget;
  /** If not, a slice has only its count. */
  readonly writes: boolean;
  readonly relabelling?: Relabelling;
}

export class BranchingSearch {
  private readonly work: Work;
  private readonly kernel: Branching;
  private readonly tree: Tree;
  private readonly finisher: Finisher;
  private readonly directions: number;
  private readonly tourLength: number;
  private readonly levels: Level[] = [];
  /** This many levels, from the first, have had a tour below them. */
  private fruitful = 0;
  /** Since the last tour or rescue. */
  private stepsInVain = 0;
  private rescues = 0;
  private effort = 1;
  private isKernelBusy = false;
  private images: readonly number[] = [];

  /** The search uses up the tree, which must be at its root. */
  constructor(tree: Tree, work: Work, range: MarkRange) {
    this.tree = tree;
    this.work = work;
    this.directions = tree.graph.instance.reversible && !work.request.undirected ? 2 : 1;
    const spelling = tree.graph.spellingOf(tree.symmetries.mappings, work.relabelling);
    this.tourLength = spelling.lead.length + spelling.labelled - Number(spelling.rootPlace === "none");
    this.kernel = newBranching(work.request, spelling);
    this.kernel.exits.set(tree.paths.exits);
    tree.paths.exits = this.kernel.exits;
    this.finisher = new Finisher(this.kernel, this.tree);
    if (this.tree.root && range[1].length > 0) this.push(this.tree.root, range, undefined);
  }

  *slices(): Generator<Slice, void> {
    const { kernel, levels } = this;
    let isLent = false;
    try {
      // The first slice ends at the first tour, so that it comes at once. It is copied, so that a caller who wants no
      // more frees the kernel for the next listing.
      const first = this.slice(true);
      yield { ...first, indices: first.indices.slice() };
      isLent = true;
      while (levels.length > 0) yield this.slice(false);
      isLent = false;
    } finally {
      if (!isLent) kernel.release();
    }
  }

  private slice(isFirst: boolean): Slice {
    const { kernel, levels, directions } = this;
    const { writes } = this.work;
    const { size } = this.tree.graph;
    let [cycles, alike] = [0, this.images.length * directions];
    for (let left = SLICE_STEPS; left > 0 && levels.length > 0 && !(isFirst && cycles > 0); ) {
      let steps = STEPS_A_FORK;
      if (!this.isKernelBusy) this.step();
      else {
        steps = kernel.run(isFirst ? STEPS_A_FORK : left, writes);
        const found = kernel.foundCount();
        cycles += found * this.images.length;
        if (alike !== this.images.length * directions) alike = 1;
        if (found > 0) {
          this.fruitful = levels.length;
          this.stepsInVain = -steps;
        }
        if (kernel.isWriting()) left = 0;
        else if (kernel.frameCount() === 0) this.pop();
      }
      left -= steps;
      this.stepsInVain += steps;
      if (this.stepsInVain > this.effort * (PATIENCE.steps + PATIENCE.stepsAVertex * size)) {
        this.rescue();
        left = 0;
      }
    }
    const [indices, length] = [kernel.take(), this.tourLength];
    const count = writes ? indices.length / length : cycles * directions;
    return { count, length, indices, alike, progress: this.progress() };
  }

  /** As if all the choices of a level had equally many tours. */
  private progress(): number {
    let [done, share] = [0, 1];
    for (const { choices, choiceCount } of this.levels.slice(0, PROGRESS_LEVELS)) {
      if (!choices || choices.length === choiceCount) break;
      share /= choiceCount;
      done += share * (choiceCount - choices.length - 1);
    }
    return this.levels.length > 0 ? done : 1;
  }

  private push(fork: Fork, range: MarkRange, guide: Level["guide"]): void {
    this.levels.push({ fork, range, choices: undefined, choiceCount: 0, guide, nextAsked: 0 });
  }

  private pop(): void {
    this.levels.pop();
    this.isKernelBusy = false;
    this.fruitful = Math.min(this.fruitful, this.levels.length);
  }

  /** Visits the last level, or takes its next choice. */
  private step(): void {
    const level = this.levels[this.levels.length - 1];
    if (!level.choices && !this.visit(level)) return;
    const { fork, range, guide, choices } = level;
    const choice = choices?.pop();
    if (choice === undefined) {
      this.pop();
      return;
    }
    const rest = range === EVERYTHING ? range : rangeAfter(range, choice);
    const next = rest && this.tree.enter(fork, choice);
    level.guide = undefined;
    if (next)
      this.push(next, isEverything(rest) ? EVERYTHING : rest, isInGuide(guide, fork, choice) ? guide : undefined);
  }

  /** Lists a new level's choices; or gives the level to the kernel, and returns false. */
  private visit(level: Level): boolean {
    const { tree, finisher } = this;
    const { paths } = tree;
    const { fork, range, guide } = level;
    // The kernel lists all that lies below, so it cannot have a fork that a mark or an orbit still divides.
    const isFree =
      fork.images && fork.lower === undefined && (paths.isWhole ? range[0].length === 0 : isEverything(range));
    if (isFree && fork.depth > 0 && paths.visibleCount <= (guide ? GUIDED_ABOVE : MAX_VERTICES)) {
      const crowded = finisher.crowdedVertex();
      if (crowded === undefined) {
        this.setImages(fork.images);
        finisher.begin();
        this.isKernelBusy = true;
        return false;
      }
      level.fork = { ...fork, vertex: crowded };
    }
    level.choices = this.orderedChoices(level);
    level.choiceCount = level.choices.length;
    return true;
  }

  private orderedChoices({ fork, guide }: Level): number[] {
    const { tree } = this;
    // The guide's lower neighbour comes first, and then Warnsdorff's order. That order is symmetric, so in an orbit it
    // would begin with the few cycles that are their own images. There the first vertex, which must have the least
    // edges, goes in rising order, and the others are shuffled.
    const isShuffled = !fork.images && tree.symmetries.plan.orbits.every(([first]) => first !== fork.vertex);
    function rankOf(choice: number): number {
      if (isInGuide(guide, fork, choice)) return choice - 2 ** 16;
      if (isShuffled) return hash32(choice + tree.graph.size * fork.depth) >>> 16;
      return fork.images ? tree.paths.slacks[choice] : choice;
    }
    return tree.choicesAt(fork).sort((a, b) => rankOf(b) - rankOf(a) || b - a);
  }

  private setImages(images: readonly number[]): void {
    if (images === this.images) return;
    const { directions } = this;
    const { graph, symmetries } = this.tree;
    // A path that is given only its end has that end on the root's first edge.
    const isFromEnd = graph.instance.first === undefined && graph.instance.lasts !== undefined;
    this.images = images;
    for (let at = 0; at < images.length * directions; at++) {
      const symmetry = images[Math.floor(at / directions)];
      this.kernel.setImage(at, symmetry, symmetries.sourceOf(symmetry, graph.root), isFromEnd || at % directions > 0);
    }
  }

  /** Asks the finder about the highest level that has had no tour below it. */
  private rescue(): void {
    const { levels, tree } = this;
    const { graph } = tree;
    const isOpen = (level: Level, at: number): boolean => at >= this.fruitful && level.nextAsked <= this.rescues;
    this.stepsInVain = 0;
    this.rescues++;
    if (this.isKernelBusy && !levels.some(isOpen)) this.takeBack();
    const at = levels.findIndex(isOpen);
    if (at < 0) return;
    const level = levels[at];
    const { vertex, lower, depth } = level.fork;
    const edges =
      at === 0 ? graph.required : tree.paths.edges(depth).concat(lower === undefined ? [] : [[vertex, lower]]);
    const { find, request, budget } = this.work;
    const finding = find(
      graph.instanceWith(edges),
      { engine: request.engine },
      budget.limitedTo(this.effort * FINDER_STEPS),
    );
    level.nextAsked = finding === "unknown" ? 2 * this.rescues : Infinity;
    if (finding === "unknown") {
      this.effort *= 2;
      return;
    }
    while (levels.length > at) this.pop();
    if (!isTour(finding)) return;
    const guide = graph.exitsOf(finding);
    tree.paths.undo(depth);
    levels.push({ ...level, choices: undefined, guide: at === 0 ? tree.symmetries.leastImage(guide) : guide });
  }

  /** Puts the kernel's forks in place of its level, and takes again the choice under which it found nothing. */
  private takeBack(): void {
    const { levels } = this;
    const { images } = levels[levels.length - 1].fork;
    const isFruitful = this.fruitful === levels.length;
    this.pop();
    for (const [fork, choices] of this.finisher.takeBack(images))
      levels.push({
        fork,
        range: EVERYTHING,
        choices,
        choiceCount: choices.length,
        guide: undefined,
        nextAsked: Infinity,
      });
    if (isFruitful) this.fruitful = levels.length;
    const { fork, choices } = levels[levels.length - 1];
    const next = this.tree.enterEdge(fork, choices?.pop() as number);
    if (next) this.push(next, EVERYTHING, undefined);
  }
}
