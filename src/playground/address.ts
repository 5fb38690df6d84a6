// A scene as the fragment of a URL, such as #view=duel&board=5x5&moves=c3+a2. A fragment never reaches the host.
import { KnightwiseError, type Leap, type LeaperName, type Move, type Square } from "../index.js";
import { listed } from "../words.js";
import type { Numbering, Scene } from "./scene.js";
import { ANSWERS, FIRST_SCENE, firstSceneOf, TARGETS, VIEW_NAMES } from "./scene.js";

/** How one field is written. `read` gives undefined if the text is not what is `allowed`. */
interface Format<Value> {
  readonly allowed: string;
  read(text: string): Value | undefined;
  write(value: Value): string;
}

const oneOf = <Name extends string>(...names: readonly Name[]): Format<Name> => ({
  allowed: listed(names, "or"),
  read: (text) => names.find((name) => name === text),
  write: String,
});

const numberLike = (form: RegExp, allowed: string): Format<number> => ({
  allowed,
  read: (text) => (form.test(text) ? Number(text) : undefined),
  write: String,
});

const itemsOf = (text: string): string[] => text.match(/[^\s,;]+/g) ?? [];

/** The groups of each item, if they all have this form. */
function groupsIn(items: readonly string[], form: RegExp): string[][] | undefined {
  const matches = items.map((item) => form.exec(item));
  return matches.every((match) => match !== null) ? matches.map((match) => match.slice(1)) : undefined;
}

const INTEGER = numberLike(/^-?\d{1,15}$/, "an integer");
const STEP = numberLike(/^[1-9]\d{0,5}$/, "a step, from 1");
const SWITCH: Format<boolean> = {
  allowed: "1 or 0",
  read: (text) => (/^[01]?$/.test(text) ? text !== "0" : undefined),
  write: () => "1",
};
const SQUARE: Format<Square> = { allowed: "a square", read: (text) => /^[a-z]+\d+$/.exec(text)?.[0], write: String };
const PATH: Format<readonly Square[]> = { allowed: "squares", read: itemsOf, write: (squares) => squares.join(" ") };
const SQUARES: Format<readonly Square[]> = { ...PATH, read: (text) => [...new Set(itemsOf(text))] };
const MOVES: Format<readonly Move[]> = {
  allowed: "moves such as a1-b3",
  read: (text) => groupsIn(itemsOf(text), /^([a-z]+\d+)-?([a-z]+\d+)$/)?.map(([from, to]) => [from, to]),
  write: (moves) => moves.map((move) => move.join("-")).join(" "),
};
const NUMBERING: Format<Numbering> = {
  allowed: "like a1:1+c3:12, with each square once",
  read(text) {
    const items = [...new Set(itemsOf(text))];
    const pairs = groupsIn(items, /^([a-z]+\d+)[:=](\d{1,6})$/) ?? [];
    const numbering = Object.fromEntries(pairs.map(([square, step]) => [square, Number(step)]));
    return Object.keys(numbering).length === items.length ? numbering : undefined;
  },
  write: (numbering) =>
    Object.entries(numbering)
      .map((pair) => pair.join(":"))
      .join(" "),
};
/** The one kind of field that keeps its letter case and its spaces. */
const TEXT: Format<string> = { allowed: "any text", read: String, write: encodeURIComponent };
const LEAPER: Format<Scene["leaper"]> = {
  allowed: "a name such as camel, or leaps such as 1,2+0,3",
  read(text) {
    if (text === "none") return [];
    // The library knows the names, and lists them if this is not one.
    if (/^[a-z]+$/.test(text)) return text as LeaperName;
    return groupsIn(text.split(/\s+/), /^(\d+),(\d+)$/)?.map(([a, b]): Leap => [Number(a), Number(b)]);
  },
  write: (leaper) => (typeof leaper === "string" ? leaper : leaper.join(" ") || "none"),
};

/** The view and the size have fields of their own. The tool in hand is not shared. */
type Field = Exclude<keyof Scene, "view" | "width" | "height" | "tool" | "picked">;

