// What the Puzzle view shows beside its board: its settings, its rules, its link and its pages to print.
import { renderSvg } from "../../index.js";
import { formatAddress } from "../address.js";
import { button, byId, create, input } from "../dom.js";
import { missingSteps } from "../entries.js";
import { aimOf, diagramOf, kindOf, rulesOf } from "../kinds.js";
import { notify, on } from "../report.js";
import type { Scene } from "../scene.js";
import { hasPuzzle, squareCountOf } from "../scene.js";
import { shapeOf } from "../shapes.js";

export const NO_ENTRIES = { entries: {}, number: undefined } as const;

export const stepInHand = (scene: Scene): number | undefined => scene.number ?? missingSteps(scene).at(0);

/** The address of the puzzle alone. */
export const linkTo = (scene: Scene): string => formatAddress({ ...scene, ...NO_ENTRIES, show: undefined });

export function showPanel(scene: Scene): void {
  input("kind").value = kindOf(scene) ?? "other";
  input("shape").value = shapeOf(scene) ?? "holes";
  input("number").max = String(squareCountOf(scene));
  input("number").value = String(scene.zip ? "" : (stepInHand(scene) ?? ""));
  for (const id of ["number", "lower", "higher"]) button(id).disabled = scene.zip;
  for (const id of ["hint", "solution", "erase", "print-puzzle"]) button(id).disabled = !hasPuzzle(scene);
  button("solution").ariaPressed = String(scene.show === "solution");
  byId<HTMLTextAreaElement>("link").value = new URL(linkTo(scene), location.href).href;
  byId("aim").textContent = aimOf(scene);
  byId("rules").replaceChildren(...rulesOf(scene).map((rule) => create("li", {}, rule)));
  const [position, options] = diagramOf(scene);
  // One picture for each colour scheme, of which the style sheet shows one.
  byId("diagram").innerHTML = (["light", "dark"] as const)
    .map((theme) => renderSvg(position, { ...options, theme }))
    .join("");
}

/** North America prints on letter paper. */
export const paper = (): "letter" | "a4" => (/-(?:US|CA|MX)$/.test(navigator.language) ? "letter" : "a4");

/** While it holds pages, the style sheet prints them in place of the playground. */
export function printPages(pages: readonly string[]): void {
  byId("pages").innerHTML = pages.join("");
  print();
}

addEventListener("afterprint", () => byId("pages").replaceChildren());

on("to-rules", "click", () => {
  // The focus alone would centre the rules, and on a phone put their start behind the report.
  byId("how-to-play").scrollIntoView();
  byId("how-to-play").focus({ preventScroll: true });
});

// Whatever is typed then replaces the number that is there.
input("number").addEventListener("focus", () => input("number").select());

on("copy-link", "click", async () => {
  const link = byId<HTMLTextAreaElement>("link");
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    notify("The link is copied. It has the clues, and none of your numbers.");
  } catch {
    notify("This browser does not let the page copy. The link is selected, for you to copy.");
  }
});
