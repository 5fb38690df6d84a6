// What must be told apart differs in blue against orange, or in lightness, and has a shape or a number as well.

import type { Attributes } from "./markup.js";

export const THEME_NAMES = ["light", "dark", "print"] as const;
export type ThemeName = (typeof THEME_NAMES)[number];

/** Colours as #rrggbb, evenly spaced. */
export type Ramp = readonly string[];

export interface Theme {
  readonly paper: string;
  readonly ink: string;
  readonly faintInk: string;
  /** Dark, then light, as `colourOf` numbers them. */
  readonly squares: readonly [string, string];
  readonly hole: string;
  readonly penny: string;
  readonly pennyRim: string;
  readonly blue: string;
  readonly orange: string;
  /** For the discs on crossings and turns, which have a rim of ink. */
  readonly highlight: string;
  /** From a route's first move to its last. */
  readonly route: Ramp;
  /** From the lightest line of a move to the heaviest. */
  readonly weight: Ramp;
  /** From the least count on a square to the greatest. */
  readonly heat: Ramp;
  /** Lines between the squares, where their shades may not survive a photocopier. */
  readonly gridLines?: string;
}

/** Five stops of viridis (van der Walt and Smith, CC0), whose lightness rises steadily for every kind of vision. */
const VIRIDIS: Ramp = ["#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"];

export const THEMES: Record<ThemeName, Theme> = {
  light: {
    paper: "#ffffff",
    ink: "#1c2230",
    faintInk: "#5f6675",
    squares: ["#e0d7c6", "#f7f3ea"],
    hole: "#565c69",
    penny: "#dd9a55",
    pennyRim: "#96561c",
    blue: "#1565b0",
    orange: "#c9500a",
    highlight: "#ffd21f",
    route: ["#123f8c", "#1f74c4", "#8a55b5", "#c9457a", "#dd6b10"],
    weight: ["#6aa5d8", "#1f6cb5", "#0d2a5e"],
    heat: VIRIDIS,
  },
  dark: {
    paper: "#161a23",
    ink: "#f0eee8",
    faintInk: "#a0a8b8",
    squares: ["#252c3b", "#353e52"],
    hole: "#07080c",
    penny: "#c9853f",
    pennyRim: "#f0bd85",
    blue: "#62b6f5",
    orange: "#ffa94d",
    highlight: "#1f9d6b",
    route: ["#4da3ff", "#8f9dff", "#d58fe8", "#ff9a9e", "#ffcf66"],
    weight: ["#4a7fb8", "#62b6f5", "#e0f2ff"],
    heat: VIRIDIS,
  },
  print: {
    paper: "#ffffff",
    ink: "#000000",
    faintInk: "#444444",
    squares: ["#ececec", "#ffffff"],
    hole: "#606060",
    penny: "#bbbbbb",
    pennyRim: "#333333",
    blue: "#222222",
    orange: "#8a8a8a",
    highlight: "#c8c8c8",
    route: ["#000000", "#808080"],
    weight: ["#777777", "#000000"],
    heat: ["#c4c4c4", "#222222"],
    gridLines: "#666666",
  },
};

const channelsOf = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** The colour at a share, from 0 to 1, of the way along a ramp. */
export function along(ramp: Ramp, share: number): string {
  const place = share * (ramp.length - 1);
  const [from, to] = [channelsOf(ramp[Math.floor(place)]), channelsOf(ramp[Math.ceil(place)])];
  const mixed = from.map((channel, at) => Math.round(channel + (to[at] - channel) * (place % 1)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** Black or white, whichever has more contrast with a colour. */
export function inkOn(colour: string): string {
  const [red, green, blue] = channelsOf(colour).map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000000" : "#ffffff";
}

/** A halo keeps text legible over a line or a penny. */
export const haloOf = ({ paper }: Theme): Attributes => ({
  stroke: paper,
  "stroke-width": 2.5,
  "stroke-linejoin": "round",
  "paint-order": "stroke",
});
