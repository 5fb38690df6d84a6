import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { activeEngine, findTour } from "../../src/index.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { fingerprint } from "../support/listing.js";

describe("the twins give the same answers in the same order", () => {
  it("when finding", () =>
    forAll(problems(boards(64, 9)), 1500, (problem) => {
      expect(findTour(problem, { engine: "ts", seed: 5 })).toEqual(findTour(problem, { engine: "wasm", seed: 5 }));
    }));

  it("when listing", () =>
    forAll(problems(boards(64, 9)), 400, (problem) => {
      const listing = (engine) => fingerprint(problem, [{ engine, limit: 3000 }], true);
      expect(listing("ts")).toEqual(listing("wasm"));
    }));
});

/** Runs a script against the built package, which it sees as `k`, and returns what it prints. */
function inChild(flags, before, script) {
  const entry = new URL("../../dist/esm/index.js", import.meta.url);
  const source = `${before}; const k = await import("${entry}"); ${script}`;
  return spawnSync(process.execPath, [...flags, "--input-type=module", "-e", source], {
    encoding: "utf8",
  }).stdout.trim();
}

describe("choosing an engine", () => {
  it("takes Wasm where it runs", () => {
    expect(activeEngine()).toBe("wasm");
  });

  it.each([
    ["there is no WebAssembly", ["--jitless"], ""],
    [
      "compiling is forbidden",
      [],
      "WebAssembly.Module = class { constructor() { throw new WebAssembly.CompileError('CSP') } }",
    ],
    ["there is no room for a memory", ["--wasm-max-mem-pages=1"], ""],
  ])("falls back where %s", (_, flags, before) => {
    const script = `
      let code;
      try { k.findTour({}, { engine: "wasm" }) } catch (error) { code = error.code }
      console.log(k.activeEngine(), k.findTour().status, [...k.enumerateTours({ width: 5 })].length, code)`;
    expect(inChild(flags, before, script)).toBe("ts found 1728 wasm-unavailable");
  });

  it.each([
    [0, "ts"],
    [2, "wasm"],
  ])("falls back after %i memories, while there is no room for another, and then goes back to Wasm", (room, during) => {
    const limit = `
      let room = ${room};
      WebAssembly.Instance = class extends WebAssembly.Instance {
        constructor(...args) { if (--room < 0) throw new RangeError("Out of memory"); super(...args) }
      }`;
    const script = `
      const problems = [{ width: 7 }, { width: 6, clues: { c3: 9 } }, { width: 6, closed: true, symmetry: "half-turn" }];
      const firsts = (engine) => problems.map((problem) => String(k.enumerateTours(problem, { engine }).next().value.indices));
      let code;
      const short = firsts("auto");
      try { firsts("wasm") } catch (error) { code = error.code }
      const during = k.activeEngine();
      room = Infinity;
      console.log(code, during, k.activeEngine(), String(firsts("wasm")) === String(short))`;
    expect(inChild([], limit, script)).toBe(`wasm-unavailable ${during} wasm true`);
  });

  it("compiles nothing on import, and each kernel once", () => {
    const spy =
      "let made = 0; WebAssembly.Module = class extends WebAssembly.Module { constructor(b) { super(b); made++ } }";
    expect(inChild([], spy, "console.log(made); k.findTour(); k.findTour(); console.log(made)")).toBe("0\n1");
  });

  it("leaks nothing when iterators are abandoned", () => {
    const script = `
      const abandon = (count) => { for (let i = 0; i < count; i++) k.enumerateTours({ width: i % 50 ? 5 : 7 }).next() };
      const used = async () => { for (let i = 0; i < 5; i++) { gc(); await new Promise((done) => setTimeout(done, 20)) } const { heapUsed, external } = process.memoryUsage(); return heapUsed + external };
      abandon(200);
      const before = await used();
      abandon(3000);
      console.log((await used()) - before < 2e6)`;
    expect(inChild(["--expose-gc"], "", script)).toBe("true");
  });
});
