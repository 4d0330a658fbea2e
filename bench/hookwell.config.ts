import { setTimeout as sleep } from "node:timers/promises";
import { defineConfig, defineProvider, defineTask, type Handler, sql, type Task } from "hookwell";
import { fromPg } from "hookwell/database";
import { toden } from "hookwell/providers";
import pg from "pg";
import {
  BLOCKED_ENTITY,
  type HandlerName,
  PROBE_PREFIX,
  SECRET,
  SHORT_RETENTION_SECONDS,
  STATUSES,
  STUCK_TYPE,
  tenantSecret,
} from "./settings.ts";
import { writeBatch } from "./write-batch.ts";

const HOUR_MS = 3_600_000;
const DAY_SECONDS = 86_400;

// The lookup waits as a query would, but leaves the cost of the app's database out of the figures.
const tenants = { secrets: (id: string) => sleep(1, tenantSecret(id)) };
const plain = toden("kyc", process.env.BENCH_TENANTS ? { tenants } : { secrets: SECRET });

/** Toden has no list. With a made-up one, a backfill reaches the same handler as the probes do. */
const withList = (baseUrl: string) =>
  defineProvider<Record<never, never>>({
    ...plain.provider,
    signature: plain.scheme,
    listEntities: {
      baseUrl,
      kinds: ["verification"],
      page: async ({ cursor, call }) => (await call({ path: "/", query: { cursor }, headers: {} })).json,
    },
  })("kyc", { secrets: SECRET, api: { key: "benchmark-key", baseUrl } });
const kyc = process.env.BENCH_API_URL ? withList(process.env.BENCH_API_URL) : plain;

// Hookwell keeps one connection spare, so ten slots need eleven.
const elsewhere = fromPg(new pg.Pool({ connectionString: process.env.BENCH_APP_URL, max: 11 }), { receipts: true });
const task = defineTask({ name: "task", run() {} });

const handlers: Record<HandlerName, Handler | Task> = {
  task,
  "write-enqueue": kyc.onEvery("*", {
    name: "write-enqueue",
    async run({ event, tx, enqueue }) {
      await tx.execute(sql`insert into effects (key, status) values (${event.key}, ${event.payload.status})`);
      await enqueue(task, { userId: event.payload.externalUserId });
    },
  }),
  "write-enqueue-elsewhere": kyc.onEvery("*", {
    name: "write-enqueue-elsewhere",
    database: elsewhere,
    async run({ event, tx, enqueue }) {
      await tx.query("insert into effects (key, status) values ($1, $2)", [event.key, event.payload.status]);
      await enqueue(task, { userId: event.payload.externalUserId });
    },
  }),
  remind: kyc.onStuck("verification", { name: "remind", statuses: STATUSES, afterMs: 24 * HOUR_MS, run() {} }),
  write: kyc.onEvery("*", {
    name: "write",
    run: ({ event, tx }) =>
      tx.execute(sql`insert into effects (key, status) values (${event.key}, ${event.payload.status})`),
  }),
  "write-elsewhere": kyc.onEvery("*", {
    name: "write-elsewhere",
    database: elsewhere,
    run: ({ event, tx }) =>
      tx.query("insert into effects (key, status) values ($1, $2)", [event.key, event.payload.status]),
  }),
  "write-batch": writeBatch(kyc),
  "latest-batch": kyc.onLatest("verification", { name: "latest-batch", runBatch() {} }),
  wait: kyc.onEvery("*", { name: "wait", run: () => sleep(50) }),
  // The monotonic clock is the same in every process of a machine.
  probe: kyc.onLatest("verification", {
    name: "probe",
    timeoutMs: HOUR_MS,
    run({ event, entity, log, signal }) {
      log.info({ probe: `${event.key}@${process.hrtime.bigint()}` }, "started");
      return entity.id === BLOCKED_ENTITY && sleep(HOUR_MS, undefined, { signal });
    },
  }),
  "write-probe": kyc.onLatest("verification", {
    name: "write-probe",
    run({ event, entity, log, tx }) {
      if (entity.id.startsWith(PROBE_PREFIX)) log.info({ probe: `${event.key}@${process.hrtime.bigint()}` }, "started");
      return tx.execute(sql`insert into effects (key, status) values (${event.key}, ${entity.status})`);
    },
  }),
  "slow-probe": kyc.onEvery("*", {
    name: "slow-probe",
    run({ event, log }) {
      log.info({ probe: `${event.key}@${process.hrtime.bigint()}` }, "started");
      return sleep(50);
    },
  }),
  stuck: kyc.onEvery(STUCK_TYPE, {
    name: "stuck",
    timeoutMs: HOUR_MS,
    run: ({ signal }) => sleep(HOUR_MS, undefined, { signal }),
  }),
};

const wanted = process.env.BENCH_HANDLERS?.split(",") ?? [];

const { BENCH_KEY, BENCH_SHORT_RETENTION } = process.env;
const bodyDays = SHORT_RETENTION_SECONDS.bodies / DAY_SECONDS;
const keyDays = SHORT_RETENTION_SECONDS.keys / DAY_SECONDS;

export default defineConfig({
  sources: [kyc],
  handlers: Object.values(handlers).filter(({ name }) => wanted.includes(name)),
  encryption: BENCH_KEY ? { keys: [BENCH_KEY] } : undefined,
  retention: BENCH_SHORT_RETENTION ? { bodyDays, keyDays, keepLatestBody: false, entityDays: keyDays } : undefined,
});
