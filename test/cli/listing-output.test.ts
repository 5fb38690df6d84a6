import { describe, expect, it } from "vitest";
import { enumerateTours } from "../../src/index.js";
import { knightwise } from "../support/cli.js";

const linesOf = async (args) => (await knightwise(args)).stdout.trim().split("\n");

/** Reads version 1 of NumPy's format, by its specification. */
async function loadNpy(args) {
  const file = (await knightwise(args, "", "latin1")).stdout;
  const start = 10 + Buffer.from(file, "latin1").readUInt16LE(8);
  expect([file.slice(0, 8), start % 64, file[start - 1]]).toEqual(["\x93NUMPY\x01\x00", 0, "\n"]);
  const [, size, ...shape] = /'descr': '[<|]u(\d)', 'fortran_order': False, 'shape': \((\d+), (\d+)\)/.exec(file);
  const { buffer } = Uint8Array.from(Buffer.from(file.slice(start), "latin1"));
  return { shape: shape.map(Number), indices: [...new (size === "1" ? Uint8Array : Uint16Array)(buffer)] };
}

describe.each([
  ["--board 5x5", { width: 5 }, undefined],
  ["--board 4x4", { width: 4 }, undefined],
  ["--board 10x10 --closed --limit 3000", { width: 10, closed: true }, 3000],
  ["--board 30x10 --holes e5,e6 --limit 500", { width: 30, height: 10, holes: ["e5", "e6"] }, 500],
])("tours %s", (flags, problem, limit) => {
  const { width, height = width, holes = [] } = problem;
  const length = width * height - holes.length;
  const tours = () => [...enumerateTours(problem, { limit })];

  it("as npy", async () => {
    const indices = tours().flatMap((tour) => [...tour.indices]);
    expect(await loadNpy(`tours ${flags} --format npy`)).toEqual({ shape: [indices.length / length, length], indices });
  });

  it("as CSV", async () => {
    const rows = [Array.from({ length }, (_, at) => `step${at + 1}`), ...tours().map(({ squares }) => squares)];
    expect(await linesOf(`tours ${flags} --format csv`)).toEqual(rows.map(String));
  });
});

describe("tours --threads", () => {
  it.each(["--board 6x6 --closed", "--board 3x22 --closed --up-to-symmetry --shard 3/40"])(
    "gives the same tours of %s",
    async (flags) => {
      const alone = await linesOf(`tours ${flags}`);
      expect(alone.length).toBeGreaterThan(1000);
      expect((await linesOf(`tours ${flags} --threads 2`)).sort()).toEqual(alone.sort());
    },
  );

  it("keeps to a limit", async () => {
    const lines = await linesOf("tours --board 10x10 --limit 20001 --threads 2");
    expect([lines.length, new Set(lines).size]).toEqual([20_001, 20_001]);
  });
});
