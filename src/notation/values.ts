// Squares, moves, clues and leaps as they are typed after a flag, on the command line or in a rules line. Undefined is a
// bad text. With `named`, the squares are that graph's vertices, and a text that names another throws.
import { NAMED_LEAPS } from "../board/leaper.js";
import type { Named } from "../board/named-graph.js";
import type { Leap, LeaperName, Move, Square } from "../board/types.js";
import { DASHES, piecesIn, verticesIn } from "./vertices.js";

/** Squares may have arrows between them, as waypoints often do. */
export const squareListIn = (text: string, named?: Named): Square[] =>
  named ? verticesIn(text, named) : text.split(/(?:[\s,;>→]|-+>|(?<=\d)-(?=[a-z]))+/i).filter(Boolean);

/** The runs of squares that dashes or arrows join. A run is empty where a word is not squares. */
function chainsIn(text: string, named?: Named): Square[][] {
  if (named) {
    const chains: Square[][] = [[]];
    for (const { name, after } of piecesIn(text, named, DASHES)) {
      chains[chains.length - 1].push(name);
      if (!/[^\s,;]/.test(after)) chains.push([]);
    }
    return chains.filter(({ length }) => length > 0);
  }
  return text
    .replace(/\s+/g, " ")
    .replace(/ ?(?:-+>?|[:–→>]) ?/g, "-")
    .split(/[ ,;]+/)
    .filter(Boolean)
    .map((item) => (/^(?:[a-z]+\d+-?)+$/i.test(item) ? (item.match(/[a-z]+\d+/gi) as Square[]) : []));
}

/** Moves are a1-b3 or a1b3, and a1-b3-c5 is two. Bare squares are taken in pairs. */
export function movesIn(text: string, named?: Named): Move[] | undefined {
  const chains = chainsIn(text, named);
  if (chains.every(({ length }) => length > 1)) {
    return chains.flatMap((chain) => chain.slice(1).map((to, at): Move => [chain[at], to]));
  }
  if (chains.length % 2 === 1 || chains.some(({ length }) => length !== 1)) return undefined;
  return chains.flatMap(([to], at): Move[] => (at % 2 === 1 ? [[chains[at - 1][0], to]] : []));
}

const STEP = [/\s*[=:]\s*\d+(?:[\s,;]+|$)/y];

/** Clues are c3=5 or c3:5. A square may not have two steps. */
export function cluesIn(text: string, named?: Named): Record<Square, number> | undefined {
  if (text.trim() !== "" && !/[=:]\s*\d+[\s,;]*$/.test(text)) return undefined;
  const pairs = named
    ? piecesIn(text, named, STEP).map(({ name, after }) => [name, after.replace(/\D/g, "")])
    : (
        text
          .toLowerCase()
          .replace(/\s*[=:]\s*/g, "=")
          .match(/[^\s,;]+/g) ?? []
      ).map((item) => /^([a-z]+\d+)=(\d+)$/.exec(item)?.slice(1) ?? []);
  const clues = Object.fromEntries(pairs.map(([square, step]) => [square, Number(step)]));
  return pairs.every(([square, step]) => clues[square] === Number(step)) ? clues : undefined;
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
