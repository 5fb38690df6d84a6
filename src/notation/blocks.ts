// Finds the positions in a text. Each line is classified by itself. A position is a block of lines of one form, and
// the prose round it is skipped, unless it could be part of the block. Prose inside a block is an error, unless it is
// a comment or stands between two whole positions.

import { KnightwiseError } from "../error.js";
import type { Kind, KindedLine } from "./classify.js";
import { classify, isDivider, squaresIn } from "./classify.js";
import { areSame } from "./coordinates.js";
import { isDiagramLine, readDiagram } from "./diagram.js";
import { readFen } from "./fen.js";
import { findGraphPositions, holdsGraph } from "./graph/positions.js";
import { readGridBlock } from "./grid/block.js";
import { cellsOf } from "./grid/cells.js";
import { areColumnNames } from "./grid/labels.js";
import { jsonValuesOf, readJson } from "./json.js";
import { settleLabels } from "./labelled.js";
import { isLatex, withoutLatex } from "./latex.js";
import { readList } from "./list.js";
import { readListBlock } from "./list-block.js";
import type { Context } from "./options.js";
import { endsGame, isPgnComment, readPgn } from "./pgn.js";
import { isRulesLine, ruled, withRules } from "./rules-line.js";
import { refuseIfMoves } from "./surroundings.js";
import type { Found, Line } from "./text.js";
import { linesOf, MAX_TEXT_LENGTH, unexpected, unreadable } from "./text.js";

const FORM_NAMES: Partial<Record<Kind, string>> = { json: "JSON", pgn: "PGN", diagram: "diagram", fen: "FEN" };

const isData = ({ kind }: KindedLine): boolean => kind !== "prose" && kind !== "rule" && kind !== "empty";

