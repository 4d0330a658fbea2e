import { integer, jsonb, pgTable, timestamp } from "drizzle-orm/pg-core";
import {
  defineConfig,
  type Entity,
  type HandlerOptions,
  type Payload,
  PermanentError,
  RetryLaterError,
  type RunContext,
  sql,
} from "hookwell";
import { effect, gate, kyc, note } from "../harness/in-config.ts";

const ledger = pgTable("ledger", { amountCents: integer(), paidAt: timestamp({ withTimezone: true }), extra: jsonb() });
const on = (
  name: string,
  run: (run: RunContext) => unknown,
  options?: Partial<HandlerOptions<Payload, Entity | undefined>>,
) => kyc.onEvery(name, { name, run, retry: { attempts: 3, delayMs: 20 }, ...options });
const once = { retry: { attempts: 1 } };
const doubled = {
  "~standard": {
    version: 1 as const,
    vendor: "test",
    validate(payload: Payload) {
      const { n } = payload.data;
      return typeof n === "number" ? { value: n * 2 } : { issues: [{ path: ["data", "n"], message: "no number" }] };
    },
  },
};

export default defineConfig({
  sources: [kyc],
  leaseMs: 3000,
  poolSize: 4,
  drizzle: { casing: "snake_case" },
  handlers: [
    kyc.onEvery(["context", "prefix.*"], {
      name: "context",
      run: ({ event, entity, attempt, replay, log }) => {
        log.info({ mine: 1 }, "from the handler");
        note({ handler: "context", event: { ...event, body: event.body.toString() }, entity, attempt, replay });
      },
    }),
    on("flaky", async (run) => {
      note({ handler: "flaky", attempt: run.attempt, key: run.idempotencyKey });
      await effect(run);
      if (run.attempt < 3) throw new Error("not yet");
    }),
    on("broken", async (run) => {
      await effect(run);
      throw new Error("always", { cause: new TypeError("deeper") });
    }),
    on("permanent", () => {
      throw new PermanentError("never");
    }),
    on("later", ({ attempt }) => {
      note({ handler: "later" });
      if (attempt === 1) throw new RetryLaterError({ delayMs: 700 });
    }),
    on("schema", ({ event }) => note({ handler: "schema", payload: event.payload }), { schema: doubled }),
    on(
      "slow-query",
      async (run) => {
        await effect(run);
        await run.tx.execute(sql`select pg_sleep(600)`);
      },
      { ...once, timeoutMs: 1000 },
    ),
    on(
      "deaf",
      async (run) => {
        await gate("deaf");
        note({
          handler: "deaf",
          aborted: run.signal.aborted,
          wrote: await effect(run).then(
            () => true,
            () => false,
          ),
        });
      },
      { ...once, timeoutMs: 50 },
    ),
    on("builder", async ({ tx }) => {
      const [row] = await tx
        .insert(ledger)
        .values({ amountCents: 5, paidAt: new Date(0), extra: { a: [1] } })
        .returning();
      await tx
        .transaction(async (inner) => {
          await inner.insert(ledger).values({ amountCents: 6 });
          inner.rollback();
        })
        .catch(() => {});
      await tx.transaction((inner) => inner.insert(ledger).values({ amountCents: 7 }));
      note({ handler: "builder", row });
    }),
    on(
      "swallows",
      async (run) => {
        await effect(run);
        await run.tx.execute(sql`select 1 / 0`).catch(() => {});
      },
      once,
    ),
    on(
      "swallows-first",
      async (run) => {
        await run.tx.execute(sql`selec`).catch(() => {});
        await effect(run);
      },
      once,
    ),
    on(
      "statements",
      async ({ tx }) => {
        await tx.execute(sql.raw("insert into effects (key) values ('statements'); select 1"));
        throw new Error("after both");
      },
      once,
    ),
    on(
      "races",
      (run) => Promise.all([effect(run), effect(run), effect(run), Promise.reject(new Error("at once"))]),
      once,
    ),
    on(
      "repeatable",
      async (run) => {
        await run.tx.execute(sql`set transaction isolation level repeatable read`);
        await effect(run);
        await gate("repeatable");
      },
      once,
    ),
    on(
      "no-tx",
      async () => {
        note({ handler: "no-tx" });
        await gate("no-tx");
      },
      { concurrency: 3 },
    ),
    on("hog", async (run) => {
      await effect(run);
      note({ handler: "hog" });
      await gate("hog");
    }),
    on("bystander", (run) => effect(run)),
  ],
});
