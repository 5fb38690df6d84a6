// What the page says. Each line is a live region, so a screen reader speaks it.

import { KnightwiseError } from "../index.js";
import { sentence } from "../words.js";
import { byId } from "./dom.js";
import { Abandoned, WorkerFailure } from "./solver.js";

export type Line = string | false | undefined;

export function say(...lines: Line[]): void {
  const text = lines.filter(Boolean).join("\n");
  if (byId("status").textContent === text) return;
  byId("status").textContent = text;
  byId("lines").scrollTop = 0;
}

/** What has been said, without the lines such as "Counting…" that speak of work in progress. */
export const settledLines = (): string[] =>
  (byId("status").textContent ?? "").split("\n").filter((line) => !line.endsWith("…"));

/** Tells of something that the visitor did not ask for, until the next change. */
export function notify(words: string | undefined): void {
  byId("notice").textContent = words ?? "";
}

let offered: (() => unknown) | undefined;

/** Shows a button that takes up work which did not finish, or that leads out of a dead end. */
export function offer(label: string, action: () => unknown): void {
  offered = action;
  byId("retry").textContent = label;
  byId("retry").hidden = false;
}

/** Withdraws a refusal or an offer that belongs to an earlier scene. */
export function clearReport(): void {
  byId("alert").textContent = "";
  byId("retry").hidden = true;
}

/** Runs what the visitor asked for, and shows the cause if it is refused. */
export async function attempt(action: () => unknown): Promise<void> {
  byId("alert").textContent = "";
  try {
    await action();
  } catch (error) {
    if (error instanceof Abandoned) return;
    byId("alert").textContent = sentence((error as Error).message);
    byId("lines").scrollTop = 0;
    if (!(error instanceof KnightwiseError || error instanceof WorkerFailure)) reportError(error);
  }
}

/** Runs work that needs a worker. If that fails, the visitor is offered `retry`. */
export async function withRetry(work: () => unknown, retry: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof WorkerFailure) offer("Retry", retry);
    throw error;
  }
}

/** As `withRetry`, for work that says "Counting…" or the like while it runs. If it fails, that is taken back. */
export async function asTask(work: () => unknown, retry: () => unknown): Promise<void> {
  try {
    await withRetry(work, retry);
  } catch (error) {
    if (!(error instanceof Abandoned)) say(...settledLines());
    throw error;
  }
}

export function on(id: string, type: "click" | "change" | "input" | "submit", action: () => unknown): void {
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(action);
  });
}

on("retry", "click", () => {
  byId("retry").hidden = true;
  return offered?.();
});
