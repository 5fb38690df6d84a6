// The system's own lock on a file. It ends with its process, however that dies, and holds while that is suspended.
import type { FileHandle } from "node:fs/promises";
import { open } from "node:fs/promises";
import { createRequire } from "node:module";
import { KnightwiseError } from "../../error.js";

type Package = typeof import("fs-native-extensions");

/** How the system says that another process holds the lock: Windows by the second. */
const HELD = ["EAGAIN", "EBUSY"];

/**
 * On Alpine the package looks for a binary for musl, and has none. Its binary for Linux serves, since musl answers to
 * glibc's name and has every function that it calls. `referrer` is the package's file that looked.
 */
function loadOnMusl({ referrer }: { referrer: URL }): Package {
  const binary = createRequire(referrer)(`./prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`);
  return { tryLock: (fd) => binary.tryLock(fd, 0, 0, true) ?? true };
}

/** Gives a function that opens and locks a file, or gives undefined if another has it. Closing the file unlocks it. */
export async function loadLocker(): Promise<(path: string) => Promise<FileHandle | undefined>> {
  // Deno lacks a symbol that the package's binary needs, and ends the process on loading it.
  if ("Deno" in globalThis)
    throw new KnightwiseError("missing-package", "checkpoints need a file lock that Deno cannot load; use Node or Bun");
  const { tryLock } = await import("fs-native-extensions")
    .catch((error) => (error.code === "ADDON_NOT_FOUND" ? loadOnMusl(error) : Promise.reject(error)))
    .catch((cause) => {
      const message = `checkpoints lock their files with fs-native-extensions, which is missing or does not load on this ${process.platform}-${process.arch} (${cause.code ?? cause.message}). Install knightwise with its optional dependencies, and have any bundler leave that package external`;
      throw new KnightwiseError("missing-package", message, { cause });
    });
  return async (path) => {
    // Windows does not lock a file that is open only for appending.
    const file = await open(path, "a+");
    let isOurs = false;
    try {
      isOurs = tryLock(file.fd);
    } catch (error) {
      if (!HELD.includes((error as NodeJS.ErrnoException).code as string)) throw error;
    } finally {
      if (!isOurs) await file.close();
    }
    return isOurs ? file : undefined;
  };
}
