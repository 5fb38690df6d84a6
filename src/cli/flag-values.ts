// Reads the text that follows a flag. A function named add… serves a flag that may be repeated.

import { InvalidArgumentError } from "commander";
import { LEAPER_NAMES } from "../board/types.js";
import type { Leap, Shard } from "../index.js";
import { leapsIn } from "../notation/values.js";
import { numberOfSeed } from "../runtime/random.js";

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

/** Any spelling of an integer is that integer. Other text stands for the number that the library gives it. */
export function parseSeed(text: string): number {
  if (text.trim() === "") throw new InvalidArgumentError("Give an integer, or any text such as a date.");
  return Number.isSafeInteger(Number(text)) ? Number(text) : numberOfSeed(text);
}

/** Squares are read later, since a graph's names are not known until it has been read. */
export const addText = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function addLeaps(text: string, earlier: Leap[] = []): Leap[] {
  const leaps = leapsIn(text);
  if (!leaps) throw new InvalidArgumentError(`Give ${LEAPER_NAMES.join(", ")}, leaps such as 1,2+0,3, or none.`);
  return earlier.concat(leaps);
}
