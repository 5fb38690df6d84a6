import type { Game } from "../board/position.js";
import type { Rule } from "../instance/demands.js";

/** The field of a problem that asks for a rule. */
export interface RuleField {
  readonly field: string;
  /** Wrong names that people try for the field, separated by spaces. */
  readonly otherNames?: string;
  /** Checks the field's value, which is not undefined, and throws if it is bad. Undefined if it asks for nothing. */
  read(value: unknown, game: Game): Rule | undefined;
}
