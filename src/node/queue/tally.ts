// Has workers fill a ledger. Without a checkpoint, the ledger is kept on the server until the job is done.

import type { TallyData } from "../../census/tally.js";
import type { Job } from "../../runtime/job.js";
import type { Identity } from "../checkpoint/identity.js";
import { digestOf } from "../checkpoint/identity.js";
import type { CheckpointStore, Saved } from "../checkpoint/record.js";
import { formatRecord, parseRecord, tellingIfSaved } from "../checkpoint/record.js";
import { format1KeyOf } from "../format-1/records.js";
import type { Ledger } from "../ledger.js";
import type { QueueOptions } from "../options.js";
import type { Connection } from "./connection.js";
import { briefly, withCoordinator } from "./coordinator.js";
import type { QueueName } from "./protocol.js";
import { PREFIX } from "./protocol.js";

/** The ledger of a coordinator that never comes back expires. */
const KEPT_SECONDS = 30 * 86_400;

/** A store that loses nothing but time when the server is away, or forgets. */
async function storeOn(
  connection: Connection,
  [key, oldKey]: string[],
  identity: Identity,
): Promise<CheckpointStore & { isSaved: boolean }> {
  const { redis, where } = connection;
  const place = `the key ${key} at ${where}`;
  const text = (await connection.require(redis.get(key))) ?? (await connection.require(redis.get(oldKey)));
  const store = {
    where: place,
    saved: text === null ? {} : parseRecord(text, identity, place),
    isSaved: text !== null,
    async save(saved: Saved): Promise<void> {
      store.isSaved = (await briefly(redis.set(key, formatRecord(identity, saved), "EX", KEPT_SECONDS))) === "OK";
    },
  };
  return store;
}

export function tallyOnWorkers(
  options: QueueOptions & { redis: string },
  identity: Identity & { work: QueueName },
  checkpoint: CheckpointStore | undefined,
  openLedger: (store: CheckpointStore) => Promise<Ledger>,
  job: Job,
): Promise<TallyData> {
  return withCoordinator(options, [identity.work], job, async ({ connection, dispatch }) => {
    const keys = [digestOf(identity), format1KeyOf(identity)].map((name) => `${PREFIX}:ledger:${name}`);
    const store = checkpoint ?? (await storeOn(connection, keys, identity));
    const ledger = await openLedger(store);
    const tally = await tellingIfSaved(
      () => "isSaved" in store && store.isSaved === true,
      () => ledger.fill(() => dispatch(identity.work, identity, ledger)),
    );
    await briefly(connection.redis.del(keys));
    return tally;
  });
}
