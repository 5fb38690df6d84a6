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
import { openLedger, tallyOnThreads } from "../census/on-threads.js";
import { questionFor } from "../census/question.js";
import type { Journal, Path } from "../checkpoint/journal.js";
import { liesInMemory } from "../disk.js";
import type { DiskOptions } from "../options.js";
import type { Sharing } from "../shared/shared-store.js";
import { SharedStore } from "../shared/shared-store.js";
import { SavingStore } from "./saving-store.js";
import { SpillingStore } from "./spilling-store.js";

interface Keeping {
  readonly journal: Journal;
  readonly job: Job;
  readonly sharing: Sharing | undefined;
}

/** Where the temporary directory lies in memory, Linux keeps large temporary files in /var/tmp. */
export const usualSpill = (): string =>
  [tmpdir(), "/var/tmp"].filter(existsSync).find((path) => !liesInMemory(path)) ?? tmpdir();

/** A visit that ends within this is over before its shards could be cut and its threads started. */
const FIRST_VISITS: VisitLimit = { slices: 40, squares: Infinity, reports: () => false };

/** A visit keeps its progress as a census does, and is shared out as one. */
function visitInShards(keeping: Keeping, path: Path, instance: Instance, visit: Visit): Promise<Counts> {
  const { journal, job, sharing } = keeping;
  return journal.lend(path, async (checkpoint) => {
    const few = !checkpoint.saved.progress && (await job.run(countByVisits(instance, visit, FIRST_VISITS, job)));
    if (few) return few;
    if (!checkpoint.saved.progress) await checkpoint.save({}).then(() => checkpoint.tidy());
    const question = questionFor(instance, visit);
    const ledger = sharing && (await openLedger(question, checkpoint, job));
    const { tours, rows } = await (ledger
      ? ledger.fill(() => sharing.coordinator.dispatch("census", question, ledger))
      : tallyOnThreads(question, undefined, checkpoint, job));
    return visitedCounts(
      visit,
      tours,
      rows.map(([key, count]) => [key as number, count]),
    );
  });
}

function savingStore(keeping: Keeping, path: Path = []): CountStore {
  const { journal, job, sharing } = keeping;
  const within = (name: string | PartName): CountStore => savingStore(keeping, [...path, name]);
  return {
    part: (name, count) => journal.part([...path, name], () => count(within(name))),
    by: within,
    methodAtWork: () => journal.methodAt(path),
    lend: (sweep) =>
      journal.lend(path, (checkpoint) =>
        sharing ? sweep(new SharedStore(sharing, checkpoint, job)) : new SavingStore(checkpoint, job).serve(sweep),
      ),
    visit: (instance, visit) => visitInShards(keeping, path, instance, visit),
  };
}

/** The store for a count: one that saves if there is a journal, and otherwise one that spills. */
export function storeFor(
  { spill }: DiskOptions,
  journal: Journal | undefined,
  job: Job,
  sharing?: Sharing,
): CountStore {
  if (journal) return savingStore({ journal, job, sharing });
  return unsavedStore({ lend: (sweep) => new SpillingStore(resolve(spill ?? usualSpill())).serve(sweep) });
}
