// Lays a drawn board out on a sheet of the theme's paper, so that it reads the same on any page.

import type { Canvas } from "./canvas.js";
import { CELL, extentOf } from "./canvas.js";
import type { KeyEntry } from "./key.js";
import { drawKey } from "./key.js";
import { captionLines, drawCoordinates, drawFrame, wrapped } from "./margins.js";
import { CHARACTER_WIDTH, element, escaped, group, ROOT, rounded, text, widthOf } from "./markup.js";
import type { Overhang } from "./sums.js";

export interface Sheet {
  readonly layers: readonly string[];
  readonly overhang?: Overhang;
  readonly title: string;
  /** What the picture shows, for those who cannot see it. */
  readonly description: string;
  readonly coordinates: boolean;
  readonly key: readonly KeyEntry[];
  /** Sentences to write under the board. */
  readonly rules: readonly string[];
  /** The longer side, if the caller chose it. */
  readonly pixels: number | undefined;
  /** Whether there is writing on the squares, which then cannot be small. */
  readonly hasWriting: boolean;
}

/** A square's side on screen. A large board gives up size until it reaches the least. */
const PIXELS = { most: 52, least: 8, leastWritten: 36, board: 1200 };
/** The longest side that librsvg draws, and an area just within what a browser's canvas holds. */
export const LARGEST_IMAGE = { side: 32_767, area: 256_000_000 };
/** The width, in ems, that a small board's caption may take, and its rules. */
const NARROWEST = { caption: 22, rules: 28 };
const CAPTION_EMS = 1.3;
const RULE_LEADING = 1.4;

type Box = { width: number; height: number };

function sizeInPixels({ grid }: Canvas, { pixels, hasWriting }: Sheet, box: Box): Box {
  const longer = Math.max(box.width, box.height);
  const extent = extentOf(grid);
  const fitted = Math.min(PIXELS.most, PIXELS.board / Math.max(extent.width, extent.height));
  const usual = Math.max(fitted, hasWriting ? PIXELS.leastWritten : PIXELS.least) / CELL;
  const most = Math.min(LARGEST_IMAGE.side / longer, Math.sqrt(LARGEST_IMAGE.area / (box.width * box.height)));
  const zoom = pixels === undefined ? Math.min(usual, most) : pixels / longer;
  const [width, height] = [box.width, box.height].map((length) => Math.max(1, Math.round(zoom * length)));
  return { width, height };
}

export function drawSheet(canvas: Canvas, sheet: Sheet): string {
  const { grid, theme } = canvas;
  const { layers, overhang = { markup: "", top: 0, right: 0 }, title, description, key, rules } = sheet;
  // A graph's names lie within its extent.
  const coordinates = sheet.coordinates && !grid.named;
  const { width, height } = extentOf(grid);
  const [boardWidth, boardHeight] = [CELL * width, CELL * height];
  // The margins grow with the board, so that they can be read when the whole is in view; but not so as to dwarf a strip.
  const em = Math.max(10, Math.min(Math.sqrt(width * height), 5 * Math.min(width, height)));
  const margin = em * (coordinates ? 1.5 + CHARACTER_WIDTH * String(height).length : 0.8);

  const keyRow = drawKey(canvas, key, em);
  const narrowest = rules.length > 0 ? NARROWEST.rules : title.trim() ? NARROWEST.caption : 0;
  const innerWidth = Math.max(boardWidth, keyRow.width, narrowest * em);
  const left = (boardWidth - innerWidth) / 2;
  const caption = captionLines(title, innerWidth / (CAPTION_EMS * em));
  const captionSize = Math.min(CAPTION_EMS * em, ...caption.map((line) => innerWidth / widthOf(line)));
  const leading = 1.35 * captionSize;
  const top = (caption.length > 0 ? -leading * caption.length - 1.8 * em : -margin) - overhang.top;
  const keyY = boardHeight + (coordinates ? 3 : 1.5) * em;
  const lines = rules.flatMap((rule) => [...wrapped(rule, innerWidth / em)]);
  const rowY = (row: number): number => keyY + RULE_LEADING * em * (key.length > 0 ? row + 1.5 : row);
  const lastY = lines.length > 0 ? rowY(lines.length - 1) : keyY;
  const bottom = key.length + lines.length > 0 ? lastY + 1.6 * em : boardHeight + margin;
  const box = {
    x: left - margin,
    y: top,
    width: innerWidth + 2 * margin + overhang.right,
    height: bottom - top,
  };

  const viewBox = Object.values(box).map(rounded).join(" ");
  const root = { ...sizeInPixels(canvas, sheet, box), viewBox, ...ROOT };
  return element("svg", root, [
    element("title", {}, escaped(title || description)),
    title && element("desc", {}, escaped(description)),
    element("rect", { ...box, rx: 0.8 * em, fill: theme.paper }),
    ...layers,
    drawFrame(canvas, em),
    overhang.markup,
    sheet.coordinates ? drawCoordinates(canvas, em) : "",
    group(
      { class: "key", transform: `translate(${rounded((boardWidth - keyRow.width) / 2)} ${rounded(keyY)})` },
      keyRow.parts,
    ),
    group(
      { class: "rules", fill: theme.ink, "text-anchor": "start" },
      lines.map((line, row) => text(line, left, rowY(row), em)),
    ),
    group(
      { class: "caption", fill: theme.ink },
      caption.map((line, at) => text(line, boardWidth / 2, top + em + leading * (at + 0.5), captionSize)),
    ),
  ]);
}
