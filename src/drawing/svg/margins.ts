// What surrounds the board: a frame, coordinates and lines of text. `em` is their font size.
import type { Named } from "../../board/named-graph.js";
import { fileName } from "../../board/names.js";
import type { Canvas } from "./canvas.js";
import { CELL } from "./canvas.js";
import { layoutOf } from "./graph-layout.js";
import { CHARACTER_WIDTH, element, escaped, group, rounded, text } from "./markup.js";
import type { Theme } from "./theme.js";
import { haloOf } from "./theme.js";

const STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500];
const MOST_NAMED = 1000;

export function drawFrame({ grid, theme }: Canvas, em: number): string {
  if (grid.named) return "";
  const [width, height] = [CELL * grid.width, CELL * grid.height];
  return element("rect", { width, height, stroke: theme.faintInk, "stroke-width": 0.06 * em });
}

function drawNames(named: Named, theme: Theme): string {
  const { names, nameSize, namePlaces } = layoutOf(named);
  const texts = namePlaces.map(({ at, anchor, turn }, vertex) => {
    const [x, y] = at.map((length) => rounded(CELL * length));
    const transform = turn === 0 ? undefined : `rotate(${rounded(turn)} ${x} ${y})`;
    const name = text(names[vertex], x, y, CELL * nameSize, { "text-anchor": anchor, transform });
    return names[vertex] === named.names[vertex]
      ? name
      : group({}, [element("title", {}, escaped(named.names[vertex])), name]);
  });
  return group({ class: "coordinates", fill: theme.ink, ...haloOf(theme) }, texts);
}

/** Every file and rank that there is room to name; or the names of a graph's vertices. */
export function drawCoordinates({ grid, theme }: Canvas, em: number): string {
  if (grid.named) return drawNames(grid.named, theme);
  const { width, height } = grid;
  const room = em * (CHARACTER_WIDTH * fileName(width - 1).length + 0.8);
  const named = (extent: number): number[] => {
    const stride = STRIDES.find((squares) => squares * CELL >= room && squares * MOST_NAMED >= extent) as number;
    return Array.from({ length: extent }, (_, at) => at).filter((at) => (at + 1) % Math.min(stride, extent) === 0);
  };
  return group({ class: "coordinates", fill: theme.faintInk }, [
    ...named(width).map((file) => text(fileName(file), CELL * (file + 0.5), CELL * height + em, em)),
    ...named(height).map((rank) =>
      text(String(rank + 1), -0.6 * em, CELL * (height - rank - 0.5), em, { "text-anchor": "end" }),
    ),
  ]);
}

/** Breaks a text at its spaces, or within a word that is too long, into lines of about so many ems. */
export function* wrapped(words: string, ems: number): Generator<string> {
  const longest = Math.max(1, Math.floor(ems / (0.9 * CHARACTER_WIDTH)));
  const pattern = new RegExp(`\\S.{0,${longest - 1}}(?= |$)|\\S{${longest}}`, "gu");
  for (const [line] of words.replace(/\s+/g, " ").trim().matchAll(pattern)) yield line;
}

const MOST_LINES = 3;

/** What is past the last line becomes an ellipsis. */
export function captionLines(title: string, ems: number): string[] {
  const lines: string[] = [];
  for (const line of wrapped(title, ems)) {
    if (lines.length === MOST_LINES) return lines.with(-1, `${lines.at(-1)}…`);
    lines.push(line);
  }
  return lines;
}
