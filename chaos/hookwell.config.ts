import { setTimeout as sleep } from "node:timers/promises";
import { type BatchContext, defineConfig, PermanentError, type RunContext, secretFile, sql } from "hookwell";
import { fromPostgres } from "hookwell/database";
import { stripe, toden } from "hookwell/providers";
import postgres from "postgres";
import { VERSIONS, type Version } from "./deploys/configs.ts";
import { AMOUNT, API_KEY, type BatchTrouble, LEASE_MS, RETRY, SECRET, type Trouble, tenantSecret } from "./settings.ts";

const SLOW_MS = 120;

const kyc = toden("kyc", { secrets: SECRET });
const shops = toden("shops", { tenants: { secrets: tenantSecret } });
const billing = stripe("billing", {
  secrets: SECRET,
  api: { key: API_KEY, baseUrl: process.env.CHAOS_LIST_URL },
  catchUp: { everyMs: 1000, types: ["invoice.paid"] },
});

const recording = (name: "every" | "latest") => ({
  name,
  concurrency: 16,
  retry: RETRY,
  async run({ event, entity, previousStatus, tx, attempt, idempotencyKey }: RunContext) {
    const trouble: Trouble = event.payload.trouble;
    if (trouble === "slow-before-write") await sleep(SLOW_MS);
    await tx.execute(sql`
      insert into effects (handler, run, key, entity, status, conflict, previous_status)
      values (${name}, ${idempotencyKey}, ${event.key}, ${entity?.id ?? null}, ${entity?.status ?? null},
        ${entity?.conflict ?? null}, ${previousStatus ?? null})`);
    if (name === "every") await tx.execute(sql`insert into amounts (amount) values (${AMOUNT})`);
    if (trouble === "slow-after-write") await sleep(SLOW_MS);
    if (trouble === "fails-at-first" && attempt < 3) throw new Error("Not yet.");
    if (trouble === "fails-for-good" && name === "every") throw new PermanentError("Never.");
  },
});

const recordingPlainly = (name: "listed" | "tenant-every" | "tenant-latest") => ({
  name,
  retry: RETRY,
  run: ({ event, entity, tx, idempotencyKey }: RunContext) =>
    tx.execute(sql`
      insert into effects (handler, run, tenant, key, entity, status)
      values (${name}, ${idempotencyKey}, ${event.tenant ?? null}, ${event.key}, ${entity?.id ?? null},
        ${entity?.status ?? null})`),
});

async function causeTrouble(runs: BatchContext["runs"], mayFailForGood: boolean): Promise<void> {
  const troubled = (trouble: BatchTrouble) => runs.filter(({ event }) => event.payload.batchTrouble === trouble);
  if (troubled("slow-after-write").length > 0) await sleep(SLOW_MS);
  if (troubled("fails-at-first").some(({ attempt }) => attempt < 3)) throw new Error("Not yet.");
  if (troubled("fails-for-good").length > 0 && mayFailForGood) throw new PermanentError("Never.");
}

const recordingBatches = (name: "every-batch" | "latest-batch") => ({
  name,
  retry: RETRY,
  async runBatch({ runs, tx }: BatchContext) {
    const rows = runs.map(({ event, entity, idempotencyKey }) => ({
      run: idempotencyKey,
      key: event.key,
      entity: entity?.id,
      status: entity?.status,
      conflict: entity?.conflict,
    }));
    await tx.execute(sql`
      insert into effects (handler, run, key, entity, status, conflict)
      select ${name}, run, key, entity, status, conflict
      from json_populate_recordset(null::effects, ${JSON.stringify(rows)}::text::json)`);
    await causeTrouble(runs, name === "every-batch");
  },
});

// Hookwell does not manage an app's own client, so these limits are what replaces its connections after a fault.
const appSql = postgres(process.env.DATABASE_URL as string, {
  max: 4,
  connect_timeout: 3,
  query_timeout: 5,
  cancel_timeout: 1,
  max_lifetime: 5,
  backoff: 0.2,
});

const ownClient = kyc.onEvery(["verification.*", "document.*"], {
  name: "own-client",
  database: fromPostgres(appSql),
  concurrency: 4,
  retry: RETRY,
  async runBatch({ runs, tx }) {
    await tx`
      insert into effects (handler, run, key)
      select 'own-client', * from unnest(
        ${runs.map((run) => run.idempotencyKey)}::text[], ${runs.map((run) => run.event.key)}::text[]
      )`;
    await causeTrouble(runs, true);
  },
});

const keyFolder = process.env.CHAOS_KEY_FOLDER;
const keys = [secretFile(`${keyFolder}/current.key`), secretFile(`${keyFolder}/former.key`, { optional: true })];

const deployed = VERSIONS[process.env.CHAOS_VERSION as Version]();

export default defineConfig({
  sources: [kyc, billing, shops, ...deployed.sources],
  handlers: [
    ...deployed.handlers,
    kyc.onEvery("verification.completed", recording("every")),
    kyc.onLatest("verification", recording("latest")),
    kyc.onEvery(["verification.*", "document.*"], recordingBatches("every-batch")),
    kyc.onLatest("verification", recordingBatches("latest-batch")),
    ownClient,
    billing.onEvery("*", recordingPlainly("listed")),
    shops.onEvery("*", recordingPlainly("tenant-every")),
    shops.onLatest("verification", recordingPlainly("tenant-latest")),
  ],
  encryption: keyFolder ? { keys } : undefined,
  leaseMs: LEASE_MS,
  shutdownMs: 5000,
});
