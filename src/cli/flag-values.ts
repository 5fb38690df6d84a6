// Reads the text that follows a flag. A function named add… serves a flag that may be repeated.

import { InvalidArgumentError } from "commander";
import { NAMED_LEAPS } from "../board/leaper.js";
import { LEAPER_NAMES } from "../board/types.js";
import type { Board, Leap, LeaperName, Move, Shard, Square } from "../index.js";

export function parseSize(text: string): { width: number; height: number } {
  const [, width, height = width] = /^\s*([1-9]\d*)(?:\s*[x×]\s*([1-9]\d*))?\s*$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError("Give width x height as positive integers, such as 8x8 or 5x6.");
  return { width: Number(width), height: Number(height) };
}

export function parseShard(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError("Give index/count, with the index from 0, such as 3/100.");
  return { index: Number(index), count: Number(count) };
}

export function numberParser(allowed: string, accepts: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() === "" || !accepts(Number(text))) throw new InvalidArgumentError(`Give ${allowed}.`);
    return Number(text);
  };
}

export const parsePositiveInteger = numberParser("a positive integer", (n) => Number.isInteger(n) && n > 0);
export const parseDuration = numberParser("a positive number of seconds", (n) => n > 0 && n < Infinity);

export const addSquares = (text: string, earlier: Square[] = []): Square[] =>
  earlier.concat(text.split(/[\s,;]+/).filter(Boolean));

/** Moves are a1-b3 or a1b3, and a1-b3-c5 is two. Bare squares are taken in pairs. */
export function addMoves(text: string, earlier: Move[] = []): Move[] {
  const items = text
    .replace(/\s*(?:-+>?|[:–→])\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean);
  const chains = items.map((item) => (/^(?:[a-z]+\d+-?)+$/i.test(item) ? (item.match(/[a-z]+\d+/gi) as Square[]) : []));
  if (chains.every(({ length }) => length > 1)) {
    return earlier.concat(chains.flatMap((chain) => chain.slice(1).map((to, at): Move => [chain[at], to])));
  }
  if (chains.length % 2 === 0 && chains.every(({ length }) => length === 1)) {
    return earlier.concat(chains.flatMap(([to], at): Move[] => (at % 2 === 1 ? [[chains[at - 1][0], to]] : [])));
  }
  throw new InvalidArgumentError("Give moves joined by commas, such as a1-b3,e4-f6.");
}

/** A name; or leaps such as 1,2 or (1,2)+(0,3), which add up over several flags; or "none". */
export function addLeaps(text: string, earlier: Board["leaper"] = []): Board["leaper"] {
  const parts = text.toLowerCase().match(/[a-z]+|\d+\s*[,x-]\s*\d+|[^\s,;+()[\]]/g) ?? [];
  const leaps = parts.flatMap((part): readonly Leap[] => {
    if (Object.hasOwn(NAMED_LEAPS, part)) return NAMED_LEAPS[part as LeaperName];
    if (/^\d+\D+\d+$/.test(part)) return [part.split(/\D+/).map(Number) as unknown as Leap];
    if (part === "none") return [];
    throw new InvalidArgumentError(`Give ${LEAPER_NAMES.join(", ")}, leaps such as 1,2+0,3, or none.`);
  });
  if (parts.length === 0 && !/\[\s*\]/.test(text))
    throw new InvalidArgumentError("Give a name such as zebra, or none.");
  return [...(earlier as readonly Leap[]), ...leaps];
}

/** Clues are c3=5 or c3:5. */
export function addClues(text: string, earlier: Record<Square, number> = {}): Record<Square, number> {
  const clues = { ...earlier };
  for (const item of text
    .replace(/\s*[=:]\s*/g, "=")
    .split(/[\s,;]+/)
    .filter(Boolean)) {
    const [, square, step] = /^([a-z]+\d+)=(\d+)$/.exec(item.toLowerCase()) ?? [];
    if (!square) throw new InvalidArgumentError("Give square=step, joined by commas, such as a1=1,e4=30.");
    if ((clues[square] ?? Number(step)) !== Number(step)) throw new InvalidArgumentError(`Give ${square} one step.`);
    clues[square] = Number(step);
  }
  return clues;
}
