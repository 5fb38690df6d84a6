// One count of each kind that keeps its progress in a way of its own.

import { startNode } from "./processes.js";

const SWEEP = { strategy: "sweep" };

/** Links between dark squares widen the frontier past the block kernel's, but no closed tour can use them. */
// biome-ignore format: a pair of links
const WIDE = { width: 10, leaper: "zebra", closed: true, links: [["a1", "j10"], ["c3", "h8"]] };
export const HALF_TURN = { closed: true, symmetry: "half-turn" };

/** Each takes less than a second. A row has a name, the function, its problem and its options. */
// biome-ignore format: a kind a line
export const SMALL_COUNTS = [
  ["a narrow count", "countTours", { width: 5, height: 8, closed: true }, SWEEP],
  ["a symmetric count", "countTours", { width: 6, height: 10, ...HALF_TURN }, SWEEP],
  ["a wide count", "countTours", WIDE, SWEEP],
  ["a count of classes", "countTours", { width: 8, ...HALF_TURN }, { ...SWEEP, upToSymmetry: true }],
  ["a count with clues", "countTours", { width: 6, clues: { a1: 1, d4: 21 } }, {}],
  ["a count with one-way moves", "countTours", { width: 3, height: 12, closed: true, oneWay: [["b3", "c5"]] }, SWEEP],
  ["a count through waypoints", "countTours", { width: 5, height: 8, closed: true, through: ["a1", "c3", "e8", "d6"] }, SWEEP],
  ["a table by start", "countEveryStart", { width: 4, height: 6 }, SWEEP],
  ["a table by start, in parts", "countEveryStart", { width: 5, height: 7, symmetry: "half-turn" }, SWEEP],
  ["a table by move", "countEveryMove", { width: 5, height: 6, closed: true }, SWEEP],
  ["a table by move, on the wide kernel", "countEveryMove", { width: 8, ...HALF_TURN }, SWEEP],
  ["a table by height", "countEveryHeight", { width: 3, height: 14, closed: true }, SWEEP],
  ["a table by height, in parts", "countEveryHeight", { width: 8, height: 5, closed: true }, SWEEP],
];

/** Each takes some seconds. The last entry names the figure that its undirected tours must come to, if one is published. */
// biome-ignore format: a kind a line
export const LARGE_COUNTS = [
  ["a narrow count", "countTours", { width: 6, height: 18 }, {}, "open 6x18"],
  ["a wide count", "countTours", { width: 17, height: 18, leaper: "wazir", closed: true }, {}],
  ["a symmetric count", "countTours", { width: 10, ...HALF_TURN }, {}],
  ["a count of classes", "countTours", { width: 16, leaper: "wazir", closed: true }, { upToSymmetry: true }],
  ["a count with one-way moves", "countTours", { width: 5, height: 12, closed: true, oneWay: [["c3", "d5"], ["b4", "c6"]] }, {}],
  ["a count with clues", "countTours", { width: 6, height: 7, clues: { a1: 1, d4: 11 } }, {}],
  ["a table by start", "countEveryStart", { width: 6, height: 8 }, {}, "open 6x8"],
  ["a table by move", "countEveryMove", { width: 7, height: 8, closed: true }, {}],
  ["a table by move, on the wide kernel", "countEveryMove", { width: 8, height: 10, ...HALF_TURN }, {}],
  ["a table by height", "countEveryHeight", { width: 6, height: 40, closed: true }, {}],
  ["a table by height, in parts", "countEveryHeight", { width: 17, height: 18, leaper: "wazir", closed: true }, {}],
];

/** Runs a call of `knightwise/node` in a process of its own. It prints each fraction on stderr, and its result on stdout. */
export function startCall(call, problem, options, fileBlocks) {
  const script = `
    import { ${call} } from "${new URL("../../dist/esm/node.js", import.meta.url)}";
    const [problem, options] = ${JSON.stringify([problem, options])};
    const onProgress = ({ fraction }) => console.error(fraction);
    const result = await ${call}(problem, { ...options, onProgress }).catch(({ code }) => code);
    console.log(JSON.stringify(result.total ?? result, (_, value) => (typeof value === "bigint" ? String(value) : value)));`;
  return startNode(["--input-type=module", "-e", script], {}, fileBlocks);
}

export const fractionsOf = ({ stderr }) => stderr.split("\n").slice(0, -1).map(Number);
