import type { EngineName, EngineSpeed } from "../../index.js";
import { byId } from "../dom.js";
import type { Page, View } from "../page.js";
import { on, say } from "../report.js";
import type { Scene } from "../scene.js";
import { boardOf } from "../scene.js";
import { ask } from "../solver.js";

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

function describeResult({ wasm, ts = 0 }: Speeds): string {
  if (ts === 0) return "This board has no such tour to list.";
  if (wasm === undefined) return `WebAssembly cannot run here. TypeScript listed ${inWords.format(ts)} tours a second.`;
  const [winner, ratio] = wasm > ts ? (["wasm", wasm / ts] as const) : (["ts", ts / wasm] as const);
  return `${ENGINE_NAMES[winner]} was ${ratio.toFixed(1)} times as fast.`;
}

export function raceView(page: Page): View {
  function show({ width, height, closed }: Scene): void {
    showLanes({}, "Ready");
    say(`The engines will list ${closed ? "closed " : ""}tours of the ${width}x${height} board.`);
  }

  on("race", "click", async () => {
    await page.change();
    const problem = { ...boardOf(page.scene), closed: page.scene.closed };
    const best: Speeds = {};
    for (let lap = 1; lap <= LAPS; lap++) {
      say(`Lap ${lap} of ${LAPS}…`);
      for (const { engine, toursPerSecond } of await ask("compareEngines", problem, { durationMs: LAP_MS })) {
        best[engine] = Math.max(best[engine] ?? 0, toursPerSecond);
      }
      showLanes(best, "Cannot run here");
    }
    say(describeResult(best));
  });

  return { show };
}
