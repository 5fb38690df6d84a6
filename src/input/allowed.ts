/** What a value must be: in words, and as a test. A secret value is never quoted. */
export type Allowed = readonly [allowed: string, accepts: (value: unknown) => boolean, isSecret?: "secret"];

export const oneOf = (...choices: readonly string[]): Allowed => [
  `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`,
  (value) => choices.includes(value as string),
];

export const integerFrom = (value: unknown, least: number, most = Infinity): boolean =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

export const FLAG: Allowed = ["true or false", (value) => typeof value === "boolean"];
export const TEXT: Allowed = ["a string", (value) => typeof value === "string"];
export const ARRAY: Allowed = ["an array", Array.isArray];
export const FUNCTION: Allowed = ["a function", (value) => typeof value === "function"];
export const OBJECT: Allowed = [
  "an object",
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
];
