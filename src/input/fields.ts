// Every field of a problem. A function refuses each that its signature does not name, so a new one is never ignored.

/** Their leaps are in board/leaper.ts. */
export const LEAPER_NAMES = ["knight", "camel", "zebra", "giraffe", "antelope", "fiveleaper", "wazir", "king"] as const;

type Test = (value: unknown) => boolean;

const isSize: Test = (value) => /^[1-9]\d*(?:[x,]\d+)?$/.test(String(value)) || "width" in Object(value);
const isSquare: Test = (value) => typeof value === "string" && /^[a-z]+\d+$/i.test(value);
const isList: Test = (value) => Array.isArray(value) || value instanceof Set || isSquare(value);
const isPairs: Test = (value) => Array.isArray(value) && (Array.isArray(value[0]) || /^\w+\d[- ]/.test(value[0]));
const isNumbering: Test = (value) =>
  (value instanceof Map ? [...value.keys()] : Object.keys(Object(value))).some(isSquare);

/** A name but the knight's, or a list of leaps, which may be empty. */
const isOtherLeaper: Test = (value) =>
  LEAPER_NAMES.some((name) => name !== "knight" && name === String(value).toLowerCase()) ||
  /^(?:\d+,\d+(?:,\d+,\d+)*)?$/.test(String(value));

/** `resembles` tells a value that was meant for the field from a program's own data under a like name. */
export type Field = readonly [resembles: Test, otherNames?: string];

export const FIELDS: ReadonlyMap<string, Field> = new Map<string, Field>([
  ["width", [isSize, "size side board n w cols columns files dimension dimensions"]],
  ["height", [isSize, "h rows ranks"]],
  ["holes", [isList, "blocked blocks obstacles walls removed missing exclude excluded"]],
  ["moves", [isList, "opening"]],
  ["knight", [isSquare]],
  ["pennies", [isList, "visited"]],
  ["start", [isSquare, "from first begin starting origin"]],
  ["end", [isSquare, "to last finish ending target goal"]],
  ["closed", [(value) => value === true, "cycle cyclic circuit circular loop reentrant"]],
  ["require", [isPairs, "required include force forced must"]],
  ["forbid", [isPairs, "forbidden avoid ban banned"]],
  ["clues", [isNumbering, "givens hints numbers steps"]],
  ["leaper", [isOtherLeaper, "piece leap leaps"]],
  ["surface", [(value) => /^(?:cyl|tor|m.bius|klein)/i.test(String(value)), "topology wrap"]],
  ["links", [isPairs, "portals edges"]],
  ["symmetry", [(value) => value !== "none", "symmetric"]],
]);

export const BOARD_FIELDS = ["width", "height", "holes", "leaper", "surface", "links"];
export const POSITION_FIELDS = [...BOARD_FIELDS, "moves", "knight", "pennies", "start"];
export const PROBLEM_FIELDS = [...POSITION_FIELDS, "end", "closed", "require", "forbid", "clues", "symmetry"];
