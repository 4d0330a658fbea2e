// Handlers that keep their transaction open for so long that they must confirm their claim before they commit.
import { defineConfig, sql } from "hookwell";
import { fromPg } from "hookwell/database";
import { toden } from "hookwell/providers";
import pg from "pg";
import { KYC_SECRET } from "../harness/in-config.ts";

const kyc = toden("kyc", { secrets: KYC_SECRET });
const SLOW = "select pg_sleep(0.6)";

const onOwnClient = (name: string, receipts: boolean) =>
  kyc.onEvery("*", {
    name,
    database: fromPg(new pg.Pool({ connectionString: process.env.DATABASE_URL }), { receipts }),
    run: ({ tx }) => tx.query(SLOW),
  });

export default defineConfig({
  sources: [kyc],
  handlers: [
    kyc.onEvery("*", { name: "default-tx", run: ({ tx }) => tx.execute(sql.raw(SLOW)) }),
    onOwnClient("own-client", false),
    onOwnClient("with-receipts", true),
  ],
});
