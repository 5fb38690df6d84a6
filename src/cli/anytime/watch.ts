// Runs an anytime search on a thread of its own. This thread is then free to show each improvement, and to hear Ctrl-C.

import script from "../../../build/anytime-thread.txt";
import type { Problem } from "../../index.js";
import { startThreads } from "../../runtime/threads.js";
import { interruptibly } from "../interrupt.js";
import { newBar } from "../progress.js";
import type { SEARCHES } from "./searches.js";
import { runSearch } from "./searches.js";

type Searches = typeof SEARCHES;

/**
 * Gives the search's result; or after Ctrl-C, the best so far. Meanwhile a terminal shows the line that `describe` makes
 * of the best so far. The result has crossed between threads, so a tour in it needs `toTour`.
 */
export function watchSearch<Name extends keyof Searches, Result extends ReturnType<Searches[Name]>>(
  name: Name,
  problem: Problem,
  options: Parameters<Searches[Name]>[1] & object,
  describe: (soFar: Extract<ReturnType<Searches[Name]>, { status: "found" }>) => string,
): Promise<Result> {
  const call = { name, problem, options };
  const bar = newBar("{state} ({duration_formatted})");
  let latest = { status: "unknown" } as Result;
  function onImprove(soFar: Result): void {
    latest = soFar;
    bar.update({ state: describe(soFar as never) });
  }
  return interruptibly(async (signal) => {
    const threads = await startThreads(script, { wanted: 1, bytes: Infinity, isolates: true });
    bar.start(1, 0, { state: "Searching" });
    try {
      signal.throwIfAborted();
      return (await (threads ? threads.run(call, [], signal, onImprove) : runSearch(call, onImprove))) as Result;
    } catch (error) {
      if (signal.aborted) return latest;
      throw error;
    } finally {
      bar.stop();
      await threads?.stop();
    }
  });
}
