// The row under a board that says what its colours and lines mean. `em` is its font size.
import type { Canvas } from "./canvas.js";
import type { Attributes } from "./markup.js";
import { CHARACTER_WIDTH, element, text } from "./markup.js";

/** Samples between two texts: swatches of `colours`, or short lines drawn with `pens`. */
export type KeyEntry = { readonly before?: string; readonly after: string } & (
  | { readonly colours: readonly string[] }
  | { readonly pens: readonly Attributes[] }
);

/** Something drawn on a board, and what the key says of it. */
export interface KeyedLayer {
  readonly markup: string;
  readonly key: readonly KeyEntry[];
}

export const NO_LAYER: KeyedLayer = { markup: "", key: [] };

interface Row {
  readonly parts: readonly string[];
  readonly width: number;
}

function drawSamples(entry: KeyEntry, left: number, em: number): Row {
  if ("pens" in entry) {
    const length = (entry.pens.length > 1 ? 1 : 2) * em;
    const parts = entry.pens.map((pen, at) =>
      element("line", { x1: left + length * at, x2: left + length * (at + 1), ...pen }),
    );
    return { parts, width: length * parts.length };
  }
  const swatch = entry.colours.length > 1 ? 0.4 * em : em;
  const width = swatch * entry.colours.length;
  // Each swatch runs on under the next, so that no seam shows.
  const parts = entry.colours.map((fill, at) =>
    element("rect", { x: left + swatch * at, y: -em / 2, width: width - swatch * at, height: em, fill }),
  );
  return { parts, width };
}

/** The row begins at the origin. */
export function drawKey({ theme }: Canvas, key: readonly KeyEntry[], em: number): Row {
  const parts: string[] = [];
  let x = 0;
  const write = (words: string, anchor: "start" | "end"): void => {
    const room = em * CHARACTER_WIDTH * words.length;
    parts.push(text(words, anchor === "end" ? x + room : x, 0, em, { fill: theme.ink, "text-anchor": anchor }));
    x += room;
  };
  for (const entry of key) {
    if (entry.before) write(entry.before, "end");
    const samples = drawSamples(entry, x + 0.5 * em, em);
    parts.push(...samples.parts);
    x += samples.width + em;
    write(entry.after, "start");
  }
  return { parts, width: x };
}
