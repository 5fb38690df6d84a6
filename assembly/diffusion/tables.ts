// The arrays of assembly/diffusion.ts. The caller sets their addresses.
import { Bytes, Floats, Ints, unset } from "../shared/arrays";

export const OPEN: i8 = -1;

// The graph, as `PricedSlots` in src/engine/annealing.ts describes it; and each edge's two vertices.
export let starts = unset<Ints>();
export let owners = unset<Ints>();
export let edgeOf = unset<Ints>();
export let backs = unset<Ints>();
export let ends = unset<Ints>();

/** A table's live rows are from `rowStarts[table]` up to `liveEnds[table]`. Those that were dropped lie beyond. */
export let rowStarts = unset<Ints>();
export let liveEnds = unset<Ints>();
/** For each row: the set of its table's columns that are 1, and its own cost. */
export let masks = unset<Ints>();
export let costs = unset<Floats>();
/** The columns of all the tables are numbered together. */
export let columnStarts = unset<Ints>();
export let variableOf = unset<Ints>();
export let tableOf = unset<Ints>();
/** The columns that hold a variable are from `holderStarts[variable]` up to `holderStarts[variable + 1]`. */
export let holderStarts = unset<Ints>();
export let holders = unset<Ints>();
/** What each column adds to the rows that have it. A variable's shares always add up to its weight. */
export let shares = unset<Floats>();
/** For each variable: 0, 1 or OPEN. */
export let values = unset<Bytes>();
/** For each end of a path of chosen edges, the other end. After the vertices comes the number of chosen edges. */
export let mates = unset<Ints>();
/** The tables that had several live rows, and the variables that were open, when they were last looked at. */
export let unsettled = unset<Ints>();
export let frees = unset<Ints>();
/** The lengths of those two lists, and what the other tables cost. */
export let tally = unset<Floats>();

/** For each row, how much dearer it is than its table's cheapest; and its weight, which falls as that excess grows. */
export let excesses = unset<Floats>();
export let weights = unset<Floats>();
/** The weight for each excess, in steps of a 32nd of the temperature. */
export let powers = unset<Floats>();
/** For each table, the sum of its rows' weights. */
export let totals = unset<Floats>();
/** For each column, the least excess of the rows without it, and then of those with it. */
export let penalties = unset<Floats>();
/** For each open column, the live rows that have it, and the factor by which their weights have been multiplied. */
export let listStarts = unset<Ints>();
export let listEnds = unset<Ints>();
export let lists = unset<Ints>();
export let factors = unset<Floats>();
/** For each variable, the odds of its being 1 on which its tables last agreed. */
export let odds = unset<Floats>();
/** Four numbers for each holder of the variable at hand. */
export let scratch = unset<Floats>();
/** The tables that may have rows to drop. */
export let queue = unset<Ints>();
export let isQueued = unset<Bytes>();
