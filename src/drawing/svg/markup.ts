// Pictures use presentation attributes alone: no style sheet, id or external font. So they survive conversion to
// PDF and a strict content security policy, and any number of them can share a page.

export type Attributes = Record<string, string | number | undefined>;

/** What every picture's root element has. */
export const ROOT = {
  xmlns: "http://www.w3.org/2000/svg",
  role: "img",
  fill: "none",
  "font-family": "Helvetica, Arial, sans-serif",
  "text-anchor": "middle",
};

export const rounded = (value: number): number => Math.round(100 * value) / 100;

/** Attribute values and children are trusted. Users' text must come through `escaped`. */
export function element(name: string, attributes: Attributes, children: string | readonly string[] = ""): string {
  let tag = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${typeof value === "number" ? rounded(value) : value}"`;
  }
  const content = typeof children === "string" ? children : `\n${children.filter(Boolean).join("\n")}\n`;
  return content === "" ? `<${tag}/>` : `<${tag}>${content}</${name}>`;
}

/** Nothing, if there are no children. */
export function group(attributes: Attributes, children: readonly string[]): string {
  return children.length === 0 ? "" : element("g", attributes, children);
}

const MOST_SUBPATHS = 500;

/** One path; or a group of them, since libxml2, which librsvg reads with, gives up on megabytes of long attributes. */
export function pathOf(subpaths: readonly string[], attributes: Attributes): string {
  if (subpaths.length === 0) return "";
  if (subpaths.length <= MOST_SUBPATHS) return element("path", { ...attributes, d: subpaths.join("") });
  const paths = Array.from({ length: Math.ceil(subpaths.length / MOST_SUBPATHS) }, (_, at) =>
    pathOf(subpaths.slice(at * MOST_SUBPATHS, (at + 1) * MOST_SUBPATHS), {}),
  );
  return group(attributes, paths);
}

/** What XML 1.0 cannot hold even as a reference: most control characters, lone surrogates, U+FFFE and U+FFFF. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

export function escaped(words: string): string {
  return words.replace(FORBIDDEN, "\ufffd").replace(/[&<>"']/g, (sign) => ENTITIES[sign]);
}

/** The width of a digit in the widest common sans-serif, as a share of the font size. There is no font to measure. */
export const CHARACTER_WIDTH = 0.64;

/** About as wide as they are tall: the widest Latin letters, East Asian scripts and emoji. */
const WIDE = /[MWmw@%\u{1100}-\u{10ffff}]/u;

/** A generous guess at a line's width, as a multiple of the font size. */
export function widthOf(words: string): number {
  return [...words].reduce((sum, sign) => sum + (WIDE.test(sign) ? 1 : /\p{Lu}/u.test(sign) ? 0.72 : 0.54), 0);
}

/** Text whose capitals are centred on `y`. Converters disagree about `dominant-baseline`. */
export function text(words: string, x: number, y: number, size: number, attributes: Attributes = {}): string {
  return element("text", { x, y: y + 0.35 * size, "font-size": size, ...attributes }, escaped(words));
}
