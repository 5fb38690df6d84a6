// Moves and leaps as they are typed after a flag, on the command line or in a rules line. Undefined is a bad text.
import { NAMED_LEAPS } from "../board/leaper.js";
import type { Leap, LeaperName, Move, Square } from "../board/types.js";

/** Moves are a1-b3 or a1b3, and a1-b3-c5 is two. Bare squares are taken in pairs. */
export function movesIn(text: string): Move[] | undefined {
  const items = text
    .replace(/\s+/g, " ")
    .replace(/ ?(?:-+>?|[:–→]) ?/g, "-")
    .split(/[ ,;]+/)
    .filter(Boolean);
  const chains = items.map((item) => (/^(?:[a-z]+\d+-?)+$/i.test(item) ? (item.match(/[a-z]+\d+/gi) as Square[]) : []));
  if (chains.every(({ length }) => length > 1)) {
    return chains.flatMap((chain) => chain.slice(1).map((to, at): Move => [chain[at], to]));
  }
  if (chains.length % 2 === 1 || chains.some(({ length }) => length !== 1)) return undefined;
  return chains.flatMap(([to], at): Move[] => (at % 2 === 1 ? [[chains[at - 1][0], to]] : []));
}

/** A name; or leaps such as 1,2 or (1,2)+(0,3); or "none". */
export function leapsIn(text: string): Leap[] | undefined {
  const parts = text.toLowerCase().match(/[a-z]+|\d+(?:\s*[,x-]\s*\d+)?|[^\s,;+()[\]]/g) ?? [];
  const leaps: Leap[] = [];
  for (const part of parts) {
    if (Object.hasOwn(NAMED_LEAPS, part)) leaps.push(...NAMED_LEAPS[part as LeaperName]);
    else if (/^\d+\D+\d+$/.test(part)) leaps.push(part.split(/\D+/).map(Number) as unknown as Leap);
    else if (part !== "none") return undefined;
  }
  return parts.length > 0 || /\[\s*\]/.test(text) ? leaps : undefined;
}
