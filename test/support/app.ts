// An app outside the checkout that has installed the built package.
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { scratch, start } from "./processes.js";

/** Each of its other `packages` is one of ours by name, only a manifest, or null to leave it out. */
export function appWith(packages = {}) {
  const modules = join(scratch(), "node_modules");
  for (const path of ["dist", "package.json"]) cpSync(path, join(modules, "knightwise", path), { recursive: true });
  for (const [name, source] of Object.entries({ "fs-native-extensions": "fs-native-extensions", ...packages })) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    if (typeof source === "string") symlinkSync(resolve("node_modules", source), join(modules, name));
    else if (source) {
      mkdirSync(join(modules, name));
      writeFileSync(join(modules, name, "package.json"), JSON.stringify({ name, ...source }));
    }
  }
  return resolve(modules, "..");
}

/** What a module prints there, errors too. */
export async function runIn(app, script) {
  writeFileSync(join(app, "main.mjs"), script);
  const { stdout, stderr } = await start(process.execPath, [join(app, "main.mjs")]).ended;
  return stdout + stderr;
}
