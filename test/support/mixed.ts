// Problems with one-way moves, waypoints, magic lines, walls and named graphs, in every mix with the other fields.
import fc from "fast-check";
import {
  boards,
  magicBoards,
  namedGraphs,
  otherBoards,
  problems,
  symmetricBoards,
  withBarriers,
  withClues,
  withConstraints,
  withWaypoints,
} from "./arbitraries.js";
import { movesOf } from "./reference.js";

const anyBoard = fc.oneof(
  boards(15),
  otherBoards(2000),
  otherBoards(2000),
  symmetricBoards(2000),
  namedGraphs(),
  magicBoards(),
);
const posed = problems(fc.oneof(anyBoard, withBarriers(anyBoard), withBarriers(anyBoard))).filter(
  ({ magic, knight }) => !(magic && knight),
);
const constrained = fc.oneof(
  posed,
  posed,
  withClues(posed),
  withConstraints(posed.filter(({ graph, oneWay }) => !graph && !oneWay)),
  fc.tuple(posed, fc.noBias(fc.nat(999))).map(([problem, choice]) => {
    const moves = movesOf({ ...problem, holes: [...problem.holes, ...(problem.pennies ?? [])] });
    return { ...problem, require: moves.length > 0 ? [moves[choice % moves.length]] : [] };
  }),
);
export const mixed = fc.oneof(constrained, withWaypoints(constrained));
