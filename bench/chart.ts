import { writeFileSync } from "node:fs";

const WIDTH = 760;
const BARS_FROM = 310;
const LONGEST_BAR = 300;
const ROW = 24;
const COLOURS = { wasm: "#0072b2", ts: "#56b4e9", peer: "#8c8c8c" };

export interface Bar {
  readonly name: string;
  readonly kind: keyof typeof COLOURS;
  readonly value: number;
  readonly text: string;
}

/** Each group has a linear scale of its own. */
export interface Group {
  readonly title: string;
  readonly bars: readonly Bar[];
}

const escaped = (text: string): string => text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
const label = (x: number, y: number, text: string, attributes = ""): string =>
  `<text x="${x}" y="${y}" ${attributes}>${escaped(text)}</text>`;

export function saveChart(path: string, title: string, groups: readonly Group[]): void {
  const parts = [label(20, 32, title, 'font-size="17" font-weight="bold"')];
  let y = 40;
  for (const group of groups) {
    y += ROW + 6;
    parts.push(label(20, y, group.title, 'font-weight="bold"'));
    const most = Math.max(...group.bars.map(({ value }) => value));
    for (const { name, kind, value, text } of group.bars) {
      y += ROW;
      const length = Math.max(1, Math.round((LONGEST_BAR * value) / most));
      parts.push(
        label(BARS_FROM - 10, y, name, 'text-anchor="end"'),
        `<rect x="${BARS_FROM}" y="${y - 14}" width="${length}" height="18" fill="${COLOURS[kind]}"/>`,
        label(BARS_FROM + length + 8, y, text),
      );
    }
  }
  const height = y + ROW;
  const frame = `xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img"`;
  const background = `<title>${escaped(title)}</title><rect width="100%" height="100%" fill="#fff"/>`;
  writeFileSync(
    path,
    `<svg ${frame} font-family="sans-serif" font-size="14" fill="#222">\n${[background, ...parts].join("\n")}\n</svg>\n`,
  );
  console.log(`\nChart saved as ${path}`);
}

export const NAMES = { wasm: "knightwise (Wasm)", ts: "knightwise (fallback)" };
