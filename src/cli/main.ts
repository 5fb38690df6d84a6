#!/usr/bin/env node
import { cannotWrite, discardDraft } from "./destination.js";
import { EXIT } from "./exit.js";
import { run } from "./program.js";

process.on("exit", discardDraft);

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  console.error(`error: ${cannotWrite(error).message}`);
  process.exit(EXIT.unknown);
});

void run(process.argv.slice(2));
