// What surrounds the board: coordinates and the caption. `em` is their font size.
import { fileName } from "../../board/names.js";
import type { Canvas } from "./canvas.js";
import { CELL } from "./canvas.js";
import { CHARACTER_WIDTH, group, text } from "./markup.js";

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
