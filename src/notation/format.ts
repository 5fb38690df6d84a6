import { isPlainKnight } from "../board/moves.js";
import type { Problem } from "../board/types.js";
import { KnightwiseError, refuse } from "../error.js";
import { POSITION_FIELDS, PROBLEM_FIELDS, TOUR_KEYS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import type { Play } from "../tours/read-tour.js";
import { toCluedPlay } from "../tours/read-tour.js";
import type { Tour } from "../tours/tour.js";
import { writeDiagram } from "./diagram.js";
import { writeFen } from "./fen.js";
import { writeGrid } from "./grid/write.js";
import { writeJson } from "./json.js";
import { writeList } from "./list.js";
import { writePgn } from "./pgn.js";
import { cannotHold } from "./text.js";

export const FORMS = ["list", "pgn", "grid", "fen", "diagram", "json"] as const;
export type Form = (typeof FORMS)[number];

type Writer = (play: Play) => Iterable<string>;

const withoutClues =
  (form: Form, write: Writer): Writer =>
  (play) =>
    play.clues?.length ? cannotHold(form, "clues", '"grid" or "json"') : write(play);

/** The forms of chess show a knight, and would be read back as one. */
const ofChess = (form: Form, write: Writer): Writer =>
  withoutClues(form, (play) =>
    isPlainKnight(play.grid) ? write(play) : cannotHold(form, "a leaper, a surface or links", '"json"'),
  );

export const WRITERS: Record<Form, Writer> = {
  list: /* @__PURE__ */ withoutClues("list", writeList),
  pgn: /* @__PURE__ */ ofChess("pgn", writePgn),
  grid: writeGrid,
  fen: /* @__PURE__ */ ofChess("fen", writeFen),
  diagram: /* @__PURE__ */ ofChess("diagram", writeDiagram),
  json: writeJson,
};

/** So many squares fit one string in every form. */
const MOST_WRITTEN = 20_000_000;

/** It writes a position and its clues. A problem's other goals are no part of one. */
const FORMAT_POSITION: Signature = {
  name: "formatPosition",
  fields: [...POSITION_FIELDS, "clues"],
  passes: [...PROBLEM_FIELDS, ...TOUR_KEYS],
};

/** Writes a tour or a position in a form that `parsePosition` reads. There is no newline at the end. */
export function formatPosition(subject: Tour | Problem, form: Form): string {
  if (!FORMS.includes(form)) refuse("bad-option", "form", `one of ${FORMS.join(", ")}`, form);
  checkCall(FORMAT_POSITION, subject);
  const play = toCluedPlay(subject);
  if (Math.max(play.path.length, form === "grid" ? play.grid.width * play.grid.height : 0) > MOST_WRITTEN) {
    throw new KnightwiseError(
      "too-large",
      "one string holds at most 20 million squares; `knightwise tour` streams more",
    );
  }
  return [...WRITERS[form](play)].join("");
}
