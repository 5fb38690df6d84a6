import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { countEveryStart, findTour, renderSvg, solveDuel, solveEveryStart, squareName } from "../../src/index.js";
import { refusal } from "../support/cases.js";
import { all, layer, squareAt, texts } from "../support/svg.js";

const { tour } = findTour({ closed: true });
const RING = { width: 3, holes: ["b2"], moves: ["a1", "b3", "c1", "a2", "c3", "b1", "a3", "c2"] };

const stampedOn = (markup, height) => [...new Set(all(markup, /M(\d+ \d+)m/g).map((at) => squareAt(at, height)))];
const lineOf = (svg, height) =>
  all(svg, /points="(.*?)"/g).flatMap((points, band) =>
    points
      .split(" ")
      .slice(band === 0 ? 0 : 1)
      .map((point) => squareAt(point, height)),
  );

const sizeOf = (svg) => /^<svg width="(\d+)" height="(\d+)"/.exec(svg).slice(1).map(Number);

describe("a tour", () => {
  it("is a line through its squares, back to the first if it is closed", () => {
    const svg = renderSvg(tour);
    expect(lineOf(svg)).toEqual([...tour.squares, tour.squares[0]]);
    expect(stampedOn(layer(svg, "start"))).toEqual([tour.squares[0]]);
    expect(stampedOn(layer(svg, "end"))).toEqual([tour.squares[63]]);
    const open = findTour({ width: 4, height: 3 }).tour;
    expect(lineOf(renderSvg(open), 3)).toEqual(open.squares);
  });

  it("is the same picture from its JSON, its clone and its moves", () => {
    const likes = [JSON.parse(JSON.stringify(tour)), structuredClone(tour), { moves: tour.squares }];
    expect(likes.map((like) => renderSvg(like))).toEqual(likes.map(() => renderSvg(tour)));
  });

  it("is numbered from 1, around its holes", () => {
    const svg = renderSvg(RING, { style: "numbers" });
    const numbers = [...layer(svg, "numbers").matchAll(/<text x="(.*?)" y="(.*?)".*?>(\d+)</g)];
    expect(numbers.map(([, x, y, n]) => [squareAt(`${x} ${y}`, 3), Number(n)])).toEqual(
      RING.moves.map((square, at) => [square, at + 1]),
    );
    expect(stampedOn(layer(svg, "holes"), 3)).toEqual(["b2"]);
    expect(svg).toContain("<title>A closed knight&#39;s tour of the 3x3 board with 1 hole, from a1 to c2</title>");
  });
});

describe("a position", () => {
  it("shows the knight and its pennies, in either form", () => {
    const svg = renderSvg({ moves: ["d6", "e4", "c3"] });
    expect(stampedOn(layer(svg, "pennies"))).toEqual(["d6", "e4"]);
    expect(squareAt(/translate\((.*?)\)/.exec(layer(svg, "knight"))[1])).toBe("c3");
    expect(renderSvg({ knight: "c3", pennies: ["d6", "e4"] })).toBe(svg);
  });

  it("can be a line that ends at the knight", () => {
    const svg = renderSvg({ moves: ["d6", "e4", "c3"] }, { style: "line" });
    expect(lineOf(svg)).toEqual(["d6", "e4", "c3"]);
    expect([layer(svg, "end"), layer(svg, "knight")]).toEqual([undefined, expect.any(String)]);
  });

  it("shows a duel's pairs, marked squares and labels", () => {
    const { first, pairs } = solveDuel({ moves: ["e4"] }, { proof: true }).proof;
    const svg = renderSvg({ moves: ["e4"] }, { pairs, marked: [first], labels: { A1: "<1" } });
    const links = all(layer(svg, "pairs"), /M(\d+,\d+ \d+,\d+)/g);
    expect(links.map((link) => link.split(" ").map((end) => squareAt(end)))).toEqual(pairs);
    expect(stampedOn(layer(svg, "marked"))).toEqual([first]);
    expect(texts(layer(svg, "labels"))).toEqual(["&lt;1"]);
  });
});