const FORMATS: { [Name in Field]: Format<NonNullable<Scene[Name]>> } = {
  holes: SQUARES,
  leaper: LEAPER,
  surface: oneOf("plane", "cylinder", "torus", "mobius", "klein"),
  links: MOVES,
  pennies: SQUARES,
  moves: PATH,
  end: SQUARE,
  seed: INTEGER,
  side: oneOf("starter", "second"),
  closed: SWITCH,
  symmetry: oneOf("half-turn", "quarter-turn", "mirror", "diagonal"),
  require: MOVES,
  forbid: MOVES,
  oneWay: MOVES,
  through: PATH,
  magic: oneOf("ranks", "files", "both"),
  target: oneOf(...TARGETS),
  zip: SWITCH,
  difficulty: oneOf("easy", "medium", "hard", "expert"),
  clues: NUMBERING,
  entries: NUMBERING,
  number: STEP,
  random: INTEGER,
  show: oneOf(...ANSWERS),
  step: STEP,
  numbers: SWITCH,
  scores: SWITCH,
  blindfold: SWITCH,
  misere: SWITCH,
  winning: SWITCH,
  pairing: SWITCH,
  directed: SWITCH,
  from: TEXT,
  to: TEXT,
  edges: TEXT,
};

const FIELDS = Object.entries(FORMATS) as [Field, Format<unknown>][];
const NAMES = ["view", "board", "start", ...Object.keys(FORMATS)].map((name) => name.toLowerCase());

const SIZE: Format<{ width: number; height: number }> = {
  allowed: "like 8x8",
  read(text) {
    const [, width, height = width] = /^(\d+)(?:\s*[x×]\s*(\d+))?$/.exec(text) ?? [];
    return width === undefined ? undefined : { width: Number(width), height: Number(height) };
  },
  write: ({ width, height }) => `${width}x${height}`,
};

/** Leaves out whatever is as it was at first. */
export function formatAddress(scene: Scene): string {
  const changed = FIELDS.filter(([name]) => JSON.stringify(scene[name]) !== JSON.stringify(FIRST_SCENE[name]));
  const fields = changed.map(([name, { write }]) => `&${name}=${write(scene[name]).replaceAll(" ", "+")}`);
  return `#view=${scene.view}&board=${SIZE.write(scene)}${fields.join("")}`;
}

function unreadable(cause: string): never {
  throw new KnightwiseError("bad-option", `in the address, ${cause}`);
}

/** Checks each field's form. Whether they make a position is for `checkScene`. */
export function parseAddress(fragment: string): Scene {
  const written = [...new URLSearchParams(fragment.replace(/^#/, ""))];
  const fields = new URLSearchParams(written.map(([name, text]) => [name.toLowerCase(), text]));
  for (const name of fields.keys()) {
    if (!NAMES.includes(name)) unreadable(`"${name}" is not one of ${NAMES.join(", ")}`);
  }
  if (fields.has("start") && fields.has("moves")) unreadable("give start or moves, but not both");
  function read<Value>(name: string, format: Format<Value>): Value | undefined {
    if (!fields.has(name)) return undefined;
    if (format === TEXT) return format.read(fields.get(name) as string);
    // A list may be given in parts.
    const parts = fields.getAll(name).map((part) => part.trim().toLowerCase());
    const text = (format === PATH ? parts : [...new Set(parts)]).join(" ");
    return format.read(text) ?? unreadable(`${name} must be ${format.allowed}, not "${text}"`);
  }
  const given = FIELDS.filter(([name]) => fields.has(name.toLowerCase())).map(([name, format]) => [
    name,
    read(name.toLowerCase(), format),
  ]);
  const start = read("start", SQUARE);
  return {
    ...firstSceneOf(read("view", oneOf(...VIEW_NAMES)) ?? "explore"),
    ...read("board", SIZE),
    ...(start && { moves: [start] }),
    ...Object.fromEntries(given),
  };
}
