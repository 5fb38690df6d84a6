import type { Position } from "../board/types.js";
import { KnightwiseError, refuse } from "../error.js";
import { POSITION_FIELDS, PROBLEM_FIELDS } from "../input/fields.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import type { Play } from "../tours/read-tour.js";
import { toPlay } from "../tours/read-tour.js";
import type { Tour } from "../tours/tour.js";
import { writeDiagram } from "./diagram.js";
import { writeFen } from "./fen.js";
import { writeGrid } from "./grid/write.js";
import { writeJson } from "./json.js";
import { writeList } from "./list.js";
import { writePgn } from "./pgn.js";

export const FORMS = ["list", "pgn", "grid", "fen", "diagram", "json"] as const;
export type Form = (typeof FORMS)[number];

export const WRITERS: Record<Form, (play: Play) => Iterable<string>> = {
  list: writeList,
  pgn: writePgn,
  grid: writeGrid,
  fen: writeFen,
  diagram: writeDiagram,
  json: writeJson,
};

/** So many squares fit one string in every form. */
const MOST_WRITTEN = 20_000_000;

/** It writes a position, and a problem's goals are no part of one. */
const FORMAT_POSITION: Signature = { name: "formatPosition", fields: POSITION_FIELDS, passes: PROBLEM_FIELDS };

/** Writes a tour or a position in a form that `parsePosition` reads. There is no newline at the end. */
export function formatPosition(subject: Tour | Position, form: Form): string {
  if (!FORMS.includes(form)) refuse("bad-option", "form", `one of ${FORMS.join(", ")}`, form);
  checkCall(FORMAT_POSITION, subject);
  const play = toPlay(subject);
  if (Math.max(play.path.length, form === "grid" ? play.grid.width * play.grid.height : 0) > MOST_WRITTEN) {
    throw new KnightwiseError(
      "too-large",
      "one string holds at most 20 million squares; `knightwise tour` streams more",
    );
  }
  return [...WRITERS[form](play)].join("");
}