describe("a heat map", () => {
  it("writes each count, and colours them from the least to the greatest", async () => {
    const starts = await countEveryStart({ width: 5 });
    const svg = renderSvg({ width: 5 }, { starts });
    expect(all(svg, /<title>(\w\d: \d+)</g)).toEqual(starts.map(({ start, count }) => `${start}: ${count}`));
    const fillOf = (square) => new RegExp(`<title>${square}:.*\n<path fill="(.*?)"`).exec(svg)?.[1];
    expect(["a1", "c1", "b1"].map(fillOf)).toEqual(["#fde725", "#440154", undefined]);
    expect(texts(layer(svg, "key"))).toEqual(["56", "304 tours"]);
    expect(renderSvg({ width: 5 }, { starts: starts.map((row) => ({ ...row, count: `${row.count}` })) })).toBe(svg);
  });

  it.each([
    [0n, "0"],
    [9_999_999n, "9999999"],
    [12_345_678n, "1.23e7"],
    [99_960_000n, "1.00e8"],
    [7n * 10n ** 400n, "7.00e400"],
  ])("shortens a long count (%#)", (count, label) => {
    expect(texts(layer(renderSvg({}, { starts: [{ start: "a1", count }] }), "counts"))).toEqual([label]);
  });

  it("sorts verdicts, and tallies them in the key", () => {
    const board = { width: 3, height: 7 };
    const starts = solveEveryStart(board).with(0, { start: "a1", status: "unknown" });
    const svg = renderSvg(board, { starts });
    for (const status of ["found", "impossible", "unknown"]) {
      const alike = starts.filter((row) => row.status === status).map(({ start }) => start);
      expect(stampedOn(layer(svg, status), 7)).toEqual(alike);
    }
    expect(texts(layer(svg, "key"))).toEqual(["a tour (9)", "none (11)", "unknown (1)"]);
  });
});

describe("counts of moves", () => {
  const rowsOf = (counts) => Object.entries(counts).map(([move, count]) => ({ move: move.split("-"), count }));
  const widthsOf = (svg) => all(layer(svg, "used"), /stroke-width="(.*?)"/g).map(Number);

  it.each([1n, 10n ** 400n])("are lines as heavy as their use, and dashes where there is none (%#)", (unit) => {
    const moveCounts = rowsOf({ "b3-a1": 50n * unit, "a1-c2": 100n * unit, "b1-c3": unit, "b1-d2": 0n });
    const svg = renderSvg({}, { moveCounts });
    expect(all(layer(svg, "used"), /<title>(.*?):/g)).toEqual(["a1-c2", "a1-b3", "b1-c3"]);
    expect(widthsOf(svg)).toEqual([4.6, 2.6, 0.64]);
    expect(layer(svg, "unused")).toMatch(/stroke-dasharray.*\n<path d="M60 300 140 260"><title>b1-d2: 0</);
    expect(svg).toContain(`<title>a1-c2: ${100n * unit}</title>`);
    const ends = unit === 1n ? ["1", "100 tours"] : ["1.00e400", "1.00e402 tours"];
    expect(texts(layer(svg, "key"))).toEqual([...ends, "unused (1)"]);
    expect(renderSvg({}, { moveCounts: moveCounts.map((row) => ({ ...row, count: `${row.count}` })) })).toBe(svg);
  });

  it("has no tooltips where they would run to many megabytes", () => {
    const board = { width: 3, height: 1000 };
    const moves = findTour(board).tour.squares.map((square, at, squares) => [square, squares[at + 1]]);
    const moveCounts = moves.slice(0, -1).map((move) => ({ move, count: 10n ** 2000n }));
    expect(layer(renderSvg(board, { moveCounts }), "used").match(/<\w+/g)).toEqual([
      "<g",
      ...Array(2999).fill("<path"),
    ]);
  });

  it("has a key when all are alike, or all unused", () => {
    const keyOf = (count) => texts(layer(renderSvg({}, { moveCounts: rowsOf({ "a1-b3": count }) }), "key"));
    expect([keyOf(1n), keyOf(0n)]).toEqual([["1 tour"], ["unused (1)"]]);
  });

  it("draws a move over an edge as two stubs, and a link as one arc", () => {
    const board = { width: 4, leaper: "wazir", surface: "cylinder", links: [["a1", "c3"]] };
    const svg = renderSvg(board, { moveCounts: rowsOf({ "a1-d1": 2, "a1-c3": 1 }) });
    expect(all(layer(svg, "used"), / d="(.*?)"/g)).toEqual(["M20 140l-24 0M140 140l24 0", expect.stringMatching(/Q/)]);
    expect(layer(svg, "links")).toBeUndefined();
  });

  it.each([
    [[null], /each row/],
    [[{ count: 1 }], /two squares/],
    [rowsOf({ "a1-a2": 1 }), /not a knight move/],
    [rowsOf({ "a1-b3": "1e3" }), /count/],
    [rowsOf({ "a1-b3": 1, "b3-a1": 1 }), /two rows for a1-b3/],
  ])("refuses bad rows (%#)", (moveCounts, message) => {
    expect(() => renderSvg({}, { moveCounts })).toThrow(refusal("bad-option", message));
  });
});

