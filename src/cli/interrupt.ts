const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let wasInterrupted = false;

/** What to add to a result that a search did not finish. A longer timeout is no remedy for Ctrl-C. */
export const adviceOnStop = (aim: string): string =>
  wasInterrupted ? "The search was interrupted." : `Raise --timeout to ${aim}.`;

export const whyUnknown = (): string =>
  `Unknown: the search ${wasInterrupted ? "was interrupted" : "ran out of time. Raise --timeout"}.`;

/**
 * Lets work tidy up after Ctrl-C; a second does not wait. The process still ends by that signal, which is what stops a
 * shell's loop.
 */
export async function interruptibly<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const interrupt = new AbortController();
  function die(name: NodeJS.Signals): void {
    process.removeAllListeners(name).kill(process.pid, name);
  }
  function onSignal(name: NodeJS.Signals): void {
    if (interrupt.signal.aborted) die(name);
    wasInterrupted = true;
    interrupt.abort();
    process.once("exit", () => die(name));
  }
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await work(interrupt.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
  }
}
