// The kinds of puzzle, by the names that people know, and their rules in words.
import type { DrawOptions, Problem } from "../index.js";
import { legalMoves, squareIndex, squareName } from "../index.js";
import { counted, listed } from "../words.js";
import type { Scene } from "./scene.js";
import { squareCountOf } from "./scene.js";
import { describeGoals, pieceOf } from "./wording.js";

export const KINDS = {
  knight: { leaper: "knight", zip: false },
  hidato: { leaper: "king", zip: false },
  numbrix: { leaper: "wazir", zip: false },
  zip: { leaper: "wazir", zip: true },
} as const;

export type Kind = keyof typeof KINDS;

export const KIND_NAMES = { knight: "Knight's tour", hidato: "Hidato", numbrix: "Numbrix", zip: "Zip" };

export const kindOf = ({ leaper, zip }: Pick<Scene, "leaper" | "zip">): Kind | undefined =>
  (Object.keys(KINDS) as Kind[]).find((kind) => KINDS[kind].leaper === leaper && KINDS[kind].zip === zip);

const AIMS: Record<Kind, string> = {
  knight: "Number the squares so that a knight can jump from each number to the next.",
  hidato: "Number the squares so that each number touches the next, by a side or a corner.",
  numbrix: "Number the squares so that each number shares a side with the next.",
  zip: "Draw one path through every square, passing the numbers in order.",
};

export function aimOf(scene: Scene): string {
  const kind = kindOf(scene) ?? (scene.zip ? "zip" : undefined);
  return kind ? AIMS[kind] : `Number the squares so that the ${pieceOf(scene)} can move from each number to the next.`;
}

/** A board of this side has room round its middle for every leap. */
const SAMPLE_SIDE = 101;

/** Each leap that the piece makes, as the files and the ranks that it crosses. */
function leapsOf({ leaper }: Scene): [number, number][] {
  const board = { width: SAMPLE_SIDE, leaper };
  const middle = (SAMPLE_SIDE ** 2 - 1) / 2;
  return legalMoves({ ...board, moves: [squareName(middle, board)] })
    .map((square) => squareIndex(square, board))
    .map((index): [number, number] => [
      (index % SAMPLE_SIDE) - (SAMPLE_SIDE - 1) / 2,
      Math.floor(index / SAMPLE_SIDE) - (SAMPLE_SIDE - 1) / 2,
    ])
    .filter(([files, ranks]) => files >= 0 && files <= ranks);
}

/** The piece in the middle of a small board, with the squares that it can go to framed. */
export function diagramOf(scene: Scene): [Problem, DrawOptions] {
  const side = 1 + 2 * Math.max(1, ...leapsOf(scene).flat());
  const board = { width: side, leaper: scene.leaper };
  const position = { ...board, moves: [squareName((side ** 2 - 1) / 2, board)] };
  return [position, { marked: legalMoves(position), coordinates: false }];
}

function describeLeap([short, long]: [number, number]): string {
  if (short === long) return `${counted(long, "square")} diagonally`;
  return `${counted(long, "square")} along a row or a column${short > 0 ? ` and then ${short} to the side` : ""}`;
}

const JOINS = {
  cylinder: "The left and right edges are joined: a move may go out by one and come in by the other.",
  torus:
    "The left and right edges are joined, and so are the top and the bottom: a move may go out by one and come in by the other.",
  mobius:
    "The left and right edges are joined with a twist: a move that goes out by one comes in by the other, upside down.",
  klein:
    "The top and the bottom are joined. So are the left and right edges, with a twist: a move comes in upside down.",
};

/** All that a solver must know, a sentence to each rule. */
export function rulesOf(scene: Scene): string[] {
  const { zip, holes, surface, links, closed, forbid, oneWay } = scene;
  const leaps = leapsOf(scene);
  const jumps = leaps.some(([, long]) => long > 1);
  const goals = describeGoals({
    ...scene,
    forbid: [],
    oneWay: [],
    ...(zip && { moves: [], end: undefined, through: [] }),
  });
  return [
    zip
      ? "The path begins on 1, passes the numbers in order, and ends on the highest. It visits every square once."
      : `Every square gets one of the numbers from 1 to ${squareCountOf(scene)}. The numbers in circles are given.`,
    leaps.length > 0 &&
      `A move goes ${listed(leaps.map(describeLeap), "or")}${jumps ? ", jumping over whatever is between" : ""}.`,
    holes.length > 0 &&
      `A dark square with a cross is a hole. It is no part of the board${jumps ? ", but a move may jump over it" : ""}.`,
    surface !== "plane" && JOINS[surface],
    links.length > 0 && "The dotted lines are moves too.",
    forbid.length > 0 && "A thick line is a wall, and the move that it blocks cannot be made.",
    oneWay.length > 0 && "A move with an arrow can be made only in that direction.",
    closed && "The last square is one move from the first.",
    goals.length > 0 && `The answer is a tour ${goals.join("; ")}.`,
    zip
      ? "Drag along the path, or click a square in line with its end. Click a square of the path to go back to it."
      : "Click an empty square to write the number on offer, or type a number on it. Click your own number to erase it.",
  ].filter((rule) => rule !== false);
}
