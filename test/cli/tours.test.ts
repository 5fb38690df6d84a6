import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { enumerateTours } from "../../src/index.js";
import { formText } from "../support/cases.js";
import { CLI, knightwise } from "../support/cli.js";

describe("tour", () => {
  it("prints a numbered board and a move list", async () => {
    const { stdout, status } = await knightwise("tour --board 3x3 --holes b2 --start a1 --end c2");
    expect(stdout).toBe("3  7 2 5\n2  4 # 8\n1  1 6 3\n   a b c\n\na1 b3 c1 a2 c3 b1 a3 c2\n");
    expect(status).toBe(0);
  });

  it.each(["", " --json", " --format pgn", " --format grid", " --format list"])(
    "prints what check accepts:%s",
    async (flag) => {
      const { stdout } = await knightwise(`tour --closed${flag}`);
      expect(await knightwise("check --closed", stdout)).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/^A closed tour of all 64/),
      });
    },
  );

  it("says how it read a square after a hole", async () => {
    expect((await knightwise("tour --holes a1 h7")).stderr).toMatch(/h7 as the first move.*--holes a1,h7/);
    expect((await knightwise("tour h7 --holes a1")).stderr).toBe("");
  });

  it("exits 1 with the reason, and 3 if it cannot tell", async () => {
    expect(await knightwise("tour --start a1 --end h8")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/colour/),
    });
    expect(await knightwise("tour --board 100 --leaper zebra --timeout 0 --json")).toMatchObject({
      status: 3,
      stdout: '{"status":"unknown"}\n',
    });
  });

  it("takes opening moves as arguments or on standard input", async () => {
    expect((await knightwise("tour g1 f3 --format list")).stdout).toMatch(/^g1 f3 /);
    expect((await knightwise("tour --format list", "1. Ng1 2. Nf3")).stdout).toMatch(/^g1 f3 /);
  });

  it("does not wait for a standard input that is left open", async () => {
    const { stdout } = await promisify(execFile)(process.execPath, [CLI, "tour", "--format", "list"]);
    expect(stdout).toMatch(/^a1 /);
  });
});

describe("tours", () => {
  it("prints one tour a line", async () => {
    expect(new Set((await knightwise("tours --board 5x5")).stdout.trim().split("\n")).size).toBe(1728);
    expect((await knightwise("tours --board 5x5 --undirected")).stdout.trim().split("\n")).toHaveLength(864);
    expect(
      (await knightwise("tours --limit 2 --json")).stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).squares.length),
    ).toEqual([64, 64]);
    expect(await knightwise("tours --board 4x4")).toMatchObject({ status: 0, stdout: "" });
  });

  it("writes the library's tours in each format", async () => {
    const problem = { width: 4, height: 11, knight: "b3", pennies: ["a1"] };
    const tours = [...enumerateTours(problem, { limit: 5000 })];
    const written = async (format) =>
      (await knightwise(`tours --limit 5000 --format ${format}`, JSON.stringify(problem), "latin1")).stdout;
    expect(tours).toHaveLength(5000);
    expect(await written("list")).toBe(tours.map(({ squares }) => `${squares.join(" ")}\n`).join(""));
    expect(await written("jsonl")).toBe(tours.map((tour) => `${JSON.stringify(tour)}\n`).join(""));
    expect(await written("binary")).toBe(tours.map(({ indices }) => String.fromCharCode(...indices)).join(""));
  });

  it("takes a shard, and symmetry", async () => {
    const linesOf = async (index) =>
      (await knightwise(`tours --board 5x5 --up-to-symmetry --shard ${index}/2`)).stdout.trim().split("\n");
    const lines = [...(await linesOf(0)), ...(await linesOf(1))];
    expect(new Set(lines).size).toBe(112);
    expect(await knightwise("tours --shard 2/2")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/from 0 to 1/),
    });
  });

  it("ends quietly under head", () => {
    const shell = spawnSync(
      "bash",
      ["-o", "pipefail", "-c", '"$0" "$1" tours </dev/null | head -3', process.execPath, CLI],
      { encoding: "utf8" },
    );
    expect(shell).toMatchObject({ status: 0, stderr: "" });
    expect(shell.stdout.trim().split("\n")).toHaveLength(3);
  });

  it("waits for a slow reader", async () => {
    const child = spawn(process.execPath, ["--max-old-space-size=32", CLI, "tours", "--limit", "300000"], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    await setTimeout(1000);
    let bytes = 0;
    child.stdout.on("data", (chunk) => {
      bytes += chunk.length;
    });
    expect(await once(child, "close")).toEqual([0, null]);
    expect(bytes).toBe(300_000 * 64 * 3);
  });
});

