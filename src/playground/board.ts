import { type DrawOptions, KnightwiseError, type Square, squareIndex } from "../index.js";
import { byId, create } from "./dom.js";
import type { Picture } from "./picture.js";
import { pictureOfPosition, renderPicture } from "./picture.js";
import type { Scene } from "./scene.js";
import type { GridActions } from "./squares.js";
import { cover, SquareGrid } from "./squares.js";
import { pieceOf } from "./wording.js";

/** A few words on a square, for those who cannot see the picture. */
export type Note = readonly [Square, string];

export const noted = (squares: readonly Square[], words: string): Note[] => squares.map((square) => [square, words]);

export function notesOfPosition(scene: Scene): Note[] {
  const { pennies, moves } = scene;
  return [...noted(pennies.concat(moves.slice(0, -1)), "penny"), ...noted(moves.slice(-1), pieceOf(scene))];
}

interface Extras {
  /** For the Moves box, if they are not the scene's. */
  readonly moves?: readonly Square[];
  /** A square that must be seen clearly. A large board is then magnified, and scrolled to it. */
  readonly closeUp?: Square;
}

const dark = matchMedia("(prefers-color-scheme: dark)");

/** Past this side, a mark that is drawn to scale is lost on a phone. */
const LONGEST_CLEAR = 32;

const GRAPH_SIDE = 10;

const render = (picture: Picture): string => renderPicture(picture, dark.matches ? "dark" : "light");

/** The frame's size goes by the board's alone, so that no caption or key can move the controls under it. */
function setFrame(width: number, height: number): void {
  byId("frame").style.setProperty("--files", String(width + 1));
  byId("frame").style.setProperty("--ranks", String(height + 1));
}

/** All that shows a position: its picture, its squares to choose from, the Moves box and the saved file. */
export class BoardDisplay {
  private readonly grid: SquareGrid;
  /** What is on show. Undefined while the board is hidden. */
  private picture: Picture | undefined;
  /** What "Save the picture" gives. It differs from what is on show only while a tour is being played. */
  private saved: Picture | undefined;
  private closeUp: Square | undefined;

  constructor(actions: GridActions) {
    this.grid = new SquareGrid(actions);
    dark.addEventListener("change", () => this.picture && this.paint(this.picture, this.saved));
  }

  /** A game's position. */
  drawPosition(scene: Scene, options: DrawOptions = {}, notes: readonly Note[] = []): void {
    const closeUp = scene.moves.at(-1) ?? options.marked?.[0] ?? "a1";
    this.draw(scene, pictureOfPosition(scene, options), notesOfPosition(scene).concat(notes), { closeUp });
  }

  draw(scene: Scene, picture: Picture, notes: readonly Note[], { moves = scene.moves, closeUp }: Extras = {}): void {
    const { width, height } = scene;
    this.setHidden(false);
    setFrame(width, height);
    byId("squares").hidden = false;
    byId("squares").classList.toggle("drawn-on", scene.view === "puzzle" && scene.zip);
    byId("board").classList.toggle("close-up", closeUp !== undefined);
    byId("board").classList.toggle("distant", closeUp === undefined && Math.max(width, height) > LONGEST_CLEAR);
    this.paint(picture);
    const merged = new Map(noted(scene.holes, "hole"));
    for (const [square, words] of notes)
      merged.set(square, merged.has(square) ? `${merged.get(square)}, ${words}` : words);
    this.grid.show(width, height, merged);
    this.grid.follow(scene.moves.at(-1), moves[0] ?? closeUp);
    byId<HTMLTextAreaElement>("moves").value = moves
      .map((square, at) => (scene.view === "solitaire" ? `${at + 1}. ${square}` : square))
      .join(" ");
    if (closeUp !== undefined && closeUp !== this.closeUp) scrollTo(squareIndex(closeUp, { width, height }), scene);
    this.closeUp = closeUp;
  }

  /** A graph has no squares to choose from. */
  drawGraph(picture: Picture, moves: string): void {
    this.setHidden(false);
    setFrame(GRAPH_SIDE, GRAPH_SIDE);
    byId("squares").hidden = true;
    byId("board").className = "";
    this.paint(picture);
    byId<HTMLTextAreaElement>("moves").value = moves;
  }

  /** Changes the picture alone, as for a frame of a replay. */
  paint(picture: Picture, saved = picture): void {
    [this.picture, this.saved] = [picture, saved];
    const holder = byId("picture");
    // The page gives the rules as text.
    holder.innerHTML = render({ ...picture, options: { ...picture.options, rules: false } });
    const sheet = (holder.firstElementChild as SVGSVGElement).viewBox.baseVal;
    const { width, height } = holder.querySelector(".board") as SVGRectElement;
    byId("board").style.setProperty("--aspect", String(sheet.width / sheet.height));
    cover(byId("squares"), {
      left: -sheet.x / sheet.width,
      top: -sheet.y / sheet.height,
      width: width.baseVal.value / sheet.width,
      height: height.baseVal.value / sheet.height,
    });
  }

  /** Leaves nothing of the position in the page, until the next `draw`. */
  hide({ width, height }: Scene): void {
    // A position that was pasted is still in its field.
    if (this.picture) byId("pasted").closest("details")?.removeAttribute("open");
    this.setHidden(true);
    setFrame(width, height);
    this.picture = this.saved = this.closeUp = undefined;
    byId("picture").replaceChildren();
    this.grid.show(width, height, new Map());
    byId<HTMLTextAreaElement>("moves").value = "";
  }

  /** Puts the focus where the next move is made. */
  focus(): void {
    if (this.picture) this.grid.focus();
    else byId("square").focus();
  }

  save(name: string): void {
    if (!this.saved) throw new KnightwiseError("bad-option", "the board is hidden until the game or Blindfold ends");
    const href = URL.createObjectURL(new Blob([render(this.saved)], { type: "image/svg+xml" }));
    create("a", { href, download: `${name}.svg` }).click();
    URL.revokeObjectURL(href);
  }

  private setHidden(isHidden: boolean): void {
    byId("board").hidden = isHidden;
    byId("veil").hidden = !isHidden;
    byId<HTMLTextAreaElement>("moves").placeholder = isHidden ? "Hidden until the game ends." : "";
  }
}

/** How much of the picture's margin may come into the frame. On a large board the whole margin would fill it. */
const MARGIN_PX = 32;

/** Brings a square toward the middle of the board's frame. The page itself stays where it is. */
function scrollTo(index: number, { width, height }: Scene): void {
  const frame = byId("frame");
  const [outer, squares] = [frame.getBoundingClientRect(), byId("squares").getBoundingClientRect()];
  const offset = (share: number, length: number, room: number): number =>
    Math.max(-MARGIN_PX, Math.min(share * length - room / 2, length - room + MARGIN_PX));
  frame.scrollBy(
    squares.left - outer.left + offset(((index % width) + 0.5) / width, squares.width, outer.width),
    squares.top - outer.top + offset(1 - (Math.floor(index / width) + 0.5) / height, squares.height, outer.height),
  );
}
