// Reads what the visitor pastes or types.
import { type Board, KnightwiseError, type Problem, parsePosition, type Square } from "../index.js";
import { givensOf } from "./entries.js";
import type { Scene, ViewName } from "./scene.js";
import { FIRST_SCENE, hasClues, NO_GOALS } from "./scene.js";
import { pieceOf } from "./wording.js";

/** A size that no text is long enough to show. */
const VAST = { width: 9999, height: 9999 };

function showsItsSize(text: string): boolean {
  try {
    parsePosition(text, VAST);
    return false;
  } catch (error) {
    return (error as KnightwiseError).code === "bad-board";
  }
}

/** JSON that describes a board, and a line of rules, can name the piece, and mean the knight by leaving it out. */
const NAMES_ITS_PIECE = /"(?:width|leaper|surface|links)"\s*:|^\s*Rules: --/m;

/** What a text shows of the board replaces that in view. A bare list of moves is played on the board as it is. */
export function readPasted(text: string, inView: Board): Problem {
  const { width, height, holes, leaper, surface, links } = inView;
  const namesPiece = NAMES_ITS_PIECE.test(text);
  if (showsItsSize(text)) return parsePosition(text, namesPiece ? {} : { leaper, surface });
  return parsePosition(text, namesPiece ? { width, height } : { width, height, holes, leaper, surface, links });
}

/** The view in which a pasted problem belongs: the one in use, unless that would have to ignore some of it. */
export function viewFor(problem: Problem, inUse: ViewName): ViewName {
  const { end, closed, symmetry, require = [], forbid = [], clues = {}, pennies = [] } = problem;
  if (Object.keys(clues).length > 0) return "puzzle";
  if (inUse === "puzzle") return pennies.length > 0 ? "explore" : inUse;
  return end || closed || symmetry || require.length + forbid.length > 0 ? "explore" : inUse;
}

/** The scene with a problem in place of its own. */
export function withProblem(scene: Scene, problem: Problem): Scene {
  // JSON may spell a square in capitals, and a scene does not.
  const { knight, start, moves = [], ...rest }: Problem = JSON.parse(JSON.stringify(problem).toLowerCase());
  const { holes, leaper, surface, links, entries } = FIRST_SCENE;
  const first = knight ?? start;
  const read: Scene = {
    ...scene,
    ...{ holes, leaper, surface, links, entries, number: undefined, picked: undefined },
    ...NO_GOALS,
    // A list of moves cannot say that its tour is to be closed, so there the checkbox stands.
    closed: scene.closed && scene.view === "explore" && moves.length > 0,
    ...rest,
    pennies: [...new Set(rest.pennies)],
    moves: moves.length === 0 && first !== undefined ? [first] : moves,
  };
  // A grid whose numbers have no gap is read as moves.
  return scene.view === "puzzle" && !hasClues(read) ? { ...read, clues: givensOf(read), moves: [] } : read;
}

/** A square, or a move from one to another, as a player writes it: "f3", "Nf3" or "Ng1-f3". */
export function readTyped(typed: string, scene: Scene): { from?: Square; square: Square } {
  const { width, height, leaper, surface, links } = scene;
  // The library reads the knight's letter. Where a file has one letter, any other piece's is as plain.
  const initial = new RegExp(`^${pieceOf(scene)[0]}(?=[a-z]\\d)`, "i");
  const text = width <= 26 ? typed.trim().replace(initial, "") : typed;
  try {
    const { moves = [] } = parsePosition(text, { width, height, leaper, surface, links });
    if (moves.length === 1) return { square: moves[0] };
    if (moves.length === 2) return { from: moves[0], square: moves[1] };
  } catch (error) {
    const { code, message } = error as KnightwiseError;
    if (code === "illegal-move") throw new KnightwiseError(code, message.replace(/^move \d+: /, ""));
  }
  throw new KnightwiseError("bad-notation", `type one square or move, such as f3, Nf3 or g1-f3, not "${typed.trim()}"`);
}
