import type { Subscription } from "@hookwell/core";
import type { Database } from "../connect.ts";
import { WORKER_PROTOCOL } from "../upgrade-gate.ts";

export interface WorkerLease {
  id: string;
  host: string;
  leaseMs: number;
  serves: readonly string[];
  subscriptions: readonly Subscription[];
}

/**
 * Registers a worker and its subscriptions, or renews its lease and claims. Returns the tokens of the claims that it
 * has lost. Each renewal overwrites the subscriptions, so the version that survives a deploy wins.
 */
export async function renewLease(sql: Database, lease: WorkerLease, tokens: readonly string[]): Promise<string[]> {
  const subscriptions = JSON.stringify(lease.subscriptions);
  const [, , lost] = await sql.batch([
    sql`
      insert into hookwell_private.workers (id, host, expires_at, claims, serves, subscriptions, protocol)
      values (
        ${lease.id}, ${lease.host}, now() + ${lease.leaseMs}::float8 * interval '1 millisecond',
        ${tokens}::uuid[], ${lease.serves}::text[], ${subscriptions}::text::jsonb, ${WORKER_PROTOCOL}
      )
      on conflict (id) do update set expires_at = excluded.expires_at, claims = excluded.claims`,
    sql`
      insert into hookwell_private.handlers (name, source, patterns, entity_kind)
      select * from jsonb_to_recordset(${subscriptions}::text::jsonb)
        as s (handler text, source text, patterns text[], "entityKind" text)
      except select name, source, patterns, entity_kind from hookwell_private.handlers
      order by 1
      on conflict (name) do update
      set source = excluded.source, patterns = excluded.patterns, entity_kind = excluded.entity_kind`,
    sql<{ token: string }[]>`
      select unnest(${tokens}::uuid[]) as token except select claim from hookwell_private.runs where state = 'running'`,
  ]);
  return lost.map((row) => row.token);
}

export async function endLease(sql: Database, workerId: string): Promise<void> {
  await sql`delete from hookwell_private.workers where id = ${workerId}`;
}
