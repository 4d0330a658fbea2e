// BullMQ on Redis. A process has one connection that adds jobs, one that its workers share, and one more for each
// worker to block on. All of them take their sockets from a PrimaryMonitor, which replaces them when Redis fails over.
import { setTimeout as sleep } from "node:timers/promises";
import { createRedisBackendFactory, Queue, RedisQueueBackend, Worker } from "bullmq";
import { Redis, type RedisOptions } from "ioredis";
import { type Backend, COMMAND_TIMEOUT_MS } from "./backend.ts";
import { explain, isWrongServer, tagWithCode, tooManyClients } from "./redis/errors.ts";
import { singleServerPrefix } from "./redis/find-primary.ts";
import { claimLedger } from "./redis/ledger.ts";
import { PrimaryMonitor } from "./redis/primary-monitor.ts";
import { connectThrough } from "./redis/socket.ts";
import { parseRedisUrl } from "./redis/url.ts";

/** BullMQ replaces a blocked connection one second after its reply was due, so this bounds a silent drop. */
const LONGEST_BLOCK_SECONDS = 10;
const RETRY_MS = 1000;

/** By default ioredis would buffer commands without limit while Redis is down or frozen. */
const PRODUCER = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  commandTimeout: COMMAND_TIMEOUT_MS,
};

async function rethrowLater(error: unknown): Promise<never> {
  if (Object(error).name === "ReplyError") await sleep(RETRY_MS);
  throw error;
}

/** When Redis refuses to hand out a job, for example because it is full, BullMQ would ask again in a tight loop. */
class BackendWithRetryDelay extends RedisQueueBackend {
  override moveToActive(...args: Parameters<RedisQueueBackend["moveToActive"]>) {
    return super.moveToActive(...args).catch(rethrowLater);
  }

  override waitForJob(...args: Parameters<RedisQueueBackend["waitForJob"]>) {
    return super.waitForJob(...args).catch(rethrowLater);
  }
}

const createBackendWithRetryDelay = createRedisBackendFactory({ Backend: BackendWithRetryDelay });

/** Throws a SetupError for a URL that can never work. `report` gets each failure to reach or to use Redis. */
export function redisBackend(url: string, report: (error: Error) => void): Backend {
  const settings = parseRedisUrl(url);
  const monitor = new PrimaryMonitor(settings, report);

  function connect(options: Pick<RedisOptions, keyof typeof PRODUCER>): Redis {
    const client = new Redis({
      ...connectThrough(settings, monitor),
      ...settings.credentials,
      ...options,
      db: settings.database,
      retryStrategy: (tries) => Math.min(tries * 100, RETRY_MS),
      // ioredis calls this for every refusal, so each one also gets its code here.
      reconnectOnError: isWrongServer,
    });
    // Every queue adds listeners. BullMQ adds to the limit, so 0 would not stay unlimited.
    client.setMaxListeners(Number.POSITIVE_INFINITY);
    monitor.watch(client);
    return client;
  }

  const producer = connect(PRODUCER);
  let consumer: Redis | undefined;

  let prefix = singleServerPrefix(settings);
  const prefixKnown = monitor.prefix.then((known) => {
    prefix = known;
  });

  let suffix = "";

  /** Key names are fixed when a queue or worker is made, which may be before Redis turns out to be a cluster. */
  function readyOnlyWithRightKeys<Made extends Queue | Worker>(made: Made): Made {
    const waitUntilReady = made.waitUntilReady.bind(made);
    made.waitUntilReady = async () => {
      await prefixKnown;
      if (!made.opts.prefix?.startsWith(prefix)) throw new Error("Redis is a cluster, so the queue is opened again.");
      await waitUntilReady();
    };
    return made;
  }

  const firstOutcomeWithin = (ms: number) => Promise.race([monitor.firstOutcome, sleep(ms, undefined, { ref: false })]);

  return {
    firstConnectionAttempt: firstOutcomeWithin(1000).then(() => {}),
    queue(name) {
      const skips = { skipWaitingForReady: true, skipVersionCheck: true, skipMetasUpdate: true };
      return readyOnlyWithRightKeys(new Queue(name, { connection: producer, prefix: prefix + suffix, ...skips }));
    },
    worker(name, processor, options) {
      consumer ??= connect({ maxRetriesPerRequest: null });
      const drainDelay = Math.min(options.drainDelay ?? LONGEST_BLOCK_SECONDS, LONGEST_BLOCK_SECONDS);
      // With the version check skipped, BullMQ would round every delay up to whole seconds.
      const all = { ...options, connection: consumer, prefix: prefix + suffix, drainDelay };
      return readyOnlyWithRightKeys(
        new Worker(name, processor, all, createBackendWithRetryDelay).on("error", tagWithCode),
      );
    },
    async ping() {
      await firstOutcomeWithin(COMMAND_TIMEOUT_MS);
      try {
        await monitor.check();
        // A worker cannot start without INFO, which common ACLs leave out.
        await producer.info("server");
      } catch (error) {
        throw explain(error);
      }
      if (monitor.isAtClientLimit) throw tooManyClients();
    },
    // INFO, because managed servers often refuse CONFIG.
    evictionPolicy: async () => /^maxmemory_policy:(\S+)/m.exec(await producer.info("memory"))?.[1],
    async ledger(claim) {
      await firstOutcomeWithin(COMMAND_TIMEOUT_MS);
      return claimLedger(producer, prefix, claim);
    },
    keys: {
      async claim(installation) {
        await firstOutcomeWithin(COMMAND_TIMEOUT_MS);
        const key = `${prefix}:hookwell-owner`;
        await producer.set(key, installation, "NX");
        return ((await producer.get(key)) ?? installation) === installation;
      },
      separate(installation) {
        suffix = `:${installation}`;
      },
    },
    async close() {
      producer.disconnect();
      consumer?.disconnect();
      monitor.close();
    },
  };
}
