import { type DuelResult, KnightwiseError, legalMoves, type Square, solveDuel } from "../../index.js";
import { listed } from "../../words.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { byId, input, wantsMotion } from "../dom.js";
import type { Page, View } from "../page.js";
import { changesBoard, requireFromPiece } from "../page.js";
import type { Pairing } from "../pairing.js";
import { toMove } from "../pairing.js";
import { on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { afterMove, NO_POSITION, positionOf } from "../scene.js";
import { ask, pause, recall } from "../solver.js";
import { pieceOf } from "../wording.js";

/** A game without a pairing needs a search, and early on a large board no wait would be enough. */
const THINKING_MS = 2000;
const SAMPLING_MS = 800;
/** Long enough to see one's own move before the answer. */
const REPLY_MS = 400;

const isOwnTurn = (scene: Scene): boolean => toMove(scene) === scene.side;
const isOver = (scene: Scene): boolean => legalMoves(positionOf(scene)).length === 0;

const ruleOf = ({ misere }: Scene): string => `Whoever cannot move ${misere ? "wins" : "loses"}.`;

function describeEnd(scene: Scene): string {
  const stuck = isOwnTurn(scene);
  const winner = stuck === scene.misere ? "You win!" : "The computer wins.";
  return `${stuck ? "You" : "The computer"} cannot move from ${scene.moves.at(-1)}. ${winner}`;
}

function describeTurn(scene: Scene, next: readonly Square[]): string {
  const { moves } = scene;
  if (moves.length === 0) return `Place the ${pieceOf(scene)} on any square. ${ruleOf(scene)}`;
  const turn = `The ${pieceOf(scene)} is on ${moves.at(-1)}. Your move: ${listed(next, "or")}.`;
  return moves.length === 1 ? `${ruleOf(scene)} ${turn}` : turn;
}

function describeOutlook({ side }: Scene, { winner, winningMoves, complete }: DuelResult): string {
  if (winner === "unknown") return "The search ran out of time before it found who wins.";
  if (winner !== side) return "No square wins against perfect play.";
  return `Winning: ${listed(winningMoves)}.${complete ? "" : " Time ran out, so there may be more."}`;
}

function describePairing(pairing: Pairing | undefined): string {
  if (!pairing) return "There is no pairing, since some move on this board keeps its colour or is one way.";
  return pairing.answer
    ? `Play ${pairing.answer}, then answer each move with its partner in the pairing. ` +
        "That wins because every square that the computer can reach has a partner, so you always have a move."
    : "The computer can answer each move with its partner in the pairing. " +
        "That wins because every square that you can reach has a partner, so it always has a move.";
}

const LOST_START = "On this board the squares pair off, so the second player can always win. Pairing shows how.";

async function pairingOf(scene: Scene): Promise<Pairing | undefined> {
  return scene.misere ? undefined : await recall("pairingAfter", scene);
}

const solve = (scene: Scene, timeoutMs = THINKING_MS): Promise<DuelResult> =>
  ask("solveDuel", positionOf(scene), { misere: scene.misere, timeoutMs });

/** The move, and whether it is known to be best. If the exact search runs out of time, sample games choose it. */
async function bestMove(scene: Scene): Promise<[move: Square, isExact: boolean]> {
  const exact = (await pairingOf(scene))?.answer ?? (await solve(scene, THINKING_MS - SAMPLING_MS)).bestMove;
  return exact ? [exact, true] : [await ask("likeliestMove", scene, { ms: SAMPLING_MS }), false];
}

/** Asks with no time to think, which is enough for a game past the solver's limit to be refused. */
function check(scene: Scene): void {
  try {
    solveDuel(positionOf(scene), { misere: scene.misere, timeoutMs: 0 });
  } catch (error) {
    if ((error as KnightwiseError).code !== "too-large") throw error;
    const game = scene.misere
      ? "the misere game"
      : scene.oneWay.length > 0
        ? "a game with one-way moves"
        : "a game in which some moves keep their colour";
    const size = `${scene.width}x${scene.height}`;
    throw new KnightwiseError(
      "too-large",
      `the computer plays ${game} on at most 64 squares, such as 8x8, and ${size} has more`,
    );
  }
}

export function duelView(page: Page): View {
  const { board } = page;

  async function show(scene: Scene): Promise<void> {
    input("pairing").disabled = scene.misere;
    byId("rule").textContent = ruleOf(scene);
    const next = legalMoves(positionOf(scene));
    if (next.length > 0 && isOwnTurn(scene)) return offerMoves(scene, next);
    board.drawPosition(scene);
    if (next.length === 0) return say(describeEnd(scene));
    say("The computer is thinking…");
    if (scene.pairing) draw(scene, [], [], await pairingOf(scene));
    const [[move, isExact]] = await Promise.all([bestMove(scene), pause(wantsMotion() ? REPLY_MS : 0)]);
    const notice = isExact
      ? undefined
      : "The computer could not solve this position in time, so it chose by sample games.";
    await page.complete(afterMove(scene, move), notice);
  }

  function draw(scene: Scene, legal: Square[], wins: Square[] = [], pairing?: Pairing): void {
    const pairs = pairing?.pairs ?? [];
    const partners = pairs.flatMap(([a, b]): Note[] => [
      [a, `paired with ${b}`],
      [b, `paired with ${a}`],
    ]);
    board.drawPosition(scene, { marked: legal, pairs, labels: Object.fromEntries(noted(wins, "win")) }, [
      ...noted(legal, "legal move"),
      ...noted(wins, "wins"),
      ...partners,
    ]);
  }

  async function offerMoves(scene: Scene, next: Square[]): Promise<void> {
    const isPlaced = scene.moves.length > 0;
    const legal = isPlaced ? next : [];
    draw(scene, legal);
    say(describeTurn(scene, next));

    const showsPairing = scene.pairing && !scene.misere;
    const pairing = showsPairing || !isPlaced ? await pairingOf(scene) : undefined;
    const outlook = scene.winning ? await solve(scene) : undefined;
    draw(scene, legal, outlook?.winningMoves, showsPairing ? pairing : undefined);
    say(
      describeTurn(scene, next),
      outlook && describeOutlook(scene, outlook),
      showsPairing ? describePairing(pairing) : pairing?.winner === "second" && LOST_START,
    );
  }

  on("rematch", "click", () => page.change(NO_POSITION));
  on("undo-turn", "click", () => {
    const { scene } = page;
    const kept = scene.moves.length - (isOwnTurn(scene) ? 2 : 1);
    // A diagram's piece was not moved here, and stays.
    if (kept < Math.min(scene.pennies.length, 1)) throw new KnightwiseError("illegal-move", "you have no move to undo");
    return page.change({ moves: scene.moves.slice(0, kept) });
  });

  return {
    check,
    show,
    consequences(scene, settings) {
      // A game that is over keeps its winner, and the computer's opening was chosen for the old rules.
      const hasOnlyOpening = scene.side === "second" && scene.pennies.length + scene.moves.length === 1;
      const changesRules = "side" in settings || "misere" in settings;
      return changesBoard(settings) || (changesRules && (hasOnlyOpening || isOver(scene))) ? NO_POSITION : {};
    },
    choose(scene, square, from) {
      if (isOver(scene)) throw new KnightwiseError("illegal-move", "this game is over; New game begins another");
      if (!isOwnTurn(scene)) {
        // A reply that was stopped, or that failed, is taken up again.
        if (!byId("retry").hidden) return page.refresh();
        throw new KnightwiseError("illegal-move", "it is the computer's turn");
      }
      requireFromPiece(scene, from);
      return page.change(afterMove(scene, square));
    },
  };
}
