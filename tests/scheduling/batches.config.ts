import {
  type BatchContext,
  type BatchHandlerOptions,
  defineConfig,
  type Entity,
  type Payload,
  PermanentError,
  RetryLaterError,
  sql,
} from "hookwell";
import { effect, gate, kyc, note } from "../harness/in-config.ts";

const hourly = { delayMs: 3_600_000 };
type After = (keys: string[], batch: BatchContext) => unknown;
type More = Partial<BatchHandlerOptions<Payload, Entity | undefined>>;

const options = (name: string, after?: After, more?: More) => ({
  name,
  concurrency: 1,
  retry: hourly,
  ...more,
  async runBatch(batch: BatchContext) {
    const keys = batch.runs.map(({ event }) => event.key);
    note({ name, keys, entities: batch.runs.map(({ entity }) => entity) });
    for (const run of batch.runs) await effect({ ...run, tx: batch.tx }, name);
    await after?.(keys, batch);
  },
});
const every = (name: string, after?: After, more?: More) => kyc.onEvery(name, options(name, after, more));
const throwFor =
  (pattern: RegExp, error: Error): After =>
  (keys) => {
    if (keys.some((key) => pattern.test(key))) throw error;
  };
let snoozes = 0;
const even = {
  "~standard": {
    version: 1 as const,
    vendor: "test",
    validate: ({ id }: Payload) => (/[02468]$/.test(id) ? { value: "parsed" } : { issues: [{ message: "odd" }] }),
  },
};

export default defineConfig({
  sources: [kyc],
  handlers: [
    every("sized", undefined, { batch: { maxSize: 4, maxWaitMs: 3_600_000 } }),
    every("one-bad", throwFor(/-05$/, new Error("Bad."))),
    every("permanent", throwFor(/-02$/, new PermanentError("Never."))),
    every("all-bad", throwFor(/./, new PermanentError("Never."))),
    every("later", throwFor(/./, new RetryLaterError(hourly))),
    every("later-with-no-delay", throwFor(/./, new RetryLaterError({ delayMs: Number.NaN }))),
    every("timeout", () => gate("never"), { timeoutMs: 1000 }),
    every("disconnected", (_, { tx }) => tx.execute(sql`select pg_terminate_backend(pg_backend_pid())`)),
    every(
      "snoozes",
      () => {
        if (++snoozes < 4) throw new RetryLaterError({ delayMs: 1, countAttempt: false });
      },
      { retry: { attempts: 1 } },
    ),
    every("schema", (_, { runs }) => note({ payloads: runs.map(({ event }) => event.payload) }), { schema: even }),
    every("limited", throwFor(/-00$/, new Error("Bad.")), { rateLimit: { max: 2, perMs: 3_600_000 } }),
    every("erased", () => gate("erased")),
    every("gzip"),
    kyc.onLatest("verification", options("latest")),
  ],
});
