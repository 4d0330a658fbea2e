import type { KeyedSubscription } from "@hookwell/core";
import type { Database } from "../connect.ts";
import { FORMAT } from "../format.ts";

export interface WorkerLease {
  id: string;
  host: string;
  leaseMs: number;
  serves: readonly string[];
  subscriptions: readonly KeyedSubscription[];
  /** By source, the deploy that its reading belongs to. Each renewal records the current entries. */
  deploys: ReadonlyMap<string, number>;
}

/**
 * Registers a worker and its subscriptions, or renews its lease and claims. Returns the tokens of the claims that it
 * has lost. A handler is defined by the live worker that started last, so the version that survives a deploy wins.
 */
export async function renewLease(sql: Database, lease: WorkerLease, tokens: readonly string[]): Promise<string[]> {
  const subscriptions = JSON.stringify(lease.subscriptions);
  const [, , lost] = await sql.batch([
    sql`
      insert into hookwell_private.workers (id, host, expires_at, claims, serves, subscriptions, format, deploys)
      values (
        ${lease.id}, ${lease.host}, now() + ${lease.leaseMs}::float8 * interval '1 millisecond',
        ${tokens}::uuid[], ${lease.serves}::text[], ${subscriptions}::text::jsonb, ${FORMAT},
        ${JSON.stringify(Object.fromEntries(lease.deploys))}::text::jsonb
      )
      on conflict (id) do update set expires_at = excluded.expires_at, claims = excluded.claims, deploys = excluded.deploys`,
    sql`
      insert into hookwell_private.handlers (name, source, patterns, entity_kind, subscription)
      select * from jsonb_to_recordset(${subscriptions}::text::jsonb)
        as s (handler text, source text, patterns text[], "entityKind" text, key text)
      where not exists (
        select from hookwell_private.workers later
        where later.expires_at > now()
          and later.started_at > (select started_at from hookwell_private.workers where id = ${lease.id})
          and later.subscriptions @> jsonb_build_array(jsonb_build_object('handler', s.handler))
      )
      except select name, source, patterns, entity_kind, subscription from hookwell_private.handlers
      order by 1
      on conflict (name) do update
      set source = excluded.source, patterns = excluded.patterns, entity_kind = excluded.entity_kind,
        subscription = excluded.subscription`,
    sql<{ token: string }[]>`
      select unnest(${tokens}::uuid[]) as token except select claim from hookwell_private.runs where state = 'running'`,
  ]);
  return lost.map((row) => row.token);
}

export async function endLease(sql: Database, workerId: string): Promise<void> {
  await sql`delete from hookwell_private.workers where id = ${workerId}`;
}
