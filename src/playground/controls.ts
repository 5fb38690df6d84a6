// The controls that stand for a field of the scene. Each has the field's name as its id, and holds no state of its own.
import { KnightwiseError } from "../index.js";
import { formatAddress } from "./address.js";
import { byId, input } from "./dom.js";
import type { Bookmarks } from "./history.js";
import type { Changes } from "./page.js";
import { on } from "./report.js";
import type { Scene } from "./scene.js";
import { isMoveTool, LONGEST_SIDE, PLAIN_BOARD, VIEW_NAMES } from "./scene.js";
import { pieceOf } from "./wording.js";

const SWITCHES = ["closed", "numbers", "scores", "blindfold", "misere", "winning", "pairing", "directed"] as const;
const SIDES = ["width", "height"] as const;
const MENUS = ["leaper", "surface", "symmetry", "magic", "difficulty", "target"] as const;

const radio = (name: string, selector: string): HTMLInputElement =>
  document.querySelector(`[name=${name}]${selector}`) as HTMLInputElement;

export function watchControls(set: (settings: Changes) => unknown): void {
  for (const name of SWITCHES) on(name, "change", () => set({ [name]: input(name).checked }));
  for (const name of MENUS) on(name, "change", () => set({ [name]: input(name).value || undefined }));
  for (const name of SIDES) {
    input(name).max = String(LONGEST_SIDE);
    on(name, "change", () => {
      const length = input(name).valueAsNumber;
      if (Number.isInteger(length) && length > 0) return set({ [name]: length });
      input(name).value = input(name).defaultValue;
      throw new KnightwiseError("bad-board", `type a whole number from 1 to ${LONGEST_SIDE} as the ${name}`);
    });
  }
  on("plain-board", "click", () => set(PLAIN_BOARD));
  on("side", "change", () => set({ side: radio("side", ":checked").value as Scene["side"] }));
}

export const chosenTool = (): Scene["tool"] => radio("tool", ":checked").value as Scene["tool"];

function usesMoreSettings({ view, leaper, surface, symmetry, magic, require, forbid, oneWay, tool }: Scene): boolean {
  const hasMoves = (view === "explore" && isMoveTool(tool)) || require.length + forbid.length + oneWay.length > 0;
  return view === "puzzle" || hasMoves || leaper !== "knight" || surface !== "plane" || Boolean(symmetry ?? magic);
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
  byId("squares").setAttribute("aria-describedby", scene.view === "puzzle" ? "aim rules keys" : "keys");
  input("plain-board").disabled = Object.keys(PLAIN_BOARD).every((field) => scene[field as "holes"].length === 0);
  const more = byId<HTMLDetailsElement>("more");
  more.open = usesMoreSettings(scene) || (more.open && scene.view === (before ?? scene).view);

  for (const name of SWITCHES) input(name).checked = scene[name];
  for (const name of MENUS) input(name).value = typeof scene[name] === "object" ? "leaps" : (scene[name] ?? "");
  for (const name of SIDES) {
    const isBeingTyped = input(name) === document.activeElement && scene[name] === before?.[name];
    input(name).defaultValue = String(scene[name]);
    if (!isBeingTyped) input(name).valueAsNumber = scene[name];
  }
  for (const name of ["side", "tool"] as const) radio(name, `[value=${scene[name]}]`).checked = true;
}
