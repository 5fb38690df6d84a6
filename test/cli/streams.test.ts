// Standard input that is slow, and output that fails, is stopped, or goes to a file.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { jsonPieces } from "../../src/cli/output.js";
import { findTour } from "../../src/index.js";
import { grouped } from "../../src/words.js";
import { CLI, knightwise, spawned } from "../support/cli.js";
import { onPath, scratch, scratchFile, startKnightwise, until } from "../support/processes.js";

const KNIGHTWISE = `"${process.execPath}" "${CLI}"`;
const shell = (script, cwd = scratch()) =>
  spawnSync("bash", ["-c", `knightwise() { ${KNIGHTWISE} "$@"; }\n${script}`], { cwd, input: "", encoding: "latin1" });

describe("standard input", () => {
  it("is read to its end, if it is a pipe that speaks only after the notice", () => {
    const slow = "(until [ -s notice ]; do sleep 0.1; done; echo a1 b3)";
    const { stdout } = shell(`${slow} | knightwise count --board 5x5 2> notice; cat notice`);
    expect(stdout).toMatch(/^152 directed.*Waiting for standard input.*--no-input/s);
  });

  it("fails the command, if it is a socket that speaks after the work has begun", async () => {
    const child = spawn(process.execPath, [CLI, "tours"]);
    onTestFinished(() => child.kill());
    await once(child.stdout, "data");
    child.stdin.write("a1 b3\n");
    const [message, [status]] = await Promise.all([textOf(child.stderr), once(child, "close")]);
    expect([status, message]).toEqual([2, expect.stringMatching(/^error: input came after/)]);
  });

  it("is left alone under --no-input", () => {
    expect(spawned("count --board 5x5 --no-input", "a1 b3").stdout).toMatch(/^1,728/);
  });
});

describe("a write that fails", () => {
  it
    .skipIf(!existsSync("/dev/full"))
    .each([
      "tour",
      "tours",
      "sample --board 5",
      "puzzle --board 5",
      "count --board 5",
      "starts",
      "check a1",
      "hint a1",
      "play",
      "duel",
      "draw",
      "playground --port 0",
      "bench --duration 0.01",
      "census --board 5 --by ends",
      "--help",
    ])("ends %s with a message", (args) => {
    expect(shell(`knightwise ${args} > /dev/full`)).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/^error: cannot write the output \(ENOSPC.*\n$/),
    });
  });

  it("is noticed when only its end is cut, and leaves an old file whole", () => {
    const old = scratchFile("old.svg", "old");
    const { stdout } = shell(
      "ulimit -f 1; knightwise draw > new.svg; echo $?; knightwise draw -o old.svg; echo $?",
      dirname(old),
    );
    expect([stdout, readFileSync(old, "utf8")]).toEqual(["3\n3\n", "old"]);
    expect(readdirSync(dirname(old))).toEqual(["new.svg", "old.svg"]);
  });
});

describe("--output", () => {
  it.each(["tour", "tours --board 5 --format npy", "tours --board 4"])("holds what %s would print", async (args) => {
    const file = scratchFile("out", "something older");
    expect(await knightwise(`${args} --output ${file}`)).toMatchObject({ status: 0, stdout: "" });
    expect(readFileSync(file, "latin1")).toBe((await knightwise(args, "", "latin1")).stdout);
  });

  it("converts a file in place, through a link", () => {
    const file = scratchFile("tour", spawned("tour --board 5").stdout);
    const link = join(dirname(file), "link");
    symlinkSync(file, link);
    expect(spawned(`check --file ${file} --format pgn --output ${link}`).status).toBe(0);
    expect([lstatSync(link).isSymbolicLink(), readFileSync(file, "utf8")]).toEqual([
      true,
      expect.stringMatching(/^\[Event/),
    ]);
  });

  it.each([
    ["tour --board 4", "a1", 1],
    ["tour", "a1 a2", 2],
    ["check --format list", "a1 b3 c1\na1 b3 c5\na1 b3 d2\na1 b3 9", 2],
    ["check --format list", "a1 b3 c1\na1 b3 c4", 1],
    ["tours --timeout 0 --format csv", "a1", 3],
  ])("keeps the file when %s fails on %j", (args, text, status) => {
    const file = scratchFile("position", text);
    expect(spawned(`${args} --file ${file} --output ${file}`).status).toBe(status);
    expect([readdirSync(dirname(file)), readFileSync(file, "utf8")]).toEqual([["position"], text]);
  });

  it("is refused before the work, if it cannot be written", () => {
    expect(spawned(`count --output ${join(scratch(), "no", "file")}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cannot write"),
    });
  });
});

describe("a stopped .npy", () => {
  /** How many tours the header promises, and how many follow it. */
  function countsIn(bytes) {
    const [, promised, length] = /'shape': \((\d+), (\d+)\)/.exec(bytes.slice(0, 128)).map(Number);
    return [promised, (bytes.length - 128) / length];
  }

  it("holds what its header promises, after a signal", async () => {
    const file = scratchFile("tours.npy", "");
    const running = startKnightwise("sample --board 6 --limit 1000000000 --format npy --output", [file]);
    await until(() => statSync(file).size > 10_000);
    await running.kill("SIGINT");
    const [promised, held] = countsIn(readFileSync(file, "latin1"));
    expect(promised).toBeGreaterThan(0);
    expect(promised).toBeLessThanOrEqual(held);
  });

  it.each(["> out", ">> out", "| cat > out"])("holds what its header promises, after a timeout, with %s", (sink) => {
    for (const command of ["tours --board 5 --timeout 60", "sample --board 5 -n 1000000000 --timeout 0.5"]) {
      const { stdout, stderr } = shell(`knightwise ${command} --format npy ${sink}; head -c 128 out; wc -c < out`);
      const [promised] = countsIn(stdout);
      expect(Number(stdout.slice(128))).toBe(128 + 25 * promised);
      if (command.startsWith("tours")) expect(promised).toBe(1728);
      else expect(stderr).toMatch(/^error: .*time/);
    }
  });
});

it.skipIf(process.platform !== "linux" || !onPath("script"))("shows no bar where a pipe's reader may print", () => {
  const onTerminal = (sink) => shell(`script -qec '${KNIGHTWISE} tours --board 5 ${sink}' /dev/null`).stdout;
  expect(onTerminal("| head -2")).toMatch(/^(?:[a-e\d ]+\r\n){2}$/);
  expect(onTerminal("> out")).toContain("tours in");
});

it("writes JSON a row at a time", () => {
  const { tour } = findTour({ width: 5 });
  const result = { total: 2n, none: undefined, empty: [], tour, rows: Array(1000).fill({ count: 1n, name: "a" }) };
  const pieces = [...jsonPieces(result)];
  expect(pieces.join("")).toBe(JSON.stringify(result, (_, value) => (typeof value === "bigint" ? `${value}` : value)));
  expect(Math.max(...pieces.map(({ length }) => length))).toBe(JSON.stringify(tour).length);
});

it("groups the digits of a long count", () => {
  expect([0, 999, 1000, 123456].map(grouped)).toEqual(["0", "999", "1,000", "123,456"]);
  expect(grouped(10n ** 300_000n)).toBe(`1${",000".repeat(100_000)}`);
});
