import { type BatchContext, defineConfig, type RunContext, secretFile, sql } from "hookwell";
import { fromPostgres } from "hookwell/database";
import { stripe, toden } from "hookwell/providers";
import postgres from "postgres";
import { appHandlers } from "./apps/handlers.ts";
import { VERSIONS, type Version } from "./deploys/configs.ts";
import { AMOUNT, API_KEY, LEASE_MS, RETRY, SECRET, STUCK, tenantSecret } from "./settings.ts";
import { enqueueBatchMails, enqueueMail, enqueueMailIfDue, sendMail } from "./tasks/mail.ts";
import { causeBatchTrouble, causeTrouble } from "./trouble.ts";

const kyc = toden("kyc", { secrets: SECRET });
const shops = toden("shops", { tenants: { secrets: tenantSecret } });
const reviews = toden("reviews", { secrets: SECRET });
const billing = stripe("billing", {
  secrets: SECRET,
  api: { key: API_KEY, baseUrl: process.env.CHAOS_LIST_URL },
  catchUp: { everyMs: 1000, types: ["invoice.paid"] },
});

const recording = (name: "every" | "latest") => ({
  name,
  concurrency: 16,
  retry: RETRY,
  run: (context: RunContext) =>
    causeTrouble(context, name === "every", async () => {
      const { event, entity, previousStatus, tx, idempotencyKey } = context;
      const mail = await enqueueMailIfDue(name, context);
      await tx.execute(sql`
        insert into effects (handler, run, key, entity, status, conflict, previous_status, mail)
        values (${name}, ${idempotencyKey}, ${event.key}, ${entity?.id ?? null}, ${entity?.status ?? null},
          ${entity?.conflict ?? null}, ${previousStatus ?? null}, ${mail})`);
      if (name === "every") await tx.execute(sql`insert into amounts (amount) values (${AMOUNT})`);
    }),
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

const recordingBatches = (name: "every-batch" | "latest-batch") => ({
  name,
  retry: RETRY,
  async runBatch({ runs, tx }: BatchContext) {
    const mails = await enqueueBatchMails(name, runs);
    const rows = runs.map(({ event, entity, idempotencyKey }, index) => ({
      run: idempotencyKey,
      key: event.key,
      entity: entity?.id,
      status: entity?.status,
      conflict: entity?.conflict,
      mail: mails[index],
    }));
    await tx.execute(sql`
      insert into effects (handler, run, key, entity, status, conflict, mail)
      select ${name}, run, key, entity, status, conflict, mail
      from json_populate_recordset(null::effects, ${JSON.stringify(rows)}::text::json)`);
    await causeBatchTrouble(runs, name === "every-batch");
  },
});

const ownClient = kyc.onEvery(["verification.*", "document.*"], {
  name: "own-client",
  database: fromPostgres(postgres(process.env.DATABASE_URL as string)),
  concurrency: 4,
  retry: RETRY,
  async runBatch({ runs, tx }) {
    const mails = await enqueueBatchMails("own-client", runs);
    await tx`
      insert into effects (handler, worker, run, key, mail)
      select 'own-client', ${process.env.CHAOS_MEMBER as string}, * from unnest(
        ${runs.map((run) => run.idempotencyKey)}::text[], ${runs.map((run) => run.event.key)}::text[],
        ${mails}::text[]
      )`;
    await causeBatchTrouble(runs, true);
  },
});

const remind = reviews.onStuck("verification", {
  name: "remind",
  ...STUCK,
  retry: RETRY,
  run: (context) =>
    causeTrouble(context, false, async () => {
      const { event, tx, idempotencyKey } = context;
      const mail = await enqueueMail(context);
      await tx.execute(sql`
        insert into effects (handler, run, key, mail) values ('remind', ${idempotencyKey}, ${event.key}, ${mail})`);
    }),
});

const keyFolder = process.env.CHAOS_KEY_FOLDER;
const keys = [secretFile(`${keyFolder}/current.key`), secretFile(`${keyFolder}/former.key`, { optional: true })];

const deployed = VERSIONS[process.env.CHAOS_VERSION as Version]();

export default defineConfig({
  sources: [kyc, billing, shops, reviews, ...deployed.sources],
  handlers: [
    ...deployed.handlers,
    kyc.onEvery("verification.completed", recording("every")),
    kyc.onLatest("verification", recording("latest")),
    kyc.onEvery(["verification.*", "document.*"], recordingBatches("every-batch")),
    kyc.onLatest("verification", recordingBatches("latest-batch")),
    ownClient,
    ...appHandlers(kyc),
    billing.onEvery("*", recordingPlainly("listed")),
    shops.onEvery("*", recordingPlainly("tenant-every")),
    shops.onLatest("verification", recordingPlainly("tenant-latest")),
    sendMail,
    remind,
  ],
  encryption: keyFolder ? { keys } : undefined,
  leaseMs: LEASE_MS,
  shutdownMs: 5000,
});
