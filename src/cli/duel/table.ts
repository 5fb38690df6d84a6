import { InvalidArgumentError } from "commander";
import { KnightwiseError, solveDuel } from "../../index.js";
import { EXIT } from "../exit.js";
import { print, printJson } from "../output.js";
import type { DuelFlags } from "./text.js";
import { duelOptionsOf } from "./text.js";

type Sides = NonNullable<DuelFlags["table"]>;

const LONGEST_SIDE = 100;
const SIGNS = { starter: "1", second: "2", unknown: "?" };

export function parseSides(text: string): Sides {
  if (text === "") return {};
  const [, least = "3", most] = /^(?:([1-9]\d*)(?:-|\.\.))?([1-9]\d*)$/.exec(text) ?? [];
  if (!(Number(least) <= Number(most))) throw new InvalidArgumentError("Give a range of sides, such as 3-12.");
  return { least: Number(least), most: Number(most) };
}

/** Every entry is solved afresh. */
export function printTable({ least = 3, most }: Sides, flags: DuelFlags): Promise<void> {
  const { leaper, surface } = flags;
  const usual = flags.misere || flags.method === "search" ? 6 : 10;
  const [widths, heights] = [flags.board?.width, flags.board?.height].map((side) => {
    const longest = most ?? side ?? usual;
    if (longest > LONGEST_SIDE)
      throw new KnightwiseError("too-large", `a table's sides go up to ${LONGEST_SIDE}, not ${longest}`);
    const shortest = Math.min(least, longest);
    return Array.from({ length: longest - shortest + 1 }, (_, at) => shortest + at);
  });
  // With no time to spend, this only refuses a range that is too large for the search, before any work is done.
  solveDuel(
    { leaper, surface, width: widths.at(-1), height: heights.at(-1) },
    { ...duelOptionsOf(flags), timeoutMs: 0 },
  );
  const rows = heights.map((height) =>
    widths.map((width) => ({
      width,
      height,
      winner: solveDuel({ leaper, surface, width, height }, duelOptionsOf(flags)).winner,
    })),
  );

  const unknown = rows.flat().some(({ winner }) => winner === "unknown");
  if (unknown) process.exitCode = EXIT.unknown;
  const line = (cells: (string | number)[]): string => cells.map((cell) => String(cell).padStart(4)).join("");
  if (flags.json) return printJson(rows.flat());
  return print(
    [
      line(["", ...widths]),
      ...rows.map((row) => line([row[0].height, ...row.map(({ winner }) => SIGNS[winner])])),
    ].join("\n"),
    `Widths across, heights down. 1: the starter wins. 2: the second player wins.${unknown ? " ?: time ran out." : ""}`,
  );
}
