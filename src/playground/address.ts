// A scene as the fragment of a URL, such as #view=duel&board=5x5&moves=c3+a2. A fragment never reaches the host.
import { KnightwiseError, type Square } from "../index.js";
import { listed } from "../words.js";
import type { Scene } from "./scene.js";
import { FIRST_SCENE, SWITCHES, VIEW_NAMES } from "./scene.js";

const LISTS = ["holes", "pennies", "moves"] as const;
const SQUARE = /^[a-z]+\d+$/;
const FIELDS = ["view", "board", ...LISTS, "start", "end", "seed", "side", ...SWITCHES];

/** Leaves out whatever is as it was at first. */
export function formatAddress(scene: Scene): string {
  const { view, width, height, end, seed, side } = scene;
  const fields = new URLSearchParams({ view, board: `${width}x${height}` });
  for (const name of LISTS) if (scene[name].length > 0) fields.set(name, scene[name].join(" "));
  if (end !== undefined) fields.set("end", end);
  if (seed !== FIRST_SCENE.seed) fields.set("seed", String(seed));
  if (side !== FIRST_SCENE.side) fields.set("side", side);
  for (const name of SWITCHES) if (scene[name]) fields.set(name, "1");
  return `#${fields}`;
}

function unreadable(cause: string): never {
  throw new KnightwiseError("bad-option", `in the address, ${cause}`);
}

/** Checks each field's form. Whether they make a position is for `checkScene`. */
export function parseAddress(fragment: string): Scene {
  const fields = new URLSearchParams(fragment.replace(/^#/, "").toLowerCase());
  for (const name of fields.keys()) {
    if (!FIELDS.includes(name)) unreadable(`"${name}" is not one of ${listed(FIELDS)}`);
  }
  if (fields.has("start") && fields.has("moves")) unreadable("give start or moves, but not both");
  const read = (name: string, form: RegExp, allowed: string): string[] => {
    const value = fields.get(name)?.trim();
    return value === undefined ? [] : (form.exec(value) ?? unreadable(`${name} must be ${allowed}, not "${value}"`));
  };
  const choice = <Name extends string>(name: string, names: readonly Name[]): Name =>
    (read(name, new RegExp(`^(${names.join("|")})$`), listed(names, "or"))[0] as Name | undefined) ?? names[0];
  const squares = (name: string): Square[] => fields.getAll(name).flatMap((list) => list.match(/[^\s,;]+/g) ?? []);
  const isOn = (name: string): boolean => ![undefined, "0"].includes(read(name, /^[01]?$/, "1 or 0")[0]);

  const [, width = FIRST_SCENE.width, height = width] = read("board", /^(\d+)(?:\s*[x×]\s*(\d+))?$/, "like 8x8");
  return {
    view: choice("view", VIEW_NAMES),
    width: Number(width),
    height: Number(height),
    holes: [...new Set(squares("holes"))],
    pennies: [...new Set(squares("pennies"))],
    moves: [...read("start", SQUARE, "a square"), ...squares("moves")],
    end: read("end", SQUARE, "a square")[0],
    closed: isOn("closed"),
    seed: Number(read("seed", /^-?\d{1,15}$/, "an integer")[0] ?? FIRST_SCENE.seed),
    blindfold: isOn("blindfold"),
    misere: isOn("misere"),
    side: choice("side", ["starter", "second"]),
  };
}
