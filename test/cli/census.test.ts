import { describe, expect, it } from "vitest";
import { knightwise } from "../support/cli.js";
import { recordIn, scratch, scratchFile, startKnightwise, until } from "../support/processes.js";

describe("census", () => {
  it("prints a table with bars", async () => {
    expect((await knightwise("census --board 6x6 --closed --by symmetry")).stdout).toMatch(
      /^symmetry +tours +example\nhalf-turn +68 {2}▎ +a1 .*\nnone +9,784 {2}█{30} {2}a1 .*\nquarter-turn +10 .*\n\n9,862 tours in all\n$/,
    );
  });

  it("prints JSON", async () => {
    expect(JSON.parse((await knightwise("census --board 5x5 --start c3 --by ends --json")).stdout)).toMatchObject({
      total: "64",
      rows: ["a1", "a5", "e1", "e5"].map((end) => ({ value: `c3-${end}`, count: "16", example: { width: 5 } })),
    });
  });

  it("takes a part with --shard", async () => {
    const totals = [];
    for (const index of [0, 1, 2]) {
      const { stdout } = await knightwise(`census --board 6x6 --closed --by crossings --json --shard ${index}/3`);
      totals.push(Number(JSON.parse(stdout).total));
    }
    expect(Math.min(...totals)).toBeGreaterThan(0);
    expect(totals[0] + totals[1] + totals[2]).toBe(9862);
  });

  it("prints its tally so far when it is stopped, marked as partial", async () => {
    const { status, stdout } = await knightwise("census --closed --by crossings --threads 1 --timeout 2 --json");
    const { partial, total, rows } = JSON.parse(stdout);
    expect([status, partial, rows.length > 0]).toEqual([3, true, true]);
    expect(rows.reduce((sum, { count }) => sum + BigInt(count), 0n)).toBe(BigInt(total));
  });

  it("keeps a module's text as text, in CSV and on a terminal", async () => {
    const module = scratchFile(
      "text.mjs",
      `const values = { 0: "=1+1", 4: 'a,"b"', 20: "\\x1b[2J", 24: -1 };
      export default ({ count, length, indices }) =>
        Array.from({ length: count }, (_, tour) => values[indices[(tour + 1) * length - 1]]);`,
    );
    const print = async (format) =>
      (await knightwise([..."census --board 5x5 --start c3 --format".split(" "), format, "--module", module])).stdout;
    expect(
      (await print("csv"))
        .replace(/,c3 .*/g, "")
        .split("\n")
        .sort(),
    ).toEqual(["value,count,example", "-1,16", "'=1+1,16", '"a,""b""",16', "\x1b[2J,16", ""].sort());
    expect(await print("table")).toContain("\\x1b[2J");
  });

  it.each([
    ["census --board 5x5", /needs --by .* or --module/],
    ["starts --checkpoint somewhere", /--checkpoint needs --count/],
    ["worker", /--redis/],
  ])("refuses %s", async (args, message) => {
    expect(await knightwise(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

it("stops a count at Ctrl-C, and says how to go on", async () => {
  const checkpoint = scratch();
  const count = startKnightwise("count --board 6x200 --closed --checkpoint", [checkpoint]);
  await until(() => recordIn(checkpoint)?.progress);
  expect(await count.kill("SIGINT")).toMatchObject({
    signal: "SIGINT",
    stdout: "",
    stderr: "error: stopped before the end; the same command goes on from here\n",
  });
});
