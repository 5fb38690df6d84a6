// Prints results as text. A result comes in pieces, since the whole of one may not fit a string.
import { write } from "./destination.js";
import { refuseLateInput } from "./stdin.js";

/** A text, or its pieces. The other values stand for a block that is left out. */
type Block = string | Iterable<string> | undefined | false;

export async function send(data: string | Uint8Array): Promise<void> {
  await refuseLateInput();
  await write(data);
}

const WRITE_LENGTH = 2 ** 16;

export async function printPieces(pieces: Iterable<string>): Promise<void> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < WRITE_LENGTH) continue;
    await send(text);
    text = "";
  }
  await send(text);
}

/** The pieces of each block in turn. */
export function* joined(blocks: Iterable<Block>, between = "", end = ""): Generator<string> {
  let before = "";
  for (const block of blocks) {
    if (!block) continue;
    yield before;
    yield* typeof block === "string" ? [block] : block;
    before = between;
  }
  yield end;
}

/** Prints blocks with a blank line between them. */
export const print = (...blocks: Block[]): Promise<void> => printPieces(joined(blocks, "\n\n", "\n"));

/** The same at once, for the few lines of a game's turn. */
export const say = (...blocks: Block[]): void => void write([...joined(blocks, "\n\n", "\n")].join(""));

export function* mapped<Item, Result>(items: Iterable<Item>, change: (item: Item) => Result): Generator<Result> {
  for (const item of items) yield change(item);
}

/** Counts are written as strings, since JSON's numbers cannot hold them. */
const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part));

/** A result grows by the length of its lists, so each item of a list is a piece. */
export function jsonPieces(value: unknown): Iterable<string> {
  if (Array.isArray(value)) return joined(["[", joined(mapped(value, toJson), ",", "]")]);
  if (typeof value !== "object" || value === null || "toJSON" in value) return [toJson(value)];
  const fields = Object.entries(value).filter(([, part]) => part !== undefined);
  return joined([
    "{",
    joined(
      fields.map(([key, part]) => joined([`${toJson(key)}:`, jsonPieces(part)])),
      ",",
      "}",
    ),
  ]);
}

export const printJson = (result: unknown): Promise<void> => print(jsonPieces(result));

export async function printCsv(heading: readonly string[], rows: Iterable<readonly unknown[]>): Promise<void> {
  const { stringify } = await import("csv-stringify/sync");
  const lineOf = (row: readonly unknown[]): string =>
    stringify([row], { escape_formulas: true, cast: { boolean: String } });
  return printPieces(joined([lineOf(heading), mapped(rows, lineOf)]));
}
