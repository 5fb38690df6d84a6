// Connects to Redis, and judges its errors: a lost connection is waited out, but a server that keeps refusing ends the
// job. No message from here holds a password.
import { isIP } from "node:net";
import type { Redis, RedisOptions } from "ioredis";
import { KnightwiseError } from "../../error.js";
import type { QueueOptions } from "../options.js";
import type { Packages } from "./packages.js";
import { loadPackages } from "./packages.js";
import { PREFIX } from "./protocol.js";

const CONNECT_MS = 10_000;
const RECONNECT_MS = 500;
const QUIET_MS = 60_000;
/** Refusals for this long, with no gap as long, end the job. That leaves time for a failover behind one address. */
const REFUSING_MS = 3000;

const ADVICE: readonly [cause: RegExp, advice: string][] = [
  [/CROSSSLOT|MOVED|CLUSTERDOWN|cluster/i, "; the queue needs a single server, not a cluster"],
  [/READONLY/, "; the queue needs the primary, not a replica"],
];

/** A server that does not know a command, even the log-in, repeats its arguments. */
const scrub = (message: string): string => message.replace(/,? with args beginning with.*/s, "");

export class Connection {
  readonly bullmq: Packages["bullmq"];
  readonly redis: Redis;
  /** The server, without any password. */
  readonly where: string;
  private readonly failure = new AbortController();
  /** Fires once the server is of no use. Its reason is the error `queue-failed`. */
  readonly failed = this.failure.signal;
  private readonly onNotice: QueueOptions["onNotice"];
  private readonly toldAt = new Map<string, number>();
  private refusals = { first: -Infinity, last: -Infinity };

  constructor({ bullmq, Redis }: Packages, url: URL, onNotice: QueueOptions["onNotice"], settings: RedisOptions) {
    this.bullmq = bullmq;
    this.onNotice = onNotice;
    this.where = `${url.protocol}//${url.host}${url.pathname.length > 1 ? url.pathname : ""}`;
    this.redis = new Redis(url.href, {
      ...settings,
      // A host that serves many databases picks the certificate and the database by this name, which Node does not send.
      ...(url.protocol === "rediss:" && {
        tls: isIP(url.hostname.replace(/[[\]]/g, "")) ? {} : { servername: url.hostname },
      }),
      retryStrategy: () => RECONNECT_MS,
      // After a failover the same address may lead to the new primary.
      reconnectOnError: ({ message }) => message.includes("READONLY"),
      disconnectTimeout: 100,
    });
  }

  /** The server must answer now, and take a write to two keys, which neither a cluster nor a replica does. */
  async open(): Promise<void> {
    const { redis, where, onNotice } = this;
    await this.require(new Promise((resolve, reject) => redis.once("ready", resolve).on("error", reject)));
    await this.require(redis.del(`${PREFIX}:probe:1`, `${PREFIX}:probe:2`));
    let isLost = false;
    redis.on("reconnecting", () => {
      if (!isLost) onNotice?.(`lost Redis at ${where}; trying again`);
      isLost = true;
    });
    redis.on("ready", () => {
      isLost = false;
      onNotice?.(`Redis at ${where} is back`);
    });
    redis.on("error", this.reportError);
  }

  /** Waits for a step of starting up, any failure of which ends the job. */
  async require<Result>(step: Promise<Result>): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        timer = setTimeout(reject, CONNECT_MS, new Error("it does not answer"));
        step.then(resolve, reject);
      });
    } catch (error) {
      throw this.fail(error as Error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Tells the user, but of one thing only once a minute. */
  readonly notice = (message: string): void => {
    if (performance.now() - (this.toldAt.get(message) ?? -Infinity) < QUIET_MS) return;
    this.toldAt.set(message, performance.now());
    this.onNotice?.(message);
  };

  /** Tells of an error from the server, unless it is only the lost connection again. */
  readonly reportError = (error: Error): void => {
    const isRefusal = error.name === "ReplyError";
    if (isRefusal || this.redis.status === "ready") this.notice(`Redis at ${this.where}: ${scrub(error.message)}`);
    if (!isRefusal) return;
    const now = performance.now();
    this.refusals = { first: now - this.refusals.last > REFUSING_MS ? now : this.refusals.first, last: now };
    if (now - this.refusals.first >= REFUSING_MS) this.fail(error);
  };

  /** The client's error is not kept as a cause: it holds the command that failed, which may be the log-in. */
  fail({ message, code }: NodeJS.ErrnoException): KnightwiseError {
    const cause = scrub(message || String(code));
    const advice = ADVICE.find(([pattern]) => pattern.test(cause))?.[1] ?? "";
    this.failure.abort(new KnightwiseError("queue-failed", `cannot use Redis at ${this.where} (${cause})${advice}`));
    return this.failed.reason;
  }
}

/** Lends a connection, which is made again for as long as it takes whenever it is lost. */
export async function withConnection<Result>(
  { redis, onNotice }: QueueOptions & { redis: string },
  settings: RedisOptions,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  const url = new URL(redis);
  if (!url.searchParams.has("password"))
    url.password ||= encodeURIComponent(process.env.KNIGHTWISE_REDIS_PASSWORD ?? "");
  const connection = new Connection(await loadPackages(), url, onNotice, settings);
  try {
    await connection.open();
    return await work(connection);
  } finally {
    connection.redis.disconnect();
  }
}
