import { spawnSync } from "node:child_process";
import { Socket } from "node:net";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { format } from "node:util";
import { vi } from "vitest";
import { run } from "../../src/cli/program.js";

export const CLI = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));

const wordsOf = (args) => (typeof args === "string" ? args.split(" ") : args);

/** Runs the built command line in a process of its own. A string of arguments is split at its spaces. */
export const spawned = (args, input = "", encoding = "utf8") =>
  spawnSync(process.execPath, [CLI, ...wordsOf(args)], { input, encoding, maxBuffer: 2 ** 28 });

/** Stands in for a pipe, and keeps what is written to it. */
function newPipe() {
  const chunks = [];
  function write(data, done) {
    chunks.push(Buffer.from(data));
    done?.();
    return true;
  }
  return Object.assign(new Socket(), { write, contents: () => Buffer.concat(chunks) });
}

/** As `spawned`, but in this process, which takes a hundredth of the time. Only one may run at once. */
export async function knightwise(args, input = "", encoding = "utf8") {
  const [stdout, stderr, { argv }] = [newPipe(), newPipe(), process];
  const streams = { stdin: Readable.from([Buffer.from(input)], { objectMode: false }), stdout, stderr };
  const spies = [
    ...Object.entries(streams).map(([name, stream]) => vi.spyOn(process, name, "get").mockReturnValue(stream)),
    vi.spyOn(console, "error").mockImplementation((...parts) => stderr.write(`${format(...parts)}\n`)),
  ];
  process.argv = [process.execPath, CLI, ...wordsOf(args)];
  try {
    await run(wordsOf(args));
    const [out, err] = [stdout, stderr].map((pipe) =>
      encoding === "buffer" ? pipe.contents() : pipe.contents().toString(encoding),
    );
    return { status: process.exitCode ?? 0, stdout: out, stderr: err };
  } finally {
    for (const spy of spies) spy.mockRestore();
    Object.assign(process, { argv, exitCode: undefined });
  }
}
