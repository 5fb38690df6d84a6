// The page's state. What is on show is worked out from a scene alone, so a reload or the Back button gives it again.
import {
  type Board,
  type Difficulty,
  KnightwiseError,
  legalMoves,
  type MagicLines,
  type Move,
  type Player,
  type Position,
  type Problem,
  playMove,
  type Square,
  type Surface,
  type SymmetryName,
  squareIndex,
  squareName,
  verifyTour,
} from "../index.js";

export const VIEW_NAMES = ["explore", "puzzle", "solitaire", "duel", "graph", "race"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

export const ANSWERS = ["count", "starts", "start-counts", "hint", "solution", "review"] as const;

/** What Explore and the Graph view can look for, besides any tour. */
export const TARGETS = [
  "fewest-crossings",
  "most-crossings",
  "fewest-turns",
  "most-turns",
  "lightest",
  "longest",
  "uncrossed",
] as const;
export type Target = (typeof TARGETS)[number];

/** These take two clicks, for the two squares of a move. Each is named for the field that it changes. */
export const MOVE_TOOLS = ["require", "forbid", "oneWay"] as const;
export type MoveTool = (typeof MOVE_TOOLS)[number];
export type Tool = "start" | "end" | "hole" | "waypoint" | MoveTool;

export const isMoveTool = (tool: Tool): tool is MoveTool => MOVE_TOOLS.some((name) => name === tool);

/** Squares, each with its step in a tour. */
export type Numbering = Readonly<Record<Square, number>>;

export interface Scene {
  readonly view: ViewName;

  readonly width: number;
  readonly height: number;
  readonly holes: readonly Square[];
  readonly leaper: NonNullable<Board["leaper"]>;
  readonly surface: Surface;
  readonly links: readonly Move[];
  readonly forbid: readonly Move[];
  readonly oneWay: readonly Move[];

  /** Squares left before `moves` began, in no known order, as from a diagram. */
  readonly pennies: readonly Square[];
  /** The piece stands on the last. One alone is a tour's start. */
  readonly moves: readonly Square[];

  readonly end?: Square;
  readonly closed: boolean;
  readonly symmetry?: SymmetryName;
  readonly require: readonly Move[];
  readonly clues: Numbering;
  readonly through: readonly Square[];
  readonly magic?: MagicLines;
  readonly target?: Target;

  /** An answer that the visitor has asked for. It lasts until the question changes. */
  readonly show?: (typeof ANSWERS)[number];

  /** The seed of `findTour`. */
  readonly seed: number;
  /** The seed of `randomTour`, which then takes its place; or of a new puzzle. */
  readonly random?: number;
  /** The move at which the replay is paused. */
  readonly step?: number;
  readonly numbers: boolean;
  /** What a click sets. */
  readonly tool: Tool;
  /** The first square of a move that is being chosen by two clicks. */
  readonly picked?: Square;

  readonly difficulty: Difficulty;
  /** Whether the puzzle's numbers are waypoints. The entries are then the steps of a path from the first. */
  readonly zip: boolean;
  /** What the visitor has written in a puzzle. */
  readonly entries: Numbering;
  /** What a click writes, if it is not the lowest number that is missing. */
  readonly number?: number;

  readonly scores: boolean;
  readonly blindfold: boolean;

  /** The visitor's side in the duel. */
  readonly side: Player;
  readonly misere: boolean;
  readonly winning: boolean;
  readonly pairing: boolean;

  /** The Graph view's text, and the names of the vertices that its tour runs between. */
  readonly edges?: string;
  readonly directed: boolean;
  readonly from?: string;
  readonly to?: string;
}

export const NO_POSITION = { pennies: [], moves: [] } as const;

export const NO_GOALS = {
  end: undefined,
  closed: false,
  symmetry: undefined,
  require: [],
  clues: {},
  through: [],
  magic: undefined,
} as const;

export const PLAIN_BOARD = { holes: [], links: [], forbid: [], oneWay: [] } as const;

export const FIRST_SCENE: Scene = {
  view: "explore",
  width: 8,
  height: 8,
  leaper: "knight",
  surface: "plane",
  ...PLAIN_BOARD,
  ...NO_POSITION,
  ...NO_GOALS,
  seed: 0,
  numbers: false,
  tool: "start",
  difficulty: "easy",
  zip: false,
  entries: {},
  scores: false,
  blindfold: false,
  side: "starter",
  misere: false,
  winning: false,
  pairing: false,
  directed: false,
};

export function firstSceneOf(view: ViewName): Scene {
  return { ...FIRST_SCENE, view, ...(view === "puzzle" && { width: 6, height: 6 }) };
}

/** At this size a square is about 3 pixels wide. */
export const LONGEST_SIDE = 200;

export function boardOf({ width, height, holes, leaper, surface, links, forbid, oneWay }: Scene): Board {
  return { width, height, holes, leaper, surface, links, forbid, oneWay };
}

/** The board without its walls and one-way moves. */
export const openBoardOf = (scene: Scene): Board => boardOf({ ...scene, forbid: [], oneWay: [] });

export function positionOf(scene: Scene): Position {
  const { pennies, moves } = scene;
  if (pennies.length === 0) return { ...boardOf(scene), moves };
  return { ...boardOf(scene), knight: moves.at(-1), pennies: pennies.concat(moves.slice(0, -1)) };
}

/** The moves whose order is known, as a game of their own. */
export function recordOf(scene: Scene): Board & { moves: readonly Square[] } {
  const isFree = (square: Square): boolean => !scene.pennies.includes(square);
  const links = scene.links.filter((link) => link.every(isFree));
  return { ...boardOf(scene), holes: scene.holes.concat(scene.pennies), links, moves: scene.moves };
}

export function problemOf(scene: Scene): Problem {
  const { end, closed, symmetry, require, through, magic } = scene;
  return {
    ...positionOf(scene),
    end,
    closed,
    symmetry,
    require,
    through,
    magic,
    ...(hasClues(scene) && { clues: scene.clues }),
  };
}

export const squareCountOf = ({ width, height, holes }: Scene): number => width * height - holes.length;

export const hasClues = ({ clues }: Scene): boolean => Object.keys(clues).length > 0;

export const hasPuzzle = (scene: Scene): boolean => (scene.zip ? scene.through.length > 0 : hasClues(scene));

export function checkSize({ width, height }: Scene): void {
  if (Math.max(width, height) > LONGEST_SIDE) {
    const message = `the playground takes sides of up to ${LONGEST_SIDE}, not ${width}x${height}`;
    throw new KnightwiseError("too-large", message);
  }
  squareName(0, { width, height });
}

/** Throws unless the scene can be drawn. A view may ask for more. */
export function checkScene(scene: Scene): void {
  checkSize(scene);
  legalMoves(positionOf(scene));
  if (scene.pennies.length > 0) legalMoves(recordOf(scene));
  const { fault } = verifyTour(scene.moves, boardOf(scene));
  if (fault) throw new KnightwiseError("illegal-move", fault.message);
  const { end, holes } = scene;
  if (end !== undefined && holes.includes(squareName(squareIndex(end, boardOf(scene)), boardOf(scene)))) {
    throw new KnightwiseError("bad-square", `the end ${end} is a hole; choose a square that is not`);
  }
}

/** The moves with one more made. Throws if that is illegal. */
export function afterMove(scene: Scene, square: Square): Pick<Scene, "moves"> {
  playMove(positionOf(scene), square);
  return { moves: [...scene.moves, square] };
}

export const isMoveOn = (board: Board, [from, to]: Move): boolean =>
  legalMoves({ ...board, moves: [from] }).includes(to);
