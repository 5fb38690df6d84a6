// What surrounds the board: coordinates, the key and the caption. `em` is their font size.
import { fileName } from "../../board/names.js";
import type { Canvas } from "./canvas.js";
import { CELL } from "./canvas.js";
import type { KeyEntry } from "./heat-map.js";
import { CHARACTER_WIDTH, element, group, text } from "./markup.js";

const STRIDES = [1, 2, 5, 10, 20, 50];

/** Every file and rank that there is room to name. */
export function drawCoordinates({ grid, theme }: Canvas, em: number): string {
  const { width, height } = grid;
  const room = em * (CHARACTER_WIDTH * fileName(width - 1).length + 0.8);
  const stride = STRIDES.find((squares) => squares * CELL >= room) as number;
  const named = (extent: number): number[] =>
    Array.from({ length: extent }, (_, at) => at).filter((at) => (at + 1) % Math.min(stride, extent) === 0);
  return group({ class: "coordinates", fill: theme.faintInk }, [
    ...named(width).map((file) => text(fileName(file), CELL * (file + 0.5), CELL * height + em, em)),
    ...named(height).map((rank) =>
      text(String(rank + 1), -0.6 * em, CELL * (height - rank - 0.5), em, { "text-anchor": "end" }),
    ),
  ]);
}

/** The key as one row that begins at the origin. */
export function drawKey({ theme }: Canvas, key: readonly KeyEntry[], em: number): { parts: string[]; width: number } {
  const parts: string[] = [];
  let x = 0;
  const write = (words: string, anchor: "start" | "end"): void => {
    const room = em * CHARACTER_WIDTH * words.length;
    parts.push(text(words, anchor === "end" ? x + room : x, 0, em, { fill: theme.ink, "text-anchor": anchor }));
    x += room;
  };
  for (const { before, colours, after } of key) {
    if (before) write(before, "end");
    x += 0.5 * em;
    const swatch = colours.length > 1 ? 0.4 * em : em;
    const end = x + swatch * colours.length;
    // Each swatch runs on under the next, so that no seam shows.
    for (const fill of colours) {
      parts.push(element("rect", { x, y: -em / 2, width: end - x, height: em, fill }));
      x += swatch;
    }
    x += 0.5 * em;
    write(after, "start");
  }
  return { parts, width: x };
}

const MOST_LINES = 3;

/** Breaks a title at its spaces, or within a word that is too long. What is past the last line becomes an ellipsis. */
export function captionLines(title: string, characters: number): string[] {
  const longest = Math.floor(characters);
  const lines: string[] = [];
  const line = new RegExp(`\\S.{0,${longest - 1}}(?= |$)|\\S{${longest}}`, "gu");
  for (const [words] of title.replace(/\s+/g, " ").trim().matchAll(line)) {
    if (lines.length === MOST_LINES) return lines.with(-1, `${lines.at(-1)}…`);
    lines.push(words);
  }
  return lines;
}
