// Starts the page, and wires the controls that the views share.
import { watchControls } from "./controls.js";
import { byId, input } from "./dom.js";
import { keepFocus } from "./focus.js";
import { Page } from "./page.js";
import { readTyped, viewFor, withProblem } from "./paste.js";
import { attempt, offer, on, say, withRetry } from "./report.js";
import { boardOf } from "./scene.js";
import { abandonTask, askAside } from "./solver.js";
import { duelView } from "./views/duel.js";
import { exploreView } from "./views/explore.js";
import { puzzleView } from "./views/puzzle.js";
import { ENGINE_NAMES, raceView } from "./views/race.js";
import { solitaireView } from "./views/solitaire.js";

const page = new Page((page) => ({
  explore: exploreView(page),
  puzzle: puzzleView(page),
  solitaire: solitaireView(page),
  duel: duelView(page),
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

async function read(text: string): Promise<void> {
  const problem = await askAside("readPasted", text, boardOf(page.scene));
  const view = viewFor(problem, page.scene.view);
  const notice =
    view === page.scene.view ? undefined : `That belongs in ${byId(`to-${view}`).textContent}, so it opens here.`;
  const shown = page.change(withProblem(page.sceneOf(view), problem), notice);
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

on("save", "click", () => page.board.save(`knightwise-${page.scene.width}x${page.scene.height}`));

on("stop", "click", () => {
  abandonTask();
  say("Stopped.");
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
