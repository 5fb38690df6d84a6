// Reads what the visitor pastes or types.
import type { Board, LeaperName, Problem, ReadOptions, Square } from "../index.js";
import { findTour, KnightwiseError, parseGraph, parsePosition } from "../index.js";
import { objectionToCapture } from "../words.js";
import { givensOf } from "./entries.js";
import type { Scene, ViewName } from "./scene.js";
import { FIRST_SCENE, hasPuzzle, NO_GOALS, PLAIN_BOARD } from "./scene.js";
import { pieceOf } from "./wording.js";

/** A size that no text is long enough to show. */
const VAST = { width: 9999, height: 9999 };

function showsItsSize(text: string, options?: ReadOptions): boolean {
  try {
    parsePosition(text, VAST, options);
    return false;
  } catch (error) {
    return (error as KnightwiseError).code === "bad-board";
  }
}

/** JSON that describes a board, and a line of rules, can name the piece, and mean the knight by leaving it out. */
const NAMES_ITS_PIECE = /"(?:width|leaper|surface|links)"\s*:|^\s*Rules: --/m;

/** What a text shows of the board replaces that in view. A bare list of moves is played on the board as it is. */
function readPosition(text: string, inView: Board, options: ReadOptions = {}): Problem {
  const { width, height, leaper, surface } = inView;
  const namesPiece = NAMES_ITS_PIECE.test(text);
  if (showsItsSize(text, options)) return parsePosition(text, namesPiece ? {} : { leaper, surface }, options);
  return parsePosition(text, namesPiece ? { width, height } : inView, options);
}

/** What a text was read as. */
export type Pasted =
  | {
      readonly problem: Problem;
      /** Whether the text is only moves, and so says nothing of the board or the goals. */
      readonly isBare?: boolean;
      /** Tells of a reading that the text did not ask for. */
      readonly notice?: string;
    }
  | { readonly edges: string };

/** Numbers without a gap that are not the piece's moves may be another piece's, or the waypoints of Zip. */
function readOtherwise(text: string, inView: Board, { message }: Error): Pasted | undefined {
  const [, leaper] = /--leaper (\w+)/.exec(message) ?? [];
  if (leaper) {
    const problem = readPosition(text, { ...inView, leaper: leaper as LeaperName, forbid: [], oneWay: [] });
    return { problem, notice: `Those are a ${leaper}'s moves, so the piece is now the ${leaper}.` };
  }
  const zip = readPosition(text, { leaper: "wazir" }, { numbers: "through" });
  if (!zip.through || findTour(zip, { timeoutMs: 1000 }).status !== "found") return undefined;
  return { problem: zip, notice: "Those numbers are not a move apart, so they are read as the waypoints of Zip." };
}

/** A list of moves with a slip in it is no graph, and nor is a stray sentence. */
function isEdgeList(text: string): boolean {
  const { edges } = parseGraph(text).graph;
  const names = [...new Set(edges.flat())];
  return (
    edges.length > 1 && names.length < 2 * edges.length && !names.every((name) => /^n?[a-z]\d+$/i.test(String(name)))
  );
}

function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function readPasted(text: string, inView: Board): Pasted {
  if (/^\s*\{.*"edges"\s*:/s.test(text)) return { edges: text };
  try {
    return {
      problem: readPosition(text, inView),
      isBare: !showsItsSize(text) && !NAMES_ITS_PIECE.test(text) && !/^\s*\{/.test(text),
    };
  } catch (error) {
    const other =
      ((error as KnightwiseError).code === "illegal-move" &&
        unlessRefused(() => readOtherwise(text, inView, error as Error))) ||
      (unlessRefused(() => isEdgeList(text)) && { edges: text });
    if (other) return other;
    // The page has none of the command line's flags.
    (error as Error).message = (error as Error).message.replace(
      /say which is a hole with --hole-sign.*/,
      'write "#" on the holes, and one sign on the empty squares',
    );
    throw error;
  }
}

/** Whether a problem's waypoints run from its start to its end, and are its only numbers. */
function isZip({ through = [], start, moves = start ? [start] : [], end, clues }: Problem): boolean {
  return through.length > 1 && moves.join() === through[0] && end === through.at(-1) && !clues;
}

/** The view in which a pasted problem belongs: the one in use, unless that would have to ignore some of it. */
export function viewFor(problem: Problem, inUse: ViewName): ViewName {
  const { end, closed, symmetry, magic, require = [], through = [], clues = {}, pennies = [] } = problem;
  if (Object.keys(clues).length > 0 || isZip(problem)) return "puzzle";
  if (inUse === "puzzle") return pennies.length > 0 ? "explore" : inUse;
  return end || closed || symmetry || magic || require.length + through.length > 0 || inUse === "graph"
    ? "explore"
    : inUse;
}

/** The scene with a problem in place of its own. Bare moves that are pasted in Explore leave its goals standing. */
export function withProblem(scene: Scene, problem: Problem, isBare = false): Scene {
  // JSON may spell a square in capitals, and a scene does not.
  const lowered = JSON.stringify(problem).toLowerCase().replace('"oneway"', '"oneWay"');
  const { knight, start, moves = [], ...rest }: Problem = JSON.parse(lowered);
  const { leaper, surface, entries } = FIRST_SCENE;
  const first = knight ?? start;
  const isExplored = scene.view === "explore";
  const read: Scene = {
    ...scene,
    ...{ ...PLAIN_BOARD, leaper, surface, entries, number: undefined, picked: undefined },
    ...(!(isBare && isExplored) && NO_GOALS),
    // A list of moves cannot say that its tour is to be closed, so there the checkbox stands.
    closed: scene.closed && isExplored && moves.length > 0,
    ...rest,
    zip: scene.view === "puzzle" && isZip(problem),
    pennies: [...new Set(rest.pennies)],
    moves: moves.length === 0 && first !== undefined ? [first] : moves,
  };
  // A grid whose numbers have no gap is read as moves.
  return scene.view === "puzzle" && !hasPuzzle(read) ? { ...read, clues: givensOf(read), moves: [] } : read;
}

/** A square, or a move from one to another, as a player writes it: "f3", "Nf3" or "Ng1-f3". */
export function readTyped(typed: string, scene: Scene): { from?: Square; square: Square } {
  const { width, height, leaper, surface, links } = scene;
  const objection = objectionToCapture(typed, width);
  if (objection) throw new KnightwiseError("bad-notation", objection);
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
