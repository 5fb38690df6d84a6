// The names of a graph's vertices in a line of text. A name may hold spaces, commas and dashes, so a line is cut
// wherever that leaves only names of the graph, and is refused if that can be done in two ways.

import type { Named } from "../board/named-graph.js";
import { KnightwiseError, quote } from "../error.js";

const PLAIN = /^(?![#%'[{]|\/\/|```|rules:)[^\s\p{Cc},;"=>→–-]+$/iu;

/** Writes some names. If one needs quotes then all have them, so that two names are never taken for a third. */
export const quoterOf = (names: readonly string[]): ((name: string) => string) =>
  names.every((name) => PLAIN.test(name)) ? String : (name) => JSON.stringify(name);

/** Names with spaces between them. */
export const spaced = (names: readonly string[]): string => names.map(quoterOf(names)).join(" ");

/** The patterns that may follow a name in a list. */
export const COMMAS = [/[\s,;]+|$/y];
/** In a list of moves, dashes and arrows too. A name may begin with a dash, so a lone one is tried as well. */
export const DASHES = [...COMMAS, /\s*(?:-+>?|[>→–])\s*/y, /\s*-\s*/y];

/** A name, and the text between it and the next. */
export interface Piece {
  readonly name: string;
  readonly after: string;
}

function fromJson(quoted: string): string {
  try {
    return JSON.parse(quoted);
  } catch {
    return "";
  }
}

const QUOTED: readonly (readonly [RegExp, (quoted: string) => string])[] = [
  [/"(?:[^"\\]|\\.)*"/y, fromJson],
  [/"(?:[^"]|"")*"/y, (quoted) => quoted.slice(1, -1).replaceAll('""', '"')],
  [/'[^']*'/y, (quoted) => quoted.slice(1, -1)],
];

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

const longestNames = new WeakMap<Named, number>();

/** Each vertex whose name begins at `from` and has one of the gaps after it, with the place after that gap. */
function* piecesAt(text: string, from: number, named: Named, gaps: readonly RegExp[]): Generator<[Piece, number]> {
  function* ending(written: string, end: number): Generator<[Piece, number]> {
    // CSV has an apostrophe before a name that a spreadsheet would take for a formula.
    const name = named.indexOf.has(written) ? written : written.replace(/^'(?=[-=+@])/, "");
    if (!named.indexOf.has(name)) return;
    for (const after of new Set(gaps.map((gap) => matchAt(gap, text, end))))
      if (after !== undefined) yield [{ name, after }, end + after.length];
  }
  for (const [pattern, unquoted] of QUOTED) {
    const quoted = matchAt(pattern, text, from);
    const pieces = quoted ? [...ending(unquoted(quoted), from + quoted.length)] : [];
    if (pieces.length > 0) return yield* pieces;
  }
  const longest = longestNames.get(named) ?? named.names.reduce((most, { length }) => Math.max(most, length), 0);
  longestNames.set(named, longest);
  for (let end = from + 1; end <= Math.min(text.length, from + longest + 1); end++)
    yield* ending(text.slice(from, end), end);
}

/** The pieces of a text; or, if it is not all names, the place of the first that is none. */
function cut(text: string, named: Named, gaps: readonly RegExp[]): Piece[] | number {
  const arrivals = new Map<number, { piece: Piece; from: number; isOneOfTwo: boolean }>();
  let furthest = 0;
  for (let from = 0; from <= furthest && from < text.length; from++) {
    if (from > 0 && !arrivals.has(from)) continue;
    for (const [piece, to] of piecesAt(text, from, named, gaps)) {
      arrivals.set(to, { piece, from, isOneOfTwo: arrivals.has(to) });
      furthest = Math.max(furthest, to);
    }
  }
  if (furthest < text.length) return furthest;
  const pieces: Piece[] = [];
  for (let arrival = arrivals.get(furthest); arrival; arrival = arrivals.get(arrival.from)) {
    if (arrival.isOneOfTwo)
      throw new KnightwiseError(
        "bad-square",
        `${quote(text)} can be cut into names in two ways; put each in double quotes`,
      );
    pieces.push(arrival.piece);
  }
  return pieces.reverse();
}

/** Cuts a text into names, by the first of the lists of gaps that does so. */
export function piecesIn(given: string, named: Named, ...choices: (readonly RegExp[])[]): Piece[] {
  const text = given.trim().replace(/^[\s,;]+/, "");
  let furthest = 0;
  for (const gaps of choices) {
    const pieces = cut(text, named, gaps);
    if (typeof pieces !== "number") return pieces;
    furthest = Math.max(furthest, pieces);
  }
  const hasSpaces = named.names.some((name) => name.includes(" "));
  const [word] = (hasSpaces ? /^"[^"]*"|^.[^,;=]*/s : /^"[^"]*"|^.[^\s,;=]*/s).exec(text.slice(furthest)) as string[];
  throw new KnightwiseError("bad-square", `${quote(word.replace(/^"(.*)"$/, "$1"))} is not a vertex of the graph`);
}

/** The names in a list. A text that is one name as it stands is that name. */
export const verticesIn = (text: string, named: Named): string[] =>
  named.indexOf.has(text) && !(text.startsWith('"') && named.indexOf.has(fromJson(text)))
    ? [text]
    : piecesIn(text, named, COMMAS, DASHES).map(({ name }) => name);
