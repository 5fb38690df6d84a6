// Loads BullMQ, which is optional, and connects to Redis. No message from here holds a password.
import type { Redis, RedisOptions } from "ioredis";
import { KnightwiseError } from "../../error.js";
import type { QueueOptions } from "../options.js";

export type QueueName = "census" | "starts";

/** Every key on the server begins with this. */
export const PREFIX = "knightwise";

/** A worker that will not do a shard, or no longer, fails it with this. It is no fault of the shard's. */
export const DECLINED = "declined";

/** All that a job on the queue carries. Workers of every version must be able to read `version`. */
export interface Envelope<Task = unknown> {
  readonly version: string;
  readonly task: Task;
  /** A key that exists for as long as a coordinator wants the result. */
  readonly lease: string;
}

export interface Connection {
  readonly bullmq: typeof import("bullmq");
  readonly redis: Redis;
  /** The server, without any password. */
  readonly where: string;
  /** Tells the user, but of one thing only once a minute. */
  notice(message: string): void;
  /** Tells of an error from the server, unless it is only the lost connection again. */
  complain(error: Error): void;
}

const CONNECT_MS = 10_000;
const RECONNECT_MS = 500;
const QUIET_MS = 60_000;

function loadPackages(): Promise<[typeof import("bullmq"), { Redis: typeof Redis }]> {
  return Promise.all([import("bullmq"), import("ioredis")]).catch((cause) => {
    const message = "Redis needs two packages that knightwise does not install by itself: npm install bullmq ioredis";
    throw new KnightwiseError("missing-package", message, { cause });
  });
}

/** The server must answer now. After that, a lost connection is made again for as long as it takes. */
export async function connect(
  url: string,
  onNotice: QueueOptions["onNotice"],
  settings: RedisOptions,
): Promise<Connection> {
  const [bullmq, { Redis }] = await loadPackages();
  const { protocol, host, pathname, password: inUrl } = new URL(url);
  const where = `${protocol}//${host}${/^\/\d+$/.test(pathname) ? pathname : ""}`;
  const toldAt = new Map<string, number>();
  function notice(message: string): void {
    if (performance.now() - (toldAt.get(message) ?? -Infinity) < QUIET_MS) return;
    toldAt.set(message, performance.now());
    onNotice?.(message);
  }

  let redis: Redis | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    const password = inUrl ? undefined : process.env.KNIGHTWISE_REDIS_PASSWORD;
    const client = new Redis(url, { ...settings, password, retryStrategy: () => RECONNECT_MS, disconnectTimeout: 100 });
    redis = client;
    await new Promise((resolve, reject) => {
      client.on("ready", resolve).on("error", reject);
      timer = setTimeout(reject, CONNECT_MS, new Error("it does not answer"));
    });
  } catch (error) {
    redis?.disconnect();
    // The client's error is not kept as a cause: it holds the command that failed, which may be the log-in.
    const { message, code } = error as NodeJS.ErrnoException;
    throw new KnightwiseError("queue-failed", `cannot use Redis at ${where} (${scrub(message || String(code))})`);
  } finally {
    clearTimeout(timer);
  }

  let isLost = false;
  redis.on("reconnecting", () => {
    if (!isLost) onNotice?.(`lost Redis at ${where}; trying again`);
    isLost = true;
  });
  redis.on("ready", () => {
    isLost = false;
    onNotice?.(`Redis at ${where} is back`);
  });
  const complain = ({ name, message }: Error): void => {
    if (name === "ReplyError" || redis.status === "ready") notice(`Redis at ${where}: ${scrub(message)}`);
  };
  redis.on("error", complain);
  return { bullmq, redis, where, notice, complain };
}

/** A server that does not know a command, even the log-in, repeats its arguments. */
const scrub = (message: string): string => message.replace(/,? with args beginning with.*/s, "");
