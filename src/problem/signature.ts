// The one check of a call's keys. A key that the library does not know is refused, since it may have been meant to change
// the answer. A known option that has no bearing on a function passes, so that one options object can serve many calls.

import type { ErrorCode } from "../error.js";
import { KnightwiseError, quote, requireObject } from "../error.js";
import type { Allowed } from "../input/allowed.js";
import { OPTIONS } from "../input/options.js";
import { FIELDS, TOUR_KEYS } from "./fields.js";
import { isMeantFor } from "./spelling.js";

/** What one public function takes. */
export interface Signature {
  readonly name: string;
  /** The fields of a problem that it honours. */
  readonly fields: readonly string[];
  /** The keys that have no bearing on its answer. It refuses every other field. */
  readonly passes?: readonly string[];
  /** The options that it honours, with the values that `OPTIONS` allows. */
  readonly options?: readonly string[];
  /** The options that it honours with fewer values than `OPTIONS` allows. */
  readonly narrows?: Readonly<Record<string, Allowed>>;
  /** Options of other functions that a caller would expect to work here, and what to do instead. */
  readonly refuses?: Readonly<Record<string, string>>;
}

type Keyed = Readonly<Record<string, unknown>>;

/** These keys are the caller's own, and are never read. */
const CALLERS_KEYS = ["id", "meta"];

/** A function that cannot honour one of these fields calls it bad input. Any other field is `unsupported` there. */
const BAD_INPUT_FIELDS =
  "width height holes moves knight pennies start end closed require forbid leaper surface links clues symmetry";

const OTHER_OPTION_NAMES: Keyed = {
  timeoutMs: "timeout timelimit",
  limit: "max maxresults maxsolutions",
  memoryLimitMb: "memory memorylimit",
  signal: "abortsignal",
  threads: "workers",
  upToSymmetry: "distinct unique",
};

const own = <Value>(table: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

const optionsOf = ({ options = [], narrows = {} }: Signature): string[] => [...options, ...Object.keys(narrows)];

/** Whether a value asks for nothing. An empty list as the leaper does ask: for no leaps, in place of the knight's. */
export function isBlank(key: string, value: unknown): boolean {
  if (key === "leaper" && Array.isArray(value)) return false;
  const isDefault = value === own({ leaper: "knight", surface: "plane", symmetry: "none" }, key);
  return isDefault || value === undefined || value === null || value === false || (value as unknown[]).length === 0;
}

/** Whether an object is a whole tour, which may serve as a board. */
function isTour({ width = 8, height = width, holes, graph, ...lists }: Keyed): boolean {
  if (graph) return Array.isArray(lists.squares) || ArrayBuffer.isView(lists.indices);
  const length = Number(width) * Number(height) - (Array.isArray(holes) ? new Set(holes).size : 0);
  return TOUR_KEYS.some((key) => (lists[key] as unknown[] | undefined)?.length === length);
}

function unknownKey(key: string, signature: Signature): string {
  if (key === "status") return "this is the result of a search; give its tour or its puzzle, if one was found";
  const names = [...signature.fields, ...optionsOf(signature), ...OPTIONS.keys()];
  const meant =
    names.find((name) => isMeantFor(key, name, FIELDS.get(name) ?? (OTHER_OPTION_NAMES[name] as string))) ??
    names.find((name) => key !== name && key.startsWith(name));
  const advice = meant && meant !== key ? `did you mean ${meant}?` : "keep your own data under meta";
  return `${signature.name} does not know ${quote(key)}; ${advice}`;
}

/** What is wrong with a key of either argument, if anything. */
function objectionTo(key: string, value: unknown, signature: Signature, subject: Keyed, options: Keyed): unknown {
  const { name, fields, passes, narrows, refuses } = signature;
  const allowed = own(narrows, key) ?? OPTIONS.get(key);
  if (own(refuses, key) && !isBlank(key, value)) return `${name} does not take ${key}; ${refuses?.[key]}`;
  if (allowed) {
    if (value === undefined) return undefined;
    const isMisplaced = options[key] === undefined;
    if (!allowed[1](value)) {
      const isOwnData = isMisplaced && !optionsOf(signature).includes(key);
      return isOwnData
        ? unknownKey(key, signature)
        : `${key} must be ${allowed[0]}${allowed[2] ? "" : `, not ${quote(value)}`}`;
    }
    const isLost = isMisplaced && optionsOf(signature).includes(key) && !passes?.includes(key);
    return isLost && `${key} is an option; give it in ${name}'s second argument`;
  }
  if (CALLERS_KEYS.includes(key) || passes?.includes(key)) return undefined;
  if (TOUR_KEYS.includes(key) && isTour(subject)) return undefined;
  if (!FIELDS.has(key)) return unknownKey(key, signature);
  if (isBlank(key, value)) return undefined;
  if (fields.includes(key))
    return subject[key] === undefined && `${key} is not an option; give it in ${name}'s first argument`;
  // The `closed` of a tour that serves as a board is a fact, and not a demand.
  return !(key === "closed" && isTour(subject)) && `${name} cannot honour ${key}; leave it out`;
}

/** Checks the options' values, and both objects' keys. The fields' values are checked as they are read. */
export function checkCall(signature: Signature, subject: object, options: object = {}): void {
  requireObject("bad-option", "options", options);
  function check(code: ErrorCode, key: string, value: unknown): void {
    const objection = objectionTo(key, value, signature, Object(subject), options as Keyed);
    if (!objection) return;
    const isUnsupported =
      FIELDS.has(key) && !signature.fields.includes(key) && !BAD_INPUT_FIELDS.split(" ").includes(key);
    throw new KnightwiseError(isUnsupported ? "unsupported" : code, objection as string);
  }
  for (const key in options) check("bad-option", key, (options as Keyed)[key]);
  for (const key in typeof subject === "object" && !Array.isArray(subject) ? subject : {}) {
    if (!signature.fields.includes(key)) check("bad-position", key, (subject as Keyed)[key]);
  }
}
