import type { Instance } from "../instance/instance.js";
import type { ListRequest } from "../solvers/lister.js";
import { byCrossings } from "./by-crossings.js";
import { byEnds } from "./by-ends.js";
import { bySymmetry } from "./by-symmetry.js";
import { byTurns } from "./by-turns.js";
import type { Classifier } from "./classifier.js";

export const PROPERTIES = {
  ends: byEnds,
  symmetry: bySymmetry,
  crossings: byCrossings,
  turns: byTurns,
} satisfies Record<string, (instance: Instance, request: ListRequest) => Classifier>;

export type Property = keyof typeof PROPERTIES;
