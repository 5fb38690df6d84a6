// Reads back what a picture shows.

export const all = (svg, pattern) => [...svg.matchAll(pattern)].map((match) => match[1]);

/** The first element of a class, with its children as far as the end of the first group. */
export const layer = (svg, name) =>
  new RegExp(`<g class="${name}".*?\n</g>|<\\w+ class="${name}".*?/>`, "s").exec(svg)?.[0];

export const texts = (markup) => all(markup, /<text [^>]*>(.*?)<\/text>/g);

/** The square under a point, on a board of at most 26 files. */
export const squareAt = (point, height = 8) => {
  const [x, y] = point.split(/[ ,]/).map(Number);
  return String.fromCharCode(97 + Math.floor(x / 40)) + (height - Math.floor(y / 40));
};

/** The number that is written on each square. */
export const numbersOn = (markup, height) =>
  Object.fromEntries(
    [...markup.matchAll(/<text x="(.*?)" y="(.*?)".*?>(\d+)</g)].map(([, x, y, number]) => [
      squareAt(`${x} ${y}`, height),
      Number(number),
    ]),
  );

export const rulesIn = (svg) => texts(layer(svg, "rules") ?? "").join(" ");
