// A block of move lists: its size line, and where one list ends and the next begins.
import type { Size } from "../board/names.js";
import type { KindedLine } from "./classify.js";
import { isComment, squaresIn } from "./classify.js";
import { readList } from "./list.js";
import type { Context } from "./options.js";
import { pairsIn, readPairs } from "./pairs.js";
import { refuseWord } from "./surroundings.js";
import type { Found } from "./text.js";
import { newlinesIn, unreadable } from "./text.js";

const SIZE = /^\W*(?:(?:board|size|board size|n)\s*[:=]?\s*)?([1-9]\d*)(?:\s*([x×, ])\s*([1-9]\d*))?(?:\s+board)?\W*$/i;

/** A line above the moves that gives nothing but a size. A 1 or a 2 alone is a move's number. */
function sizeIn(line: KindedLine, { size, isSized }: Context): Size | undefined {
  const [, first, by = "x", second = first] = SIZE.exec(line.whole.slice(0, 100)) ?? [];
  const [width, height] = [Number(first), Number(second)];
  if (!(width * height > 4)) return undefined;
  // Programs differ on which side comes first.
  if (isSized && width === size.height && height === size.width) return size;
  if (!isSized && width !== height && !/[x×]/i.test(by)) {
    unreadable(line, `this could be a board of ${width}x${height} or of ${height}x${width}; give its size`);
  }
  return { width, height };
}

/** Whether the second list begins with squares that the first has visited. */
function startsAgain(first: readonly KindedLine[], second: readonly KindedLine[], { size }: Context): boolean {
  const opening = second
    .slice(0, 8)
    .flatMap(({ text, kind }) =>
      kind === "pairs" ? (text.slice(0, 1000).match(/\d+\W{1,2}\d+(?=\))|\d+[/,]\d+/g) ?? []) : squaresIn(text, size),
    );
  const squares = [...new Set(opening)].slice(0, 8);
  const patterns = squares.map((square) => new RegExp(`\\b${square.replace(/\W+/, "\\W+")}\\b`, "i"));
  const seen = patterns.filter((pattern) => first.some(({ text }) => pattern.test(text)));
  return squares.length > 2 && 2 * seen.length > squares.length;
}

const numberAfter = ({ number, text }: KindedLine): number => number + Math.max(1, newlinesIn(text));

/** Several lists have a paragraph each, or a line each. */
function listsOf(lines: readonly KindedLine[], context: Context): (readonly KindedLine[])[] {
  if (lines.length > 1 && startsAgain([lines[0]], [lines[1]], context)) return lines.map((line) => [line]);
  const paragraphs: KindedLine[][] = [];
  for (const [at, line] of lines.entries()) {
    if (at === 0 || line.number > numberAfter(lines[at - 1]) || line.label !== undefined) paragraphs.push([]);
    paragraphs[paragraphs.length - 1].push(line);
  }
  return paragraphs.length > 1 && startsAgain(paragraphs[0], paragraphs[1], context) ? paragraphs : [lines];
}

/** Moves are read from left to right, so a spreadsheet must not have sorted the columns "step1", "step2" and so on. */
function refuseIfShuffled(line: KindedLine): void {
  const steps = Array.from(line.whole.matchAll(/\b(?:step|move)_?(\d+)\b/gi), ([, step]) => Number(step));
  const wrong = steps.findIndex((step, at) => step !== steps[0] + at);
  if (wrong > 0 && steps.length > 2)
    unreadable(line, `the column of step ${steps[wrong]} follows that of step ${steps[wrong - 1]}; put them in order`);
}

/** With `--measure`, a table's rows have numbers after their squares. */
const MEASURED_HEADER = /\bstep\d+\W+(?:crossings|turnCount)\b/;
const MEASURES = /(?:[,;\t]"?\d+"?){1,2}[ \r]*$/gm;

export function* readListBlock(block: readonly KindedLine[], given: Context): Generator<Found> {
  const top = block.findIndex(({ kind }) => kind === "moves" || kind === "pairs");
  const sizeLine = block.slice(0, top).find((line) => sizeIn(line, given));
  const shown = sizeLine && sizeIn(sizeLine, given);
  const context = shown && !given.isSized ? { ...given, size: shown } : given;
  const isMeasured = block.slice(0, top).some(({ whole }) => MEASURED_HEADER.test(whole));
  const lines = block
    .filter((line) => line !== sizeLine && ["moves", "pairs", "row"].includes(line.kind))
    .map((line) => (isMeasured ? { ...line, text: line.text.replace(MEASURES, "") } : line));
  const lists = listsOf(lines, context);

  const prose = block.filter((line) => line.kind === "prose" && line !== sizeLine);
  let next = 0;
  for (const line of prose) {
    while (next < lists.length && (lists[next].at(-1) as KindedLine).number < line.number) next++;
    const isInside = next < lists.length && lists[next][0].number < line.number;
    if (isInside && !isComment(line)) refuseWord(line, 'a square such as "e4"', context);
    refuseIfShuffled(line);
    context.skip(line);
  }
  for (const list of lists) {
    const path = list.some(({ kind }) => kind === "pairs")
      ? readPairs(list[0], list.flatMap(pairsIn), context)
      : readList(list, context.size);
    yield { number: list[0].number, reading: { width: shown?.width, height: shown?.height, path } };
  }
}
