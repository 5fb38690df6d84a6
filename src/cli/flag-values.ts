// Reads the text that follows a flag. A function named add… serves a flag that may be repeated.

import { InvalidArgumentError } from "commander";
import { LEAPER_NAMES } from "../board/types.js";
import type { Leap, Move, Shard, Square } from "../index.js";
import { leapsIn, movesIn } from "../notation/values.js";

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

export function addMoves(text: string, earlier: Move[] = []): Move[] {
  const moves = movesIn(text);
  if (!moves) throw new InvalidArgumentError("Give moves joined by commas, such as a1-b3,e4-f6.");
  return earlier.concat(moves);
}

export function addLeaps(text: string, earlier: Leap[] = []): Leap[] {
  const leaps = leapsIn(text);
  if (!leaps) throw new InvalidArgumentError(`Give ${LEAPER_NAMES.join(", ")}, leaps such as 1,2+0,3, or none.`);
  return earlier.concat(leaps);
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
