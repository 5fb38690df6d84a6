import type { EngineName, EngineSpeed } from "../../index.js";
import { byId } from "../dom.js";
import type { Page, View } from "../page.js";
import { asTask, on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { boardOf, NO_GOALS, NO_POSITION } from "../scene.js";
import { ask } from "../solver.js";
import { describeQuestion, describeTours } from "../wording.js";

export const ENGINE_NAMES: Record<EngineName, string> = { wasm: "WebAssembly", ts: "TypeScript" };

/** The engines take turns, so that neither slows the other. Each keeps its best lap. */
const LAPS = 3;
const LAP_MS = 500;

const inWords = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
});

type Speeds = Partial<Record<EngineName, EngineSpeed["toursPerSecond"]>>;

function showLanes(speeds: Speeds, absent: string): void {
  for (const engine of ["wasm", "ts"] as const) {
    const speed = speeds[engine];
    byId(`${engine}-speed`).textContent = speed === undefined ? absent : `${inWords.format(speed)}\ntours a second`;
    byId<HTMLMeterElement>(`${engine}-bar`).value = (speed ?? 0) / Math.max(1, ...Object.values(speeds));
  }
}

function describeResult({ wasm, ts = 0 }: Speeds, hasWasm: boolean): string {
  if (ts === 0) return "This board has no such tour to list.";
  if (wasm === undefined) {
    const lack = hasWasm ? "Listing this board uses no WebAssembly." : "WebAssembly cannot run here.";
    return `${lack} TypeScript listed ${inWords.format(ts)} tours a second.`;
  }
  const [winner, ratio] = wasm > ts ? (["wasm", wasm / ts] as const) : (["ts", ts / wasm] as const);
  return `${ENGINE_NAMES[winner]} was ${ratio.toFixed(1)} times as fast.`;
}

/** A race lists the whole board's tours, whatever else its address names. */
const racedOf = (scene: Scene): Scene => ({ ...scene, ...NO_POSITION, ...NO_GOALS, closed: scene.closed });

async function runLaps(scene: Scene): Promise<void> {
  const problem = { ...boardOf(scene), closed: scene.closed };
  const hasWasm = (await ask("activeEngine")) === "wasm";
  const best: Speeds = {};
  for (let lap = 1; lap <= LAPS; lap++) {
    say(`Lap ${lap} of ${LAPS}…`);
    for (const { engine, toursPerSecond } of await ask("compareEngines", problem, { durationMs: LAP_MS })) {
      best[engine] = Math.max(best[engine] ?? 0, toursPerSecond);
    }
    showLanes(best, hasWasm ? "Not used" : "Cannot run here");
  }
  say(describeResult(best, hasWasm), describeQuestion(racedOf(scene)));
}

export function raceView(page: Page): View {
  function show(scene: Scene): void {
    showLanes({}, "Ready");
    say(`The engines will list ${describeTours(racedOf(scene))}.`);
  }

  async function race(): Promise<void> {
    await page.refresh();
    await asTask(() => runLaps(page.scene), race);
  }

  on("race", "click", race);

  return { show };
}
