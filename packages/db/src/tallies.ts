import type { Database } from "./connect.ts";

export interface DeliveryCount {
  source: string;
  minute: string;
  accepted: number;
  duplicate: number;
  rejected: number;
}

export interface SecretMatch {
  source: string;
  label: string;
  at: string;
}

export async function addTallies(sql: Database, counts: DeliveryCount[], matches: SecretMatch[]): Promise<void> {
  await sql.batch([
    sql`
      insert into hookwell_private.delivery_counts as c (minute, source, accepted, duplicate, rejected)
      select * from json_to_recordset(${JSON.stringify(counts)}::text::json)
        as given (minute timestamptz, source text, accepted int, duplicate int, rejected int)
      order by minute, source
      on conflict (minute, source) do update set
        accepted = c.accepted + excluded.accepted,
        duplicate = c.duplicate + excluded.duplicate,
        rejected = c.rejected + excluded.rejected`,
    sql`
      insert into hookwell_private.secret_matches as m (source, label, matched_at)
      select * from json_to_recordset(${JSON.stringify(matches)}::text::json)
        as given (source text, label text, at timestamptz)
      order by source, label
      on conflict (source, label) do update set matched_at = greatest(m.matched_at, excluded.matched_at)`,
  ]);
}

/** When each secret last matched. The newest of a source's is its last authentic delivery. */
export function readSecretMatches(sql: Database) {
  return sql<{ source: string; label: string; matchedAt: Date }[]>`
    select source, label, matched_at as "matchedAt" from hookwell_private.secret_matches order by source, label`;
}
