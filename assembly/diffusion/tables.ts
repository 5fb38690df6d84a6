// The arrays of assembly/diffusion.ts. The caller sets their addresses.
import { Bytes, Floats, Ints, unset } from "../shared/arrays";

export const OPEN: i8 = -1;

// The graph, as `PricedSlots` in src/engine/types.ts describes it; and each edge's two vertices.
export const starts = unset<Ints>();
export const owners = unset<Ints>();
export const edgeOf = unset<Ints>();
export const backs = unset<Ints>();
export const ends = unset<Ints>();

/** A table's live rows are from `rowStarts[table]` up to `liveEnds[table]`. Those that were dropped lie beyond. */
export const rowStarts = unset<Ints>();
export const liveEnds = unset<Ints>();
/** For each row: the set of its table's columns that are 1, and its own cost. */
export const masks = unset<Ints>();
export const costs = unset<Floats>();
/** The columns of all the tables are numbered together. */
export const columnStarts = unset<Ints>();
export const variableOf = unset<Ints>();
export const tableOf = unset<Ints>();
/** The columns that hold a variable are from `holderStarts[variable]` up to `holderStarts[variable + 1]`. */
export const holderStarts = unset<Ints>();
export const holders = unset<Ints>();
/** What each column adds to the rows that have it. A variable's shares always add up to its weight. */
export const shares = unset<Floats>();
/** For each variable: 0, 1 or OPEN. */
export const values = unset<Bytes>();
/** For each end of a path of chosen edges, the other end. After the vertices comes the number of chosen edges. */
export const mates = unset<Ints>();

/** For each row, how much dearer it is than its table's cheapest; and its weight, which falls as that excess grows. */
export const excesses = unset<Floats>();
export const weights = unset<Floats>();
/** The weight for each excess, in steps of a 32nd of the temperature. */
export const powers = unset<Floats>();
/** For each table, the sum of its rows' weights. */
export const totals = unset<Floats>();
/** For each column, the least excess of the rows without it, and then of those with it. */
export const penalties = unset<Floats>();
/** For each open column, the live rows that have it, and the factor by which their weights have been multiplied. */
export const listStarts = unset<Ints>();
export const listEnds = unset<Ints>();
export const lists = unset<Ints>();
export const factors = unset<Floats>();
/** The open variables; and for each variable, the odds of its being 1 on which its tables last agreed. */
export const frees = unset<Ints>();
export const odds = unset<Floats>();
/** Four numbers for each holder of the variable at hand. */
export const scratch = unset<Floats>();
/** The tables that may have rows to drop. */
export const queue = unset<Ints>();
export const isQueued = unset<Bytes>();
