// Handlers that keep their transaction open for so long that they must confirm their claim before they commit.
// They must store their task without a second connection too.
import { defineConfig, defineTask, sql } from "hookwell";
import { fromPg } from "hookwell/database";
import { toden } from "hookwell/providers";
import pg from "pg";
import { KYC_SECRET } from "../harness/in-config.ts";

const kyc = toden("kyc", { secrets: KYC_SECRET });
const SLOW = "select pg_sleep(0.6)";
const task = defineTask({ name: "task", run() {} });

const onOwnClient = (name: string, receipts: boolean) =>
  kyc.onEvery("*", {
    name,
    database: fromPg(new pg.Pool({ connectionString: process.env.DATABASE_URL }), { receipts }),
    run: ({ tx, enqueue }) => Promise.all([tx.query(SLOW), enqueue(task, null)]),
  });

export default defineConfig({
  sources: [kyc],
  handlers: [
    task,
    kyc.onEvery("*", {
      name: "default-tx",
      run: ({ tx, enqueue }) => Promise.all([tx.execute(sql.raw(SLOW)), enqueue(task, null)]),
    }),
    onOwnClient("own-client", false),
    onOwnClient("with-receipts", true),
  ],
});
