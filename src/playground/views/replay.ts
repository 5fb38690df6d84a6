import type { Square } from "../../index.js";
import { button, input, wantsMotion } from "../dom.js";
import { on } from "../report.js";
import { abandonTask, pause } from "../solver.js";

/** A longer tour makes several moves a frame, so that every replay ends within a few seconds. */
const MOST_FRAMES = 64;
const FRAME_MS = 55;

/** A tour, and how to show its first squares. */
export interface Frames {
  readonly squares: readonly Square[];
  /** A frame that will soon be replaced. */
  pass(step: number): void;
  /** The frame on which the replay comes to rest. */
  rest(step: number): void;
}

/** Walks the piece through a tour, by itself or by the slider. */
export class Replay {
  private readonly toggle = button("replay");
  private readonly slider = input("step");
  private frames: Frames | undefined;

  constructor() {
    on("replay", "click", () => (this.toggle.textContent === "Play" ? this.play() : this.stop()));
    on("step", "input", () => this.stop());
  }

  load(frames?: Frames, step = frames?.squares.length ?? 1): void {
    this.frames = frames;
    this.toggle.textContent = "Play";
    this.toggle.disabled = this.slider.disabled = !frames;
    this.slider.max = String(frames?.squares.length ?? 1);
    this.slide(step);
  }

  async autoplay(): Promise<void> {
    if (wantsMotion()) await this.play();
  }

  private async play(): Promise<void> {
    const { squares, pass } = this.frames as Frames;
    const stride = Math.ceil(squares.length / MOST_FRAMES);
    this.toggle.textContent = "Pause";
    for (let step = this.slider.valueAsNumber % squares.length || 1; step < squares.length; step += stride) {
      this.slide(step);
      pass(step);
      await pause(FRAME_MS);
    }
    this.slide(squares.length);
    this.stop();
  }

  private stop(): void {
    abandonTask();
    this.toggle.textContent = "Play";
    this.slide(this.slider.valueAsNumber);
    this.frames?.rest(this.slider.valueAsNumber);
  }

  private slide(step: number): void {
    this.slider.valueAsNumber = step;
    this.slider.ariaValueText = this.frames ? `${step}, ${this.frames.squares[step - 1]}` : null;
  }
}
