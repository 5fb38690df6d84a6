// The page's side of the worker. One task runs at a time, and an abandoned one throws at its next `await`, so a late
// answer is never shown on a newer scene.
import workerpool from "workerpool";
import { KnightwiseError } from "../index.js";
import { byId } from "./dom.js";
import type { Calls } from "./worker.js";

export class Abandoned extends Error {}

/** The worker did not load, or died. The next call starts another. */
export class WorkerFailure extends Error {}

const newPool = (): workerpool.Pool => workerpool.pool("worker.js", { maxWorkers: 1 });
const aside = newPool();
let pool = newPool();
let task = 0;
let listener: ((news: never) => void) | undefined;

const busy = byId("busy");
const progress = byId<HTMLProgressElement>("progress");

/** A solver blocks its thread, so the one way to stop it is to end the worker. */
export function abandonTask(): void {
  task++;
  listener = undefined;
  if (busy.hidden) return;
  busy.hidden = true;
  pool.terminate(true);
  pool = newPool();
}

async function unlessAbandoned<Result>(work: PromiseLike<Result>, tidy?: () => void): Promise<Result> {
  const own = task;
  const [outcome] = await Promise.allSettled([work]);
  if (own !== task) throw new Abandoned();
  tidy?.();
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

type Name = keyof Calls;
/** A structured clone of what the call returns. */
type Answer<Call extends Name> = Promise<Awaited<ReturnType<Calls[Call]>>>;

async function call<Call extends Name>(
  workers: workerpool.Pool,
  name: Call,
  args: unknown[],
  on?: (news: never) => void,
): Answer<Call> {
  try {
    return await workers.exec(name, args, { on: on as (news: unknown) => void });
  } catch (cause) {
    if (cause instanceof KnightwiseError) throw cause;
    throw new WorkerFailure("the solver did not load, or has stopped. Check the connection, and retry", { cause });
  }
}

/** Hands over what the task's calls report as they run, other than the share of the work that is done. */
export function listen<News>(onNews: (news: News) => void): void {
  listener = onNews;
}

/** Calls the library in the worker, as a step of the task. */
export function ask<Call extends Name>(name: Call, ...args: Parameters<Calls[Call]>): Answer<Call> {
  busy.hidden = false;
  progress.removeAttribute("value");
  const own = task;
  function on(news: never): void {
    if (own !== task) return;
    if (typeof news === "number") progress.setAttribute("value", String(news));
    else listener?.(news);
  }
  return unlessAbandoned(call(pool, name, args, on), () => busy.toggleAttribute("hidden", true));
}

const MOST_REMEMBERED = 32;
const remembered = new Map<string, unknown>();

/** Whether an answer is what more time would give too. */
function isFinal(answer: unknown): boolean {
  if (Array.isArray(answer)) return answer.every(isFinal);
  const { status, proven, complete } = Object(answer);
  return status !== "unknown" && proven !== false && complete !== false;
}

/** As `ask`, but a recent answer is used again. So a view can show its scene afresh at every small change. */
export async function recall<Call extends Name>(name: Call, ...args: Parameters<Calls[Call]>): Answer<Call> {
  const key = JSON.stringify([name, args]);
  const answer = await (remembered.has(key)
    ? unlessAbandoned(Promise.resolve(remembered.get(key)))
    : ask(name, ...args));
  remembered.delete(key);
  if (isFinal(answer)) remembered.set(key, answer);
  const [oldest] = remembered.keys();
  if (remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
  return answer as Awaited<Answer<Call>>;
}

/** Calls it in a second worker, which neither waits for the task nor disturbs it. */
export function askAside<Call extends Name>(name: Call, ...args: Parameters<Calls[Call]>): Answer<Call> {
  return call(aside, name, args);
}

export function pause(ms: number): Promise<void> {
  return unlessAbandoned(new Promise((resume) => setTimeout(resume, ms)));
}
