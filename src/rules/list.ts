// The one list of rules. Each has a folder beside this file, and the rest of the code loops over them.

import { CLUES } from "./clues/rule.js";
import type { RuleField } from "./field.js";
import { MAGIC } from "./magic/rule.js";
import { SYMMETRY } from "./symmetry/rule.js";
import { THROUGH } from "./through/rule.js";

/** In the order in which they are read and lowered. */
export const RULES: readonly RuleField[] = [CLUES, SYMMETRY, THROUGH, MAGIC];
