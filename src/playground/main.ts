// Starts the page, and wires the controls that the views share.
import { listed } from "../words.js";
import { watchControls } from "./controls.js";
import { byId, input } from "./dom.js";
import { lostDemands, UNDO } from "./fit.js";
import { keepFocus } from "./focus.js";
import { Page } from "./page.js";
import type { Pasted } from "./paste.js";
import { readTyped, viewFor, withProblem } from "./paste.js";
import { attempt, offer, on, say, settledLines, withRetry } from "./report.js";
import type { Scene } from "./scene.js";
import { boardOf } from "./scene.js";
import { abandonTask, askAside } from "./solver.js";
import { duelView } from "./views/duel.js";
import { exploreView } from "./views/explore.js";
import { graphView } from "./views/graph.js";
import { puzzleView } from "./views/puzzle.js";
import { ENGINE_NAMES, raceView } from "./views/race.js";
import { solitaireView } from "./views/solitaire.js";

const page = new Page((page) => ({
  explore: exploreView(page),
  puzzle: puzzleView(page),
  solitaire: solitaireView(page),
  duel: duelView(page),
  graph: graphView(page),
  race: raceView(page),
}));

keepFocus();
watchControls((settings) => page.set(settings));

on("typed", "submit", () => {
  const typed = input("square");
  // Selected, so that the next square is typed over it.
  typed.select();
  const { square, from } = readTyped(typed.value, page.scene);
  return page.choose(square, from);
});

/** The scene that a pasted text makes, and what the visitor should know of it. */
function sceneFor(pasted: Pasted): [Scene, ...(string | false | undefined)[]] {
  if ("edges" in pasted) {
    const scene = { ...page.sceneOf("graph"), edges: pasted.edges, from: undefined, to: undefined };
    return [scene, /"graph"\s*:/.test(pasted.edges) && "Only the graph is taken from that JSON."];
  }
  const before = page.sceneOf(viewFor(pasted.problem, page.scene.view));
  const scene = withProblem(before, pasted.problem, pasted.isBare);
  const lost = scene.view === "puzzle" ? [] : lostDemands(before, scene);
  return [scene, pasted.notice, lost.length > 0 && `What you pasted takes the place of ${listed(lost)}. ${UNDO}`];
}

async function read(text: string): Promise<void> {
  const [scene, ...notices] = sceneFor(await askAside("readPasted", text, boardOf(page.scene)));
  if (scene.view !== page.scene.view)
    notices.unshift(`That belongs in ${byId(`to-${scene.view}`).textContent}, so it opens here.`);
  const shown = page.change(scene, notices.filter(Boolean).join(" ") || undefined);
  // On a phone the board is far above the field that was pasted into.
  byId("frame").scrollIntoView({ block: "nearest" });
  await shown;
}

const paste = (text: string): Promise<void> =>
  withRetry(
    () => read(text),
    () => paste(text),
  );

on("pasted", "submit", () => paste(input("text").value));

document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData?.getData("text");
  const isTyping = (target as Element).matches("textarea, #square, [type=number]");
  if (text && !isTyping && page.scene.view !== "race") attempt(() => paste(text));
});

on("save", "click", () => {
  const { view, width, height } = page.scene;
  page.board.save(`knightwise-${view === "graph" ? view : `${width}x${height}`}`);
});

on("stop", "click", () => {
  abandonTask();
  say("Stopped.", ...settledLines());
  if (page.scene.view !== "race") offer("Retry", () => page.refresh());
});

function showEngine(): void {
  askAside("activeEngine").then(
    (engine) => byId("engine").replaceChildren(`The solvers run in ${ENGINE_NAMES[engine]}.`),
    // The view reports a worker that does not load, once it needs one.
    () => byId("retry").addEventListener("click", showEngine, { once: true }),
  );
}

addEventListener("hashchange", () => attempt(() => page.open(false)));
attempt(() => page.open(true));
showEngine();
