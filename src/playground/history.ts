// Keeps the page's state in the browser's history. The address has the scene in view, and its entry has the rest.
import { formatAddress } from "./address.js";
import type { Scene, Tool, ViewName } from "./scene.js";

/** The address at which each view was left. */
export type Bookmarks = Partial<Record<ViewName, string>>;

interface Saved {
  readonly bookmarks?: Bookmarks;
  readonly tool?: Tool;
}

export const currentEntry = (): Saved => history.state ?? {};

const RETRY_MS = 1000;
let retry: ReturnType<typeof setTimeout> | undefined;

/** A new entry is one that the Back button undoes. */
export function record(scene: Scene, bookmarks: Bookmarks, isNewEntry: boolean): void {
  const address = formatAddress(scene);
  const entry: Saved = { bookmarks, tool: scene.tool };
  clearTimeout(retry);
  try {
    history[isNewEntry && address !== location.hash ? "pushState" : "replaceState"](entry, "", address);
  } catch {
    // Browsers limit the rate of these calls, and a key that is held down can pass it.
    retry = setTimeout(record, RETRY_MS, scene, bookmarks, isNewEntry);
  }
}
