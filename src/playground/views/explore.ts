// Finds a tour whenever the board changes; counts, and solves every start, on request.
import { type DrawOptions, type Problem, type Square, type Tour, toTour } from "../../index.js";
import { counted, listed } from "../../words.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { byId, input } from "../dom.js";
import type { Page, View } from "../page.js";
import { on, say, sentence } from "../report.js";
import type { Scene } from "../scene.js";
import { boardOf, EMPTY_BOARD, positionOf } from "../scene.js";
import { abandonTask, ask } from "../solver.js";
import { Replay } from "./replay.js";

/** On a longer side, the numbers are too small to read. */
const LONGEST_NUMBERED = 32;
const VERDICTS = { found: "has a tour", impossible: "has no tour", unknown: "unknown" };

const problemOf = (scene: Scene): Problem => ({ ...positionOf(scene), end: scene.end, closed: scene.closed });
const fromAnyStart = (scene: Scene): Problem => ({ ...boardOf(scene), end: scene.end, closed: scene.closed });

/** What a click does with each tool. A second click takes it back. */
const TOOLS: Record<string, (scene: Scene, square: Square) => Partial<Scene>> = {
  start: ({ moves }, square) => ({ pennies: [], moves: moves.join() === square ? [] : [square] }),
  end: ({ end }, square) => ({ end: end === square ? undefined : square }),
  hole: ({ holes, moves, pennies, end }, square) => ({
    holes: holes.includes(square) ? holes.filter((hole) => hole !== square) : [...holes, square],
    moves: moves.join() === square && pennies.length === 0 ? [] : moves,
    end: end === square ? undefined : end,
  }),
};

export function exploreView(page: Page): View {
  const { board } = page;
  const replay = new Replay(board);
  const numbers = input("numbers");

  function drawProblem(scene: Scene, options: DrawOptions = {}, notes: Note[] = []): void {
    const ends = scene.end === undefined ? [] : [scene.end];
    const labels = Object.fromEntries(noted(ends, "end"));
    board.drawPosition(scene, { labels, ...options }, notes.concat(noted(ends, "end")));
  }

  function showTour(scene: Scene, tour: Tour): void {
    const { squares, closed } = tour;
    const style = numbers.checked && !numbers.disabled ? "numbers" : "line";
    const notes = squares.map((square, at): Note => [square, `move ${at + 1}`]);
    board.draw(scene, tour, { style }, notes.concat(noted(scene.pennies, "penny")));
    const kind = closed ? "A closed" : "An open";
    const fixed = [
      ...(scene.moves.length > 1 ? [`the first ${scene.moves.length} squares`] : scene.moves.map(() => "the start")),
      ...(scene.end === undefined ? [] : ["the end"]),
    ];
    say(
      `${kind} tour of ${counted(squares.length, "square")}, from ${squares[0]} to ${squares.at(-1)}.`,
      fixed.length > 0 && `You have fixed ${listed(fixed)}.`,
    );
    replay.load(tour);
  }

  async function show(scene: Scene): Promise<void> {
    numbers.disabled = Math.max(scene.width, scene.height) > LONGEST_NUMBERED;
    begin("Searching…");
    const result = await ask("findTour", problemOf(scene), { seed: scene.seed });
    if (result.status === "found") {
      showTour(scene, toTour(result.tour));
      await replay.autoplay();
    } else if (result.status === "unknown") {
      say("The search ran out of time. There may be a tour, or none.");
    } else {
      const { message, squares = [] } = result.reason;
      drawProblem(scene, { marked: squares }, noted(squares, "marked"));
      say("There is no tour.", sentence(message));
    }
  }

  /** Clears the last answer away, to make room for the next. */
  function begin(words: string): Scene {
    abandonTask();
    replay.load(undefined);
    drawProblem(page.scene);
    say(words);
    return page.scene;
  }

  on("another", "click", () => page.change({ seed: page.scene.seed + 1 }));
  on("clear", "click", () => page.restart({ ...EMPTY_BOARD, closed: false, seed: 0 }));
  on("numbers", "change", () => page.change());

  on("count", "click", async () => {
    const { directed, undirected } = await ask("countTours", problemOf(begin("Counting…")));
    say(
      `${counted(undirected, "tour")}.`,
      directed !== undirected && `With a direction of travel, ${directed.toLocaleString("en")}.`,
    );
  });

  on("solve-starts", "click", async () => {
    const scene = begin("Solving every start…");
    const starts = await ask("solveEveryStart", fromAnyStart(scene));
    const notes = starts.map(({ start, status }): Note => [start, VERDICTS[status]]);
    board.draw(scene, boardOf(scene), { starts }, notes);
    const tally = (status: string): number => starts.filter((row) => row.status === status).length;
    say(
      `A tour starts from ${tally("found").toLocaleString("en")} of ${counted(starts.length, "square")}.`,
      tally("unknown") > 0 && `Time ran out on ${counted(tally("unknown"), "square")}.`,
    );
  });

  on("count-starts", "click", async () => {
    const scene = begin("Counting from every start…");
    const starts = await ask("countEveryStart", fromAnyStart(scene));
    const notes = starts.map(({ start, count }): Note => [start, counted(count, "tour")]);
    board.draw(scene, boardOf(scene), { starts }, notes);
    const best = starts.reduce((most, row) => (row.count > most.count ? row : most));
    say(
      best.count > 0n
        ? `No start has more than ${best.start}: ${counted(best.count, "tour")}.`
        : "No start has a tour.",
    );
  });

  return {
    show,
    choose(scene, square) {
      const tool = byId("tool").querySelector(":checked") as HTMLInputElement;
      const changes = TOOLS[tool.value](scene, square);
      const dropsMoves = tool.value === "start" && scene.pennies.length + scene.moves.length > 1;
      return dropsMoves ? page.restart(changes) : page.change(changes);
    },
  };
}