describe("the sheet", () => {
  it("names every file and rank while there is room, and then every so many", () => {
    const named = (board, options) => texts(layer(renderSvg(board, options), "coordinates") ?? "").join(" ");
    expect(named({ width: 3, height: 2 })).toBe("a b c 1 2");
    expect(named({ width: 200 })).toMatch(/^t an .* gr 20 40 .* 200$/);
    expect(named({}, { coordinates: false })).toBe("");
  });

  it("differs between themes in its colours alone", () => {
    const [light, dark] = ["light", "dark"].map((theme) => renderSvg(tour, { theme }));
    expect(dark).not.toBe(light);
    expect(dark.replace(/#\w{6}/g, "")).toBe(light.replace(/#\w{6}/g, ""));
  });

  it("has only greys when it is for printing", () => {
    const starts = [1, 2].map((count) => ({ start: `a${count}`, count }));
    const options = { theme: "print", starts, marked: ["b1"], moveCounts: [{ move: ["a1", "b3"], count: 1 }] };
    const svg = renderSvg(tour, options) + renderSvg({ moves: ["a1", "b3"], holes: ["h8"] }, options);
    expect(all(svg, /"#(\w{6})"/g).filter((colour) => !/^(..)\1\1$/.test(colour))).toEqual([]);
  });

  it("has the longer side that is asked for, and the same content", () => {
    const [chosen, usual] = [{ pixels: 900 }, {}].map((options) => renderSvg({ width: 3, height: 6 }, options));
    expect(sizeOf(chosen)).toEqual([Math.round((900 * 162.8) / 282.8), 900]);
    expect(chosen.replace(/^.*?viewBox/, "")).toBe(usual.replace(/^.*?viewBox/, ""));
  });

  it("wraps a long caption, and keeps the whole title", () => {
    const title = `${"word ".repeat(12)}${"x".repeat(500)}`;
    const svg = renderSvg({}, { title });
    expect(texts(layer(svg, "caption"))).toEqual(
      [/^word .* word$/, /^word .* word$/, /^x+…$/].map((line) => expect.stringMatching(line)),
    );
    expect(svg).toContain(`<title>${title}</title>`);
  });

  it.each(["W", "騎"])("shrinks a caption of wide letters such as %s to the sheet", (letter) => {
    const svg = renderSvg({}, { title: letter.repeat(100) });
    const [, size, line] = /font-size="(.*?)">(.*?)</.exec(layer(svg, "caption"));
    expect(size * line.length).toBeCloseTo(8 * 40, 0);
  });

  it("keeps a title as text, whatever it holds", () => {
    const tagsOf = (svg) => new Set(all(svg, /<([^\s>]*)/g));
    const plain = tagsOf(renderSvg({}, { title: "plain" }));
    const awkward = [
      "</title><script>",
      "]]>",
      "&amp;",
      '"',
      "'",
      "$&",
      "\0",
      "\x1b",
      "\ud800",
      "\uffff",
      "♞",
      "🐴",
      " ",
    ];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...awkward), maxLength: 60 }), (words) => {
        const svg = renderSvg({}, { title: `a${words}` });
        expect(tagsOf(svg)).toEqual(plain);
        expect(svg).not.toMatch(/&(?!(amp|lt|gt|quot|#39);)|[^\n\P{Cc}]|\p{Cs}|\uffff/u);
      }),
    );
    expect(renderSvg({}, { title: "a<b>&\0🐴" })).toContain("<title>a&lt;b&gt;&amp;\ufffd🐴</title>");
  });
});

