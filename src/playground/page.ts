import { KnightwiseError, type Square } from "../index.js";
import { formatAddress, parseAddress } from "./address.js";
import { BoardDisplay } from "./board.js";
import { showControls } from "./controls.js";
import { describeLoss, describeRestart, fitted } from "./fit.js";
import type { Bookmarks } from "./history.js";
import { currentEntry, record } from "./history.js";
import { asTask, attempt, clearReport, notify } from "./report.js";
import type { Scene, ViewName } from "./scene.js";
import { checkScene, FIRST_SCENE, firstSceneOf, problemOf } from "./scene.js";
import { abandonTask } from "./solver.js";
import { pieceOf } from "./wording.js";

export type Changes = Partial<Scene>;

export interface View {
  /** Throws if the view cannot take the scene, which is then never entered. */
  check?(scene: Scene): void;
  show(scene: Scene): Promise<void> | void;
  /** What else must change when the visitor changes these settings. */
  consequences?(scene: Scene, settings: Changes): Changes;
  /** The visitor has clicked or typed a square; or has typed a move, with the square that it is from. */
  choose?(scene: Scene, square: Square, from?: Square): Promise<void> | void;
  /** The pointer has been dragged onto a square. */
  drag?(scene: Scene, square: Square): Promise<void> | void;
  type?(scene: Scene, square: Square, digit: string | undefined, followsDigit: boolean): Promise<void> | void;
}

/** Where in the browser's history a scene goes. A revisit is one that came from there. */
type Entry = "new entry" | "same entry" | "revisit";

const BOARD_FIELDS = ["width", "height", "holes", "leaper", "surface", "links", "forbid", "oneWay"];

export const changesBoard = (changes: Changes): boolean => BOARD_FIELDS.some((field) => field in changes);

/** Throws if a typed move is from some other square than the piece's. */
export function requireFromPiece(scene: Scene, from: Square | undefined): void {
  if (from === undefined || from === scene.moves.at(-1)) return;
  throw new KnightwiseError("illegal-move", `the ${pieceOf(scene)} is not on ${from}`);
}

const questionOf = (scene: Scene): string =>
  JSON.stringify([
    problemOf(scene),
    scene.entries,
    scene.random,
    scene.target,
    scene.edges,
    scene.directed,
    scene.from,
    scene.to,
  ]);

/** Holds the scene, and keeps the history, the controls and the view in step with it. */
export class Page {
  scene = FIRST_SCENE;
  readonly board = new BoardDisplay({
    choose: (square) => attempt(() => this.choose(square)),
    drag: (square) => attempt(() => this.view.drag?.(this.scene, square)),
    type: (...typed) => attempt(() => this.view.type?.(this.scene, ...typed)),
  });
  private readonly views: Record<ViewName, View>;
  private readonly bookmarks: Bookmarks = { ...currentEntry().bookmarks };
  private notice: string | undefined;

  constructor(newViews: (page: Page) => Record<ViewName, View>) {
    this.views = newViews(this);
  }

  private get view(): View {
    return this.views[this.scene.view];
  }

  /** Shows what the address says. One that is refused stays as it is, so that it can be mended. */
  async open(isFirst: boolean): Promise<void> {
    let scene: Scene;
    try {
      scene = this.checked({ ...parseAddress(location.hash), tool: currentEntry().tool ?? this.scene.tool });
    } catch (error) {
      if (isFirst) attempt(() => this.enter(FIRST_SCENE));
      throw error;
    }
    await this.enter(scene, history.state ? "revisit" : "same entry");
  }

  /** A change by the visitor, which the Back button undoes. One that makes a bad scene is refused. */
  change(changes: Changes, notice?: string): Promise<void> {
    return this.enter(this.changed(changes), "new entry", notice);
  }

  /** A change that completes the last, such as the computer's reply. The Back button undoes the two together. */
  complete(changes: Changes, notice?: string): Promise<void> {
    return this.enter(this.changed(changes), "same entry", notice ?? this.notice);
  }

  /** A change of settings, with what follows from it. If it is refused, the controls go back to what holds. */
  async set(settings: Changes): Promise<void> {
    let wanted: Scene;
    let scene: Scene;
    try {
      wanted = { ...this.scene, ...settings, ...this.view.consequences?.(this.scene, settings) };
      scene = this.changed(changesBoard(settings) ? fitted(wanted) : wanted);
    } catch (error) {
      showControls(this.scene, this.bookmarks);
      throw error;
    }
    await this.enter(scene, "new entry", describeRestart(this.scene, wanted) ?? describeLoss(wanted, scene));
  }

  /** Adds to the notice, which lasts through whatever completes the visitor's change. */
  addNotice(words: string): void {
    this.notice = this.notice ? `${this.notice} ${words}` : words;
    notify(this.notice);
  }

  /** Records a change that is already on show, or that shows nothing. Work in progress goes on. */
  note(changes: Changes): void {
    this.keep({ ...this.scene, ...changes }, "same entry");
  }

  /** Shows the scene afresh. */
  refresh(): Promise<void> {
    return this.enter(this.scene);
  }

  /** The scene in which a view was left. */
  sceneOf(view: ViewName): Scene {
    const address = this.bookmarks[view];
    return view === this.scene.view ? this.scene : address ? parseAddress(address) : firstSceneOf(view);
  }

  async choose(square: Square, from?: Square): Promise<void> {
    try {
      await this.view.choose?.(this.scene, square, from);
    } catch (error) {
      // The library numbers the moves of a list, but the visitor has chosen only one square.
      if (error instanceof KnightwiseError) error.message = error.message.replace(/^(?:move \d+|\w+): /, "");
      throw error;
    }
  }

  private checked(scene: Scene): Scene {
    checkScene(scene);
    this.views[scene.view].check?.(scene);
    return scene;
  }

  /** What was asked of one question is not asked of the next. */
  private changed(changes: Changes): Scene {
    const scene = { ...this.scene, ...changes };
    const isSame = questionOf(scene) === questionOf(this.scene);
    return this.checked(isSame ? scene : { ...scene, show: undefined, step: undefined });
  }

  private keep(scene: Scene, entry?: Entry): void {
    const before = this.scene;
    this.scene = scene;
    // To leave a view by the Back button is to pass back through its game, which its link should still lead to.
    if (entry && entry !== "revisit") {
      for (const kept of [before, scene]) this.bookmarks[kept.view] = formatAddress(kept);
    }
    if (entry) record(scene, this.bookmarks, entry === "new entry");
    showControls(scene, this.bookmarks, before);
  }

  private async enter(scene: Scene, entry?: Entry, notice?: string): Promise<void> {
    abandonTask();
    clearReport();
    this.notice = notice;
    notify(notice);
    this.keep(scene, entry);
    await asTask(
      () => this.view.show(scene),
      () => this.refresh(),
    );
  }
}
