import { barriersOf, squareCount } from "../board/grid.js";
import { isPlainKnight } from "../board/moves.js";
import type { Game } from "../board/position.js";
import type { Problem } from "../board/types.js";
import { KnightwiseError, refuse } from "../error.js";
import { checkProblem } from "../problem/check.js";
import { PROBLEM_FIELDS, TOUR_KEYS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { numberedWaypointsOf } from "../rules/through/numbered.js";
import { isTourData, toCluedPlay } from "../tours/read-tour.js";
import type { Tour } from "../tours/tour.js";
import { writeDiagram } from "./diagram.js";
import { writeFen } from "./fen.js";
import { writeGrid } from "./grid/write.js";
import { writeJson } from "./json.js";
import { writeList } from "./list.js";
import { writePgn } from "./pgn.js";
import { goalsOf } from "./rules-line.js";
import type { Written } from "./text.js";
import { cannotHold } from "./text.js";

export const FORMS = ["list", "pgn", "grid", "fen", "diagram", "json"] as const;
export type Form = (typeof FORMS)[number];

type Writer = (play: Written) => Iterable<string>;

/** A finished tour is the answer to these fields. Any other position would become another problem without them. */
function refuseUnfinished(form: Form, { grid, pennies, path }: Written, fields: Problem): void {
  const [field] = Object.entries(fields).find(([, value]) => value !== undefined) ?? [];
  if (!field || pennies.length + path.length === squareCount(grid)) return;
  cannotHold(form, field, pennies.length > 0 || grid.named ? '"json"' : '"grid" or "json"', "unsupported");
}

const withoutRules =
  (form: Form, write: Writer): Writer =>
  (play) => {
    if (play.clues?.length) cannotHold(form, "clues", play.grid.named ? '"json"' : '"grid" or "json"');
    refuseUnfinished(form, play, { through: play.goals?.through, magic: play.goals?.magic });
    return write(play);
  };

const ofRectangle =
  (form: Form, write: Writer): Writer =>
  (play) =>
    play.grid.named ? cannotHold(form, "a graph", '"list" or "json"', "unsupported") : write(play);

/** The forms of chess show a knight on an open board, and would be read back as one. */
const ofChess = (form: Form, write: Writer): Writer =>
  ofRectangle(
    form,
    withoutRules(form, (play) => {
      if (!isPlainKnight(play.grid)) cannotHold(form, "a leaper, a surface or links", '"json"');
      refuseUnfinished(form, play, barriersOf(play.grid));
      return write(play);
    }),
  );

export const WRITERS: Record<Form, Writer> = {
  list: /* @__PURE__ */ withoutRules("list", writeList),
  pgn: /* @__PURE__ */ ofChess("pgn", writePgn),
  grid: /* @__PURE__ */ ofRectangle("grid", writeGrid),
  fen: /* @__PURE__ */ ofChess("fen", writeFen),
  diagram: /* @__PURE__ */ ofChess("diagram", writeDiagram),
  json: writeJson,
};

/** A tour's own `closed` is a fact about it, and no goal. */
export function toWritten(subject: Tour | Problem): Written {
  const play = toCluedPlay(subject);
  if (isTourData(subject)) return play;
  const problem = checkProblem(subject, play as Game);
  return { ...play, goals: goalsOf(problem), waypoints: numberedWaypointsOf(problem) };
}

/** So many squares fit one string in every form. */
const MOST_WRITTEN = 20_000_000;

function requireFewSquares(count: number): void {
  if (count <= MOST_WRITTEN) return;
  throw new KnightwiseError("too-large", "one string holds at most 20 million squares; `knightwise tour` streams more");
}

/** How many squares a subject names, before any is checked. A tour makes its names only when asked, so it is not. */
function namedCount(subject: object): number {
  const lists: Record<string, ArrayLike<unknown> | undefined> = Object(subject);
  const total = (...fields: string[]): number => fields.reduce((sum, field) => sum + (lists[field]?.length ?? 0), 0);
  return (
    total(lists.indices ? "indices" : "squares", "moves", "pennies", "holes") +
    2 * total("links", "require", "forbid", "oneWay")
  );
}

/** A grid and JSON hold the whole of a problem. The other forms write its position. */
const FORMAT_POSITION: Signature = {
  name: "formatPosition",
  fields: PROBLEM_FIELDS,
  passes: TOUR_KEYS,
};

/** Writes a tour or a position in a form that `parsePosition` reads. There is no newline at the end. */
export function formatPosition(subject: Tour | Problem, form: Form): string {
  if (!FORMS.includes(form)) refuse("bad-option", "form", `one of ${FORMS.join(", ")}`, form);
  checkCall(FORMAT_POSITION, subject);
  requireFewSquares(namedCount(subject));
  const { through, magic } = subject as Problem;
  const play = form === "grid" || form === "json" || through || magic ? toWritten(subject) : toCluedPlay(subject);
  if (form === "grid") requireFewSquares(play.grid.width * play.grid.height);
  return [...WRITERS[form](play)].join("");
}
