// Loads BullMQ and ioredis. Both are optional, and an app may have its own versions of them for other work, so npm is
// told that any will do and they are checked only here.
import type { Redis } from "ioredis";
import { KnightwiseError } from "../../error.js";

export interface Packages {
  readonly bullmq: typeof import("bullmq");
  readonly Redis: typeof Redis;
}

/** The tests run on the first release of each. */
const OLDEST_MAJOR = 5;

/** A bundler allows a missing package only if its import stands directly in a `try`. */
export async function loadPackages(): Promise<Packages> {
  try {
    const manifests = [
      await import("bullmq/package.json", { with: { type: "json" } }),
      await import("ioredis/package.json", { with: { type: "json" } }),
    ];
    for (const { name, version } of manifests.map((manifest) => manifest.default)) {
      if (Number.parseInt(version, 10) < OLDEST_MAJOR) {
        const message = `Redis needs ${name} ${OLDEST_MAJOR} or later, and this is ${version}: npm install ${name}@latest`;
        throw new KnightwiseError("missing-package", message);
      }
    }
    const ioredis = (await import("ioredis")).default;
    // Early releases export the class only as their default.
    return { bullmq: await import("bullmq"), Redis: (ioredis.default ?? ioredis) as typeof Redis };
  } catch (cause) {
    if (cause instanceof KnightwiseError) throw cause;
    const message = "Redis needs two packages that knightwise does not install by itself: npm install bullmq ioredis";
    throw new KnightwiseError("missing-package", message, { cause });
  }
}