describe("count and starts", () => {
  it("counts", async () => {
    expect((await knightwise("count --board 6x6 --closed")).stdout).toBe("19,724 directed\n9,862 undirected\n");
    expect(await knightwise("count --board 4x4 --json")).toMatchObject({
      status: 0,
      stdout: '{"directed":"0","undirected":"0"}\n',
    });
    expect(await knightwise("count --timeout 0.1")).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringMatching(/out of time/),
    });
  });

  it("prints a board of verdicts, or of counts", async () => {
    expect((await knightwise("starts --board 4x3")).stdout).toMatch(
      /^3 {2}Y - - Y\n2 {2}Y - - Y\n1 {2}Y - - Y\n {3}a b c d\n\nY {2}a tour from 6 of 12/,
    );
    expect((await knightwise("starts --board 5x5 --count")).stdout).toMatch(
      /^5 {2}304 {3}0 {2}56 {3}0 304\n.*1,728 directed tours in all\n$/s,
    );
    expect(
      JSON.parse((await knightwise("starts --json")).stdout).map(({ start, tour }) => tour.squares[0] === start),
    ).toEqual(Array(64).fill(true));
  });

  it("compares the engines", async () => {
    expect((await knightwise("bench --duration 0.05")).stdout).toMatch(/^wasm .* tours a second .*\nts .* 1.0x\n$/);
  });
});

describe("check", () => {
  it.each([
    ["check h1 b3", "", /Illegal at move 2: h1 to b3 is not a knight move/],
    ["check a1 b3 a1", "", /Illegal at move 3: a1 was already visited/],
    ["check a1 b3", "", /incomplete: 2 of 64/],
    ["check --board 3x4", formText("grid-from1.txt"), /d2 is off the 3x4 board/],
    ["check --closed", formText("grid-from1.txt"), /not closed/],
    ["check --start b1", formText("grid-from1.txt"), /does not start on b1/],
    ["check", formText("diagram-midgame.txt"), /incomplete: 16 of 64/],
    ["check", "8/8/1N6/p7", /no order of moves/],
  ])("fails %s", async (args, input, message) => {
    expect(await knightwise(args, input)).toMatchObject({ status: 1, stdout: expect.stringMatching(message) });
  });

  it("passes a file, a diagram, and text in UTF-16", async () => {
    expect((await knightwise("check --file test/forms/grid-unicode-box.txt")).status).toBe(0);
    expect((await knightwise("check", formText("diagram-won.txt"))).status).toBe(0);
    expect((await knightwise("check --json", Buffer.from(`\ufeff${formText("grid.json")}`, "utf16le"))).stdout).toBe(
      '{"legal":true,"complete":true,"closed":false}\n',
    );
  });
});

describe("bad input", () => {
  it.each([
    ["tour --board 0x8", 2, /'0x8' is invalid. Give width x height as positive integers/],
    ["tour --start j9", 2, /j9 is off the 8x8 board/],
    ["tour --start a1 --holes a1", 2, /a1 is a hole/],
    ["count a1 a2", 2, /not a knight move/],
    ["tour --colour", 2, /unknown option '--colour'/],
    ["tour --engine gpu", 2, /auto, wasm, ts/],
    ["tours --limit many", 2, /an integer/],
    ["check", 2, /nothing to check/],
    ["check --file missing.txt", 2, /cannot read missing.txt/],
    ["dance", 2, /unknown command/],
    ["tour --board 100000x100000", 3, /limit of 100 million/],
  ])("%s exits %i with a message and no stack", async (args, status, message) => {
    const result = await knightwise(args);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/\n\s+at /);
  });
});
