// Finds the files that a user's module depends on, without running it.

import { readFile, realpath, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { resolve } from "import-meta-resolve";
import { KnightwiseError } from "../../error.js";
import type { UserModule } from "./by-module.js";
import { digestOfFiles } from "./by-module.js";

/**
 * A name in quotes after `from`, `import`, `require` or `new URL`. It may also match in a comment, which at worst takes in
 * a file too many.
 */
const SPECIFIER = /\b(from|import|require|URL)\s*\(?\s*(?:\/\*.*?\*\/\s*)?(["'`])([^"'`\n]+)\2/g;
const SCRIPT = /\.[cm]?[jt]sx?$/;
/** A new version of this package must open the checkpoints of the last. */
const OWN_PACKAGE = /^knightwise(\/|$)/;

/** Undefined for what is not a file, such as a built-in module. Loading the module reports a file that is missing. */
async function fileOf(keyword: string, specifier: string, parent: string): Promise<string | undefined> {
  try {
    const base = pathToFileURL(parent).href;
    const path =
      keyword === "require"
        ? createRequire(parent).resolve(specifier)
        : fileURLToPath(keyword === "URL" ? new URL(specifier, base) : resolve(specifier, base));
    return isAbsolute(path) && (await stat(path)).isFile() ? path : undefined;
  } catch {
    return undefined;
  }
}

export async function findModule(file: string | URL): Promise<UserModule> {
  try {
    const own = await realpath(file instanceof URL || file.startsWith("file:") ? fileURLToPath(file) : file);
    // The set is its own queue, since its iterator visits what is added on the way.
    const found = new Set([own]);
    for (const path of found) {
      const text = path === own || SCRIPT.test(path) ? await readFile(path, "utf8") : "";
      for (const [, keyword, , specifier] of text.matchAll(SPECIFIER))
        found.add((!OWN_PACKAGE.test(specifier) && (await fileOf(keyword, specifier, path))) || own);
    }
    const [sha256, ownSha256] = [await digestOfFiles([...found]), await digestOfFiles([own])];
    return { url: pathToFileURL(own).href, files: [...found], sha256, ownSha256 };
  } catch (cause) {
    throw new KnightwiseError("bad-module", `cannot read the module ${file} (${(cause as Error).message})`, { cause });
  }
}