it.each([
  [{ width: 501, height: 500 }, {}, "too-large", /250,000 squares/],
  [{ width: 10_000, indices: new Uint32Array(0) }, {}, "too-large", /10000x10000/],
  [null, {}, "bad-position", /an object/],
  [findTour(), {}, "bad-position", /give its tour/],
  [{ squares: ["a1", "b3"] }, {}, "bad-position", /all 64 squares/],
  [{ moves: ["a1", "a2"] }, {}, "illegal-move", /a1 to a2/],
  [{ knight: "a1", pennies: ["b3"] }, { style: "line" }, "bad-position", /in order/],
  [{}, null, "bad-option", /options/],
  [{}, { title: 7 }, "bad-option", /title must be a string/],
  [{}, { theme: "constructor" }, "bad-option", /"light", "dark"/],
  [{}, { style: "dots" }, "bad-option", /style/],
  [{}, { coordinates: "no" }, "bad-option", /true or false/],
  [{}, { pixels: 40_000 }, "bad-option", /1 to 32,767/],
  [{}, { marked: "a1" }, "bad-option", /marked must be an array/],
  [{}, { marked: ["i1"] }, "bad-square", /i1 is off/],
  [{}, { labels: { a1: 3 } }, "bad-option", /label of a1/],
  [{}, { pairs: [["a1"]] }, "bad-option", /two squares/],
  [{}, { pairs: [["a1", "a2"]] }, "bad-option", /not a knight move/],
  [{}, { starts: [null] }, "bad-option", /each row/],
  [{}, { starts: [{ start: "a1", count: -1 }] }, "bad-option", /count/],
  [{}, { starts: [{ start: "a1", status: "maybe" }] }, "bad-option", /status/],
  [{ holes: ["a1"] }, { starts: [{ start: "a1", count: 1 }] }, "bad-square", /a1 is a hole/],
])("refuses bad input (%#)", (subject, options, code, message) => {
  expect(() => renderSvg(subject, options)).toThrow(refusal(code, message));
});

it.each([
  [1, 1],
  [3, 5000],
  [3, 83_333],
  [500, 500],
  [250_000, 1],
  [1, 250_000],
])("draws the %ix%i board at a size that converters take", (width, height) => {
  for (const options of [{ coordinates: false }, { title: "t", style: "numbers" }]) {
    const svg = renderSvg({ width, height, moves: ["a1"] }, options);
    expect(svg).toContain(`<rect class="board" width="${40 * width}" height="${40 * height}"`);
    expect(svg).not.toMatch(/NaN|undefined|Infinity/);
    const [shorter, longer] = sizeOf(svg).sort((a, b) => a - b);
    expect([shorter >= 1, longer <= 32_767, shorter * longer <= 2 ** 28]).toEqual([true, true, true]);
  }
});

it("splits a long path, and loses none of it", () => {
  const board = { width: 26, height: 50 };
  const holes = Array.from({ length: 1201 }, (_, index) => squareName(index, board));
  const markup = layer(renderSvg({ ...board, holes }), "holes");
  expect([markup.match(/<path/g).length, stampedOn(markup, 50)]).toEqual([3, holes]);
});