/** The first and last line of a form that marks itself, given the line that shows it. */
function extentOf(lines: readonly KindedLine[], at: number): [number, number] {
  const lastOr = (test: (line: KindedLine) => boolean): number => {
    const last = lines.findLastIndex(test);
    return last < at ? lines.length - 1 : last;
  };
  switch (lines[at].kind) {
    case "json":
      return [/^\s*\{\s*$/.test(lines[at - 1]?.text ?? "") ? at - 1 : at, lastOr(({ text }) => text.includes("}"))];
    case "pgn":
      return [at, lastOr((line) => (endsGame(line) || line.kind === "pgn") && lines.slice(at).some(endsGame))];
    case "diagram":
      return [at, lastOr(isDiagramLine)];
    default:
      return [at, lastOr(({ kind }) => kind === "fen")];
  }
}

function* readMarkedForm(all: readonly KindedLine[], at: number, context: Context): Generator<Found> {
  const { kind } = all[at];
  const [first, last] = extentOf(all, at);
  for (const line of [...all.slice(0, first), ...all.slice(last + 1)]) {
    const isMoves = line.kind === "moves" || (isData(line) && line.label === undefined);
    if (isMoves && !(kind === "pgn" && isPgnComment(line)))
      unexpected(line, line.whole, `part of the ${FORM_NAMES[kind]}`);
    if (line.kind !== "empty") context.skip(line);
  }
  // Only the first line may have a label: further on, a colon or a "#" belongs to the form.
  const lines = all
    .slice(first, last + 1)
    .filter((line) => line.kind !== "empty")
    .map(({ number, text, whole }, place) => ({ number, text: place === 0 || kind === "fen" ? text : whole }));
  const [{ number }] = lines;
  if (kind !== "json" && lines.reduce((length, { text }) => length + text.length, 0) > MAX_TEXT_LENGTH) {
    throw new KnightwiseError("too-large", "past 16 MB, a tour is read only as a move list, a numbered grid or JSON");
  }
  if (kind === "pgn") yield { number, reading: readPgn(lines, context) };
  else if (kind === "diagram") yield { number, reading: readDiagram(lines) };
  else if (kind === "fen") for (const line of lines) yield { number: line.number, reading: readFen(line) };
  else for (const line of jsonValuesOf(lines)) yield { number: line.number, reading: readJson(line, context.size) };
}

/** Runs of lines that are all a grid's or all a list's. Prose between two runs goes with both, to be checked by each. */
function blocksOf(lines: readonly KindedLine[]): { isGrid: boolean; lines: readonly KindedLine[] }[] {
  const rows = lines.filter(({ kind }) => kind === "row");
  const hasList = lines.some(({ kind }) => kind === "moves" || kind === "pairs");
  // Beside a list, a line with one number is a move number or a size.
  const isWide = ({ text }: KindedLine): boolean =>
    /\S[\s,;|]+[^\s,;|]|^\s*(?:[^\s\d]{3}|a\s*$)/.test(text.slice(0, 1000));
  if (!hasList || rows.filter(isWide).length < 2) return [{ isGrid: !hasList, lines }];
  const blocks = [];
  let [from, last] = [0, lines.findIndex(isData)];
  for (let at = last + 1; at <= lines.length; at++) {
    if (at < lines.length && !isData(lines[at])) continue;
    const isGrid = lines[last].kind === "row";
    if (at === lines.length || isGrid !== (lines[at].kind === "row")) {
      blocks.push({ isGrid, lines: lines.slice(from, at) });
      from = last + 1;
    }
    last = at;
  }
  return blocks;
}

/** A grid may have its moves again as a list, as `knightwise tour` prints it; or be the board that they are made on. */
function merged(grid: Found, list: Found): Found {
  const [shown, { path }] = [grid.reading.path, list.reading];
  if (shown && path && shown.files.length > 0 && !areSame(shown, path)) {
    const side = grid.number < list.number ? "above" : "below";
    unreadable({ number: list.number, text: "" }, `these moves differ from the numbered board ${side} them`);
  }
  return { number: Math.min(grid.number, list.number), reading: { ...grid.reading, path } };
}

function* readGridsAndLists(lines: readonly KindedLine[], context: Context): Generator<Found> {
  /** The last of the block before, which the next may repeat. */
  let held: { found: Found; isGrid: boolean } | undefined;
  for (const { isGrid, lines: block } of blocksOf(lines)) {
    const { width = context.size.width, height = context.size.height } = held?.isGrid ? held.found.reading : {};
    const size = { width, height };
    for (const found of (isGrid ? readGridBlock : readListBlock)(block, { ...context, size })) {
      if (held && held.isGrid !== isGrid) {
        yield isGrid ? merged(found, held.found) : merged(held.found, found);
        held = undefined;
      } else {
        if (held) yield held.found;
        held = { found, isGrid };
      }
    }
  }
  if (held) yield held.found;
}

/** Between two lists, a line such as "* * *" cannot be the rank of a grid. Dots there stand for lost moves. */
function withDividersAsRules(lines: readonly KindedLine[]): KindedLine[] {
  const isList = (at: number): boolean => lines[at]?.kind === "moves" || lines[at]?.kind === "pairs";
  return lines.map((line, at) =>
    line.kind === "row" && isList(at - 1) && isList(at + 1) && isDivider(line) && !line.text.includes(".")
      ? { ...line, kind: "rule" }
      : line,
  );
}

function* positionsIn(given: readonly Line[], context: Context): Generator<Found, void> {
  const all = given.map((line) => classify(line, context));
  if (all.every(({ kind }) => kind === "empty"))
    throw new KnightwiseError("bad-notation", "the text holds no position");
  const marked = all.findIndex(({ kind }) => kind in FORM_NAMES);
  if (marked >= 0) return yield* readMarkedForm(all, marked, context);

  const lines = withDividersAsRules(settleLabels(all, context));
  const top = lines.findIndex(isData);
  if (top < 0) {
    // Either reader will name the first word that it cannot take.
    const isNumbers =
      lines.every(({ whole }) => squaresIn(whole, context.size).length === 0) &&
      lines.some(({ whole }) => /\d[\s,;|]+\d/.test(whole));
    if (isNumbers)
      yield* readGridBlock(
        lines.map((line) => ({ ...line, kind: "row" })),
        context,
      );
    else readList(lines, context.size);
    throw new KnightwiseError("bad-notation", "the text holds no position");
  }
  if (lines[top + 1]?.kind === "row" && lines[top].kind === "moves" && areColumnNames(cellsOf(lines[top].text))) {
    lines[top] = { ...lines[top], kind: "row" };
  }
  let isFirst = true;
  for (const found of readGridsAndLists(lines, context)) {
    for (const line of isFirst ? lines : []) {
      if (line.kind === "prose") refuseIfMoves(line, found.reading, line.number < found.number, context);
      else if (line.label) refuseIfMoves({ ...line, whole: line.label }, found.reading, true, context);
    }
    isFirst = false;
    yield found;
  }
}

/** Each position of a text, of which there is at least one. The moves are not checked. */
export function* findPositions(text: string, context: Context): Generator<Found> {
  if (context.size.named || holdsGraph(text)) return yield* findGraphPositions(text, context);
  const lines = isLatex(text) ? linesOf(text).flatMap(withoutLatex) : linesOf(text);
  const rules = lines.filter(isRulesLine);
  if (rules.length === 0) return yield* positionsIn(lines, context);
  const { leaper = context.movement.leaper, surface = context.movement.surface, links } = withRules({}, rules[0]);
  const isThrough = context.numbers === "through" || rules.some((line) => withRules({}, line).numbers);
  const positions = positionsIn(
    lines.filter((line) => !isRulesLine(line)),
    {
      ...context,
      movement: { leaper, surface },
      hasLinks: context.hasLinks || links !== undefined,
      numbers: isThrough ? "through" : undefined,
    },
  );
  for (const found of ruled(positions, rules)) {
    if (found.reading.hasWaypoints && (found.reading.numbers ?? context.numbers) !== "through")
      unreadable(
        { number: found.number, text },
        "another board of this text has --numbers through; give it to all or none",
      );
    yield found;
  }
}
