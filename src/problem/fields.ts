// Every field of a problem. A function refuses each that its signature does not name, so a new one is never ignored.

import type { Problem } from "../board/types.js";
import { RULES } from "../rules/list.js";

/** Each field, with the other names that people try for it. */
export const FIELDS: ReadonlyMap<string, string> = new Map([
  ["width", "size side board n w cols columns files dimension dimensions"],
  ["height", "h rows ranks"],
  ["holes", "blocked blocks obstacles removed missing exclude excluded"],
  ["moves", "opening"],
  ["knight", ""],
  ["pennies", "visited"],
  ["start", "from first begin starting origin"],
  ["end", "to last finish ending target goal"],
  ["closed", "cycle cyclic circuit circular loop reentrant"],
  ["require", "required include force forced must"],
  ["forbid", "forbidden avoid ban banned walls"],
  ["oneWay", "arrows arcs"],
  ["leaper", "piece leap leaps"],
  ["surface", "topology wrap"],
  ["links", "portals"],
  ["graph", "edges vertices nodes"],
  ...RULES.map(({ field, otherNames = "" }) => [field, otherNames] as const),
]);

export const BOARD_FIELDS = ["width", "height", "holes", "leaper", "surface", "links", "forbid", "oneWay", "graph"];
export const POSITION_FIELDS = [...BOARD_FIELDS, "moves", "knight", "pennies", "start"];
export const PROBLEM_FIELDS = /* @__PURE__ */ Array.from(FIELDS.keys());

/** What a tour has beside its board and `closed`; and the measures that its JSON may have been printed with. */
export const TOUR_KEYS = ["squares", "indices", "crossings", "turnCount"];

/** The fields of a problem that ask for rules. */
export const ruleFieldsOf = (problem: Problem): Problem =>
  Object.fromEntries(RULES.map(({ field }) => [field, problem[field as keyof Problem]]));
