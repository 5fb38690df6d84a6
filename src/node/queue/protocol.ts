// What a coordinator and its workers agree on.

export type QueueName = "census" | "starts" | "buckets";

/** Every key on the server begins with this. */
export const PREFIX = "knightwise";

/** A worker that will not do a shard, or no longer, fails it with this. It is no fault of the shard's. */
export const DECLINED = "declined";

/** Why a worker declines a shard whose lease has ended. */
export const UNWANTED = "its job had no coordinator";

/** Thrown by a shard's work, it gives the shard back, though this worker may be able to do it later. */
export class NotNow extends Error {}

/** All that a job on the queue carries. Workers of every version must be able to read `version`. */
export interface Envelope<Task = unknown> {
  readonly version: string;
  readonly task: Task;
  /** A key that exists for as long as a coordinator wants the result. */
  readonly lease: string;
}
