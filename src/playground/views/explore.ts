// Finds a tour whenever the problem changes, and lets the visitor set that problem on the board.

import { KnightwiseError, legalMoves, type Move, playMove, type Square, type Tour, toTour } from "../../index.js";
import { counted } from "../../words.js";
import { formatAddress } from "../address.js";
import type { Note } from "../board.js";
import { noted } from "../board.js";
import { chosenTool } from "../controls.js";
import { input } from "../dom.js";
import { UNDO } from "../fit.js";
import type { Page, View } from "../page.js";
import { requireFromPiece } from "../page.js";
import type { Picture } from "../picture.js";
import { pictureOfRoute } from "../picture.js";
import { notify, offer, on, say } from "../report.js";
import type { MoveTool, Scene } from "../scene.js";
import {
  afterMove,
  isMoveTool,
  MOVE_TOOLS,
  NO_GOALS,
  NO_POSITION,
  openBoardOf,
  PLAIN_BOARD,
  problemOf,
} from "../scene.js";
import { askAside, recall } from "../solver.js";
import { describeQuestion } from "../wording.js";
import { showBest } from "./best.js";
import { showCount, showStartCounts, showStarts } from "./counts.js";
import { checkProblem, describeRemedy, drawProblem, notesOfGoals, showNoTour } from "./problem.js";
import { Replay } from "./replay.js";

/** On a longer side, the numbers are too small to read. */
const LONGEST_NUMBERED = 32;

/** A larger board has so many tours that a random one is never the one on show. */
const MOST_COMPARED = 400;

const ANSWERS = { count: showCount, starts: showStarts, "start-counts": showStartCounts };
const BUTTONS = { count: "count", starts: "solve-starts", "start-counts": "count-starts" };
type Answer = keyof typeof ANSWERS;

const FIRST_TOUR = { seed: 0, random: undefined, show: undefined, step: undefined, picked: undefined };

const canNumber = ({ width, height }: Scene): boolean => Math.max(width, height) <= LONGEST_NUMBERED;

/** The sums of magic lines mean nothing without the numbers. */
const styleOf = (scene: Scene): "numbers" | "line" =>
  (scene.numbers || scene.magic) && canNumber(scene) ? "numbers" : "line";

const PURPOSES = { require: "require", forbid: "forbid", oneWay: "make one way" };

const newSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;

