// The one check of a call's keys. A key that could change the answer is honoured or refused; any other passes, since
// programs keep their own data on a problem and share one options object among calls.
import type { ErrorCode } from "../error.js";
import { KnightwiseError, quote, requireObject } from "../error.js";
import { FIELDS } from "./fields.js";
import { SHARED_RULES } from "./options.js";
import type { Rule } from "./rules.js";
import { isMeantFor } from "./spelling.js";

/** What one public function takes. */
export interface Signature {
  readonly name: string;
  /** The fields of a problem that it honours. */
  readonly fields: readonly string[];
  /** Those that have no bearing on its answer. It refuses the rest. */
  readonly passes?: readonly string[];
  /** The shared options that it honours. */
  readonly options?: readonly string[];
  /** Its own options. */
  readonly rules?: Readonly<Record<string, Rule>>;
  /** Options of other functions that a caller would expect to work here, and what to do instead. */
  readonly refuses?: Readonly<Record<string, string>>;
}

type Keyed = Readonly<Record<string, unknown>>;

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

const ruleOf = (signature: Signature, key: string): Rule | undefined =>
  SHARED_RULES.get(key) ?? own(signature.rules, key);

/** Whether a value asks for nothing. An empty list as the leaper does ask: for no leaps, in place of the knight's. */
export function isBlank(key: string, value: unknown): boolean {
  if (key === "leaper" && Array.isArray(value)) return false;
  return value === undefined || value === null || value === false || (value as unknown[]).length === 0;
}

/** Whether leaving a field out loses nothing: the subject has it already, or it has this value by default. */
function isRedundant(field: string, value: unknown, subject: Keyed): boolean {
  const usual = field === "width" ? 8 : field === "height" ? (subject.width ?? 8) : undefined;
  return subject[field] !== undefined || value === usual || !FIELDS.get(field)?.[0](value);
}

/** What is wrong with a key that the function does not take where it stands, if anything. */
function objectionTo(key: string, value: unknown, signature: Signature, subject: Keyed, options: Keyed): unknown {
  const { name, fields, passes, rules, refuses } = signature;
  const taken = [...(signature.options ?? []), ...Object.keys(rules ?? {})];
  const isLost = (option: string): boolean =>
    options[option] === undefined && (ruleOf(signature, option)?.[1](value) ?? true);
  if (value === undefined) return undefined;
  if (own(refuses, key)) return !isBlank(key, value) && `${name} does not take ${key}; ${refuses?.[key]}`;
  if (taken.includes(key)) return isLost(key) && `${key} is an option; give it in ${name}'s second argument`;
  if (isBlank(key, value) || passes?.includes(key)) return undefined;
  if (fields.includes(key)) {
    return !isRedundant(key, value, subject) && `${key} is not an option; give it in ${name}'s first argument`;
  }
  if (FIELDS.has(key)) {
    // A tour may serve as a board, and its `closed` is then a fact and not a demand.
    const isFact = key === "closed" && ("indices" in subject || "squares" in subject);
    return !isFact && FIELDS.get(key)?.[0](value) && `${name} cannot honour ${key}; leave it out`;
  }
  if (SHARED_RULES.has(key)) return undefined;
  const meant =
    fields.find((field) => isMeantFor(key, field, FIELDS.get(field)?.[1]) && !isRedundant(field, value, subject)) ??
    (taken.length > 0 ? ["limit", ...taken, ...Object.keys(refuses ?? {})] : []).find(
      (option) => isMeantFor(key, option, OTHER_OPTION_NAMES[option] as string) && isLost(option),
    );
  return meant && `${name} does not know ${quote(key)}; did you mean ${meant}?`;
}

/** Checks the options' values, and both objects' keys. The fields' values are checked as they are read. */
export function checkCall(signature: Signature, subject: object, options: object = {}): void {
  requireObject("bad-option", "options", options);
  function checkStray(code: ErrorCode, key: string, value: unknown): void {
    const objection = objectionTo(key, value, signature, Object(subject), options as Keyed);
    if (objection) throw new KnightwiseError(code, objection as string);
  }
  for (const key in options) {
    const value = (options as Keyed)[key];
    const rule = ruleOf(signature, key);
    if (rule && value !== undefined && !rule[1](value)) {
      throw new KnightwiseError("bad-option", `${key} must be ${rule[0]}${rule[2] ? "" : `, not ${quote(value)}`}`);
    }
    if (!rule || own(signature.refuses, key)) checkStray("bad-option", key, value);
  }
  for (const key in typeof subject === "object" ? subject : {}) {
    if (!signature.fields.includes(key)) checkStray("bad-position", key, (subject as Keyed)[key]);
  }
}
