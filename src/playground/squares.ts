// The board as an ARIA grid, laid over its picture: for the pointer, the keyboard and screen readers.
import { type Square, squareIndex, squareName } from "../index.js";
import { byId, create } from "./dom.js";

/** A larger board has cells only for the tile, of this many squares a side, that holds the cursor. */
const TILE = 26;

/** In rows from the top and columns from the left. */
type Place = [row: number, column: number];

const STEPS: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

const clamped = (at: number, extent: number): number => Math.max(0, Math.min(at, extent - 1));
const tileAround = (at: number, extent: number): number[] => {
  const first = at - (at % TILE);
  return Array.from({ length: Math.min(TILE, extent - first) }, (_, offset) => first + offset);
};

/** Lays an element over part of its parent. The figures are shares of the parent's size. */
export function cover({ style }: HTMLElement, box: Record<"left" | "top" | "width" | "height", number>): void {
  for (const [name, share] of Object.entries(box)) style.setProperty(name, `${100 * share}%`);
}

/** A digit that comes later than this begins another number. */
const TYPING_MS = 1500;

export interface GridActions {
  choose(square: Square): void;
  /** The pointer has entered a square while it is held down. */
  drag(square: Square): void;
  /** A digit was typed on a square. Backspace and Delete give none. */
  type(square: Square, digit: string | undefined, followsDigit: boolean): void;
}

export class SquareGrid {
  private readonly element = byId("squares");
  private readonly cells = new Map<Square, HTMLElement>();
  private size = { width: 0, height: 0 };
  private cursor: Place = [0, 0];
  private notes: ReadonlyMap<Square, string> = new Map();
  private piece: Square | undefined;
  /** Whether the last thing done on the grid was to type a digit. */
  private isTyping = false;
  private typedAt = 0;

  constructor({ choose, drag, type }: GridActions) {
    /** The last click on the page, if it was on the board. */
    let last: { square: Square; box: string } | undefined;
    document.addEventListener("click", ({ target }) => {
      if ((target as Element).isConnected && !this.element.contains(target as Element)) last = undefined;
    });
    /** The square that a held pointer is on, and whether it has left the one that it was pressed on. */
    let held: { square: Square; hasMoved: boolean } | undefined;
    this.element.addEventListener("pointerdown", (event) => {
      held = this.element.classList.contains("drawn-on")
        ? { square: this.squareAt(this.placeOf(event)), hasMoved: false }
        : undefined;
    });
    this.element.addEventListener("pointermove", (event) => {
      const square = this.squareAt(this.placeOf(event));
      if (!held || event.buttons !== 1 || square === held.square) return;
      if (!held.hasMoved) drag(held.square);
      held = { square, hasMoved: true };
      drag(square);
    });
    this.element.addEventListener("click", (event) => {
      const [{ detail }, wasDragged] = [event, held?.hasMoved];
      held = undefined;
      if (wasDragged) return;
      const { left, top, width } = this.element.getBoundingClientRect();
      const place = this.placeOf(event);
      const [square, box] = [this.squareAt(place), `${left} ${top} ${width}`];
      // A double click is one choice. Its first half may have scrolled or magnified the board.
      if (detail > 1 && last && (last.square === square || last.box !== box)) return;
      last = { square, box };
      this.moveCursor(place, true);
      choose(square);
    });
    this.element.addEventListener("keydown", (event) => {
      const { key, repeat, timeStamp } = event;
      if (event.altKey || event.ctrlKey || event.metaKey || key === "Shift") return;
      const [square, step, followsDigit] = [this.squareAt(this.cursor), STEPS[key], this.isTyping];
      this.isTyping = /^\d$/.test(key);
      if (step) this.moveCursor([this.cursor[0] + step[0], this.cursor[1] + step[1]], true);
      else if (this.isTyping) type(square, key, followsDigit && timeStamp - this.typedAt < TYPING_MS);
      else if (key === "Backspace" || key === "Delete") type(square, undefined, false);
      else if (key !== "Enter" && key !== " ") return;
      // Enter after a number only ends it.
      else if (!repeat && !followsDigit) choose(square);
      this.typedAt = timeStamp;
      event.preventDefault();
    });
    // A screen reader moves the focus by itself.
    this.element.addEventListener("focusin", ({ target }) => {
      const { row, column } = (target as HTMLElement).dataset;
      this.moveCursor([Number(row), Number(column)], false);
    });
  }

  /** `notes` say what is on a square, after its name. */
  show(width: number, height: number, notes: ReadonlyMap<Square, string>): void {
    this.notes = notes;
    if (width !== this.size.width || height !== this.size.height) {
      this.size = { width, height };
      this.element.ariaColCount = String(width);
      this.element.ariaRowCount = String(height);
      this.cells.clear();
      this.piece = undefined;
      this.moveCursor([height - 1, 0], this.hasFocus());
    }
    this.label();
  }

  /** The cursor goes where the piece has gone. With no piece it waits on `otherwise`, unless it is in use. */
  follow(piece: Square | undefined, otherwise: Square | undefined): void {
    const square = piece ?? otherwise;
    const stays = this.hasFocus() && (piece === undefined || piece === this.piece);
    this.piece = piece;
    if (square === undefined || stays) return;
    const { width, height } = this.size;
    const index = squareIndex(square, this.size);
    this.moveCursor([height - 1 - Math.floor(index / width), index % width], this.hasFocus());
  }

  focus(): void {
    this.moveCursor(this.cursor, true);
  }

  private placeOf({ clientX, clientY }: MouseEvent): Place {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [
      Math.floor((this.size.height * (clientY - top)) / height),
      Math.floor((this.size.width * (clientX - left)) / width),
    ];
  }

  private hasFocus(): boolean {
    return this.element.contains(document.activeElement);
  }

  private squareAt([row, column]: Place): Square {
    const { width, height } = this.size;
    return squareName((height - 1 - clamped(row, height)) * width + clamped(column, width), this.size);
  }

  private moveCursor([row, column]: Place, focus: boolean): void {
    this.isTyping = false;
    this.cursor = [clamped(row, this.size.height), clamped(column, this.size.width)];
    const square = this.squareAt(this.cursor);
    if (!this.cells.has(square)) this.layTile();
    // The grid is one stop for the Tab key.
    for (const [name, cell] of this.cells) cell.tabIndex = name === square ? 0 : -1;
    if (focus) this.cells.get(square)?.focus();
  }

  private layTile(): void {
    const { width, height } = this.size;
    const [rows, columns] = [tileAround(this.cursor[0], height), tileAround(this.cursor[1], width)];
    this.cells.clear();
    const newCell = (row: number, column: number): HTMLElement => {
      const cell = create("div", { role: "gridcell", "aria-colindex": `${column + 1}` });
      Object.assign(cell.dataset, { row, column });
      this.cells.set(this.squareAt([row, column]), cell);
      return cell;
    };
    const newRow = (row: number): HTMLElement =>
      create("div", { role: "row", "aria-rowindex": `${row + 1}` }, ...columns.map((column) => newCell(row, column)));
    const tile = create("div", { role: "rowgroup" }, ...rows.map(newRow));
    cover(tile, {
      left: columns[0] / width,
      top: rows[0] / height,
      width: columns.length / width,
      height: rows.length / height,
    });
    this.element.replaceChildren(tile);
    this.label();
  }

  private label(): void {
    for (const [square, cell] of this.cells) {
      cell.title = this.notes.has(square) ? `${square}, ${this.notes.get(square)}` : square;
      cell.ariaLabel = cell.title;
    }
  }
}
