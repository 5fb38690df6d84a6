// Counts as JSON, in decimal.

import type { Counts } from "../../solvers/sweep/counts.js";

type Decimals = [key: number, count: string][];

/** A table that is empty is left out. */
export interface CountsData {
  readonly total: string;
  readonly byEnd?: Decimals;
  readonly byMove?: Decimals;
  readonly byHeight?: Decimals;
}

const TABLES = ["byEnd", "byMove", "byHeight"] as const;

export function toCountsData(counts: Counts): CountsData {
  const tables = TABLES.filter((table) => counts[table].size > 0).map((table) => [
    table,
    Array.from(counts[table], ([key, count]) => [key, String(count)]),
  ]);
  return { total: String(counts.total), ...Object.fromEntries(tables) };
}

export function toCounts(data: CountsData): Counts {
  const tables = TABLES.map((table) => [table, new Map(data[table]?.map(([key, count]) => [key, BigInt(count)]))]);
  return { total: BigInt(data.total), ...Object.fromEntries(tables) };
}
