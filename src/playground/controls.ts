// The controls that stand for a field of the scene. Each has the field's name as its id, and holds no state of its own.
import { formatAddress } from "./address.js";
import { byId, input } from "./dom.js";
import type { Bookmarks } from "./history.js";
import type { Changes } from "./page.js";
import { on } from "./report.js";
import type { Scene } from "./scene.js";
import { LONGEST_SIDE, VIEW_NAMES } from "./scene.js";
import { pieceOf } from "./wording.js";

const SWITCHES = ["closed", "numbers", "scores", "blindfold", "misere", "winning", "pairing"] as const;
const SIDES = ["width", "height"] as const;
const MENUS = ["leaper", "surface", "symmetry", "difficulty"] as const;

const radio = (name: string, selector: string): HTMLInputElement =>
  document.querySelector(`[name=${name}]${selector}`) as HTMLInputElement;

export function watchControls(set: (settings: Changes) => unknown): void {
  for (const name of SWITCHES) on(name, "change", () => set({ [name]: input(name).checked }));
  for (const name of MENUS) on(name, "change", () => set({ [name]: input(name).value || undefined }));
  for (const name of SIDES) {
    input(name).max = String(LONGEST_SIDE);
    on(name, "change", () => set({ [name]: Number(input(name).value) }));
  }
  on("plain-board", "click", () => set({ holes: [], links: [] }));
  on("side", "change", () => set({ side: radio("side", ":checked").value as Scene["side"] }));
}

export const chosenTool = (): Scene["tool"] => radio("tool", ":checked").value as Scene["tool"];

function usesMoreSettings({ view, leaper, surface, symmetry, require, forbid, tool }: Scene): boolean {
  const isConstraining = view === "explore" && (tool === "require" || tool === "forbid");
  const isPlain = leaper === "knight" && surface === "plane" && !symmetry && require.length + forbid.length === 0;
  return view === "puzzle" || isConstraining || !isPlain;
}

/** Given the scene `before`, it leaves a size that is half typed alone. */
export function showControls(scene: Scene, bookmarks: Bookmarks, before?: Scene): void {
  for (const name of VIEW_NAMES) {
    const link = byId<HTMLAnchorElement>(`to-${name}`);
    link.href = name === scene.view ? formatAddress(scene) : (bookmarks[name] ?? `#view=${name}`);
    link.ariaCurrent = name === scene.view ? "page" : null;
  }
  document.title = `${byId(`to-${scene.view}`).textContent} - knightwise`;
  for (const element of document.querySelectorAll<HTMLElement>("[data-views]")) {
    element.hidden = !element.dataset.views?.includes(scene.view);
  }
  for (const element of document.querySelectorAll(".piece")) element.textContent = pieceOf(scene);
  // Explore has its Clear button for this.
  byId("plain-board").hidden = scene.view === "explore" || scene.holes.length + scene.links.length === 0;
  byId("plain-board").textContent = `Remove the ${scene.links.length > 0 ? "links and any holes" : "holes"}`;
  const more = byId<HTMLDetailsElement>("more");
  more.open = usesMoreSettings(scene) || (more.open && scene.view === (before ?? scene).view);

  for (const name of SWITCHES) input(name).checked = scene[name];
  for (const name of MENUS) input(name).value = typeof scene[name] === "object" ? "leaps" : (scene[name] ?? "");
  for (const name of SIDES) {
    const isBeingTyped = input(name) === document.activeElement && scene[name] === before?.[name];
    if (!isBeingTyped) input(name).valueAsNumber = scene[name];
  }
  for (const name of ["side", "tool"] as const) radio(name, `[value=${scene[name]}]`).checked = true;
}
