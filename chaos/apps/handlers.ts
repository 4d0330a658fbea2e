import type { BatchContext, Handler, RunContext, Source } from "hookwell";
import { type AppDatabase, fromMysql2, fromPg } from "hookwell/database";
import { createPool } from "mysql2/promise";
import pg from "pg";
import { RETRY } from "../settings.ts";
import { enqueueBatchMails, enqueueMailIfDue } from "../tasks/mail.ts";
import { causeBatchTrouble, causeTrouble } from "../trouble.ts";

type Row = (string | boolean | null)[];

const INSERT = "insert into effects (handler, run, event_key, entity, status, conflict, previous_status, worker, mail)";

function rowOf(name: string, run: BatchContext["runs"][number], mail?: string | null, previousStatus?: string): Row {
  const { event, entity, idempotencyKey } = run;
  const state = [entity?.id, entity?.status, entity?.conflict, previousStatus, process.env.CHAOS_MEMBER, mail];
  return [name, idempotencyKey, event.key, ...state.map((value) => value ?? null)];
}

function handlersOn<Tx>(
  kyc: Source,
  prefix: string,
  database: AppDatabase<Tx>,
  write: (tx: Tx, rows: Row[]) => Promise<unknown>,
): Handler[] {
  const single = (kind: "every" | "latest") => ({
    name: `${prefix}-${kind}`,
    database,
    retry: RETRY,
    run: (context: RunContext<RunContext["event"]["payload"], RunContext["entity"], Tx>) =>
      causeTrouble(context, kind === "every", async () => {
        const mail = await enqueueMailIfDue(`${prefix}-${kind}`, context);
        await write(context.tx, [rowOf(`${prefix}-${kind}`, context, mail, context.previousStatus)]);
      }),
  });
  const batched = (kind: "every" | "latest") => ({
    name: `${prefix}-${kind}-batch`,
    database,
    retry: RETRY,
    async runBatch({ runs, tx }: { runs: BatchContext["runs"]; tx: Tx }) {
      const mails = await enqueueBatchMails(`${prefix}-${kind}-batch`, runs);
      await write(
        tx,
        runs.map((run, index) => rowOf(`${prefix}-${kind}-batch`, run, mails[index])),
      );
      await causeBatchTrouble(runs, kind === "every");
    },
  });
  return [
    kyc.onEvery("verification.completed", single("every")),
    kyc.onLatest("verification", single("latest")),
    kyc.onEvery(["verification.*", "document.*"], batched("every")),
    kyc.onLatest("verification", batched("latest")),
  ];
}

/** Both kinds of handler, each with `run` and with `runBatch`, for each of the app's databases. */
export function appHandlers(kyc: Source): Handler[] {
  const { CHAOS_POSTGRES_URL: connectionString, CHAOS_MYSQL_URL: uri } = process.env;
  const inPostgres = handlersOn(
    kyc,
    "postgres",
    fromPg(new pg.Pool({ connectionString }), { receipts: true }),
    (tx, rows) =>
      tx.query(
        `${INSERT} select r->>0, r->>1, r->>2, r->>3, r->>4, (r->>5)::bool, r->>6, r->>7, r->>8
        from json_array_elements($1) r`,
        [JSON.stringify(rows)],
      ),
  );
  if (!uri) return inPostgres;
  return [
    ...inPostgres,
    ...handlersOn(kyc, "mysql", fromMysql2(createPool(uri)), (tx, rows) => tx.query(`${INSERT} values ?`, [rows])),
  ];
}
