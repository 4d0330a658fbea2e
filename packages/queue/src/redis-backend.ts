import { SetupError } from "@hookwell/core";
import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { type Backend, COMMAND_TIMEOUT_MS } from "./backend.ts";

const retryStrategy = (tries: number) => Math.min(tries * 100, 1000);

export function redisBackend(url: string, report: (error: Error) => void): Backend {
  let refusal: SetupError | undefined;
  function onError(error: Error): void {
    const isRefused = /^(WRONGPASS|NOAUTH)/.test(error.message);
    refusal = isRefused ? new SetupError("Redis refused the user or password in REDIS_URL. Correct them.") : undefined;
    report(refusal ?? error);
  }

  // By default ioredis would buffer commands without limit while Redis is down or frozen.
  const producer = new Redis(url, {
    retryStrategy,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    commandTimeout: COMMAND_TIMEOUT_MS,
    socketTimeout: COMMAND_TIMEOUT_MS * 2,
  })
    .on("error", onError)
    .setMaxListeners(0);
  let consumer: Redis | undefined;

  return {
    tried: new Promise((resolve) => {
      producer.once("ready", resolve).once("close", resolve);
      setTimeout(resolve, 1000).unref();
    }),
    queue: (name) =>
      new Queue(name, {
        connection: producer,
        skipWaitingForReady: true,
        skipVersionCheck: true,
        skipMetasUpdate: true,
      }),
    worker(name, processor, options) {
      consumer ??= new Redis(url, { retryStrategy, maxRetriesPerRequest: null })
        .on("error", onError)
        .setMaxListeners(0);
      // With the version check skipped, BullMQ would round every delay up to whole seconds.
      return new Worker(name, processor, { ...options, connection: consumer });
    },
    async ping() {
      await producer.ping().catch((error) => Promise.reject(refusal ?? error));
    },
    // INFO, because managed servers often refuse CONFIG.
    evictionPolicy: async () => /^maxmemory_policy:(\S+)/m.exec(await producer.info("memory"))?.[1],
    async close() {
      producer.disconnect();
      consumer?.disconnect();
    },
  };
}
