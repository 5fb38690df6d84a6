// Plays a route over and over, in SMIL. Each element's own attributes are those of the still picture, so a program that
// does not animate shows that.
import type { Grid } from "../../board/grid.js";
import { KnightwiseError } from "../../error.js";
import { grouped } from "../../words.js";
import { centreOf } from "./canvas.js";
import type { Attributes } from "./markup.js";
import { element } from "./markup.js";
import { shapeOfMove } from "./moves.js";

/** A browser works through every move's animation at each frame. */
const MOST_ANIMATED = 2500;

const MOVE_MS = 300;
const LONGEST_DEFAULT_MS = 60_000;
/** How long the finished route stays before it begins again. */
const PAUSE_MS = 2000;

export function requireAnimatable(squares: number): void {
  if (squares <= MOST_ANIMATED) return;
  const message = `an animation takes at most ${grouped(MOST_ANIMATED)} squares, such as 50x50, not ${grouped(squares)}`;
  throw new KnightwiseError("too-large", message);
}

/** The piece is on `stops[place]` at the time `place`. Each move takes as long as any other. */
export class Animation {
  private readonly stops: readonly number[];
  private readonly cycleMs: number;
  private readonly moveMs: number;

  constructor(stops: readonly number[], durationMs = Math.min(MOVE_MS * (stops.length - 1), LONGEST_DEFAULT_MS)) {
    this.stops = stops;
    this.cycleMs = durationMs + PAUSE_MS;
    this.moveMs = durationMs / (stops.length - 1);
  }

  /** Frames begin at the time 0. Unless they are discrete they end at `Infinity`, which stands for the end of the pause. */
  private keyframes(name: string, attributes: Attributes, frames: readonly (readonly [number, string])[]): string {
    const shareAt = (time: number): number => Number(Math.min(1, (time * this.moveMs) / this.cycleMs).toFixed(6));
    return element(name, {
      ...attributes,
      values: frames.map(([, value]) => value).join(";"),
      keyTimes: frames.map(([time]) => shareAt(time)).join(";"),
      dur: `${Math.round(this.cycleMs)}ms`,
      repeatCount: "indefinite",
    });
  }

  private visibility(first: string, time: number, then: string): string {
    return this.keyframes("animate", { attributeName: "visibility", calcMode: "discrete" }, [
      [0, first],
      [time, then],
    ]);
  }

  /** Markup that is hidden until the piece reaches a place. */
  shownFrom(place: number, markup: string): string {
    return place === 0 || markup === ""
      ? markup
      : element("g", {}, this.visibility("hidden", place, "visible") + markup);
  }

  /** The line of the move from a place. A straight one grows behind the piece; any other appears as it lands. */
  traced(grid: Grid, place: number, markup: string): string {
    const { length } = shapeOfMove(grid, this.stops[place], this.stops[place + 1]);
    if (length === undefined) return this.shownFrom(place + 1, markup);
    const whole = Math.ceil(length);
    const [none, all] = [`0 ${whole}`, `${whole} 0`];
    const growth = this.keyframes("animate", { attributeName: "stroke-dasharray" }, [
      [0, none],
      [place, none],
      [place + 1, all],
      [Infinity, all],
    ]);
    return this.shownFrom(place, element("g", {}, growth + markup));
  }

  /** Carries a piece that is drawn on the last stop. Unless it `stays`, it is seen only while it moves. */
  carried(grid: Grid, piece: string, stays: boolean): string {
    const { stops } = this;
    const last = stops.length - 1;
    const [lastX, lastY] = centreOf(grid, stops[last]);
    const offsetOf = (square: number): string => {
      const [x, y] = centreOf(grid, square);
      return `${x - lastX} ${y - lastY}`;
    };
    const frames = stops.flatMap((square, place): [number, string][] => {
      // Gliding would cross the whole board where a move goes over an edge, so there the piece waits and then jumps.
      const jumps = place > 0 && shapeOfMove(grid, stops[place - 1], square).length === undefined;
      return (jumps ? [stops[place - 1], square] : [square]).map((at) => [place, offsetOf(at)]);
    });
    return element("g", { visibility: stays ? undefined : "hidden" }, [
      this.keyframes("animateTransform", { attributeName: "transform", type: "translate" }, [
        ...frames,
        [Infinity, "0 0"],
      ]),
      stays ? "" : this.visibility("visible", last, "hidden"),
      piece,
    ]);
  }
}
