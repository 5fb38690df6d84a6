import { once } from "node:events";
import type { RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { Command } from "commander";
import { KnightwiseError } from "../../index.js";
import { numberParser } from "../flag-values.js";
import { examples } from "../flags.js";
import { print } from "../output.js";

const LOOPBACK = "127.0.0.1";
const USUAL_PORT = 8064;

const CAUSES: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "is not open to this user" };

/** A request that fails loses its own connection, and never ends the server. */
export async function serving(folder: string): Promise<RequestListener> {
  const { default: sirv } = await import("sirv");
  // Another version may later be served at the same address, so the browser must ask before it reuses a file.
  const serve = sirv(folder, { etag: true, maxAge: 0 });
  return (request, response) => {
    // HTTP lets a server ignore ranges, and sirv takes them unchecked.
    request.headers.range = undefined;
    response.on("pipe", (file: Readable) => {
      file.on("error", () => response.destroy());
      response.on("close", () => file.destroy());
    });
    try {
      serve(request, response);
    } catch {
      response.destroy();
    }
  };
}

async function playground({ port }: { port: number }): Promise<void> {
  // The build puts the page beside the command line's own file.
  const folder = join(__dirname, "playground");
  const { createServer } = await import("node:http");
  const server = createServer(await serving(folder));
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const cause = CAUSES[code] ?? `cannot be used (${message})`;
    throw new KnightwiseError("bad-option", `port ${port} ${cause}; give another with --port, or 0 for any free one`);
  }
  await print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`).catch((error) => {
    server.close();
    throw error;
  });
  console.error("Open that address in a browser on this computer. Ctrl-C stops the server.");
}

export function addPlayground(program: Command): void {
  program
    .command("playground")
    .description("serve a page of tours, puzzles and games, to this computer alone")
    .option(
      "--port <number>",
      "the port to listen on; 0 takes any free one",
      numberParser("a port, from 0 to 65535", (port) => Number.isInteger(port) && port >= 0 && port <= 65_535),
      USUAL_PORT,
    )
    .addHelpText("after", examples("playground", "playground --port 3000"))
    .action(playground);
}
