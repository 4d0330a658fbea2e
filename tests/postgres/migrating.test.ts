import { randomUUID } from "node:crypto";
import { migrateAll, startPostgres } from "@hookwell/local";
import postgres from "postgres";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { embeddedFolders } from "../../apps/local/src/servers/embedded-postgres.ts";
import { createDatabase, runOn } from "../harness/databases.ts";
import { PASSWORD, pgbouncer, startPgBouncer, useFolder } from "./servers.ts";

const directory = useFolder();
let server;
afterAll(() => server?.stop());

// The optional dependency has the newest Postgres, and `transaction_timeout` needs 17.
beforeAll(async () => {
  vi.stubEnv("PATH", [...embeddedFolders(), process.env.PATH].join(":"));
  server = await startPostgres({ directory, password: PASSWORD, settings: { fsync: "off" } }).finally(vi.unstubAllEnvs);
});

/** An empty database, and a role with no rights to it. */
async function createSite() {
  const database = await createDatabase(server.url, { migrated: false });
  const role = `role_${randomUUID().slice(0, 8)}`;
  const admin = postgres(database.url, { onnotice() {} });
  onTestFinished(() => admin.end({ timeout: 0 }));
  await admin.unsafe(`create role ${role} login password '${PASSWORD}'`);
  return { admin, role, name: database.name, url: Object.assign(new URL(database.url), { username: role }).href };
}

test("a role that cannot create schemas is told what an administrator must run, and then migrates", async () => {
  const { admin, role, url } = await createSite();
  async function follow(statements) {
    await expect(migrateAll(url, "postgres")).rejects.toThrow(`Have an administrator run: ${statements}`);
    await admin.unsafe(statements);
  }
  await admin`create schema hookwell_private`;
  await follow(`CREATE SCHEMA hookwell AUTHORIZATION ${role}; ALTER SCHEMA hookwell_private OWNER TO ${role};`);
  await follow(`CREATE SCHEMA bullmq AUTHORIZATION ${role};`);
  await admin`alter schema bullmq owner to current_user`;
  await follow(`ALTER SCHEMA bullmq OWNER TO ${role};`);
  await migrateAll(url, "postgres");
  expect(await admin`select from bullmq.job`).toEqual([]);
});

test.each(["directly", ...(pgbouncer ? ["through PgBouncer"] : [])])(
  "a migration outlasts all of its role's timeouts %s",
  async (way) => {
    const { admin, role, name, url } = await createSite();
    const names = ["statement_timeout", "lock_timeout", "transaction_timeout", "idle_in_transaction_session_timeout"];
    const known = (await admin`select name from pg_settings where name = any (${names})`).map((row) => row.name);
    // The first statement of each of these kinds takes longer than every timeout.
    await admin.unsafe(`
      alter database ${name} owner to ${role};
      ${known.map((setting) => `alter role ${role} set ${setting} = '1s';`).join("")}
      create table slowed (kind text primary key);
      grant all on slowed to public;
      create function slow_down() returns event_trigger language plpgsql as $$
        declare kind text := case when current_query() like '%CONCURRENTLY%' then 'index' else 'table' end;
        begin
          insert into public.slowed values (kind) on conflict do nothing;
          if found then perform pg_sleep(1.1); end if;
        end $$;
      create event trigger slow on ddl_command_start execute function slow_down()`);
    const through = way === "directly" ? url : await startPgBouncer({ databaseUrl: url, directory });
    expect((await migrateAll(through, "redis")).applied).toBeGreaterThan(0);
    expect(await admin`select kind from slowed order by 1`).toEqual([{ kind: "index" }, { kind: "table" }]);

    // No session of the pooler is left without its timeouts.
    const show = "select current_setting('statement_timeout') as timeout from pg_sleep(0.1)";
    const sessions = await Promise.all([1, 2, 3].map(() => runOn(through, show)));
    expect(sessions.flat()).toEqual(Array(3).fill({ timeout: "1s" }));
  },
);
