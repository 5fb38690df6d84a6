// Other pieces, wrapped boards and links, in text, in pictures and on the command line.
import { expect, it } from "vitest";
import * as k from "../../src/index.js";
import { refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";

const BOARD = { width: 4, height: 3, leaper: "wazir", surface: "cylinder", links: [["a1", "c3"]] };
const FLAGS = "--board 4x3 --leaper wazir --surface cylinder --link a1-c3";

it("names the movement in a tour and its JSON only where it is not the default", async () => {
  const keysOf = (board) => Object.keys(k.findTour(board).tour.toJSON());
  expect(keysOf({ width: 5, leaper: [[2, 1]], surface: "plane", links: [] })).toEqual(keysOf({ width: 5 }));
  expect(
    k.findTour({
      width: 3,
      leaper: [
        [1, 1],
        [1, 0],
      ],
    }).tour.leaper,
  ).toBe("king");
  const { tour } = k.findTour(BOARD);
  for (const text of [
    JSON.stringify(tour),
    k.formatPosition(tour, "json"),
    (await knightwise(`tours ${FLAGS} -n 1 --json`)).stdout,
  ])
    expect(k.parsePosition(text)).toMatchObject(BOARD);
  expect(k.parsePosition(k.formatPosition(tour, "grid"), BOARD).moves).toEqual(tour.squares);
  expect(() => k.parsePosition(JSON.stringify(tour), { leaper: "king" })).toThrow(
    refusal("bad-board", /"wazir", but "king"/),
  );
  for (const form of ["fen", "pgn", "diagram"])
    expect(() => k.formatPosition(tour, form)).toThrow(refusal("bad-position", /cannot hold a leaper/));
});

it("draws a move across an edge as two stubs, and a link as a dashed arc", () => {
  const line = (board, moves) =>
    /<g class="line".*?<\/g>/s.exec(k.renderSvg({ ...board, moves }, { style: "line" }))[0];
  expect(line(BOARD, ["a2", "d2"])).toContain('d="M20 60l-24 0M140 60l24 0"');
  // The ranks are turned over, so a move that leaves going up comes in going down.
  expect(line({ width: 4, height: 3, leaper: "king", surface: "mobius" }, ["d1", "a2"])).toContain(
    'd="M140 100l24 -24M20 60l-24 -24"',
  );
  expect(line(BOARD, ["a1", "c3"])).toMatch(/<path class="links"[^>]*d="M20 100Q/);
  expect(k.renderSvg(BOARD)).toMatch(/<title>The 4x3 cylinder<.*class="links"/s);
});

it("has flags for them on the command line", async () => {
  expect((await knightwise("count --board 4 --leaper king --closed")).stdout).toBe(
    "5,660 directed\n2,830 undirected\n",
  );
  expect((await knightwise("count --board 5 --leaper 1,2+2,2 --closed")).stdout).toMatch(/^400 directed/);
  const { stdout } = await knightwise(`tour ${FLAGS} --require a1-c3`);
  expect((await knightwise(`check ${FLAGS}`, stdout)).status).toBe(0);
  expect(await knightwise("check --leaper wazir", stdout.replace(/Rules.*/, ""))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/not a wazir move/),
  });
  expect((await knightwise("check", (await knightwise(`tour ${FLAGS} --json`)).stdout)).status).toBe(0);
  expect(await knightwise("tour --leaper unicorn")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/zebra/),
  });
});

it("plays both games with them, and speaks of no knight", async () => {
  const played = (await knightwise(`play ${FLAGS} a1`, "c3\nquit\n")).stdout;
  expect(played).toContain(`knightwise play ${FLAGS} a1 c3`);
  const texts = [
    played,
    (await knightwise(`duel ${FLAGS}`)).stdout,
    (await knightwise("duel --board 4 --leaper zebra --explain a1")).stdout,
  ];
  expect(texts.join("")).not.toMatch(/knight(?!wise)/);
  expect((await knightwise("duel --table 3 --leaper wazir --json")).stdout).toContain('"winner":"starter"');
});
