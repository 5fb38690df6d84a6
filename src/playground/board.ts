import { type DrawOptions, type Position, renderSvg, type Square, type Tour } from "../index.js";
import { byId, create } from "./dom.js";
import type { Scene } from "./scene.js";
import { positionOf } from "./scene.js";
import { cover, SquareGrid } from "./squares.js";

/** A few words on a square, for those who cannot see the picture. */
export type Note = readonly [Square, string];

export const noted = (squares: readonly Square[], words: string): Note[] => squares.map((square) => [square, words]);

const dark = matchMedia("(prefers-color-scheme: dark)");

/** The picture of a position or a tour, with its squares to choose from. */
export class BoardDisplay {
  private readonly grid: SquareGrid;
  private subject: Tour | Position = {};
  private options: DrawOptions = {};

  constructor(choose: (square: Square) => void) {
    this.grid = new SquareGrid(choose);
    dark.addEventListener("change", () => this.paint(this.subject));
  }

  /** The scene's position, with the knight and its pennies. */
  drawPosition(scene: Scene, options: DrawOptions = {}, notes: readonly Note[] = []): void {
    const { pennies, moves } = scene;
    const pieces = [...noted(pennies.concat(moves.slice(0, -1)), "penny"), ...noted(moves.slice(-1), "knight")];
    this.draw(scene, positionOf(scene), { style: "pennies", ...options }, pieces.concat(notes));
  }

  draw(scene: Scene, subject: Tour | Position, options: DrawOptions, notes: readonly Note[]): void {
    this.subject = subject;
    this.options = options;
    this.paint(subject);
    const merged = new Map(noted(scene.holes, "hole"));
    for (const [square, words] of notes)
      merged.set(square, merged.has(square) ? `${merged.get(square)}, ${words}` : words);
    this.grid.show(scene.width, scene.height, merged);
    byId("board").style.setProperty("--files", String(scene.width + 1));
    const moves = "squares" in subject ? subject.squares : scene.moves;
    byId<HTMLTextAreaElement>("moves").value = moves.join(" ");
  }

  /** Shows a passing frame. What is saved is still the subject that was drawn. */
  paint(frame: Tour | Position): void {
    const picture = byId("picture");
    picture.innerHTML = this.render(frame);
    const sheet = (picture.firstElementChild as SVGSVGElement).viewBox.baseVal;
    const { width, height } = picture.querySelector(".board") as SVGRectElement;
    byId("board").style.setProperty("--aspect", String(sheet.width / sheet.height));
    cover(byId("squares"), {
      left: -sheet.x / sheet.width,
      top: -sheet.y / sheet.height,
      width: width.baseVal.value / sheet.width,
      height: height.baseVal.value / sheet.height,
    });
  }

  save(name: string): void {
    const href = URL.createObjectURL(new Blob([this.render(this.subject)], { type: "image/svg+xml" }));
    create("a", { href, download: `${name}.svg` }).click();
    URL.revokeObjectURL(href);
  }

  private render(subject: Tour | Position): string {
    return renderSvg(subject, { ...this.options, theme: dark.matches ? "dark" : "light" });
  }
}
