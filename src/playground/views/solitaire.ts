import { legalMoves, type Mistake, randomStart, type SolitaireAnalysis } from "../../index.js";
import { counted, grouped, listed } from "../../words.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { byId, create } from "../dom.js";
import type { Changes, Page, View } from "../page.js";
import { changesBoard, requireFromPiece } from "../page.js";
import type { Line } from "../report.js";
import { attempt, notify, on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { afterMove, NO_POSITION, positionOf, recordOf, squareCountOf } from "../scene.js";
import { recall } from "../solver.js";
import { pieceOf } from "../wording.js";

const TIMEOUT = { timeoutMs: 3000 };
/** The library reviews no larger game. */
const MOST_REVIEWED = 2500;
const BRIEFLY = { timeoutMs: 1000 };

const scoreText = ({ bestScore, proven }: Pick<SolitaireAnalysis, "bestScore" | "proven">): string =>
  proven ? `${bestScore}` : `≤${bestScore}`;

const isOver = (scene: Scene): boolean => legalMoves(positionOf(scene)).length === 0;

/** While the board is hidden, no word names a square but the piece's own. */
const isHidden = (scene: Scene): boolean => scene.blindfold && !isOver(scene);

/** The start is not the last game's, or New game might seem to do nothing. */
function dealt(scene: Scene): Changes {
  const { width, height, holes, moves } = scene;
  const barred = squareCountOf(scene) > 1 ? holes.concat(moves.slice(0, 1)) : holes;
  return { pennies: [], moves: [randomStart({ width, height, holes: barred })] };
}

function describe(scene: Scene): string {
  const { pennies, moves, blindfold } = scene;
  const left = squareCountOf(scene) - pennies.length - moves.length;
  if (left === 0) return "Every square is visited. Your score is 0: you win!";
  if (isOver(scene)) return `No move is left from ${moves.at(-1)}. Your score is ${grouped(left)}.`;
  const standing = `The ${pieceOf(scene)} is on ${moves.at(-1)}, with ${counted(left, "square")} left.`;
  return blindfold ? standing : `${standing} It can go to ${listed(legalMoves(positionOf(scene)), "or")}.`;
}

/** A start is dealt, not chosen, so the player is told if it rules out a win. */
async function describeStart(scene: Scene): Promise<Line[]> {
  const result = await recall("findTour", positionOf({ ...scene, moves: scene.moves.slice(0, 1) }), BRIEFLY);
  if (result.status !== "impossible") return [];
  const isUnderWay = scene.moves.length > 1 && !isOver(scene);
  const why = isHidden(scene) || isUnderWay ? "" : `: ${result.reason.message}`;
  return [`No tour begins at this game's start, so it cannot be won${why}.`];
}

/** A move has its number in the Moves box. */
const describeMistake = ({ at, played, better, cost }: Mistake): string =>
  `Move ${at + 1}, ${played}, cost ${counted(cost, "square")}. Better: ${listed(better, "or")}.`;

export function solitaireView(page: Page): View {
  const { board } = page;
  const list = byId("mistakes");

  async function show(scene: Scene): Promise<void> {
    if (scene.moves.length === 0) return page.complete(dealt(scene));
    const marked = legalMoves(positionOf(scene));
    if (isHidden(scene)) board.hide(scene);
    else board.drawPosition(scene, { marked }, noted(marked, "legal move"));
    list.replaceChildren();
    const parts = [
      ...(scene.scores && marked.length > 0 ? [showScores] : []),
      ...(scene.show === "review" || (marked.length === 0 && squareCountOf(scene) <= MOST_REVIEWED) ? [review] : []),
      describeStart,
    ];
    const lines: Line[] = [describe(scene)];
    say(...lines);
    for (const part of parts) {
      lines.push(...(await part(scene)));
      say(...lines);
    }
  }

  async function showScores(scene: Scene): Promise<Line[]> {
    const analysis = await recall("analyzeSolitaire", positionOf(scene), TIMEOUT);
    if (isHidden(scene)) return [`The best score from here is ${scoreText(analysis)}.`];
    const { moves, proven } = analysis;
    const labels = Object.fromEntries(moves.map((move) => [move.square, scoreText(move)]));
    const notes = moves.map((move): Note => [move.square, `legal move, best score ${scoreText(move)}`]);
    board.drawPosition(scene, { marked: Object.keys(labels), labels }, notes);
    const ranked = moves.toSorted((a, b) => a.bestScore - b.bestScore);
    return [
      `Best scores: ${ranked.map((move) => `${move.square} ${scoreText(move)}`).join(", ")}.`,
      !proven && "Time ran out before they were all proved.",
    ];
  }

  function itemFor({ moves }: Scene, mistake: Mistake): HTMLElement {
    const { at } = mistake;
    const retry = create("button", { type: "button", "aria-label": `Retry move ${at + 1}` }, "Retry");
    retry.addEventListener("click", () => {
      attempt(() => page.change({ moves: moves.slice(0, at) }));
      board.focus();
    });
    return create("li", {}, describeMistake(mistake), retry);
  }

  async function review(scene: Scene): Promise<Line[]> {
    const { mistakes, proven } = await recall("reviewSolitaire", recordOf(scene), TIMEOUT);
    // The start was dealt, so it is no mistake.
    const own = mistakes.filter(({ at }) => at > 0);
    if (!isHidden(scene)) list.replaceChildren(...own.map((mistake) => itemFor(scene, mistake)));
    return [
      `The review found ${own.length > 0 ? counted(own.length, "mistake") : "no mistake"}.`,
      own.length > 0 &&
        !isHidden(scene) &&
        `${describeMistake(own[0])} The list at the foot of the page has each, to retry.`,
      own.length > 0 && isHidden(scene) && "The moves are named when the game ends.",
      !proven && "Time ran out, so it may have missed some.",
    ];
  }

  on("deal", "click", () => page.change(dealt(page.scene)));
  on("undo-move", "click", () => {
    const { moves } = page.scene;
    return moves.length > 1 ? page.change({ moves: moves.slice(0, -1) }) : notify("There is no move to undo.");
  });
  on("review", "click", () => page.change({ show: "review" }));

  return {
    show,
    consequences: (_, settings) => (changesBoard(settings) ? NO_POSITION : {}),
    choose(scene, square, from) {
      requireFromPiece(scene, from);
      return page.change(afterMove(scene, square));
    },
  };
}
