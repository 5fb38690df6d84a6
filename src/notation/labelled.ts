// A label may stand before the position ("Path: g1 f3") or before a remark on it ("Time: 3", "Start: g1").
import { FIELDS } from "../problem/fields.js";
import { isMeantFor } from "../problem/spelling.js";
import type { KindedLine } from "./classify.js";
import { squaresIn, tokensOf } from "./classify.js";
import type { Context } from "./options.js";
import { beginsWithMove } from "./surroundings.js";

/** Fields whose squares are not moves. */
const OTHER_FIELDS = ["holes", "pennies", "end", "require", "forbid"];

/** "Move 1" and "Move 2" are one label. */
const wordsOf = ({ label = "" }: KindedLine): string =>
  label
    .replace(/[^\p{L}]+/gu, " ")
    .trim()
    .toLowerCase();

function namesOtherField(line: KindedLine): boolean {
  const [word] = wordsOf(line).split(" ");
  return OTHER_FIELDS.some((field) => word === field || isMeantFor(word, field, FIELDS.get(field)));
}

const lengthOf = ({ text }: KindedLine): number => tokensOf(text).length;

/** Makes prose of each labelled line that is not part of the position. */
export function settleLabels(lines: readonly KindedLine[], context: Context): KindedLine[] {
  const labelled = lines.filter(({ label }) => label !== undefined);
  if (labelled.length === 0) return [...lines];
  const plain = lines.filter(({ label, kind }) => label === undefined && ["moves", "pairs", "row"].includes(kind));
  const longest = labelled
    .filter((line) => !namesOtherField(line))
    .reduce(
      (best: KindedLine | undefined, line) => (best && lengthOf(best) >= lengthOf(line) ? best : line),
      undefined,
    );
  const width = plain.slice(0, 100).reduce((most, line) => Math.max(most, lengthOf(line)), 0);

  function isPart(line: KindedLine): boolean {
    if (namesOtherField(line)) return false;
    const isLikeLongest = longest !== undefined && wordsOf(line) === wordsOf(longest);
    if (line.kind === "row" && /^\s*[[({]/.test(line.text) && lengthOf(line) !== 1) return lengthOf(line) !== 2;
    // A size, such as "n = 5", is not longer than two numbers.
    if (plain.length === 0 || (width <= 2 && plain.length === 1 && plain[0].kind === "row")) return isLikeLongest;
    if (line.kind === "row") return lengthOf(line) === width && width > 2 && plain[0].kind === "row";
    if (line.kind === "pairs") return lengthOf(line) > 2 && isLikeLongest;
    return isLikeLongest && (beginsWithMove(line.text, context) || squaresIn(line.text, context.size).length > 8);
  }
  return lines.map((line) =>
    line.label === undefined || isPart(line) ? line : { ...line, text: line.whole, kind: "prose", label: undefined },
  );
}
