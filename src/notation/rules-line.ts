// What a board cannot show of its problem, as the command line's flags: "Rules: --leaper king --closed".

import type { Grid } from "../board/grid.js";
import { barriersOf, movementOf, SURFACES } from "../board/grid.js";
import type { Named } from "../board/named-graph.js";
import { isSquareName, nameOf } from "../board/names.js";
import { NAMED_GROUPS } from "../board/symmetry.js";
import type { Move, Square } from "../board/types.js";
import { KnightwiseError } from "../error.js";
import type { CheckedProblem } from "../problem/check.js";
import { withClues } from "../rules/clues/rule.js";
import { listed } from "../words.js";
import type { Found, Goals, Line, Reading } from "./text.js";
import { unexpected, unreadable } from "./text.js";
import { cluesIn, leapsIn, movesIn, squareListIn } from "./values.js";
import { quoterOf } from "./vertices.js";

export const MAGIC_LINES = ["ranks", "files", "both"] as const;

/** How a flag's value is read, to undefined if it is bad, and how it is written. */
interface Value<Type> {
  read(text: string, named?: Named): Type | undefined;
  write?(value: Type, quoted: (square: Square) => string): string;
}

const choiceOf = (choices: readonly string[]): Value<string> => ({
  read: (text) => choices.find((name) => name === text.toLowerCase()),
});

const SQUARES: Value<readonly Square[]> = {
  read(text, named) {
    const squares = squareListIn(text, named);
    return squares.length > 0 && (named || squares.every(isSquareName)) ? squares : undefined;
  },
  write: (squares, quoted) => squares.map(quoted).join(),
};

const SQUARE: Value<Square> = {
  read(text, named) {
    const [square, another] = SQUARES.read(text, named) ?? [];
    return another === undefined ? square : undefined;
  },
  write: (square, quoted) => quoted(square),
};

const MOVES: Value<readonly Move[]> = {
  read: (text, named) => (text === "" ? undefined : movesIn(text, named)),
  write: (moves, quoted) => moves.map((move) => move.map(quoted).join("-")).join(),
};

const CLUES: Value<Record<Square, number>> = {
  read: cluesIn,
  write: (clues, quoted) =>
    Object.entries(clues)
      .map(([square, step]) => `${quoted(square)}=${step}`)
      .join(),
};

const LEAPS: Value<unknown> = {
  read: leapsIn,
  write: (leaper) => (Array.isArray(leaper) ? leaper.join("+") || "none" : String(leaper)),
};

const FLAGS: Readonly<Record<string, readonly [field: keyof Reading, value: Value<unknown>]>> = {
  leaper: ["leaper", LEAPS],
  surface: ["surface", choiceOf(SURFACES)],
  link: ["links", MOVES],
  numbers: ["numbers", choiceOf(["through"])],
  holes: ["holes", SQUARES],
  start: ["start", SQUARE],
  end: ["end", SQUARE],
  closed: ["closed", { read: (text) => text === "" || undefined, write: () => "" }],
  require: ["require", MOVES],
  forbid: ["forbid", MOVES],
  "one-way": ["oneWay", MOVES],
  symmetry: ["symmetry", choiceOf(Object.keys(NAMED_GROUPS))],
  through: ["through", SQUARES],
  magic: ["magic", choiceOf(MAGIC_LINES)],
  clues: ["clues", CLUES],
};

/** Clues are not among the goals, since a board shows them. Walls and one-way moves belong to the board. */
export function goalsOf(problem: CheckedProblem): Goals {
  const { grid, end, closed, demanded, rules } = withClues(problem, []);
  const require = demanded.edges.map(([a, b]): Move => [nameOf(grid, a), nameOf(grid, b)]);
  return {
    ...(end !== undefined && { end: nameOf(grid, end) }),
    ...(closed && { closed }),
    ...(require.length > 0 && { require }),
    ...Object.fromEntries(rules.filter(({ barred }) => !barred).map((rule) => [rule.field, rule.write(problem)])),
  };
}

/** The goals that are left to state when a grid numbers the waypoints. Two numbers alone would be read as the ends. */
export function besideWaypoints({ end: _, through = [], ...goals }: Goals = {}): Reading {
  return { ...goals, numbers: "through", ...(through.length === 2 && { through }) };
}

/** The flags that give a board's piece, surface, links, walls and one-way moves, and any goals. */
export function ruleFlags(grid: Grid, goals: Reading = {}): string[] {
  const rules: Reading = { ...movementOf(grid), ...barriersOf(grid), ...goals };
  const unwritten = Object.keys(goals).find((goal) => !Object.values(FLAGS).some(([field]) => field === goal));
  if (unwritten)
    throw new KnightwiseError("unsupported", `a line of rules cannot hold ${unwritten}; use the form "json"`);
  const quoted = quoterOf(grid.named?.names ?? []);
  return Object.entries(FLAGS).flatMap(([flag, [field, { write = String }]]) =>
    rules[field] ? `--${flag} ${write(rules[field], quoted)}`.trimEnd() : [],
  );
}

/** What follows a board: a new line with its rules, or nothing for the plain knight's tour. */
export function rulesLine(grid: Grid, goals?: Reading): string {
  const flags = ruleFlags(grid, goals);
  return flags.length > 0 ? `\nRules: ${flags.join(" ")}` : "";
}

/** Only flags make it ours: "Rules: visit each square once" is prose. A word processor may have merged the dashes. */
const HEADING = /^[\s,;|"]*rules[\s,;|":]+(?=--?[a-z])/i;

export const isRulesLine = ({ text }: Line): boolean => HEADING.test(text);

/** Each flag with its value. The names of vertices keep their case, and hold no flag while they are in quotes. */
function partsOf({ text }: Line, named?: Named): string[] {
  const flags = text.replace(HEADING, " ");
  if (named) return Array.from(flags.matchAll(/\s--((?:"(?:[^"\\]|\\.)*"|(?!\s--[a-z]).)+)/gs), ([, part]) => part);
  return flags
    .toLowerCase()
    .replace(/["|]/g, " ")
    .split(/[\s,;]--?(?=[a-z]+(?![a-z\d]))/)
    .slice(1);
}

/** Adds the rules of a line to those that a position has already. */
export function withRules(known: Reading, line: Line, named?: Named): Reading {
  const rules: Record<string, unknown> = {};
  for (const part of partsOf(line, named)) {
    const [, flag = "", value = ""] = /^(one-way|[a-z]+)[\s,;=]*(.*[^\s,;])?/s.exec(part) ?? [];
    if (!Object.hasOwn(FLAGS, flag)) {
      const flags = Object.keys(FLAGS).map((name) => `--${name}`);
      unexpected(line, `--${flag}`, `a rule; give ${listed(flags, "or")}`);
    }
    const [field, { read }] = FLAGS[flag];
    const earlier = rules[field] ?? known[field];
    if (earlier !== undefined && !(field === "holes" && (earlier as Square[]).length === 0))
      unreadable(line, `the position has its --${flag} already`);
    const advice = !named && / "/.test(line.text) ? " on a board; if these are vertices, give their graph too" : "";
    rules[field] = read(value, named) ?? unexpected(line, value, `what --${flag} takes${advice}`);
  }
  return { ...known, ...rules };
}

/**
 * Gives each position the rules lines that stand under it. In a text that begins with rules, the lines are headings
 * instead, and hold until the next heading.
 */
export function* ruled(positions: Iterator<Found, void>, lines: readonly Line[], named?: Named): Generator<Found> {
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
    yield { ...found, reading: own.reduce((known, line) => withRules(known, line, named), found.reading) };
    [found, from] = [next, to];
  }
}