export function exploreView(page: Page): View {
  const { board } = page;
  const replay = new Replay();
  /** A tour plays by itself only when it is new. */
  let lastPlayed = "";
  /** The tour on show, if there is one. */
  let shown: readonly Square[] | undefined;

  async function showTour(scene: Scene, { squares, closed }: Tour): Promise<void> {
    const style = styleOf(scene);
    shown = squares;
    const pictureAt = (step: number): Picture => pictureOfRoute(scene, squares.slice(0, step), { style });
    const pennies = scene.pennies.length > 0 ? scene.pennies.concat(scene.moves.slice(0, -1)) : [];
    function draw(step: number): void {
      const moves = squares.slice(0, step);
      const notes = moves.map((square, at): Note => [square, `move ${at + 1}`]);
      board.draw(scene, pictureAt(step), [...notes, ...noted(pennies, "penny"), ...notesOfGoals(scene)], { moves });
    }
    function rest(step: number): void {
      draw(step);
      const paused = step < squares.length ? step : undefined;
      if (paused !== page.scene.step) page.note({ step: paused });
    }
    const step = Math.min(scene.step ?? Infinity, squares.length);
    draw(step);
    const kind = closed ? "A closed" : "An open";
    say(
      `${kind} tour of ${counted(squares.length, "square")}, from ${squares[0]} to ${squares.at(-1)}.`,
      describeQuestion(scene),
    );
    replay.load({ squares, pass: (passed) => board.paint(pictureAt(passed), pictureAt(squares.length)), rest }, step);
    const isNew = lastPlayed !== squares.join();
    lastPlayed = squares.join();
    if (isNew && scene.step === undefined) await replay.autoplay();
  }

  /** Half a move has been chosen. */
  function showPicked(scene: Scene, picked: Square): void {
    const marked = legalMoves({ ...openBoardOf(scene), moves: [picked] });
    drawProblem(board, scene, { marked, labels: { [picked]: "from" } }, [
      [picked, "chosen"],
      ...noted(marked, "a move away"),
    ]);
    say(
      `Choose the other square of the move to ${PURPOSES[scene.tool as MoveTool]}, or ${picked} again to give it up.`,
    );
  }

  async function show(scene: Scene): Promise<void> {
    const { picked, random, seed, show: answer = "" } = scene;
    input("numbers").disabled = !canNumber(scene);
    replay.load();
    shown = undefined;
    if (picked !== undefined) return showPicked(scene, picked);
    drawProblem(board, scene);
    if (answer in ANSWERS) return ANSWERS[answer as Answer](page, scene);
    say("Searching…");
    if (scene.target) return showBest(page, scene, styleOf(scene));
    const result = await recall(random === undefined ? "findTour" : "randomTour", problemOf(scene), {
      seed: random ?? seed,
    });
    if (result.status === "found") return showTour(scene, toTour(result.tour));
    showNoTour(board, scene, result);
    if (result.status === "impossible" && scene.symmetry) await offerSymmetric(scene);
  }

  /** Most symmetries need a closed tour, and some need another size too. */
  async function offerSymmetric(scene: Scene): Promise<void> {
    const remedy = await recall("remedyFor", scene);
    if (remedy) offer(`Find ${describeRemedy(scene, remedy)}`, () => page.set(remedy));
  }

  /** A move is required, forbidden, one way or plain. Choosing it again takes it back. */
  function constrain(scene: Scene, tool: MoveTool, square: Square, from = scene.picked): Promise<void> {
    if (scene.holes.includes(square)) throw new KnightwiseError("bad-square", `${square} is a hole`);
    if (from === undefined || from === square) return page.change({ picked: from ? undefined : square });
    playMove({ ...openBoardOf(scene), moves: [from] }, square);
    const isOther = (move: Move): boolean => !(move.includes(from) && move.includes(square));
    const others = Object.fromEntries(MOVE_TOOLS.map((field) => [field, scene[field].filter(isOther)]));
    // A one-way move that is chosen the other way is turned round.
    const isNew = scene[tool].every((move) => isOther(move) || (tool === "oneWay" && move[0] !== from));
    return page.set({ ...others, [tool]: [...others[tool], ...(isNew ? [[from, square]] : [])] });
  }

  /** A second click takes the first back. */
  function choose(scene: Scene, square: Square, from?: Square): Promise<void> {
    const { tool, moves, pennies, holes, end } = scene;
    if (isMoveTool(tool)) return constrain(scene, tool, square, from);
    requireFromPiece(scene, from);
    if (from !== undefined) return page.change(afterMove(scene, square));
    if (tool === "end") return page.change({ end: end === square ? undefined : square });
    const toggled = (squares: readonly Square[]): Square[] =>
      squares.includes(square) ? squares.filter((other) => other !== square) : [...squares, square];
    if (tool === "hole") return page.set({ holes: toggled(holes) });
    if (tool === "waypoint") return page.change({ through: toggled(scene.through) });
    const notice = pennies.length + moves.length > 1 ? `The new start replaces your position. ${UNDO}` : undefined;
    return page.change({ pennies: [], moves: pennies.length === 0 && moves.join() === square ? [] : [square] }, notice);
  }

  const setTool = (): Promise<void> | void =>
    page.scene.picked === undefined
      ? page.note({ tool: chosenTool() })
      : page.complete({ tool: chosenTool(), picked: undefined });
  on("tool", "change", setTool);
  on("move-tool", "change", setTool);
  on("another", "click", async () => {
    const { scene } = page;
    const random =
      shown && shown.length <= MOST_COMPARED ? await askAside("seedOfAnother", scene, shown, newSeed()) : newSeed();
    if (formatAddress({ ...page.scene, step: undefined }) !== formatAddress({ ...scene, step: undefined })) return;
    if (random === undefined) return notify("No other tour turned up. Count tours says whether there is one.");
    return page.change({ ...FIRST_TOUR, target: undefined, random });
  });
  on("clear", "click", () => page.change({ ...PLAIN_BOARD, ...NO_POSITION, ...NO_GOALS, ...FIRST_TOUR }));
  on("make-puzzle", "click", () => {
    const { difficulty } = page.sceneOf("puzzle");
    return page.change({ view: "puzzle", difficulty, target: undefined, ...FIRST_TOUR });
  });
  for (const [answer, id] of Object.entries(BUTTONS)) {
    on(id, "click", () => page.change({ show: answer as Answer, picked: undefined }));
  }

  return {
    check: checkProblem,
    show,
    choose,
    consequences: (_, settings) => ({ picked: undefined, ...("numbers" in settings && { show: undefined }) }),
  };
}
