import { expect, it } from "vitest";
import { findTour, renderSvg } from "../../src/index.js";
import { describeInBrowser, newPage } from "../support/browser.js";
import { refusal } from "../support/cases.js";
import { all, squareAt } from "../support/svg.js";

const { tour } = findTour({ width: 6, closed: true });

it.each(["line", "numbers", "pennies"])("is the still picture of the %s where nothing animates", (style) => {
  const shapesOf = (svg) => all(svg, /(points=".*?"|M\d+ \d+m[^"M]*|<text.*?<\/text>)/g).sort();
  const [moving, still] = [true, false].map((animate) => renderSvg(tour, { style, animate }));
  expect(shapesOf(moving)).toEqual(shapesOf(still));
  expect(all(moving, /(visibility="hidden")/g)).toHaveLength(style === "pennies" ? 0 : 1);
  expect(still).not.toContain("<animate");
});

it("takes 300 ms a move, up to a minute, and then pauses", () => {
  const cycleOf = (subject) => [...new Set(all(renderSvg(subject, { animate: true }), /dur="(.*?)"/g))];
  expect([tour, findTour({ width: 20 }).tour, { moves: ["a1"] }].map(cycleOf)).toEqual([["12800ms"], ["62000ms"], []]);
});

it.each([
  [findTour({ width: 51 }).tour, {}, "too-large", /2,500 squares/],
  [{ knight: "a1", pennies: ["b3"] }, {}, "bad-position", /animation needs the moves in order/],
  [tour, { durationMs: 0 }, "bad-option", /positive/],
])("refuses what it cannot play (%#)", (subject, options, code, message) => {
  expect(() => renderSvg(subject, { animate: true, ...options })).toThrow(refusal(code, message));
});

describeInBrowser("an animation", () => {
  it.each(["plane", "torus"])(
    "on the %s has the piece on each square in turn, and no number early",
    async (surface) => {
      const played = findTour({ width: 5, surface }).tour;
      const page = await newPage();
      await page.setContent(renderSvg(played, { animate: true, durationMs: 24_000, style: "numbers" }));
      const frames = await page.$eval("svg", (svg) => {
        svg.pauseAnimations();
        return Array.from({ length: 25 }, (_, second) => {
          svg.setCurrentTime(second + 0.01);
          const { e, f } = svg
            .querySelector(".board")
            .getCTM()
            .inverse()
            .multiply(svg.querySelector(".knight").getCTM());
          const numbers = [...svg.querySelectorAll(".numbers text")];
          return [`${e} ${f}`, numbers.filter((number) => getComputedStyle(number).visibility === "visible").length];
        });
      });
      expect(frames.map(([point, shown]) => [squareAt(point, 5), shown])).toEqual(
        played.squares.map((square, at) => [square, at + 1]),
      );
    },
  );
});
