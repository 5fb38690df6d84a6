// Lays a drawn board out on a sheet of the theme's paper, so that it reads the same on any page.
import type { Canvas } from "./canvas.js";
import { CELL } from "./canvas.js";
import type { KeyEntry } from "./key.js";
import { drawKey } from "./key.js";
import { captionLines, drawCoordinates } from "./margins.js";
import { CHARACTER_WIDTH, element, escaped, group, rounded, text, widthOf } from "./markup.js";

export interface Sheet {
  readonly layers: readonly string[];
  readonly title: string;
  /** What the picture shows, for those who cannot see it. */
  readonly description: string;
  readonly coordinates: boolean;
  readonly key: readonly KeyEntry[];
  /** Whether there is writing on the squares, which then cannot be small. */
  readonly hasWriting: boolean;
}

/** A square's side on screen. A large board gives up size until it reaches the least. */
const PIXELS = { most: 52, least: 8, leastWritten: 36, board: 1200 };
/** The width, in ems, that a small board's caption may take. */
const NARROWEST_CAPTION = 22;
const CAPTION_EMS = 1.3;

export function drawSheet(canvas: Canvas, sheet: Sheet): string {
  const { grid, theme } = canvas;
  const { layers, title, description, coordinates, key, hasWriting } = sheet;
  const [boardWidth, boardHeight] = [CELL * grid.width, CELL * grid.height];
  // The margins grow with the board, so that they can be read when the whole is in view.
  const em = Math.max(10, Math.sqrt(grid.width * grid.height));
  const margin = em * (coordinates ? 1.5 + CHARACTER_WIDTH * String(grid.height).length : 0.8);

  const keyRow = drawKey(canvas, key, em);
  const innerWidth = Math.max(boardWidth, keyRow.width, title.trim() ? NARROWEST_CAPTION * em : 0);
  const caption = captionLines(title, innerWidth / (0.9 * CHARACTER_WIDTH * CAPTION_EMS * em));
  const captionSize = Math.min(CAPTION_EMS * em, ...caption.map((line) => innerWidth / widthOf(line)));
  const leading = 1.35 * captionSize;
  const top = caption.length > 0 ? -leading * caption.length - 1.8 * em : -margin;
  const keyY = boardHeight + (coordinates ? 3 : 1.5) * em;
  const bottom = key.length > 0 ? keyY + 1.6 * em : boardHeight + margin;
  const box = {
    x: (boardWidth - innerWidth) / 2 - margin,
    y: top,
    width: innerWidth + 2 * margin,
    height: bottom - top,
  };

  const fitted = Math.min(PIXELS.most, PIXELS.board / Math.max(grid.width, grid.height));
  const zoom = Math.max(fitted, hasWriting ? PIXELS.leastWritten : PIXELS.least) / CELL;
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    width: Math.round(zoom * box.width),
    height: Math.round(zoom * box.height),
    viewBox: Object.values(box).map(rounded).join(" "),
    role: "img",
    fill: "none",
    "font-family": "Helvetica, Arial, sans-serif",
    "text-anchor": "middle",
  };
  return element("svg", root, [
    element("title", {}, escaped(title || description)),
    title && element("desc", {}, description),
    element("rect", { ...box, rx: 0.8 * em, fill: theme.paper }),
    ...layers,
    element("rect", { width: boardWidth, height: boardHeight, stroke: theme.faintInk, "stroke-width": 0.06 * em }),
    coordinates ? drawCoordinates(canvas, em) : "",
    group(
      { class: "key", transform: `translate(${rounded((boardWidth - keyRow.width) / 2)} ${rounded(keyY)})` },
      keyRow.parts,
    ),
    group(
      { class: "caption", fill: theme.ink },
      caption.map((line, at) => text(line, boardWidth / 2, top + em + leading * (at + 0.5), captionSize)),
    ),
  ]);
}
