// What a board cannot show of its problem, as the command line's flags: "Rules: --leaper king --closed".

import type { Grid } from "../board/grid.js";
import { movementOf, SURFACES } from "../board/grid.js";
import { isSquareName, nameOf } from "../board/names.js";
import { NAMED_GROUPS } from "../board/symmetry.js";
import type { Move, Movement, Problem } from "../board/types.js";
import { KnightwiseError } from "../error.js";
import type { EdgeSet } from "../graph/edge-set.js";
import type { CheckedProblem } from "../problem/check.js";
import { withClues } from "../rules/clues/rule.js";
import { listed } from "../words.js";
import type { Found, Goals, Line } from "./text.js";
import { unexpected, unreadable } from "./text.js";
import { leapsIn, movesIn } from "./values.js";

type Rules = Movement & Goals;

/** A rule's field, and the reader of its value, which gives undefined for a bad one. */
type Flag = readonly [field: keyof Rules, read: (text: string) => unknown];

const someMoves = (text: string): Move[] | undefined => (text === "" ? undefined : movesIn(text));

const FLAGS: Readonly<Record<string, Flag>> = {
  leaper: ["leaper", leapsIn],
  surface: ["surface", (text) => SURFACES.find((name) => name === text)],
  link: ["links", someMoves],
  end: ["end", (text) => (isSquareName(text) ? text : undefined)],
  closed: ["closed", (text) => text === "" || undefined],
  require: ["require", someMoves],
  forbid: ["forbid", someMoves],
  symmetry: ["symmetry", (text) => Object.keys(NAMED_GROUPS).find((name) => name === text)],
};

/** Clues are not among the goals, since a board shows them. */
export function goalsOf(problem: CheckedProblem): Goals {
  const { grid, whole, end, closed, demanded, rules } = withClues(problem, []);
  const named = ({ edges }: EdgeSet): Move[] => edges.map((edge) => [nameOf(grid, edge[0]), nameOf(grid, edge[1])]);
  return {
    ...(end !== undefined && { end: nameOf(grid, end) }),
    ...(closed && { closed }),
    ...(demanded.size > 0 && { require: named(demanded) }),
    ...(whole.removed.size > 0 && { forbid: named(whole.removed) }),
    ...Object.fromEntries(rules.map((rule) => [rule.field, rule.write(problem)])),
  };
}

/** The flags that give a board's piece, surface and links, and any goals. */
export function ruleFlags(grid: Grid, goals: Goals = {}): string[] {
  const rules: Rules = { ...movementOf(grid), ...goals };
  const unwritten = Object.keys(goals).find((goal) => !Object.values(FLAGS).some(([field]) => field === goal));
  if (unwritten)
    throw new KnightwiseError("unsupported", `a line of rules cannot hold ${unwritten}; use the form "json"`);
  return Object.entries(FLAGS).flatMap(([flag, [field]]) => {
    const value = rules[field];
    if (typeof value !== "object") return !value ? [] : value === true ? `--${flag}` : `--${flag} ${value}`;
    return `--${flag} ${field === "leaper" ? value.join("+") || "none" : value.map((move) => move.join("-"))}`;
  });
}

/** What follows a board: a new line with its rules, or nothing for the plain knight's tour. */
export function rulesLine(grid: Grid, goals?: Goals): string {
  const flags = ruleFlags(grid, goals);
  return flags.length > 0 ? `\nRules: ${flags.join(" ")}` : "";
}

/** Only flags make it ours: "Rules: visit each square once" is prose. A word processor may have merged the dashes. */
const HEADING = /^[\s,;|"]*rules[\s,;|":]+(?=--?[a-z])/i;

export const isRulesLine = ({ text }: Line): boolean => HEADING.test(text);

/** Adds the rules of a line to those that a position has already. */
export function withRules<Known extends Problem>(known: Known, line: Line): Known {
  const rules: Record<string, unknown> = {};
  const text = line.text.replace(HEADING, " ").toLowerCase().replace(/["|]/g, " ");
  for (const part of text.split(/[\s,;]--?(?=[a-z]+(?![a-z\d]))/).slice(1)) {
    const [, flag = "", value = ""] = /^([a-z]+)[\s,;=]*(.*[^\s,;])?/.exec(part) ?? [];
    if (!Object.hasOwn(FLAGS, flag)) {
      const flags = Object.keys(FLAGS).map((name) => `--${name}`);
      unexpected(line, `--${flag}`, `a rule; give ${listed(flags, "or")}`);
    }
    const [field, read] = FLAGS[flag];
    if ((rules[field] ?? known[field]) !== undefined) unreadable(line, `the position has its --${flag} already`);
    rules[field] = read(value) ?? unexpected(line, value, `what --${flag} takes`);
  }
  return { ...known, ...rules };
}

/**
 * Gives each position the rules lines that stand under it. In a text that begins with rules, the lines are headings
 * instead, and hold until the next heading.
 */
export function* ruled(positions: Iterator<Found, void>, lines: readonly Line[]): Generator<Found> {
  let found = positions.next().value;
  const areHeadings = found && lines[0].number < found.number;
  let own: readonly Line[] = [];
  for (let from = 0; found; ) {
    const next = positions.next().value;
    const boundary = areHeadings ? found.number : (next?.number ?? Infinity);
    let to = from;
    while (lines[to]?.number < boundary) to++;
    if (to > from || !areHeadings) own = lines.slice(from, to);
    // Lines under the last position can head nothing, so they are that position's own.
    if (!next) own = own.concat(lines.slice(to));
    yield { ...found, reading: own.reduce(withRules, found.reading) };
    [found, from] = [next, to];
  }
}
