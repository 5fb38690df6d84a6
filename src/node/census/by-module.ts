// Sorts tours by a function of the user's.

import { readFile } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Classifier } from "../../census/classifier.js";
import type { Value } from "../../census/tally.js";
import { KnightwiseError, quote } from "../../error.js";
import type { PlainProblem } from "../../problem/plain-problem.js";
import type { Batch } from "../../solvers/batch.js";
import { partOf } from "../../solvers/batch.js";
import { sha256 } from "../checkpoint/identity.js";

/**
 * The default export of a census's module. It returns a value for each tour of the batch, in order; null or undefined
 * leaves a tour out. It must not change the batch, and a tour's value must depend on that tour alone.
 */
export type CensusFunction = (batch: Batch, problem: PlainProblem) => ArrayLike<Value | null | undefined>;

const LONGEST_VALUE = 1000;

const badModule = (fault: string): KnightwiseError => new KnightwiseError("bad-module", `the module ${fault}`);

export interface UserModule {
  readonly url: string;
  readonly sha256: string;
}

/** Reads a module's file without running it. */
export async function findModule(file: string | URL): Promise<UserModule> {
  try {
    const path = file instanceof URL || file.startsWith("file:") ? fileURLToPath(file) : file;
    return { url: pathToFileURL(path).href, sha256: sha256(await readFile(path)) };
  } catch (cause) {
    throw new KnightwiseError("bad-module", `cannot read the module ${file} (${(cause as Error).message})`, { cause });
  }
}

export async function loadModule({ url, sha256 }: UserModule): Promise<CensusFunction> {
  if ((await findModule(url)).sha256 !== sha256) throw badModule("has changed since this process began");
  const { default: exported } = await import(url).catch((error) => {
    throw badModule(`does not load (${error})`);
  });
  // A module that was compiled to CommonJS has its default export one level down.
  const classify = exported?.default ?? exported;
  if (typeof classify !== "function") throw badModule(`must export a function by default, not ${quote(classify)}`);
  return classify;
}

export function byModule(classify: CensusFunction, problem: PlainProblem): Classifier {
  return {
    keysOf(batch) {
      let values: ReturnType<CensusFunction>;
      try {
        values = classify(partOf(batch, 0, batch.count), problem);
      } catch (error) {
        const place = /^ +(at .*)/m.exec((error as Error)?.stack ?? "")?.[1] ?? "";
        throw badModule(`threw ${error} ${place}`.replace(/\s+/g, " ").trim());
      }
      if (values instanceof Promise) throw badModule("must return its values at once, so it cannot be async");
      if (typeof values === "object" && values?.length === batch.count) return values;
      const given = typeof values === "object" && values?.length >= 0 ? values.length : quote(values);
      throw badModule(`must return an array with a value for each of the batch's ${batch.count} tours, not ${given}`);
    },
    toValue(key) {
      if (key === null || key === undefined) return undefined;
      if (typeof key === "boolean" || (typeof key === "string" && key.length <= LONGEST_VALUE)) return key;
      if (Number.isFinite(key)) return key as number;
      throw badModule(`must give finite numbers, booleans or strings of up to 1,000 characters, not ${quote(key)}`);
    },
  };
}
