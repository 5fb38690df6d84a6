import type { Square } from "../index.js";
import { formatAddress } from "./address.js";
import { BoardDisplay } from "./board.js";
import { byId, input } from "./dom.js";
import { attempt } from "./report.js";
import type { Scene, ViewName } from "./scene.js";
import { checkScene, FIRST_SCENE, SWITCHES, VIEW_NAMES } from "./scene.js";
import { abandonTask } from "./solver.js";

export interface View {
  show(scene: Scene): Promise<void> | void;
  /** The visitor has clicked or typed a square. */
  choose?(scene: Scene, square: Square): Promise<void>;
}

/** Holds the scene, and keeps the address, the controls and the view in step with it. */
export class Page {
  scene = FIRST_SCENE;
  readonly board = new BoardDisplay((square) => attempt(() => this.choose(square)));
  private readonly views: Record<ViewName, View>;

  constructor(newViews: (page: Page) => Record<ViewName, View>) {
    this.views = newViews(this);
  }

  /** Changes the scene, unless that makes a bad one. With no change, it shows the scene afresh. */
  change(changes: Partial<Scene> = {}): Promise<void> {
    return this.enter({ ...this.scene, ...changes }, "replaceState");
  }

  /** A change that throws work away, and so is one that the Back button undoes. */
  restart(changes: Partial<Scene>): Promise<void> {
    return this.enter({ ...this.scene, ...changes }, "pushState");
  }

  async choose(square: Square): Promise<void> {
    await this.views[this.scene.view].choose?.(this.scene, square);
  }

  private async enter(scene: Scene, record: "pushState" | "replaceState"): Promise<void> {
    checkScene(scene);
    abandonTask();
    this.scene = scene;
    const address = formatAddress(scene);
    history[record](null, "", address);
    // Each view's link leads back to where it was left.
    const link = byId<HTMLAnchorElement>(`to-${scene.view}`);
    link.href = address;
    document.title = `${link.textContent} - knightwise`;
    showControls(scene);
    await this.views[scene.view].show(scene);
  }
}

function showControls(scene: Scene): void {
  for (const name of VIEW_NAMES) byId(`to-${name}`).ariaCurrent = name === scene.view ? "page" : null;
  for (const element of document.querySelectorAll<HTMLElement>("[data-views]")) {
    element.hidden = !element.dataset.views?.includes(scene.view);
  }
  byId("veil").hidden = true;
  input("width").valueAsNumber = scene.width;
  input("height").valueAsNumber = scene.height;
  for (const name of SWITCHES) input(name).checked = scene[name];
  input(scene.side).checked = true;
}
