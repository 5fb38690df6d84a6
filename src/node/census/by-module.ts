// Sorts tours by a function of the user's.

import { readFile } from "node:fs/promises";
import type { Classifier } from "../../census/classifier.js";
import type { Value } from "../../census/tally.js";
import { KnightwiseError, quote } from "../../error.js";
import type { PlainProblem } from "../../problem/plain-problem.js";
import type { Batch } from "../../solvers/batch.js";
import { partOf } from "../../solvers/batch.js";
import { digestOf, sha256 } from "../checkpoint/identity.js";

/**
 * The default export of a census's module. It returns a value for each tour of the batch, in order; null or undefined
 * leaves a tour out. It must not change the batch, and a tour's value must depend on that tour alone.
 */
export type CensusFunction = (batch: Batch, problem: PlainProblem) => ArrayLike<Value | null | undefined>;

const LONGEST_VALUE = 1000;

export interface UserModule {
  readonly url: string;
  /** Its own file, and then all that it imports. */
  readonly files: readonly string[];
  /** Of their contents alone, so that it is the same on every machine. */
  readonly sha256: string;
  readonly ownSha256: string;
}

export async function digestOfFiles(files: readonly string[]): Promise<string> {
  const digests: string[] = [];
  for (const file of files) digests.push(sha256(await readFile(file)));
  return files.length === 1 ? digests[0] : digestOf(digests);
}

const badModule = (fault: string): KnightwiseError => new KnightwiseError("bad-module", `the module ${fault}`);

/** Throws a thread's failure again: as the module's fault, if there is one and the library did not throw it. */
export const asModulesFault =
  (module: UserModule | undefined) =>
  (cause: Error): never => {
    if (cause instanceof KnightwiseError || !module) throw cause;
    throw new KnightwiseError("bad-module", `the module ended its thread (${cause.message.split("\n")[0]})`, { cause });
  };

export async function loadModule({ url, files, sha256 }: UserModule): Promise<CensusFunction> {
  if ((await digestOfFiles(files).catch(() => "")) !== sha256) throw badModule("has changed since this process began");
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
