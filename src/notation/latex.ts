// LaTeX's matrices and tables, rewritten as boxed rows. A command that is not known here stays, and is refused as a cell.
import type { Line } from "./text.js";

const BRACED = /(?:\{(?:[^{}]|\{[^{}]{0,40}\}){0,200}\}|\[[^[\]]{0,40}\])/.source;
/** What stands between two rows, or between a row and the text round the table. */
const BREAK = /* @__PURE__ */ new RegExp(
  [
    String.raw`\\\\\*?(?:\[[^[\]]{0,40}\])?|\\(?:cr|tabularnewline)\b`,
    String.raw`\\begin\{\w*matrix\*?\}(?:\[\w\])?|\\(?:begin|end)${BRACED}{1,4}`,
  ].join("|"),
);
const RULE = /\\(?:h(?:dash)?line|(?:top|mid|bottom)rule)\b|\\(?:cline|cmidrule|hhline)\{[^{}]*\}/g;
/** Mathematical mode, brackets that grow, and spacing. */
const LAYOUT = /\\(?:left|right)(?:\\?[^\sa-z]|\\[a-z]+)|\\[[\](),;! ]|[$~]|\\q?quad\b|\\[hv]?phantom\{[^{}]*\}/gi;
const FONT = /\\(?:(?:text|math)[a-z]*?(?<!color)|boldsymbol|bm|emph|underline|boxed)(?=\{)|\\(?:bf|it)(?:series)?\b/g;
const COLOUR = /\\(?:text)?color\{[^{}]*\}/g;

function cellOf(text: string): string {
  return text
    .replace(COLOUR, "")
    .replace(FONT, "")
    .replace(/\\(?:cdot|bullet|square|Box)\b/g, ".")
    .replace(/\\(?:blacksquare|times)\b/g, "#")
    .replace(/\\(?=[#_])|[{}]/g, "");
}

/** The strings of JSON and PGN may hold the same signs. */
export const isLatex = (text: string): boolean =>
  text.includes("&") && /\\(?:\\|cr\b|tabularnewline)/.test(text) && !/"\w+"\s*:|^\s*\[\w+ "/m.test(text);

/** Rows that share a line of the text share its number. */
export function withoutLatex({ number, text }: Line): Line[] {
  if (!/[\\&$]/.test(text)) return [{ number, text }];
  const [code] = text.split(/(?<!\\)%/, 1);
  return code.split(BREAK).flatMap((part) => {
    const bare = part.replace(RULE, "").replace(LAYOUT, " ");
    if (bare.includes("&")) return { number, text: `| ${bare.split("&").map(cellOf).join(" | ")} |` };
    if (/[a-z\d]/i.test(bare)) return { number, text: bare };
    // A rule on a line of its own is kept, so that it leaves no gap between two rows.
    return code.match(RULE) && code.replace(RULE, "").trim() === "" ? { number, text: "===" } : [];
  });
}
