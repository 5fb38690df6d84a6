import { legalMoves, type Mistake, randomStart, type SolitaireAnalysis } from "../../index.js";
import { counted, listed } from "../../words.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { byId, create, input } from "../dom.js";
import type { Page, View } from "../page.js";
import { attempt, on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { afterMove, boardOf, positionOf, recordOf } from "../scene.js";
import { abandonTask, ask } from "../solver.js";

const TIMEOUT = { timeoutMs: 3000 };

const scoreText = ({ bestScore, proven }: SolitaireAnalysis["moves"][number]): string =>
  proven ? `${bestScore}` : `≤${bestScore}`;

function describe(scene: Scene): string {
  const { width, height, holes, pennies, moves, blindfold } = scene;
  const left = width * height - holes.length - pennies.length - moves.length;
  const next = legalMoves(positionOf(scene));
  if (left === 0) return "Every square is visited. Your score is 0: you win!";
  if (next.length === 0) return `No move is left from ${moves.at(-1)}. Your score is ${left}.`;
  const standing = `The knight is on ${moves.at(-1)}, with ${counted(left, "square")} left.`;
  return blindfold ? standing : `${standing} It can go to ${listed(next, "or")}.`;
}

export function solitaireView(page: Page): View {
  const { board } = page;
  const list = byId("mistakes");

  async function show(scene: Scene): Promise<void> {
    if (scene.moves.length === 0) return page.change({ moves: [randomStart(boardOf(scene))] });
    const marked = legalMoves(positionOf(scene));
    const isVeiled = scene.blindfold && marked.length > 0;
    byId("board").hidden = isVeiled;
    byId("veil").hidden = !isVeiled;
    list.replaceChildren();
    board.drawPosition(scene, { marked }, noted(marked, "legal move"));
    say(describe(scene));
    if (marked.length === 0) await review(scene);
    else if (input("scores").checked) await showScores(scene);
  }

  async function showScores(scene: Scene): Promise<void> {
    const { moves, proven } = await ask("analyzeSolitaire", positionOf(scene), TIMEOUT);
    const labels = Object.fromEntries(moves.map((move) => [move.square, scoreText(move)]));
    const notes = moves.map((move): Note => [move.square, `legal move, best score ${scoreText(move)}`]);
    board.drawPosition(scene, { marked: Object.keys(labels), labels }, notes);
    const ranked = moves.toSorted((a, b) => a.bestScore - b.bestScore);
    say(
      describe(scene),
      `Best scores: ${ranked.map((move) => `${move.square} ${scoreText(move)}`).join(", ")}.`,
      !proven && "Time ran out before they were all proved.",
    );
  }

  function itemFor({ moves, pennies }: Scene, { at, played, better, cost }: Mistake): HTMLElement {
    const move = `Move ${pennies.length + at + 1}`;
    const retry = create("button", { type: "button", "aria-label": `Retry ${move.toLowerCase()}` }, "Retry");
    retry.addEventListener("click", () => attempt(() => page.restart({ moves: moves.slice(0, at) })));
    return create(
      "li",
      {},
      `${move}, ${played}, cost ${counted(cost, "square")}. Better: ${listed(better, "or")}.`,
      retry,
    );
  }

  async function review(scene: Scene): Promise<void> {
    const { mistakes, proven } = await ask("reviewSolitaire", recordOf(scene), TIMEOUT);
    // The start was dealt, not chosen, so it is no mistake.
    const own = mistakes.filter(({ at }) => at > 0);
    list.replaceChildren(...own.map((mistake) => itemFor(scene, mistake)));
    const verdict =
      own.length > 0 ? `The review found ${counted(own.length, "mistake")}.` : "The review found no mistake.";
    say(describe(scene), verdict, !proven && "Time ran out, so it may have missed some.");
  }

  on("deal", "click", () => page.restart({ pennies: [], moves: [] }));
  on("scores", "change", () => page.change());
  on("undo-move", "click", () => {
    const { scene } = page;
    return scene.moves.length > 1
      ? page.change({ moves: scene.moves.slice(0, -1) })
      : say(describe(scene), "There is no move to undo.");
  });
  on("review", "click", () => {
    abandonTask();
    return review(page.scene);
  });

  return { show, choose: (scene, square) => page.change(afterMove(scene, square)) };
}
