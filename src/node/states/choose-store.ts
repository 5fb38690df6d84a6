import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { Instance } from "../../instance/instance.js";
import type { Job } from "../../runtime/job.js";
import type { Counts } from "../../solvers/sweep/counts.js";
import type { VisitLimit } from "../../tours/count-by-visits.js";
import { countByVisits, visitedCounts } from "../../tours/count-by-visits.js";
import type { CountStore, PartName, Visit } from "../../tours/count-store.js";
import { unsavedStore } from "../../tours/count-store.js";
import { tallyOnThreads } from "../census/on-threads.js";
import { questionFor } from "../census/question.js";
import type { Journal, Path } from "../checkpoint/journal.js";
import { liesInMemory } from "../disk.js";
import type { DiskOptions } from "../options.js";
import { SavingStore } from "./saving-store.js";
import { SpillingStore } from "./spilling-store.js";

/** Where the temporary directory lies in memory, Linux keeps large temporary files in /var/tmp. */
const usualSpill = (): string =>
  [tmpdir(), "/var/tmp"].filter(existsSync).find((path) => !liesInMemory(path)) ?? tmpdir();

/** A visit that ends within this is over before its shards could be cut and its threads started. */
const FIRST_VISITS: VisitLimit = { slices: 40, squares: Infinity, reports: () => false };

/** A visit keeps its progress as a census does. */
async function visitInShards(
  journal: Journal,
  path: Path,
  instance: Instance,
  visit: Visit,
  job: Job,
): Promise<Counts> {
  return journal.lend(path, async (checkpoint) => {
    const few = !checkpoint.saved.progress && (await job.run(countByVisits(instance, visit, FIRST_VISITS, job)));
    if (few) return few;
    if (!checkpoint.saved.progress) await checkpoint.save({}).then(() => checkpoint.tidy());
    const { tours, rows } = await tallyOnThreads(questionFor(instance, visit), undefined, checkpoint, job);
    return visitedCounts(
      visit,
      tours,
      rows.map(([key, count]) => [key as number, count]),
    );
  });
}

function savingStore(journal: Journal, job: Job, path: Path = []): CountStore {
  const within = (name: string | PartName): CountStore => savingStore(journal, job, [...path, name]);
  return {
    part: (name, count) => journal.part([...path, name], () => count(within(name))),
    by: within,
    methodAtWork: () => journal.methodAt(path),
    lend: (sweep) => journal.lend(path, (checkpoint) => new SavingStore(checkpoint, job).serve(sweep)),
    visit: (instance, visit) => visitInShards(journal, path, instance, visit, job),
  };
}

/** The store for a count: one that saves if there is a journal, and otherwise one that spills. */
export function storeFor({ spill }: DiskOptions, journal: Journal | undefined, job: Job): CountStore {
  if (journal) return savingStore(journal, job);
  return unsavedStore({ lend: (sweep) => new SpillingStore(resolve(spill ?? usualSpill())).serve(sweep) });
}
