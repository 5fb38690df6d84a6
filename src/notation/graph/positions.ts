// The positions of a text on a named graph: JSON, or lists of its vertices. No other form can hold one.

import type { Named } from "../../board/named-graph.js";
import { KnightwiseError } from "../../error.js";
import { jsonValuesOf, readJson } from "../json.js";
import type { Context } from "../options.js";
import { isRulesLine, ruled } from "../rules-line.js";
import type { Found, Line } from "../text.js";
import { exactLinesOf, unreadable } from "../text.js";
import { verticesIn } from "../vertices.js";

/** Whether a text is JSON that brings its own graph. */
export const holdsGraph = (text: string): boolean => /^\s*\{/.test(text) && /"graph"\s*:\s*\{/.test(text);

/** A comment, a sentence, or the header of CSV. It is skipped if it is not names. */
const PROSE = /^\s*(?:#|\/\/|%|```|"?step1\b)|\p{L}[.:]\s*$/u;
/** With `--measure`, a table's rows have numbers after their names. */
const MEASURE = /,(?:crossings|turnCount)\b/g;

/** TSPLIB writes a tour between a keyword and a -1. */
function withoutTsplib(lines: readonly Line[]): readonly Line[] {
  const top = lines.findIndex(({ text }) => text.trim() === "TOUR_SECTION");
  return top < 0 ? lines : lines.slice(top + 1).map((line) => ({ ...line, text: line.text.replace(/-1\s*$|EOF/, "") }));
}

function* listsIn(lines: readonly Line[], named: Named, skip: Context["skip"]): Generator<Found, void> {
  const measures = new RegExp(
    `(?:,\\d+){${(/^step1,/.test(lines[0]?.text) && lines[0].text.match(MEASURE)?.length) || 0}}$`,
  );
  const lists = withoutTsplib(lines).flatMap((line) => {
    const isArray = /^\s*\[["'\d].*\]\s*$/.test(line.text) && !named.names.some((name) => name.startsWith("["));
    try {
      const moves = verticesIn(isArray ? line.text.trim().slice(1, -1) : line.text.replace(measures, ""), named);
      return moves.length > 0 ? { number: line.number, reading: { moves } } : [];
    } catch (error) {
      if (!PROSE.test(line.text)) unreadable(line, (error as Error).message);
      skip(line);
      return [];
    }
  });
  // Several lists have a line each, and then the second begins among the vertices of the first.
  const [first, second] = lists.map(({ reading }) => reading.moves);
  if (second?.length > 1 && first.includes(second[0])) yield* lists;
  else if (first) yield { number: lists[0].number, reading: { moves: lists.flatMap(({ reading }) => reading.moves) } };
}

export function findGraphPositions(text: string, context: Context): Iterable<Found> {
  const { named } = context.size;
  const all = exactLinesOf(text);
  const [rules, lines] = [all.filter(isRulesLine), all.filter((line) => !isRulesLine(line))];
  const found: Found[] =
    !named || /^\s*\{\s*"/.test(text)
      ? jsonValuesOf(lines).map((line) => ({ number: line.number, reading: readJson(line, context.size) }))
      : [...listsIn(lines, named, context.skip)];
  if (found.length + rules.length === 0) throw new KnightwiseError("bad-notation", "the text holds no position");
  if (rules.length === 0) return found;
  // A puzzle on a graph has no board to show, and so is all rules.
  return ruled((found.length > 0 ? found : [{ number: rules[0].number, reading: {} }]).values(), rules, named);
}
