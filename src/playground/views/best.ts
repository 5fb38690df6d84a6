// Shows a best tour or a longest path while its search runs, with its value and its bound.
import { KnightwiseError, type ParsedGraph, type Problem } from "../../index.js";
import { counted, grouped, listed } from "../../words.js";
import type { Note } from "../board.js";
import { lostDemands } from "../fit.js";
import type { Page } from "../page.js";
import { pictureOfPath } from "../picture.js";
import { offer, say } from "../report.js";
import type { Scene, Target } from "../scene.js";
import { NO_GOALS, problemOf } from "../scene.js";
import { listen, recall } from "../solver.js";
import type { Standing } from "../targets.js";
import { isPathTarget } from "../targets.js";
import { describeQuestion } from "../wording.js";
import { notesOfGoals, showNoTour } from "./problem.js";

const SECONDS = { first: 10, longer: 60 };
/** The page draws a search's progress no more often than this. */
const FRAME_MS = 200;

/** The last question that the visitor gave more time. */
let prolonged: string | undefined;

export const nounOf = ({ target, closed }: Scene): string =>
  isPathTarget(target) ? `${target === "uncrossed" ? "uncrossed " : ""}${closed ? "loop" : "path"}` : "tour";

/** "A tour with 47 turns. None has fewer than 45." */
function describeStanding(scene: Scene, { value, bound, proven }: Standing): string {
  const { target = "", view } = scene;
  const [side, cost] = target.split("-");
  const noun = nounOf(scene);
  const found = isPathTarget(scene.target)
    ? `${target === "uncrossed" ? "An" : "A"} ${noun} of ${view === "graph" ? `${grouped(value)} vertices` : counted(value, "square")}.`
    : `A tour with ${cost ? counted(value, cost.slice(0, -1)) : `a weight of ${grouped(value)}`}.`;
  const better = side === "fewest" ? "fewer" : side === "lightest" ? "less" : "more";
  return `${found} ${proven ? `It is proved that none has ${better}.` : `None can have ${better} than ${grouped(bound)}.`}`;
}

/** Runs the scene's search, and has each better answer drawn. Returns why there is no answer, if there is none. */
export async function followSearch(
  page: Page,
  problem: Problem,
  draw: (standing: Standing) => string,
  weights?: ParsedGraph["weights"],
): Promise<Exclude<Awaited<ReturnType<typeof recall<"searchFor">>>, Standing> | undefined> {
  const { scene } = page;
  const key = JSON.stringify([problem, scene.target]);
  const seconds = key === prolonged ? SECONDS.longer : SECONDS.first;
  const show = (standing: Standing, last: string | false): void =>
    say(describeStanding(scene, standing), last, draw(standing));
  let latest: Standing | undefined;
  let frame: ReturnType<typeof setTimeout> | undefined;
  listen<Standing>((standing) => {
    latest = standing;
    frame ??= setTimeout(() => {
      frame = undefined;
      show(latest as Standing, "Searching for a better one…");
    }, FRAME_MS);
  });
  const result = await recall("searchFor", problem, scene.target as Target, {
    timeoutMs: 1000 * seconds,
    weights,
  }).finally(() => clearTimeout(frame));
  if (result.status !== "found") return result;
  show(result, !result.proven && `The search ended after ${seconds} seconds, so there may be a better one.`);
  if (result.proven || key === prolonged) return undefined;
  offer("Search for a minute", () => {
    prolonged = key;
    return page.refresh();
  });
  return undefined;
}

/** Throws, and offers to mend the scene, if a longest path cannot have all that it asks. */
function requirePlainPath(page: Page, scene: Scene): void {
  const plain = { ...NO_GOALS, end: scene.end, closed: scene.closed };
  const extras = lostDemands(scene, { ...scene, ...plain });
  if (!isPathTarget(scene.target) || extras.length === 0) return;
  offer("Search without", () => page.change(plain));
  throw new KnightwiseError("unsupported", `the search for a longest path cannot keep to ${listed(extras, "or")}`);
}

export async function showBest(page: Page, scene: Scene, style: "numbers" | "line"): Promise<void> {
  if (scene.target === "lightest") throw new KnightwiseError("bad-option", "only the edges of a graph have weights");
  requirePlainPath(page, scene);
  const failure = await followSearch(page, problemOf(scene), ({ squares }) => {
    const notes = squares.map((square, at): Note => [square, `move ${at + 1}`]);
    page.board.draw(scene, pictureOfPath(scene, squares, { style }), [...notes, ...notesOfGoals(scene)], {
      moves: squares,
    });
    return describeQuestion(scene, nounOf(scene));
  });
  if (failure) showNoTour(page.board, scene, failure, nounOf(scene));
}
