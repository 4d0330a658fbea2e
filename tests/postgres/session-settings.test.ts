import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc, statusUpdate } from "../harness/kyc.ts";
import { createStack, hasRedis } from "../harness/stack.ts";
import { openPool, pgbouncer, startPgBouncer } from "./servers.ts";

const config = fixture("postgres/session-settings");

const UNUSUAL = [
  "datestyle = 'SQL, DMY'",
  "timezone = 'Asia/Kathmandu'",
  "intervalstyle = sql_standard",
  "bytea_output = escape",
  "standard_conforming_strings = off",
  "search_path = nowhere",
  "default_transaction_isolation = serializable",
];

test.each(["directly", ...(pgbouncer && hasRedis ? ["through PgBouncer"] : [])])(
  "a database with unusual defaults works %s, and handlers keep its time zone and order of dates",
  async (way) => {
    const isDirect = way === "directly";
    const stack = await createStack({ config, backend: isDirect ? "postgres" : "redis" });
    await stack.sql`create table public.seen (status text, received timestamptz, day date, zone text)`;
    const database = new URL(stack.databaseUrl).pathname.slice(1);
    const settings = isDirect ? [...UNUSUAL, "array_nulls = off", "extra_float_digits = -10"] : UNUSUAL;
    await stack.sql.unsafe(settings.map((setting) => `alter database ${database} set ${setting};`).join(""));
    const env = { DATABASE_URL: isDirect ? stack.databaseUrl : await startPgBouncer(stack) };
    const [ingest] = await Promise.all([stack.ingest([], env), stack.worker([], env)]);

    await ingest.deliver(kyc, statusUpdate("v1", "approved", 200));
    await ingest.deliver(kyc, statusUpdate("v1", "in_review", 100));
    await stack.drained();
    const seen = await stack.sql`
      select status, to_char(day, 'MM') as month, zone,
        received = (select date_trunc('milliseconds', min(received_at)) from hookwell.events) as "isOnTime"
      from public.seen`;
    expect(seen).toEqual([{ status: "approved", month: "02", zone: "Asia/Kathmandu", isOnTime: true }]);
    expect(await stack.sql`select from hookwell_private.events where trace is not null`).toEqual([]);
  },
);

test("the URL's schema and options reach handlers, and its timeouts do not reach Hookwell's own queries", async () => {
  const stack = await createStack({ config, backend: "postgres", migrated: false });
  const url = `${stack.databaseUrl}?schema=Shop&options=-c%20statement_timeout%3D7s`;
  const read = (name) =>
    openPool(url, {
      name,
    })`select current_setting('search_path') as path, current_setting('statement_timeout') as timeout`;
  expect(await read("handlers")).toEqual([{ path: '"Shop"', timeout: "7s" }]);
  expect(await read("migrate")).toEqual([{ path: '"$user", public', timeout: "0" }]);
});
