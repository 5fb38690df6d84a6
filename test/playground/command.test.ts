import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { serving } from "../../src/cli/commands/playground.js";
import { spawned } from "../support/cli.js";
import { scratchFile, startKnightwise, until } from "../support/processes.js";

it("serves the page on loopback, and says when its port is taken", async () => {
  const server = startKnightwise("playground --port 0");
  await until(() => server.stdout.endsWith("\n"));
  const url = new URL(server.stdout);
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toContain("<title>knightwise</title>");
  for (const file of readdirSync("dist/playground")) {
    expect(await (await fetch(url + file)).text()).toBe(readFileSync(`dist/playground/${file}`, "utf8"));
  }
  expect((await fetch(`${url}cli.cjs`)).status).toBe(404);

  const { status, stderr } = spawned(`playground --port ${url.port}`);
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^error: port ${url.port} is in use; .*--port`)]);
});

it("outlives a bad range, and a file that has gone", async () => {
  const file = scratchFile("page.txt", "the whole of the page");
  const server = createServer(await serving(dirname(file))).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/page.txt`;
  for (const range of ["bytes=9-2", "bytes=0-99999999999999999999", "lines"])
    expect(await (await fetch(url, { headers: { range } })).text()).toBe("the whole of the page");
  rmSync(file);
  await expect(fetch(url)).rejects.toThrow();
  expect((await fetch(`${url}%`)).status).toBe(404);
});

it("refuses what is not a port", () => {
  const { status, stderr } = spawned("playground --port 65536");
  expect([status, stderr]).toEqual([2, expect.stringContaining("from 0 to 65535")]);
});
