// The one list of rules. Each has a folder beside this file, and the rest of the code loops over them.

import type { Problem } from "../board/types.js";
import { CLUES } from "./clues/rule.js";
import type { RuleField } from "./field.js";
import { SYMMETRY } from "./symmetry/rule.js";

/** In the order in which they are read and lowered. */
export const RULES: readonly RuleField[] = [CLUES, SYMMETRY];

/** The fields of a problem that ask for rules. */
export const ruleFieldsOf = (problem: Problem): Problem =>
  Object.fromEntries(RULES.map(({ field }) => [field, problem[field as keyof Problem]]));
