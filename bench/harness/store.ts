// A large database, filled in bulk, for the scenarios that time one long piece of work.
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { type Role, sleep, until } from "../../tests/harness/rig/index.ts";
import { STATUS_UPDATED, statusBody } from "./events.ts";
import type { Bench } from "./scenario.ts";
import { count, openSite } from "./site.ts";

const CONFIG = fileURLToPath(new URL("../store/hookwell.config.ts", import.meta.url));
const DEADLINE_MS = 3_600_000;

export async function openStore(bench: Bench) {
  const site = await openSite(bench, "redis", []);
  const { sql } = site;
  const holds = async (fact: () => Promise<number>) => {
    if (!(await until(async () => (await fact()) === 0, { deadlineMs: DEADLINE_MS, everyMs: 100 }))) {
      throw new Error("The work did not end.");
    }
  };
  async function start(role: Role, { cli, env }: { cli?: string; env?: Record<string, string> } = {}) {
    const { program, ready } = bench.rig.hookwell(role, { config: CONFIG, env: { ...site.env, ...env }, cli });
    return { program, ...(await ready) };
  }
  return {
    ...site,
    start,
    async startAdmin(env: Record<string, string> = {}) {
      const token = randomUUID();
      const { program, url } = await start("admin", { env: { ...env, HOOKWELL_ADMIN_TOKEN: token } });
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      async function call(path: string, body?: object) {
        const reply = await fetch(`${url}/api/v1${path}`, {
          method: body ? "POST" : "GET",
          headers,
          body: JSON.stringify(body),
        });
        if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${await reply.text()}`);
        return (await reply.json()) as { id: string; state: string; done: number };
      }
      /** Previews and confirms an erasure, and waits for its receipt. */
      async function erase(request: object, events: number) {
        let change = await call("/erase", request);
        while (change.state === "running") change = await sleep(20).then(() => call(`/changes/${change.id}`));
        if (change.done !== events) throw new Error(`${change.done} of ${events} events were erased.`);
      }
      return { program, erase };
    },
    async migrate(cli: string) {
      const program = bench.rig.run(process.execPath, [cli, "migrate"], site.env);
      if ((await program.exited) !== 0) throw new Error(program.output);
    },
    /** Stores events of 1 KB as ingest does. Each entity's events are spread over the whole table. */
    async fill(events: number, entities: number, { name = "old", keyPrefix = "", tenant = "" } = {}) {
      const body = statusBody({ id: "%1$s", entity: `ver_${name}_%2$s`, status: "in_review", changedAt: "%3$s" });
      for (let from = 0; from < events; from += 50_000) {
        await sql`
          with stored as (
            insert into hookwell_private.events (source, tenant, key_tenant, key, digest, type, received_at, headers, body)
            select 'kyc', ${tenant}, ${tenant}, key, sha256(body), ${STATUS_UPDATED}, now(), json_build_object('x-myaza-event-id', key), body
            from generate_series(${from}::int, ${Math.min(from + 50_000, events) - 1}::int) n, concat(${keyPrefix}::text, md5(${name}::text || n)) as key,
              convert_to(format(${body}, key, n % ${entities}::int, 1700000000 + n), 'UTF8') as body
            returning id, octet_length(body) as bytes
          )
          insert into hookwell_private.inbox (source, tenant, event_id, bytes) select 'kyc', ${tenant}, id, bytes from stored`;
      }
    },
    drained: () =>
      holds(() =>
        count(sql`
          select exists (select from hookwell_private.inbox)::int
            + exists (select from hookwell_private.runs where state = 'pending')::int
            + exists (select from hookwell_private.runs where state = 'running')::int as count`),
      ),
    reindexed: () =>
      holds(() =>
        count(sql`select count(*) from hookwell_private.sources where indexed_reading is distinct from reading`),
      ),
  };
}
