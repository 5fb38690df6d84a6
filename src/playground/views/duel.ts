import { type DuelResult, KnightwiseError, legalMoves, type Player, type Square } from "../../index.js";
import { listed } from "../../words.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { input, wantsMotion } from "../dom.js";
import type { Page, View } from "../page.js";
import { on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { afterMove, positionOf } from "../scene.js";
import { ask, pause } from "../solver.js";

/** Only the misere game needs a search, and early on a large board no wait would be enough. */
const THINKING_MS = 2000;
/** Long enough to see one's own move before the answer. */
const REPLY_MS = 400;

const toMove = ({ pennies, moves }: Scene): Player =>
  (pennies.length + moves.length) % 2 === 0 ? "starter" : "second";
const isOwnTurn = (scene: Scene): boolean => toMove(scene) === scene.side;

function describeEnd(scene: Scene): string {
  const stuck = isOwnTurn(scene);
  const winner = stuck === scene.misere ? "You win!" : "The computer wins.";
  return `${stuck ? "You" : "The computer"} cannot move from ${scene.moves.at(-1)}. ${winner}`;
}

function describeOutlook({ side }: Scene, { winner, winningMoves, complete }: DuelResult): string {
  if (winner === "unknown") return "The search ran out of time before it found who wins.";
  if (winner !== side) return "No square wins against perfect play.";
  return `Winning: ${listed(winningMoves)}.${complete ? "" : " Time ran out, so there may be more."}`;
}

function describePairing({ proof }: DuelResult): string {
  return proof?.first
    ? `Play ${proof.first}, then answer each move with its partner in the pairing.`
    : "The computer can answer each move with its partner in the pairing.";
}

export function duelView(page: Page): View {
  const { board } = page;
  const [winning, pairing] = [input("winning"), input("pairing")];
  /** The moves up to the computer's latest guess. */
  let guessed: readonly Square[] | undefined;

  async function show(scene: Scene): Promise<void> {
    pairing.disabled = scene.misere;
    const next = legalMoves(positionOf(scene));
    if (next.length > 0 && isOwnTurn(scene)) return offer(scene, next);
    board.drawPosition(scene);
    if (next.length === 0) return say(describeEnd(scene));
    say("The computer is thinking…");
    const [{ bestMove }] = await Promise.all([
      ask("solveDuel", positionOf(scene), { misere: scene.misere, timeoutMs: THINKING_MS }),
      pause(wantsMotion() ? REPLY_MS : 0),
    ]);
    const answered = afterMove(scene, bestMove ?? next[0]);
    if (!bestMove) guessed = answered.moves;
    await page.change(answered);
  }

  async function offer(scene: Scene, next: Square[]): Promise<void> {
    const { moves, misere } = scene;
    const legal = moves.length > 0 ? next : [];
    const guess = moves === guessed ? " That was a guess, as the search ran out of time." : "";
    const prompt =
      moves.length > 0
        ? `The knight is on ${moves.at(-1)}.${guess} Your move: ${listed(next, "or")}.`
        : `Place the knight on any square. Whoever cannot move ${misere ? "wins" : "loses"}.`;
    board.drawPosition(scene, { marked: legal }, noted(legal, "legal move"));
    say(prompt);

    // Asked even when nothing is to be shown, so that a game past the solver's limit is refused before it is played.
    const proof = pairing.checked && !misere;
    const result = await ask("solveDuel", positionOf(scene), {
      misere,
      proof,
      timeoutMs: winning.checked ? THINKING_MS : 0,
    });
    if (!winning.checked && !proof) return;
    const wins = winning.checked ? result.winningMoves : [];
    const pairs = result.proof?.pairs ?? [];
    const partners = pairs.flatMap(([a, b]): Note[] => [
      [a, `paired with ${b}`],
      [b, `paired with ${a}`],
    ]);
    board.drawPosition(scene, { marked: legal, pairs, labels: Object.fromEntries(noted(wins, "win")) }, [
      ...noted(legal, "legal move"),
      ...noted(wins, "wins"),
      ...partners,
    ]);
    say(prompt, winning.checked && describeOutlook(scene, result), proof && describePairing(result));
  }

  on("rematch", "click", () => page.restart({ pennies: [], moves: [] }));
  on("side", "change", () => page.change({ side: input("starter").checked ? "starter" : "second" }));
  on("winning", "change", () => page.change());
  on("pairing", "change", () => page.change());
  on("undo-turn", "click", () => {
    const { scene } = page;
    const kept = scene.moves.length - (isOwnTurn(scene) ? 2 : 1);
    // A diagram's knight was not moved here, and stays.
    if (kept < Math.min(scene.pennies.length, 1)) throw new KnightwiseError("illegal-move", "you have no move to undo");
    return page.change({ moves: scene.moves.slice(0, kept) });
  });

  return {
    show,
    async choose(scene, square) {
      if (!isOwnTurn(scene)) throw new KnightwiseError("illegal-move", "it is the computer's turn");
      await page.change(afterMove(scene, square));
    },
  };
}
