// From what each ingest announces, doctor and alerts can tell a quiet vendor from a stopped ingest.
import { FORMAT } from "../format.ts";
import { processes, type SourceFault } from "../schema/processes.ts";
import { p } from "../sql/aliases.ts";
import { isIn, secondsSince } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { fields, insertSelect, pick } from "../sql/lists.ts";
import { onlyRow, type Queryable } from "../sql/queryable.ts";
import { fromLastIngest, isBetweenCalls, isLive } from "./presence.ts";

/** A delivery that succeeds does not end a fault, because cached tenants are served while the others get 503. */
export const FAULT_MEMORY_MS = 15 * 60_000;

const isIngest = isIn(p.role, "ingest");

/** Notes that an app may receive deliveries later. It counts only until a real ingest has been seen. */
export async function expectMountedIngest(sql: Queryable, host: string): Promise<void> {
  const never = { seenAt: new Date(0), expiresAt: new Date(0) };
  const row = { id: fragment`gen_random_uuid()`, host, format: FORMAT, sources: [], onDemand: true, ...never };
  await sql`
    ${insertSelect(processes, { role: "ingest", ...row })} where not exists (select from ${p} where ${isIngest})`;
}

export type IngestStatus = Awaited<ReturnType<typeof readIngestStatus>>;

export async function readIngestStatus(sql: Queryable) {
  const isLiveIngest = fragment`${isIngest} and ${isLive}`;
  // A mounted ingest may be frozen between requests. Its faults then last as long as it would have remembered them.
  const mayBeFrozen = fragment`${isIngest} and ${isBetweenCalls(FAULT_MEMORY_MS)}`;
  const [totals, [last]] = await sql.batch([
    sql`select ${fields({
      live: fragment<number>`(select count(${p.sources})::int from ${p} where ${isLiveIngest})`,
      /** The sources that at least one live ingest has. */
      liveSources: fragment<string[]>`array(select distinct unnest(${p.sources}) from ${p} where ${isLiveIngest})`,
      /** The recent faults of every live ingest. */
      faults: fragment<SourceFault[]>`(
        select coalesce(jsonb_agg(fault), '[]') from ${p}, jsonb_array_elements(${p.faults}) as fault
        where ${isLiveIngest} or ${mayBeFrozen}
      )`,
    })}`,
    sql`select ${fields({ ...pick(p, "host", "onDemand"), secondsAgo: secondsSince(p.seenAt) })} ${fromLastIngest}`,
  ]);
  return { ...onlyRow(totals), last };
}
