import { type Board, KnightwiseError, type Position, parsePosition } from "../index.js";

/** A size that no text is long enough to show. */
const VAST = { width: 9999, height: 9999 };

function showsItsBoard(text: string): boolean {
  try {
    parsePosition(text, VAST);
    return false;
  } catch (error) {
    return (error as KnightwiseError).code === "bad-board";
  }
}

/** A text that shows a board replaces the one in view. A bare list of moves is played on it. */
export function readPasted(text: string, inView: Board): Position {
  const position = parsePosition(text, showsItsBoard(text) ? {} : inView);
  if (position.leaper ?? position.surface ?? position.links) {
    throw new KnightwiseError("bad-position", "this page has only the knight, on a plane without links");
  }
  if (!position.clues) return position;
  throw new KnightwiseError(
    "bad-position",
    "the numbers have gaps, so they are clues; `knightwise puzzle` solves those",
  );
}
