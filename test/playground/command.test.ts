import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { knightwise } from "../support/cli.js";
import { startKnightwise, until } from "../support/processes.js";

it("serves the page on loopback, and says when its port is taken", async () => {
  const server = startKnightwise("playground --port 0");
  await until(() => server.stdout.endsWith("\n"));
  const url = new URL(server.stdout);
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toContain("<title>knightwise</title>");
  for (const file of readdirSync("dist/playground")) {
    expect(await (await fetch(url + file)).text()).toBe(readFileSync(`dist/playground/${file}`, "utf8"));
  }
  expect((await fetch(`${url}cli.js`)).status).toBe(404);

  const { status, stderr } = knightwise(`playground --port ${url.port}`);
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^error: port ${url.port} is in use; .*--port`)]);
});

it("refuses what is not a port", () => {
  const { status, stderr } = knightwise("playground --port 65536");
  expect([status, stderr]).toEqual([2, expect.stringContaining("from 0 to 65535")]);
});
