// Explore's answers about all the tours of a problem: how many, and from where.
import type { KnightwiseError, StartRow } from "../../index.js";
import { counted, grouped, sentence } from "../../words.js";
import type { Note } from "../board.js";
import { isKnownToFit } from "../count-limits.js";
import type { Page } from "../page.js";
import { constraintsOf } from "../picture.js";
import { offer, say } from "../report.js";
import type { Scene } from "../scene.js";
import { boardOf, NO_POSITION, problemOf } from "../scene.js";
import { recall } from "../solver.js";
import { describeQuestion, describeTours } from "../wording.js";
import { notesOfGoals } from "./problem.js";

const VERDICTS = { found: "has a tour", impossible: "has no tour", unknown: "unknown" };

const fromAnyStart = (scene: Scene): Scene => ({ ...scene, ...NO_POSITION });

/** The last problem that the visitor wanted counted although its trial failed. */
let insisted: string | undefined;

/** Runs a count, as a trial unless the visitor has insisted. `key` tells it from other counts, and `question` words it. */
export async function counting<Result>(
  page: Page,
  key: string,
  question: string,
  count: (isTrial: boolean) => Promise<Result>,
): Promise<Result> {
  say("Counting…", question);
  try {
    return await count(key !== insisted);
  } catch (error) {
    if ((error as KnightwiseError).code === "aborted") {
      offer("Count anyway", () => {
        insisted = key;
        return page.refresh();
      });
    }
    throw error;
  }
}

const countingOnBoard = <Result>(
  page: Page,
  asked: Scene,
  count: (isTrial: boolean) => Promise<Result>,
): Promise<Result> =>
  counting(page, JSON.stringify([asked.show, problemOf(asked)]), describeQuestion(asked), (isTrial) =>
    count(isTrial && !isKnownToFit(asked, asked.show === "start-counts")),
  );

function drawStarts({ board }: Page, asked: Scene, rows: readonly StartRow[], notes: Note[]): void {
  const { end } = asked;
  const options = {
    title: sentence(`starts of ${describeTours(asked)}`).slice(0, -1),
    // The end's square has room for one word.
    starts: rows.filter(({ start }) => start !== end),
    labels: end === undefined ? {} : { [end]: "end" },
  };
  board.draw(
    asked,
    { subject: { ...boardOf(asked), through: asked.through }, options, overlays: constraintsOf(asked) },
    notes.concat(notesOfGoals(asked)),
  );
}

const describeSetAside = ({ moves, pennies }: Scene): string | false =>
  moves.length > 0 && `This leaves out your ${moves.length + pennies.length > 1 ? "position" : "own start"}.`;

export async function showCount(page: Page, scene: Scene): Promise<void> {
  const { directed, undirected } = await countingOnBoard(page, scene, (isTrial) =>
    recall("countTours", problemOf(scene), isTrial),
  );
  say(
    `${counted(undirected, "tour")}.`,
    directed !== undirected && `With a direction of travel, ${grouped(directed)}.`,
    describeQuestion(scene),
  );
}

export async function showStarts(page: Page, scene: Scene): Promise<void> {
  const asked = fromAnyStart(scene);
  say("Solving every start…", describeQuestion(asked));
  const rows = await recall("solveEveryStart", problemOf(asked));
  drawStarts(
    page,
    asked,
    rows,
    rows.map(({ start, status }): Note => [start, VERDICTS[status]]),
  );
  const tally = (status: string): number => rows.filter((row) => row.status === status).length;
  say(
    `A tour starts from ${grouped(tally("found"))} of ${counted(rows.length, "square")}.`,
    tally("unknown") > 0 && `Time ran out on ${counted(tally("unknown"), "square")}.`,
    describeQuestion(asked),
    describeSetAside(scene),
  );
}

export async function showStartCounts(page: Page, scene: Scene): Promise<void> {
  const asked = fromAnyStart(scene);
  const rows = await countingOnBoard(page, asked, (isTrial) => recall("countEveryStart", problemOf(asked), isTrial));
  drawStarts(
    page,
    asked,
    rows,
    rows.map(({ start, count }): Note => [start, counted(count, "tour")]),
  );
  const best = rows.reduce((most, row) => (row.count > most.count ? row : most));
  say(
    best.count > 0n ? `No start has more than ${best.start}: ${counted(best.count, "tour")}.` : "No start has a tour.",
    describeQuestion(asked),
    describeSetAside(scene),
  );
}
